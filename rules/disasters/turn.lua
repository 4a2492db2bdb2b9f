-- The disasters' turn: all decide from the same state, change their own hexes, then claim the hexes they want next.
local announce = require "ecology.announce"
local effects = require "disasters.effects"
local plans = require "disasters.plan"
local remember = require "ecology.remember"
local slots = require "disasters.slots"

define.event "disaster_struck" {
  doc = "A `disaster` acted this turn in `cells`, `hexes` in all, and destroyed `houses`. `cell` is one of the places.",
}

---@class Strike all that one kind of disaster does in a turn
---@field plan Plan
---@field cells Cells where it acts
---@field firings Firing[]
---@field sparks Cells[] where it starts by itself
---@field houses? integer
---@field place? integer

---@param disaster table?
---@return boolean
local function moves(disaster)
  return disaster ~= nil and disaster.moves
end

local board = remember(function(world)
  local present = world.disaster:ne("none")
  return {
    busy = present | effects.brimming(world),
    older = (world.disaster_age + present):min(slots.SPENT - 1):max(world.disaster_age),
    leaving = slots.over(world) | tabulate(moves, world.disaster),
  }
end)

---@param world World
---@param plan Plan
---@param busy Cells
---@return Strike
local function decide(world, plan, busy)
  local cells, sparks = busy:where(plan.acts), {}
  for _, cause in ipairs(plan.causes) do
    local drawn = world.all:sample(cause.chance, world:rng(cause.stream))
    if #drawn > 0 then sparks[#sparks + 1] = drawn:where(cause.applies) end
  end
  return { plan = plan, cells = cells, firings = effects.decide(plan.steps, cells), sparks = sparks }
end

---@param world World
---@param contest Contest
---@param strike Strike
local function claim(world, contest, strike)
  effects.claim(world, contest, strike.firings)
  for _, cells in ipairs(strike.sparks) do slots.claim(world, contest, cells, strike.plan.start) end
  if strike.plan.move then slots.claim(world, contest, strike.cells, strike.plan.move) end
end

---@param world World
---@param strike Strike
---@param rng Rng
local function report(world, strike, rng)
  local cells = strike.cells
  if #cells == 0 or not world:listening("disaster_struck") then return end
  announce(world, "disaster_struck", cells, {
    disaster = strike.plan.disaster, hexes = #cells, houses = strike.houses,
    cell = strike.place or cells[rng:integer(1, #cells)],
  })
end

define.system "disasters" {
  doc = "Disasters start, act, spread, move and end.",
  before = "villages",
  run = function(world, rng)
    local is, strikes, contest = board(world), {}, {}
    local busy = world:cells(is.busy)
    for place, plan in ipairs(plans(world)) do strikes[place] = decide(world, plan, busy) end

    busy:set(world.disaster_age, is.older)
    for _, strike in ipairs(strikes) do strike.houses, strike.place = effects.change(world, strike.firings) end

    for _, strike in ipairs(strikes) do claim(world, contest, strike) end
    effects.overflow(world, contest, busy)
    slots.vacate(world, busy:where(is.leaving))
    slots.award(world, contest)

    for _, strike in ipairs(strikes) do
      effects.call(world, strike.firings)
      report(world, strike, rng)
    end
  end,
}
