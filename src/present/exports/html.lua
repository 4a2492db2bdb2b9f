-- index.html: what the viewer is told about the world. The page itself is in src/viewer.

local naming = require("map.naming")
local page_views = require("viewer.views")
local PageLayers = require("viewer.layers")
local Survey = require("map.survey")

local ROW_HEIGHT, USUAL_WEIGHT = math.sqrt(3) / 2, 50
-- As in the picture, whose compass takes the second widest water.
local SEAS_APART, OCEAN_SHARE, COMPASS_SPOT = 3.2, 0.9, 2
-- Shares of the map's longer side.
local LEAST_SEA_ROOM, OFFSHORE = 0.02, 0.00485

-- What the page reads of the picture's tunings.
local STYLE = {
  sheet = "paper ink faint_ink",
  ground = [[light_per_height most_light most_shade grain land_mottle water_mottle coast coast_width surf surf_opacity
    river river_width river_length river_hexes source_flux]],
  territories = "palette opacity border border_width",
  labels = "ink halo water_ink territories",
}

---@param world table
---@return table[] seas each with its name, and its place and room as shares of the map's width
local function seas_of(world)
  local width, height = world.columns + 0.5, world.rows * ROW_HEIGHT
  local box, seas = { x = 0, y = 0, width = width, height = height }, {}
  local open = world.surface.sea & world.coast_distance:lt(-math.floor(OFFSHORE * math.max(width, height)))
  local spots = Survey.new(world, box, where(open, 1, 0)):spots(1, tuning.map_labels.seas + 1, SEAS_APART)
  for index, spot in ipairs(spots) do
    local name = index ~= COMPASS_SPOT and naming.sea(world, #seas + 1, spot.room >= spots[1].room * OCEAN_SHARE)
    if name and spot.room >= LEAST_SEA_ROOM * math.max(width, height) then
      seas[#seas + 1] = { name = name, x = spot.x / width, y = spot.y / width, room = spot.room / width }
    end
  end
  return seas
end

---@param world table
---@return table[] events those that matter most, in turn order
---@return integer left_out
local function events_of(world)
  local all = defined("list", "events") and world.events or {}
  local most, events, least = tuning.viewer.events, {}, -math.huge
  if #all > most then
    local weights = {}
    for index, event in ipairs(all) do weights[index] = event.weight or USUAL_WEIGHT end
    table.sort(weights)
    least = weights[#all - most + 1]
  end
  local ties = most
  for _, event in ipairs(all) do ties = ties - ((event.weight or USUAL_WEIGHT) > least and 1 or 0) end
  for _, event in ipairs(all) do
    local weight = event.weight or USUAL_WEIGHT
    if weight == least then ties = ties - 1 end
    if weight > least or weight == least and ties >= 0 then
      events[#events + 1] = { event.turn, event.cell or -1, tostring(event.text or event.kind), weight }
    end
  end
  return events, #all - #events
end

---@param world table
---@return table[] places the named entries of exported lists that stay in one hex
local function places_of(world)
  local places, moving = {}, { events = true }
  for _, view in ipairs(rules.view) do moving[view.territories and view.territories.list or ""] = true end
  for _, list in ipairs(rules.list) do
    for _, entry in ipairs(list.export and not moving[list.name] and world[list.name] or {}) do
      if math.type(entry.cell) and #places < tuning.viewer.places then
        places[#places + 1] = { cell = entry.cell, list = list.name, name = entry.name and tostring(entry.name) }
      end
    end
  end
  return places
end

define.tuning "viewer" { doc = "The most events, and entries of other lists, that index.html holds.",
  events = 6000, places = 20000 }

define.export "html" {
  doc = "index.html: the map and its history, to explore in a browser.",
  default = true,
  write = function(world, out)
    local layers, symbols = PageLayers.new(world), {}
    local data = {
      title = naming.title(world), seed = world.seed, turn = world.turn, wrap = world.wrap, symbols = symbols,
      columns = world.columns, rows = world.rows, view = #rules.view > 0 and world.settings.view or nil,
      layers = layers:describe(), seas = seas_of(world), places = places_of(world),
      land = layers:add(world.surface.land), sea = layers:add(world.surface.sea), height = layers:named("height"),
      river = layers:named("river"), downstream = defined("layer", "downstream") and layers:link("downstream") or nil,
      style = {},
    }
    for part, fields in pairs(STYLE) do
      data.style[part] = {}
      for field in fields:gmatch("%S+") do data.style[part][field] = tuning["map_" .. part][field] end
    end
    for _, symbol in ipairs(rules.symbol) do symbols[symbol.name] = symbol.shapes end
    data.events, data.eventsLeftOut = events_of(world)
    page_views.describe(layers, data)
    out:_viewer("index.html", data, layers.expressions)
  end,
}
