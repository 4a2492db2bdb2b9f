-- Empires settle and conquer. All tries of a round read the same map, and the strongest claimant takes each hex.
local frontier = require "empires.frontier"
local ledger = require "empires.ledger"
local moves = require "empires.moves"
local pace = require "empires.pace"
local ranks = require "empires.ranks"
local remember = require "common.remember"
local roll = require "empires.roll"

local SETTLED = 0.95 -- from this share of the land on, what is left is not worth rounds of its own

-- The rank of a hex's strongest claimant; 0 between rounds.
local claims = remember(function(world)
  return world:layer { type = "integer", min = 0, max = roll.MOST }
end)

local outcomes = remember(function(world)
  local empty, splinters = world.empire:is(0), tuning.empires.splinter_chance / pace(world) ^ 2
  local plunders = round(tuning.couplings.plunder) > 0 and defined("action", "add_houses")
    and defined("layer", "houses")
  return {
    splinters = empty & chance("empires.splinter", splinters),
    plundered = plunders and ~empty & world.houses:gt(0),
  }
end)

---@param world World
---@param move Move
---@param cells Cells those whose move succeeds
---@return Cells prizes
local function claim(world, move, cells)
  cells:send(claims(world), move.prize, move.winner, "max")
  return cells:follow(move.prize)
end

---@param world World
---@param jump table
---@param jumpers Cells
---@return table[] landings each as the data of its event, should it succeed
local function landings_of(world, jump, jumpers)
  local sailors, landings = jumpers:where(jump.overseas), {}
  for place, cell in ipairs(#sailors > 0 and sailors:follow(jump.prize):array() or landings) do
    local rival = world.empire[cell]
    landings[place] = {
      empire = world.empire[sailors[place]], cell = cell, rival = rival > 0 and rival or nil,
      cause = rival > 0 and "invasion" or "settlers",
    }
  end
  return landings
end

---@param world World
---@param landing table
local function announce_colony(world, landing)
  local shores, landmass = world.empires[landing.empire]._shores, world.landmass[landing.cell]
  if not shores or shores[landmass] or world.empire[landing.cell] ~= landing.empire then return end
  shores[landmass] = true
  world:emit("colony_founded", landing)
end

---Hands each claimed hex to its strongest claimant.
---@param world World
---@param order Ranks
---@param taken Cells
---@param landings table[]
local function award(world, order, taken, landings)
  local outcome, claimed = outcomes(world), claims(world)
  local splinters, plundered = taken:where(outcome.splinters), outcome.plundered and taken:where(outcome.plundered)
  taken:set(world.empire, order.id:at(claimed), claimed, 0)
  local transfers = ledger.count(world, taken)
  for cell in splinters:slice(1, roll.MOST - #world.empires):each() do
    local parent = world.empire[cell]
    ledger.found(world, { cell = cell, parent = parent }, world:cells { cell }, "empire_founded",
      { cause = "splinter", rival = parent })
  end
  for _, landing in ipairs(landings) do announce_colony(world, landing) end
  ledger.settle(world, transfers, "war")
  if plundered and #plundered > 0 then world:add_houses(plundered, -round(tuning.couplings.plunder), "war") end
end

---@param world World
---@param round integer
---@param rng Rng
local function play_round(world, round, rng)
  local order = ranks.update(world)
  local step, landings = moves.steps(world, order)[round], {}
  local border, siege_turns = frontier.cells(world), tuning.empires.siege_turns
  local taken = claim(world, step, border:where(step.tries):where(step.succeeds))
  if round == 1 and siege_turns >= 1 and world.turn % math.floor(siege_turns) == 0 then
    local siege = moves.siege(world, order)
    taken = taken .. claim(world, siege, border:where(siege.tries):where(siege.succeeds))
  end
  if round == 1 then
    local jump = moves.jump(world, order)
    local jumpers = world.all:sample(jump.chance, rng):where(jump.succeeds)
    if #jumpers > 0 then taken, landings = taken .. claim(world, jump, jumpers), landings_of(world, jump, jumpers) end
  end
  if #taken > 0 then award(world, order, taken:unique():sort(world.here), landings) end
end

---@param world World
---@return boolean
local function is_settled(world)
  local state, owned = roll.state(world), 0
  for _, id in ipairs(state.living) do owned = owned + world.empires[id].size end
  return owned >= SETTLED * state.land
end

define.system "empire_advance" {
  doc = "Each owned hex may try for a neighbour, or for a hex further off.",
  after = "empire_strength",
  run = function(world, rng)
    ledger.reconcile(world)
    if #roll.state(world).living == 0 then return end
    local settling, fighting = moves.rounds(world)
    if settling > fighting and is_settled(world) then settling = fighting end
    for round = 1, settling do play_round(world, round, rng) end
  end,
}
