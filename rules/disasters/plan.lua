-- Turns a disaster's definition into the expressions that its turn runs.
local effects = require "disasters.effects"
local remember = require "ecology.remember"
local sides = require "disasters.sides"
local slots = require "disasters.slots"

local both = effects.both

---@class Cause
---@field stream string
---@field chance number of the first, cheap draw over the whole map
---@field applies Expr

---@class Plan
---@field disaster table
---@field acts Expr the hexes where it acts
---@field steps Step[]
---@field causes Cause[]
---@field start Bid
---@field move? Bid

---@param world World
---@param disaster table
---@param effect table
---@param stream string
---@return Expr? mask of the hexes where the effect is due, apart from its weight and its `on`
local function due(world, disaster, effect, stream)
  local mask = effect.once and world.disaster_age:is(0) or nil
  if effect.every > 1 then mask = both(mask, ((world.disaster_age + 1) % effect.every):is(0)) end
  if effect.chance < 1 then mask = both(mask, chance(stream, effect.chance)) end
  for _, started in ipairs(effect.starts or {}) do
    if started == disaster and disaster.reach then mask = both(mask, world._disaster_reach:gt(0)) end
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
    local applies = due(world, disaster, effect, stream)
    if effect.weight then
      applies = both(applies, draw:ge(passed) & draw:lt(passed + effect.weight))
      passed = passed + effect.weight
    end
    local context = { stream = stream, cause = disaster.name, applies = applies, present = disaster }
    local step = effects.prepare(world, effect, context)
    steps[#steps + 1] = step
    if effect.card then
      local card_context = { stream = stream .. ".card", cause = disaster.name, applies = step.applies }
      effects.prepare_card(world, effect.card, card_context, steps)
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
    local applies = both(world.disaster:is("none"), cause.on and world:matches(cause.on))
    if cause.per and odds > 0 then
      -- Draw at the highest chance that any hex can have, then thin out.
      odds = math.min(cause.chance * cause.per.max, 1)
      applies = applies & (random(stream) * odds):lt(world[cause.per.name] * cause.chance)
    end
    if odds > 0 then causes[#causes + 1] = { stream = stream, chance = odds, applies = applies } end
  end
  return causes
end

---@param world World
---@param disaster table
---@return Bid
local function move_of(world, disaster)
  local allowed = disaster.occupies and slots.ground_for(world, disaster)
  if allowed and disaster.or_else then allowed = allowed | slots.ground_for(world, disaster.or_else) end
  local pick = sides.any(world, disaster.name .. ".moves", allowed)
  pick.possible = pick.possible & ~slots.expired(world)
  return slots.bid(world, disaster, "same", pick)
end

---@type fun(world: World): Plan[]
local plans = remember(function(world)
  local all = {}
  for place, disaster in ipairs(rules.disaster) do
    all[place] = {
      disaster = disaster,
      acts = world.disaster:is(disaster) & slots.ground_for(world, disaster),
      steps = steps_of(world, disaster),
      causes = causes_of(world, disaster),
      start = slots.bid(world, disaster, "new"),
      move = disaster.moves and move_of(world, disaster) or nil,
    }
  end
  return all
end)

return plans
