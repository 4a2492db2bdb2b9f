-- index.html: what the viewer is told about the world. The page itself is in src/viewer.

local events = require("viewer.events")
local lists = require("viewer.lists")
local naming = require("map.naming")
local page_views = require("viewer.views")
local PageLayers = require("viewer.layers")

-- What the page reads of the picture's tunings.
local STYLE = {
  sheet = "paper ink faint_ink",
  ground = [[light_per_height most_light most_shade grain land_mottle water_mottle coast coast_width surf surf_opacity
    river river_width river_length river_hexes source_flux]],
  territories = "palette opacity border border_width",
  labels = "ink halo water_ink territories",
}

---@param layers PageLayers
---@return table? as `WorldData.rings` in src/viewer/data.d.ts
local function rings_of(layers)
  if not defined("list", "starts") or not defined("tuning", "fairness") then return nil end
  local counted = { { layer = "resource", amounts = layers:named("amount") }, { layer = "terrain" },
    { layer = "plot" }, { layer = "feature" } }
  return {
    list = "starts", radius = tuning.fairness.radius, counted = counted, worth = layers:named("_worth"),
  }
end

define.tuning "viewer" {
  doc = "The most that index.html holds: of events, and of each list's entries that stand and that have ended.",
  events = 6000, places = 20000, ended = 3000,
}

define.export "html" {
  doc = "index.html: the map and its history, to explore in a browser.",
  default = true,
  write = function(world, out)
    local layers, symbols = PageLayers.new(world), {}
    local data = {
      title = naming.title(world), seed = world.seed, turn = world.turn, wrap = world.wrap, symbols = symbols,
      columns = world.columns, rows = world.rows, view = #rules.view > 0 and world.settings.view or nil,
      layers = layers:describe(), lists = lists.describe(world), rings = rings_of(layers),
      land = layers:add(world.surface.land), sea = layers:add(world.surface.sea), height = layers:named("height"),
      river = layers:named("river"), downstream = defined("layer", "downstream") and layers:link("downstream") or nil,
      style = {},
    }
    for part, fields in pairs(STYLE) do
      data.style[part] = {}
      for field in fields:gmatch("%S+") do data.style[part][field] = tuning["map_" .. part][field] end
    end
    for _, symbol in ipairs(rules.symbol) do symbols[symbol.name] = symbol.shapes end
    data.events, data.eventsLeftOut = events.describe(world)
    page_views.describe(layers, data)
    require("wgsim.viewer.page").write(world, out, "index.html", data, layers.expressions)
  end,
}
