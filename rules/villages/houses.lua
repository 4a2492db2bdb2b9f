-- A village is a hex with houses. Each turn it gains or loses some, by the tile that it stands on.
local announce = require "common.announce"
local arguments = require "common.arguments"

local houses = {}

define.tuning "villages" {
  doc = "How villages begin, grow and spread.",
  hexes_per_village = 533,                     -- of the whole map, at first; 0 for none
  first_houses = ranged(5, 1, 100, "whole"),   -- of a new village; settlers take these from home
  max_houses = ranged(20, 1, 10000, "whole"),  -- no more than the `max` of the layer `houses`
  harm_stops_growth = true,                    -- a village does not grow in a turn when it lost houses
  settlers_from = 15,                          -- the houses that a village needs to send settlers
  settlers_chance = ranged(0.05, 0, 1),        -- each turn
  nearest = ranged(3, 1, 32, "whole"),         -- settlers go this many steps at least,
  farthest = ranged(5, 1, 32, "whole"),        -- and this many at most
  spacing = ranged(2, 0, 32, "whole"),         -- no village is founded within this many steps of another
  wanderers_chance = ranged(2e-5, 0, 1),       -- that one is founded from nowhere, for each hex and turn
  base_charge = 3,                             -- a gauge gains this each turn, plus the green of its tile
}

define.layer "_village_harmed" {
  zoom = "point", type = "boolean", changes = true, export = false, doc = "It has lost houses since its last turn.",
}

define.layer "village_kept" {
  doc = "It is fed from elsewhere, so poor land never empties it.",
  zoom = "point", type = "boolean", changes = true, export = false,
}

define.event "village_destroyed" { doc = "The villages in `cells` lost their last house. `cause` names what did it." }

---@param world World
---@param amount integer|Expr
---@return Expr houses of a village, with so many more or fewer
local function plus(world, amount)
  return (world.houses + amount):clamp(0, world.houses:max(tuning.villages.max_houses))
end

---Clears away those of `villages` that have just lost their last house.
---@param world World
---@param villages Cells
---@param cause string
local function clear_ruins(world, villages, cause)
  local ruins = villages:where(world.houses:is(0))
  if #ruins == 0 then return end
  ruins:set(world.village_type, "none", world.village_charge, 0, world._village_harmed, 0)
  announce(world, "village_destroyed", ruins, { cause = cause })
end

---@param world World
---@return Expr houses
local function grown(world)
  local gain = world.tile.houses
  if tuning.villages.harm_stops_growth then gain = where(world._village_harmed, gain:min(0), gain) end
  local least = world.houses:min(tuning.villages.first_houses) * world.village_kept
  return plus(world, gain):max(least) * ~world.tile.destroys_villages
end

---@param world World
---@param villages Cells
function houses.grow(world, villages)
  villages:set(world.houses, world:_once(grown), world._village_harmed, 0)
  clear_ruins(world, villages, "land")
end

---@param world World
---@param cells Cells
---@param amount integer
---@param cause string
---@return integer lost
local function change(world, cells, amount, cause)
  local villages = cells:where(world.houses:gt(0))
  if #villages == 0 or amount >= 0 then
    villages:set(world.houses, plus(world, amount))
    return 0
  end
  local loss = world.houses:min(-amount)
  local lost = round(villages:sum(loss))
  villages:set(world.houses, world.houses - loss, world._village_harmed, 1)
  clear_ruins(world, villages, cause)
  return lost
end

define.action "add_houses" {
  doc = "world:add_houses(cells, amount, cause) changes the villages in these hexes, and returns the houses lost.",
  run = function(world, given, amount, cause)
    return change(world, arguments.cells(world, given), arguments.whole("amount", amount), cause or "script")
  end,
}

define.hook "_drowned_villages" {
  on = "land_changed",
  run = function(world, event)
    local lost = world:cells(event.cells):where(world.tile.destroys_villages)
    change(world, lost, -rules.layer.houses.max, "land")
  end,
}

return houses
