-- The disasters' turn: all decide from the same state and claim the hexes they want next, then change their own.
local announce = require "common.announce"
local effects = require "disasters.effects"
local lakes = require "ecology.lakes"
local overflow = require "disasters.overflow"
local plans = require "disasters.plan"
local remember = require "common.remember"
local slots = require "disasters.slots"

define.event "disaster_struck" {
  doc = "A `disaster` acted this turn in `cells`, `hexes` in all, and destroyed `houses`. `cell` is one of the places.",
}

local present = remember(function(world)
  return world.disaster:ne("none")
end)

---@param world World
---@param plan DisasterPlan
---@param busy Cells
---@return Outcome? outcome nil if it acts nowhere
local function decide(world, plan, busy)
  for _, cause in ipairs(plan.causes) do
    local drawn = world.all:sample(cause.chance, world:rng(cause.stream))
    if #drawn > 0 then slots.claim(world, drawn, world.here, cause.bid) end
  end
  local cells = busy:where(plan.acts)
  if #cells == 0 then return nil end
  if plan.move then slots.claim(world, cells, plan.move.cell, plan.move.bid) end
  return effects.decide(world, plan.routine, cells)
end

---@param world World
---@param disaster table
---@param outcome Outcome
---@param rng Rng
local function report(world, disaster, outcome, rng)
  if not world:listening("disaster_struck") then return end
  local cells, toll = outcome.cells, outcome.toll
  announce(world, "disaster_struck", cells, {
    disaster = disaster, hexes = #cells, houses = toll and toll.houses or 0,
    cell = toll and toll.cell or cells[rng:integer(1, #cells)],
  })
end

define.system "disasters" {
  doc = "Disasters start, act, spread, move and end.",
  before = "villages",
  run = function(world, rng)
    local busy, acting = world:cells(present(world)), {}
    for _, plan in ipairs(plans(world)) do
      local outcome = decide(world, plan, busy)
      if outcome then acting[#acting + 1] = { disaster = plan.disaster, outcome = outcome } end
    end
    for _, act in ipairs(acting) do effects.carry_out(act.outcome) end
    overflow(world, world:cells(lakes.wet(world)))
    slots.award(world, busy .. slots.claimed(world))
    for _, act in ipairs(acting) do
      effects.follow_up(world, act.outcome, act.disaster.name)
      report(world, act.disaster, act.outcome, rng)
    end
  end,
}
