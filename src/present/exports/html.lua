-- index.html: what the viewer is told about the world. The page itself is in src/viewer.

local events = require("viewer.events")
local kept_lists = require("viewer.kept")
local lists = require("viewer.lists")
local naming = require("map.naming")
local page_views = require("viewer.views")
local PageLayers = require("viewer.layers")
local starts = require("viewer.starts")
local style = require("viewer.style")

---@class Page what is being gathered for it
---@field world table
---@field data table as `WorldData` in src/viewer/data.d.ts
---@field layers PageLayers
---@field kept table<string, KeptList>
---@field places table<any, integer|false> of the rules and paths that are sent once, and named by their place from 0

define.tuning "viewer" {
  doc = "The most that index.html holds: of events, of each list's entries that stand and that have ended, and of each "
    .. "field's changes.",
  events = 6000, places = 20000, ended = 3000, changes = 30000,
}

-- Travel is sent in whole parts of the time for a level hex, which pack far smaller than fractions.
local TRAVEL_PARTS, MOST_PARTS = 80, 65535

---@param world World
---@param layers PageLayers
---@return table? as `travel` in src/viewer/data.d.ts
local function travel(world, layers)
  if not (world.settings.hex_km and defined("layer", "travel_days")) then return nil end
  local days = world.settings.hex_km / tuning.travel.km_per_day / TRAVEL_PARTS
  -- A copy, or the page would hold it for every year.
  return { days = days, series = layers:add(world:snapshot((world.travel_days / days):clamp(0, MOST_PARTS):round())) }
end

define.export "html" {
  doc = "index.html: the map and its history, to explore in a browser.",
  default = true,
  write = function(world, out)
    local layers, kept, symbols = PageLayers.new(world), kept_lists(world), {}
    local described, changes = lists.describe(kept)
    local data = {
      title = naming.title(world), seed = world.seed, turn = world.turn, wrap = world.wrap, symbols = symbols,
      columns = world.columns, rows = world.rows, view = #rules.view > 0 and world.settings.view or nil,
      layers = layers:describe(), lists = described, style = style.describe(),
      land = layers:add(world.surface.land), sea = layers:add(world.surface.sea), height = layers:named("height"),
      river = layers:named("river"), downstream = defined("layer", "downstream") and layers:link("downstream") or nil,
      hexKm = world.settings.hex_km, travel = travel(world, layers),
    }
    local page = { world = world, data = data, layers = layers, kept = kept, places = {} }
    for _, symbol in ipairs(rules.symbol) do symbols[symbol.name] = symbol.shapes end
    data.starts = starts.describe(page)
    data.events, data.eventsLeftOut = events.describe(world)
    page_views.describe(page)
    require("wgsim.viewer.page").write(world, out, "index.html", data, layers.expressions, changes)
  end,
}
