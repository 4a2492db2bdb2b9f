-- Disasters that move. Most claim a neighbour like any newcomer; those that give way take only what nothing else wants.
local claims = require "disasters.claims"

local moves = {}

-- One that loses a hex to another tries again, and may by then follow a third that has left.
local TRIES = 6

---@param world World
---@param among? Expr mask of the hexes to choose from
---@return Expr cell where each disaster that moves goes: a random neighbour where it or its `or_else` can stand
---@return Expr disaster what it is there
local function next_step(world, among)
  local cell, arrival = world.here, world.disaster
  for _, disaster in ipairs(rules.disaster) do
    if disaster.moves then
      local open = disaster.occupies and claims.arrival(world, { disaster }, world.here):ne("none")
      if among then open = open and open & among or among end
      local next_door = world.here:random_neighbor(disaster.name .. ".moves", open)
      cell = where(world.disaster:is(disaster), next_door, cell)
      arrival = where(world.disaster:is(disaster), claims.arrival(world, { disaster }, next_door), arrival)
    end
  end
  return cell, arrival
end

define.layer "_disaster_goes_to" { export = false, value = function(world) return (next_step(world)) end }
define.layer "_disaster_goes_as" { export = false, value = function(world) return (select(2, next_step(world))) end }
define.layer "_disaster_claimed" {
  type = "boolean", changes = true, export = false, doc = "Set only while the disasters that give way are moving.",
}

---@return boolean
local function any_gives_way()
  for _, disaster in ipairs(rules.disaster) do
    if disaster.gives_way then return true end
  end
  return false
end

---@param world World
---@return Expr mask of the disasters that give way, and have turns left and ground next door to go on to
local function waits(world)
  local disaster = world.disaster
  return disaster.moves & disaster.gives_way & world._disaster_lasts & world._disaster_goes_to:ge(0)
end

---@param world World
---@param cells Cells
---@param to Expr a cell
---@param becomes Expr a disaster
---@return Bids
local function bid(world, cells, to, becomes)
  local same = becomes:is(world.disaster)
  return claims.bid(cells, to, becomes, world.disaster_age * same, where(same, world._disaster_reach, becomes.reach))
end

---@param world World
---@param acting Cells
---@return Bids of the movers that do not give way
function moves.claim(world, acting)
  local pushing = acting:where(world.disaster.moves & ~world.disaster.gives_way & world._disaster_lasts)
  return bid(world, pushing, world._disaster_goes_to, world._disaster_goes_as)
end

---@param world World
---@return Expr mask of the disasters that end or quit their hex before the claims are settled
function moves.leaves(world)
  local leaves = world.disaster.moves | ~(world._disaster_lasts & world._disaster_stands)
  return any_gives_way() and leaves & ~waits(world) or leaves
end

---Moves the disasters that give way to hexes that are neither held nor claimed. One that finds none stays.
---@param world World
---@param acting Cells those that `leaves` names are gone from them
---@param bids Bids[] this turn's claims
---@return Cells? entered
function moves.give_way(world, acting, bids)
  local waiting = any_gives_way() and acting:where(world.disaster.moves)
  if not waiting or #waiting == 0 then return nil end
  local claimed, entered = claims.wanted(world, bids), world:cells {}
  local to, becomes = next_step(world, world.disaster:is("none") & ~world._disaster_claimed)
  claimed:set(world._disaster_claimed, true)
  for _ = 1, TRIES do
    local won = bid(world, waiting, to, becomes):settle()
    if #won.prizes == 0 then break end
    claims.clear(world, won.winners)
    waiting, entered = waiting:where(world.disaster.moves), entered .. won.prizes
    won:award()
  end
  claimed:set(world._disaster_claimed, false)
  return entered
end

return moves
