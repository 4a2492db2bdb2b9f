-- A hex holds one disaster. Those that want it put in a claim, and the one that is there must be beaten:
-- the higher priority wins, then the later definition, then the younger, then the one with the longer reach.
local announce = require "common.announce"

local claims = {}

---@param disaster table?
---@return integer place from 1 in order of priority; 0 for none
local function rank(disaster)
  if not disaster then return 0 end
  local place = 0
  for _, other in ipairs(rules.disaster) do
    local lower = other.priority < disaster.priority or other.priority == disaster.priority and other.id <= disaster.id
    place = place + (lower and 1 or 0)
  end
  return place
end

---@param world World
---@param disaster table
---@return Expr mask of the hexes where it can stand
function claims.can_stand(world, disaster)
  return disaster.occupies and world:matches(disaster.occupies) or world.here:ge(0)
end

---@param a table?
---@param b table?
---@return table|string
local function stronger(a, b) return rank(a) > rank(b) and a or b or "none" end

---@param world World
---@param disasters table[]
---@param at Expr a cell
---@return Expr disaster the strongest that can stand there, each giving way to its `or_else` where it cannot; or none
function claims.arrival(world, disasters, at)
  local best ---@type Expr?
  for _, disaster in ipairs(disasters) do
    local other = disaster.or_else
    local instead = other and where(claims.can_stand(world, other), other, "none") or "none"
    local one = where(claims.can_stand(world, disaster), disaster, instead)
    best = best and tabulate(stronger, best, one) or one
  end
  return (best --[[@as Expr]]):at(at)
end

---@param at Expr the cell that each hex claims, or -1
---@param disaster Expr what it would bring there
---@param age Expr|integer
---@param reach Expr
---@return table claim for `cells:bid`
function claims.on(at, disaster, age, reach)
  return {
    at = at, by = { tabulate(rank, disaster), -age, reach },
    set = { disaster = disaster, disaster_age = age, _disaster_reach = reach },
  }
end

---@param world World
---@param disaster table
---@return table claim
local function fresh_start(world, disaster)
  local new = claims.arrival(world, { disaster }, world.here)
  return claims.on(world.here, new, 0, new.reach)
end

---@param world World
---@param cells Cells that claim themselves for a new disaster
---@param disaster table
---@return Bids
function claims.start(world, cells, disaster)
  return cells:bid(world:_once(fresh_start, disaster))
end

define.layer "_disaster_stands" {
  doc = "Whether the hex has a disaster that can stand there.", export = false,
  value = function(world)
    local stands = world.disaster:ne("none")
    for _, disaster in ipairs(rules.disaster) do
      if disaster.occupies then stands = stands & (world.disaster:ne(disaster) | claims.can_stand(world, disaster)) end
    end
    return stands
  end,
}
define.layer "_disaster_lasts" {
  doc = "Whether the hex has a disaster with turns left to act.", export = false,
  value = function(world)
    return world.disaster:ne("none") & ~world.disaster.lifespan:between(1, world.disaster_age)
  end,
}

---@param world World
---@param cells Cells where the disasters end
function claims.clear(world, cells)
  if #cells == 0 then return end
  cells:set(world.disaster, "none", world.disaster_age, 0, world._disaster_reach, 0, world._disaster_tries, 0)
end

---@param world World
---@return { against: Expr[] } what a claim must beat
local function holders(world)
  return { against = { tabulate(rank, world.disaster), -world.disaster_age, world._disaster_reach } }
end

---@param world World
---@param bids Bids[] at least one
---@param absent? Expr mask of the hexes whose disaster need not be beaten
---@return Outcome who wins each claimed hex, not yet awarded
function claims.decide(world, bids, absent)
  local all, held = bids[1], world:_once(holders)
  for place = 2, #bids do all = all .. bids[place] end
  if not absent then return all:settle(held) end
  local against = {}
  for place, key in ipairs(held.against) do against[place] = key * ~absent end
  return all:settle { against = against }
end

---Tells of the new disasters among those that have just taken a hex.
---@param world World
---@param taken Cells
function claims.arrive(world, taken)
  taken:set(world._disaster_tries, 0)
  local started = taken:where(world.disaster_age:is(0)):group(world.disaster)
  for _, disaster in ipairs(rules.disaster) do
    if started[disaster.name] then
      announce(world, "disaster_started", started[disaster.name], { disaster = disaster })
    end
  end
end

---Gives each claimed hex to its winner.
---@param world World
---@param bids Bids[]
function claims.settle(world, bids)
  if #bids == 0 then return end
  local won = claims.decide(world, bids)
  won:award()
  claims.arrive(world, won.prizes)
end

return claims
