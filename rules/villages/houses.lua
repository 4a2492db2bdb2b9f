-- A village is a hex with houses. Each turn it gains or loses some, by the tile that it stands on.
local announce = require "ecology.announce"
local remember = require "ecology.remember"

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
define.layer "_village_harmed" { type = "boolean", export = false, doc = "It lost houses, and will not grow next." }

define.event "village_destroyed" { doc = "The villages in `cells` lost their last house. `cause` names what did it." }

---The mask of the hexes with a village.
---@type fun(world: World): Expr
houses.standing = remember(function(world)
  if tuning.villages.max_houses > houses.MOST then
    fail(('tuning "villages": max_houses must be at most %d, not %s'):format(houses.MOST, tuning.villages.max_houses))
  end
  return world.houses:gt(0)
end)

local empty = remember(function(world)
  return world.houses:is(0)
end)

---@param world World
---@param amount integer|Expr
---@return Expr houses
local function plus(world, amount)
  return (world.houses + amount):min(world.houses:max(tuning.villages.max_houses))
end

local changed = remember(function(world, amount)
  return { houses = plus(world, amount), lost = world.houses:min(-amount) }
end)

---@param world World
---@param cells Cells villages that have just lost their last house
---@param cause string
local function abandon(world, cells, cause)
  if #cells == 0 then return end
  cells:set(world.village_type, "none", world.village_charge, 0, world._village_harmed, 0)
  announce(world, "village_destroyed", cells, { cause = cause })
end

---Adds houses to the villages among `cells`, or takes them away.
---@param world World
---@param cells Cells
---@param amount integer
---@param cause string what to blame for lost villages
---@return integer houses lost
---@return integer? cell one of the villages that lost them
function houses.add(world, cells, amount, cause)
  local villages = cells:where(houses.standing(world))
  if #villages == 0 then return 0 end
  local after = changed(world, clamp(amount, -houses.MOST, houses.MOST))
  if amount >= 0 then
    villages:set(world.houses, after.houses)
    return 0
  end
  local lost, largest = round(villages:sum(after.lost)), villages:best(world.houses)
  villages:set(world.houses, after.houses, world._village_harmed, 1)
  abandon(world, villages:where(empty(world)), cause)
  return lost, largest
end

---@param tile table
---@param harmed boolean
---@return integer
local function growth(tile, harmed)
  if tile.destroys_villages then return -houses.MOST end
  return harmed and math.min(tile.houses, 0) or tile.houses
end

local grown = remember(function(world)
  return plus(world, tabulate(growth, world.tile, world._village_harmed))
end)

---@param world World
---@param villages Cells
function houses.grow(world, villages)
  villages:set(world.houses, grown(world), world._village_harmed, 0)
  abandon(world, villages:where(empty(world)), "land")
end

return houses
