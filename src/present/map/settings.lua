define.setting "view" {
  doc = "What the picture shows: empires, terrain, biomes, cultures, faiths, trade, height, resources, provinces, "
    .. "wars, or a mod's.",
  type = "choice",
  default = function()
    local view = rules.view.empires or rules.view[1]
    return view and view.name or "none"
  end,
  values = function()
    local names = {}
    for i, view in ipairs(rules.view) do names[i] = view.name end
    return names
  end,
}

define.setting "picture_size" {
  doc = "Pixels along the longer side of the map in the picture, with its frame.",
  type = "integer", min = 64, max = 8192, default = 2560,
}

define.setting "picture_title" {
  doc = "The title of the picture; a name from the world's own languages if empty.",
  type = "text", default = "",
}

define.setting "picture_grid" {
  doc = "Whether the picture has the hexes' outlines, and their numbers where those are large enough to read.",
  type = "boolean", default = false,
}

define.setting "picture_year" {
  doc = "The turn that the picture shows, or `last`.",
  type = "text", default = "last", _one_run = true,
  parse = function(text)
    if text:lower() == "last" then return "last" end
    return text:find("^%d+$") and math.tointeger(tonumber(text)) or nil, "a whole number from 0, or last"
  end,
}

define.setting "picture_focus" {
  doc = "What the picture shows: the name of an empire or place, or X,Y,WIDTH,HEIGHT in hexes; the whole map if empty.",
  type = "text", default = "", _one_run = true,
}
