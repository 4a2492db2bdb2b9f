-- Turns each disaster's definition into the expressions that its turn runs.
local effects = require "disasters.effects"
local remember = require "common.remember"
local sides = require "disasters.sides"
local slots = require "disasters.slots"

---@class Cause
---@field stream string
---@field chance number of the first, cheap draw over the whole map
---@field bid Expr of the hexes drawn

---@class DisasterPlan
---@field disaster table
---@field acts Expr the hexes where it acts
---@field routine Routine
---@field causes Cause[]
---@field move? { cell: Expr, bid: Expr }

---@param world World
---@param disaster table
---@param effect table
---@param stream string
---@return Expr mask of the hexes where the effect is due, apart from its weight and its `on`
local function due(world, disaster, effect, stream)
  local mask = world:matches(effect.once and { disaster_age = 0 } or {})
  if effect.every > 1 then mask = mask & ((world.disaster_age + 1) % effect.every):is(0) end
  if effect.chance < 1 then mask = mask & chance(stream, effect.chance) end
  for _, started in ipairs(effect.starts or {}) do
    if started == disaster and disaster.reach then mask = mask & world._disaster_reach:gt(0) end
  end
  return mask
end

---@param world World
---@param disaster table
---@return Step[]
local function steps_of(world, disaster)
  local total, passed, steps = 0, 0, {}
  for _, effect in pairs(disaster.effects) do total = total + (effect.weight or 0) end
  local draw = random(disaster.name .. ".weight") * total
  for name, effect in pairs(disaster.effects) do
    local stream = disaster.name .. ".effects." .. name
    local mask = due(world, disaster, effect, stream)
    if effect.weight then
      mask = mask & draw:ge(passed) & draw:lt(passed + effect.weight)
      passed = passed + effect.weight
    end
    steps[#steps + 1] = { effect = effect, due = mask, stream = stream, present = disaster }
    if effect.card then
      effects.card_steps(world, effect.card, mask & world:matches(effect.on or {}), stream .. ".card", steps)
    end
  end
  return steps
end

---@param world World
---@param disaster table
---@return Cause[]
local function causes_of(world, disaster)
  local causes = {}
  for name, cause in pairs(disaster.causes) do
    local stream, odds = disaster.name .. ".causes." .. name, cause.chance
    local starts = world.disaster:is("none") & world:matches(cause.on or {})
    if cause.per then
      -- Draw at the highest chance that any hex can have, then thin out.
      odds = math.min(cause.chance * cause.per.max, 1)
      starts = starts & (random(stream) * odds):lt(world[cause.per.name] * cause.chance)
    end
    if odds > 0 then
      causes[#causes + 1] = { stream = stream, chance = odds, bid = starts * slots.bid(world, disaster) }
    end
  end
  return causes
end

---@param world World
---@param disaster table
---@param age Expr after this turn
---@return { cell: Expr, bid: Expr }
local function move_of(world, disaster, age)
  local allowed = disaster.occupies and slots.ground_for(world, disaster)
  if allowed and disaster.or_else then allowed = allowed | slots.ground_for(world, disaster.or_else) end
  local pick = sides.any(world, disaster.name .. ".moves", allowed)
  local goes = pick.possible & age:lt(disaster.lifespan or slots.SPENT)
  local bid = slots.bid(world, disaster, { cell = pick.cell, age = age, reach = world._disaster_reach })
  return { cell = pick.cell, bid = goes * bid }
end

---@param world World
---@param disaster table
---@return DisasterPlan
local function plan_of(world, disaster)
  local plan = { disaster = disaster, causes = causes_of(world, disaster) }
  plan.acts = world.disaster:is(disaster) & slots.ground_for(world, disaster)
  plan.routine = effects.fold(world, steps_of(world, disaster), function(after)
    local age = slots.older(after.disaster_age or world.disaster_age, 1)
    plan.move = disaster.moves and move_of(world, disaster, age) or nil
    after.disaster_age = disaster.moves and slots.SPENT or age -- one that moves ends here, and goes on next door
  end)
  return plan
end

---@type fun(world: World): DisasterPlan[]
local plans = remember(function(world)
  local all = {}
  for place, disaster in ipairs(rules.disaster) do all[place] = plan_of(world, disaster) end
  return all
end)

return plans
