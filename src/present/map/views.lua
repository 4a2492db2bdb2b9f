-- What a view holds. Public: other exports use it to show the world in the picture's colours.

local paints = require("map.paints")
local territories = require("map.territories")

local views = {}

---@param rule table with `views`
---@param view table?
---@return boolean
local function shows_in(rule, view)
  if not rule.views then return true end
  for _ = 1, #rules.view do -- bounded, in case views are like each other in a circle
    if not view then break end
    for _, named in ipairs(rule.views) do
      if named.name == view.name then return true end
    end
    view = view.like
  end
  return false
end

---@param kind table[]
---@param view table
---@param needs? fun(rule: table): any whether all else that it reads is there
---@return table[]
local function shown(kind, view, needs)
  local list = {}
  for _, rule in ipairs(kind) do
    -- A mod may have removed what it draws.
    local present = (not rule.layer or rules.layer[rule.layer]) and (not needs or needs(rule))
    if present and shows_in(rule, view) then list[#list + 1] = rule end
  end
  return list
end

---@param world table
---@return table view
function views.chosen(world)
  if #rules.view == 0 then fail("there is no view to draw: define one, or leave the picture out with --export") end
  return rules.view[world.settings.view]
end

---@param view table
---@return table[]
function views.paints(view)
  return shown(rules.paint, view, function(paint) return not paint.list or paints.layer_of_ids(paint) end)
end

---@param view table
---@return table[]
function views.marks(view)
  return shown(rules.mark, view)
end

---@param view table
---@return table[]
function views.lines(view)
  local list = {}
  for _, line in ipairs(rules.line) do
    if defined("list", line.list) and shows_in(line, view) then list[#list + 1] = line end
  end
  return list
end

---@param view table
---@return table[]
function views.labels(view)
  local list = {}
  for _, label in ipairs(rules.label) do
    local present = defined("list", label.list) and defined("layer", label.layer)
      and (not label.along or defined("layer", label.along))
    if present and shows_in(label, view) then list[#list + 1] = label end
  end
  return list
end

---@param view table
---@return string[] layers those that the view names and turns change; its territories' first
function views.changing_layers(view)
  local names = {}
  for _, list in ipairs { { view.territories }, views.paints(view), views.marks(view) } do
    for _, rule in ipairs(list) do
      local changes = rule.layer and defined("layer", rule.layer) and rules.layer[rule.layer].changes
      names[#names + 1] = changes and rule.layer or nil
    end
  end
  return names
end

---@param first? table a view, whose territories lead
---@return { layer: string, list: string }[] sources each layer of ids, with the list that they point into
function views.id_layers(first)
  local all, sources, seen = { first and first.territories }, {}, {}
  for _, view in ipairs(rules.view) do all[#all + 1] = view.territories end
  for _, layer in ipairs(rules.layer) do
    all[#all + 1] = layer.list and not layer.name:find("^_") and { layer = layer.name, list = layer.list.name } or nil
  end
  for _, source in ipairs(all) do
    if not seen[source.layer] and defined("layer", source.layer) and defined("list", source.list) then
      sources[#sources + 1], seen[source.layer] = { layer = source.layer, list = source.list }, true
    end
  end
  return sources
end

---@param world table
---@param view table
---@return table expression
function views.colors(world, view)
  return paints.compose(world, views.paints(view))
end

---@param world table
---@param view table
---@return table<integer, integer>
function views.territory_colors(world, view)
  local by_id = {}
  for _, territory in ipairs(territories.list(world, view)) do by_id[territory.id] = territory.color end
  return by_id
end

return views
