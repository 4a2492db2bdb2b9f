-- The views, with their paints, marks, lines and territories, as the page reads them.

local colors = require("map.colors")
local lines = require("map.lines")
local lifetime = require("wgsim.world.lifetime")
local lists = require("viewer.lists")
local marks = require("viewer.marks")
local PageLayers = require("viewer.layers")
local views = require("map.views")

local page_views = {}

---@param layers PageLayers
---@param paint table
---@return table as `PaintData` in src/viewer/data.d.ts
local function describe_paint(layers, paint)
  local data = {
    mask = layers:add(paint.on and layers.world:matches(paint.on)), series = layers:named(paint.layer),
    color = paint.color, opacity = paint.opacity, legend = paint.legend,
  }
  for index, stop in ipairs(paint.ramp or {}) do
    data.ramp = data.ramp or {}
    data.ramp[index] = { stop[1], colors.read(stop[2]) }
  end
  data.values = paint.layer and not paint.ramp and PageLayers.keys(paint.layer, paint) or nil
  return data
end

---@param layers PageLayers
---@param line table
---@return table as `LineData` in src/viewer/data.d.ts
local function describe_line(layers, line)
  local data, places, kept = { list = line.list, looks = {}, paths = {} }, {}, {}
  for _, id in ipairs(lists.kept(layers.world, line.list)) do kept[id] = true end
  for _, path in ipairs(lines.paths(layers.world, line)) do
    local look = path.look
    local key = table.concat({ look.color, look.width, look.opacity, tostring(look.legend),
      table.unpack(look.dashes or {}) }, " ")
    if not places[key] then places[key], data.looks[#data.looks + 1] = #data.looks, look end
    if kept[path.id] then
      table.insert(data.paths, { places[key], path.id, path.from or false, path.to or false, path.cells })
    end
  end
  return data
end

---@param layers PageLayers
---@param view table
---@return table as `TerritoriesData` in src/viewer/data.d.ts
local function describe_territories(layers, view)
  local world, source, by_id, names, since = layers.world, view.territories, {}, {}, {}
  local present = views.territory_colors(world, view)
  for id, entry in world[source.list]:each() do
    by_id[id] = present[id] or colors.read(entry.color) or false
    names[id] = entry.name and tostring(entry.name) or false
    since[id] = entry._forgotten and lifetime.of(entry) or 0
  end
  for _, id in ipairs(lists.kept(world, source.list)) do names[id] = false end
  return {
    series = layers:named(source.layer), list = source.list, title = view.title, colors = by_id, names = names,
    since = since,
  }
end

---@param layers PageLayers
---@param label table
---@return table as `LabelData` in src/viewer/data.d.ts
local function describe_label(layers, label)
  local data = {
    series = layers:named(label.layer), along = label.along and layers:link(label.along),
    most = label.most or tuning.map_labels.seas,
  }
  for field in ("list kind color halo italic capitals spacing smallest largest"):gmatch("%S+") do
    data[field] = label[field]
  end
  -- The page writes a name over its place, where an ink that was meant for the water beside it would not show.
  if label.fit == "beside" and not label.halo then
    data.color, data.halo = colors.read(tuning.map_labels.ink), colors.read(tuning.map_labels.halo)
  end
  return data
end

local PARTS = { paints = describe_paint, marks = marks.describe, lines = describe_line, labels = describe_label }

---Fills in `views`, and the `paints`, `marks`, `lines`, `labels` and `territories` that they share and name by place.
---@param layers PageLayers
---@param data table
function page_views.describe(layers, data)
  local places = {}
  data.views, data.paints, data.marks, data.lines, data.labels, data.territories = {}, {}, {}, {}, {}, {}
  local function place_of(key, list, describe, rule)
    if not places[key] then
      places[key] = #list
      table.insert(list, describe(layers, rule))
    end
    return places[key]
  end
  for index, view in ipairs(rules.view) do
    local entry = { name = view.name, title = view.title, relief = view.relief, blend = view.blend }
    for part, describe in pairs(PARTS) do
      entry[part] = {}
      for i, rule in ipairs(views[part](view)) do entry[part][i] = place_of(rule, data[part], describe, rule) end
    end
    local source = view.territories
    if source and defined("layer", source.layer) and defined("list", source.list) then
      entry.territories = place_of(source.layer .. " " .. source.list, data.territories, describe_territories, view)
    end
    data.views[index] = entry
  end
end

return page_views
