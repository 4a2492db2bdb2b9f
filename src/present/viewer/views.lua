-- The views, with their paints, marks, lines and territories, as the page reads them.

local colors = require("map.colors")
local lines = require("viewer.lines")
local marks = require("viewer.marks")
local PageLayers = require("viewer.layers")
local paints = require("map.paints")
local territories = require("map.territories")
local views = require("map.views")

local page_views = {}

---@param page Page
---@param paint table
---@return table as `PaintData` in src/viewer/data.d.ts
local function describe_paint(page, paint)
  local layers = page.layers
  local data = {
    mask = layers:add(paint.on and layers.world:matches(paint.on)), series = layers:named(paint.layer),
    color = paint.color, opacity = paint.opacity, legend = paint.legend,
  }
  data.named = paint.list
    and { list = paint.list, field = paint.ids, series = layers:named(paints.layer_of_ids(paint)) }
  for index, stop in ipairs(paint.ramp or {}) do
    data.ramp = data.ramp or {}
    data.ramp[index] = { stop[1], colors.read(stop[2]) }
  end
  data.values = paint.layer and not paint.ramp and PageLayers.keys(paint.layer, paint) or nil
  return data
end

---@param page Page
---@param view table
---@return table as `TerritoriesData` in src/viewer/data.d.ts
local function describe_territories(page, view)
  local world, source, by_id, names, is_kept = page.world, view.territories, {}, {}, {}
  local present, list = views.territory_colors(world, view), page.kept[source.list]
  for _, id in ipairs(list.ids) do is_kept[id] = true end
  for id, entry in world[source.list]:each() do
    local was_renamed = list:places_of("name")[id]
    by_id[tostring(id)] = present[id] or territories.own_color(entry)
    names[tostring(id)] = not is_kept[id] and not was_renamed and entry.name and tostring(entry.name) or nil
  end
  return {
    series = page.layers:named(source.layer), list = source.list, title = view.title, colors = by_id, names = names,
  }
end

---@param page Page
---@param label table
---@return table as `LabelData` in src/viewer/data.d.ts
local function describe_label(page, label)
  local layers = page.layers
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

local PARTS = { paints = describe_paint, marks = marks.describe, lines = lines.describe, labels = describe_label }

---Fills in `views`, and the `paints`, `marks`, `lines`, `labels` and `territories` that they share and name by place.
---@param page Page
function page_views.describe(page)
  local data, places = page.data, page.places
  data.views, data.paints, data.marks, data.lines, data.labels, data.territories = {}, {}, {}, {}, {}, {}
  data.paths = {}
  local function place_of(key, list, describe, rule)
    if not places[key] then
      places[key] = #list
      table.insert(list, describe(page, rule))
    end
    return places[key]
  end
  for index, view in ipairs(rules.view) do
    local entry = { name = view.name, title = view.title, relief = view.relief, blend = view.blend }
    for part, describe in pairs(PARTS) do
      entry[part] = {}
      for i, rule in ipairs(views[part](view)) do entry[part][i] = place_of(rule, data[part], describe, rule) end
    end
    local source = territories.source(view)
    if source then
      entry.territories = place_of(source.layer .. " " .. source.list, data.territories, describe_territories, view)
      entry.untinted, entry.parts = not source.tint or nil, page.layers:named(territories.parts(view))
    end
    data.views[index] = entry
  end
end

return page_views
