-- What a hex is worth in each game. The setting `yields` says in which the starts are balanced.
require "placement.kinds"
local values = require "placement.lib.values"

define.yields "standard" { doc = "One worth, from the `worth` of the land and the class of a resource.",
  parts = { worth = values.standard_worth },
}

local FOOD, SHIELDS, TRADE = 1, 2, 3

-- Freeciv's terrains, of which a hex is the first that fits. Each allows two resources, to which the export turns ours:
-- a luxury becomes the `second` and anything else the `first`, but those that are `swapped` become the other.
local FREECIV = {
  { on = { plot = "hills" }, bare = { 1, 0, 0 }, first = { 0, 2, 0 }, second = { 0, 0, 4 } },
  { on = { plot = "mountain" }, bare = { 0, 1, 0 }, first = { 0, 3, 0 }, second = { 0, 0, 6 } },
  { on = { feature = "forest" }, bare = { 1, 2, 0 }, first = { 2, 0, 0 }, second = { 0, 0, 3 }, swapped = { "furs" } },
  { on = { feature = "jungle" }, bare = { 1, 0, 0 }, first = { 3, 0, 1 }, second = { 0, 0, 4 },
    swapped = { "spices", "citrus", "cocoa", "sugar" } },
  { on = { feature = "marsh" }, bare = { 1, 0, 0 }, first = { 0, 4, 0 }, second = { 2, 0, 4 } },
  { on = { feature = "oasis" }, bare = { 3, 1, 0 }, first = { 0, 0, 0 }, second = { 0, 0, 0 } },
  { on = { terrain = "grassland" }, bare = { 2, 0, 0 }, first = { 0, 1, 0 }, second = { 0, 1, 0 } },
  { on = { terrain = "tundra" }, bare = { 1, 0, 0 }, first = { 2, 1, 0 }, second = { 1, 0, 3 } },
  { on = { terrain = "desert" }, bare = { 0, 1, 0 }, first = { 0, 3, 0 }, second = { 3, 0, 0 } },
  { on = { terrain = "snow" }, bare = { 0, 0, 0 }, first = { 0, 3, 0 }, second = { 1, 1, 4 } },
  { on = { plot = "water" }, bare = { 1, 0, 2 }, first = { 2, 0, 0 }, second = { 1, 1, 0 }, swapped = { "crab" } },
  { on = {}, bare = { 1, 1, 0 }, first = { 2, 0, 0 }, second = { 0, 2, 0 }, swapped = { "horses", "cattle", "bison" } },
}

---@param part integer
---@return fun(world: World): Expr
local function freeciv(part)
  return function(world)
    local resource, value = world.resource, world.riverside * 0
    for i = #FREECIV, 1, -1 do
      local row, second = FREECIV[i], resource.class:is("luxury")
      for _, name in ipairs(row.swapped or {}) do
        if defined("resource", name) then second = second ~ resource:is(name) end
      end
      local extra = where(resource:is("none"), 0, where(second, row.second[part], row.first[part]))
      value = where(world:matches(row.on), row.bare[part] + extra, value)
    end
    return part == TRADE and value + world.riverside or value
  end
end

define.yields "freeciv" { doc = "Food, shields and trade in Freeciv's classic rules, within a city's reach.",
  radius = 2,
  parts = { food = freeciv(FOOD), shields = freeciv(SHIELDS), trade = freeciv(TRADE) },
  even = { food = 0.88, shields = 0.82 },
}
