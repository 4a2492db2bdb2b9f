-- A village is a hex with houses. Each turn it gains or loses some, by the tile that it stands on.
local announce = require "common.announce"
local remember = require "common.remember"

local houses = { MOST = 100 }

define.tuning "villages" {
  doc = "How villages begin, grow and spread.",
  hexes_per_village = 533, -- of the whole map, at first; 0 for none
  first_houses = 5,        -- of a new village; settlers take these from home
  max_houses = 20,
  settlers_from = 15,      -- the houses that a village needs to send settlers
  settlers_chance = 0.05,  -- each turn
  nearest = 3,             -- settlers go this many steps at least,
  farthest = 5,            -- and this many at most
  spacing = 2,             -- no village is founded within this many steps of another
  wanderers_chance = 2e-5, -- that one is founded from nowhere, for each hex and turn
  base_charge = 3,         -- a gauge gains this each turn, plus the green of its tile
}

define.layer "houses" { type = "integer", min = 0, max = houses.MOST, changes = true, doc = "0 is no village." }
define.layer "_village_harmed" {
  type = "boolean", changes = true, export = false, doc = "It has lost houses since its last turn, and will not grow.",
}

define.event "village_destroyed" { doc = "The villages in `cells` lost their last house. `cause` names what did it." }

---The mask of the hexes with a village.
---@type fun(world: World): Expr
houses.standing = remember(function(world)
  return world.houses:gt(0)
end)

local empty = remember(function(world)
  return world.houses:is(0)
end)

---A count of houses after some are added or taken away. Nothing is added where there is no village.
---@param count Expr
---@param amount integer|Expr
---@return Expr
function houses.plus(count, amount)
  return (count + amount):clamp(0, count:max(tuning.villages.max_houses)) * count:gt(0)
end

---@class Toll
---@field villages Cells that lose houses
---@field houses integer
---@field cell? integer the worst hit

---Counts the losses among `cells`, before they are stored.
---@param cells Cells
---@param lost Expr
---@return Toll? nil if there are none
function houses.toll(cells, lost)
  local villages = cells:where(lost:gt(0))
  if #villages == 0 then return nil end
  return { villages = villages, houses = round(villages:sum(lost)), cell = (villages:best(lost)) }
end

---Clears away the villages among `cells` that have just lost their last house.
---@param world World
---@param cells Cells
---@param cause string
function houses.abandon(world, cells, cause)
  local ruins = cells:where(empty(world))
  if #ruins == 0 then return end
  ruins:set(world.village_type, "none", world.village_charge, 0, world._village_harmed, 0)
  announce(world, "village_destroyed", ruins, { cause = cause })
end

---Follows up the losses, once they are stored.
---@param world World
---@param toll Toll?
---@param cause string
function houses.mourn(world, toll, cause)
  if not toll then return end
  toll.villages:set(world._village_harmed, 1)
  houses.abandon(world, toll.villages, cause)
end

local changed = remember(function(world, amount)
  local count = houses.plus(world.houses, amount)
  return { houses = count, lost = world.houses - count }
end)

---Adds houses to the villages among `cells`, or takes them away.
---@param world World
---@param cells Cells
---@param amount integer
---@param cause string
---@return integer houses lost
function houses.add(world, cells, amount, cause)
  local after = changed(world, clamp(amount, -houses.MOST, houses.MOST))
  local toll = houses.toll(cells, after.lost)
  if not toll and amount <= 0 then return 0 end
  cells:set(world.houses, after.houses)
  houses.mourn(world, toll, cause)
  return toll and toll.houses or 0
end

---@param tile table
---@param harmed boolean
---@return integer
local function growth(tile, harmed)
  if tile.destroys_villages then return -houses.MOST end
  return harmed and math.min(tile.houses, 0) or tile.houses
end

---@param world World
---@return Expr houses after a turn on the tile
function houses.grown(world)
  return houses.plus(world.houses, tabulate(growth, world.tile, world._village_harmed))
end

return houses
