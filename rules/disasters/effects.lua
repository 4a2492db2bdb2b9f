-- Carries out the effects that disasters and cards are made of. Every effect is decided before any is carried out,
-- and changes only its own hex, so visiting order cannot matter.
local houses = require "villages.houses"
local lakes = require "ecology.lakes"
local land = require "ecology.land"
local remember = require "ecology.remember"
local sides = require "disasters.sides"
local slots = require "disasters.slots"

local effects = {}

---@class Step an effect, with its expressions built for one world
---@field effect table
---@field stream string names its random draws
---@field cause string what to blame for lost villages
---@field applies? Expr where it happens, if not everywhere
---@field bids Bid[]
---@field tried? Expr
---@field age? Expr|integer

---@class Firing
---@field step Step
---@field cells Cells

---@param a Expr?
---@param b Expr?
---@return Expr? mask of both; nil stands for everywhere
function effects.both(a, b)
  return a and b and a & b or a or b
end

---@param world World
---@param at string
---@param stream string
---@return (Pick|false)[] false for the hex itself
local function destinations(world, at, stream)
  if at == "neighbors" then return sides.all(world) end
  if at == "neighbor" then return { sides.any(world, stream) } end
  if at == "untried_neighbor" then return { sides.untried(world, stream, world._disaster_tried) } end
  return { false }
end

---@param world World
---@param effect table
---@param context { stream: string, cause: string, applies: Expr?, present: table? } `present` is the disaster there
---@return Step
function effects.prepare(world, effect, context)
  local step = { effect = effect, stream = context.stream, cause = context.cause, bids = {} }
  step.applies = effects.both(context.applies, effect.on and world:matches(effect.on))
  if effect.prolongs then step.age = world.disaster_age - effect.prolongs end
  if effect.ends then step.age = slots.SPENT end
  if not effect.starts then return step end
  local onto = effect.onto and world:matches(effect.onto)
  for _, pick in ipairs(destinations(world, effect.at, step.stream .. ".at")) do
    step.tried = pick and pick.tried or nil
    for _, disaster in ipairs(effect.starts) do
      local lineage = disaster == context.present and "copy" or "new"
      step.bids[#step.bids + 1] = slots.bid(world, disaster, lineage, pick or nil, onto)
    end
  end
  return step
end

---Adds to `steps` what a card does to a hex, leaving aside any disaster there.
---@param world World
---@param card table
---@param context { stream: string, cause: string, applies: Expr? }
---@param steps Step[]
function effects.prepare_card(world, card, context, steps)
  local village = card.village and world.houses:gt(0)
  for _, part in ipairs { { card.land, village and ~village }, { card.village, village } } do
    if part[1] then
      local applies = effects.both(context.applies, part[2])
      steps[#steps + 1] =
        effects.prepare(world, part[1], { stream = context.stream, cause = context.cause, applies = applies })
    end
  end
end

---Finds where each step happens among `cells`.
---@param steps Step[]
---@param cells Cells
---@return Firing[]
function effects.decide(steps, cells)
  local firings = {}
  if #cells == 0 then return firings end
  for _, step in ipairs(steps) do
    local chosen = step.applies and cells:where(step.applies) or cells
    if #chosen > 0 then firings[#firings + 1] = { step = step, cells = chosen } end
  end
  return firings
end

---Makes the changes to the hexes themselves.
---@param world World
---@param firings Firing[]
---@return integer houses lost
---@return integer? cell one of the villages that lost them
function effects.change(world, firings)
  local total, place = 0, nil
  for _, firing in ipairs(firings) do
    local step, cells = firing.step, firing.cells
    local effect = step.effect
    if effect.becomes then
      local lost, cell = land.replace(world, cells, effect.becomes, step.cause)
      total, place = total + lost, cell or place
    end
    if effect.green then land.shift(world, cells, effect.green) end
    if effect.water then lakes.add_water(world, cells, effect.water) end
    if effect.houses then
      local lost, cell = houses.add(world, cells, effect.houses, step.cause)
      total, place = total + lost, cell or place
    end
    if step.age then cells:set(world.disaster_age, step.age) end
  end
  return total, place
end

---Puts in the claims of the disasters that they start.
---@param world World
---@param contest Contest
---@param firings Firing[]
function effects.claim(world, contest, firings)
  for _, firing in ipairs(firings) do
    local step = firing.step
    for _, bid in ipairs(step.bids) do slots.claim(world, contest, firing.cells, bid) end
    if step.tried then firing.cells:set(world._disaster_tried, step.tried) end
  end
end

---Calls their functions.
---@param world World
---@param firings Firing[]
function effects.call(world, firings)
  for _, firing in ipairs(firings) do
    local run = firing.step.effect.run
    if run then
      for cell in firing.cells:each() do run(world, cell, world:rng(firing.step.stream, cell)) end
    end
  end
end

---The mask of the lakes that hold more than their capacity.
---@type fun(world: World): Expr
effects.brimming = remember(function(world)
  return world.water_level:gt(tuning.water_level.capacity)
end)

local overflows = remember(function(world)
  local bids = {}
  for _, tile in ipairs(rules.tile) do
    if tile.overflows then
      local onto = world.tile:is(tile)
      -- Or a flood would fill its lake, overflow it, and so start again for ever.
      if tuning.water_level.spills then onto = onto & world.disaster:ne(tile.overflows) end
      bids[#bids + 1] = slots.bid(world, tile.overflows, "new", nil, onto)
    end
  end
  return bids
end)

---Puts in the claims of the lakes among `cells` that overflow.
---@param world World
---@param contest Contest
---@param cells Cells
function effects.overflow(world, contest, cells)
  local brimming = cells:where(effects.brimming(world))
  if #brimming == 0 then return end
  for _, bid in ipairs(overflows(world)) do slots.claim(world, contest, brimming, bid) end
  if tuning.water_level.spills then brimming:set(world.water_level, tuning.water_level.capacity) end
end

return effects
