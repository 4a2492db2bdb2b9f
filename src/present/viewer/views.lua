-- The views, with their paints, marks and territories, as the page reads them.

local colors = require("map.colors")
local marks = require("viewer.marks")
local PageLayers = require("viewer.layers")
local past = require("viewer.past")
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
  for index, value in ipairs(paint.layer and not paint.ramp and PageLayers.values(paint.layer) or {}) do
    data.values = data.values or {}
    data.values[index] = PageLayers.key(value, paint.colors)
  end
  return data
end

---@param layers PageLayers
---@param view table
---@return table as `TerritoriesData` in src/viewer/data.d.ts
local function describe_territories(layers, view)
  local source, entries = view.territories, {}
  local present = views.territory_colors(layers.world, view)
  for id, entry in ipairs(layers.world[source.list]) do
    local names, from = {}, 0
    local function add(form)
      local name, last = tostring(form.name or id), names[#names]
      local title = tostring(form.title or name)
      if not last or last[2] ~= name or last[3] ~= title then names[#names + 1] = { from, name, title } end
    end
    for _, form in ipairs(past.forms(layers.world, source.list, id)) do
      from = form.turn
      add(form)
    end
    from = entry.fell or layers.world.turn
    add(entry)
    entries[id] = { names = names, color = colors.read(entry.color), lastColor = present[id] }
  end
  return { series = layers:named(source.layer), list = source.list, title = view.title, entries = entries }
end

---Fills in `views`, and the `paints`, `marks` and `territories` that they share and name by place.
---@param layers PageLayers
---@param data table
function page_views.describe(layers, data)
  local places = {}
  data.views, data.paints, data.marks, data.territories = {}, {}, {}, {}
  local function place_of(key, list, describe, rule)
    if not places[key] then
      places[key] = #list
      table.insert(list, describe(layers, rule))
    end
    return places[key]
  end
  for index, view in ipairs(rules.view) do
    local entry = { name = view.name, title = view.title, relief = view.relief, blend = view.blend }
    entry.paints, entry.marks = {}, {}
    for i, paint in ipairs(views.paints(view)) do
      entry.paints[i] = place_of(paint, data.paints, describe_paint, paint)
    end
    for i, mark in ipairs(views.marks(view)) do entry.marks[i] = place_of(mark, data.marks, marks.describe, mark) end
    local source = view.territories
    if source and defined("layer", source.layer) and defined("list", source.list) then
      entry.territories = place_of(source.layer .. " " .. source.list, data.territories, describe_territories, view)
    end
    data.views[index] = entry
  end
end

return page_views
