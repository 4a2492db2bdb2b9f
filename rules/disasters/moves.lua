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

define.layer "_disaster_claimed" {
  type = "boolean", changes = true, export = false, doc = "Set only while the disasters that give way are moving.",
}

---@param world World
---@param to Expr a cell
---@param becomes Expr a disaster
---@return table claim
local function moving(world, to, becomes)
  local same = becomes:is(world.disaster)
  return claims.on(to, becomes, world.disaster_age * same, where(same, world._disaster_reach, becomes.reach))
end

---@param world World
---@return { waits: Expr?, goes: Expr, ends: Expr, claim: table }
local function fates(world)
  local leaves, lasts, waits = world.disaster.moves, world._disaster_lasts, nil
  local to, becomes = next_step(world)
  for _, disaster in ipairs(rules.disaster) do
    if disaster.gives_way then waits = leaves & world.disaster.gives_way & lasts & to:ge(0) end
  end
  if waits then leaves = leaves & ~waits end
  return {
    waits = waits, goes = leaves & lasts, ends = leaves | ~(world.disaster.moves | lasts & world._disaster_stands),
    claim = moving(world, to, becomes),
  }
end

---@param world World
---@param waiting Cells of disasters that give way
---@param claimed Cells
---@return Cells entered the hexes, neither held nor claimed, that they went to
---@return Cells stuck those that found none
local function step_aside(world, waiting, claimed)
  local entered, to, becomes = world:cells {}, next_step(world, world.disaster:is("none") & ~world._disaster_claimed)
  claimed:set(world._disaster_claimed, true)
  for _ = 1, TRIES do
    local won = waiting:bid(moving(world, to, becomes)):settle()
    if #won.prizes == 0 then break end
    claims.clear(world, won.winners)
    waiting, entered = waiting:where(world.disaster.moves), entered .. won.prizes
    won:award()
    if #waiting == 0 then break end
  end
  claimed:set(world._disaster_claimed, false)
  return entered, waiting
end

---One that is stuck keeps its hex unless what was to start there outranks it.
---@param world World
---@param waiting Cells of disasters that give way
---@param bids Bids[]
local function settle_around(world, waiting, bids)
  local won = claims.decide(world, bids, world.disaster.moves)
  local entered, stuck = step_aside(world, waiting, won.prizes)
  local staying = stuck:bid(moving(world, world.here, world.disaster))
  claims.clear(world, stuck)
  won:award()
  claims.decide(world, { staying }):award()
  claims.arrive(world, won.prizes .. entered)
end

---Ends the disasters that are over, moves those that move, and settles the turn's claims.
---@param world World
---@param acting Cells where disasters acted this turn
---@param bids Bids[]
function moves.settle(world, acting, bids)
  local fate = world:_once(fates)
  local waiting = fate.waits and acting:where(fate.waits)
  bids[#bids + 1] = acting:where(fate.goes):bid(fate.claim)
  claims.clear(world, acting:where(fate.ends))
  if waiting and #waiting > 0 then settle_around(world, waiting, bids) else claims.settle(world, bids) end
end

return moves
