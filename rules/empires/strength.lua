-- An empire's strength is the sum of its advantages. In a fight, the stronger side takes the hex: see moves.lua.
local arguments = require "common.arguments"
local ledger = require "empires.ledger"
local register = require "empires.register"
local survey = require "empires.survey"

-- These keep samples off the whole numbers, where the noise is 0 for everyone.
local ID_STEP, ID_OFFSET, ID_PHASE = 7.31, 0.5, 0.618

---@param amount number
---@param half number on the default map
---@param world World
---@return number from 0 towards 1
local function diminishing(amount, half, world)
  return amount > 0 and amount / (amount + half * register.state(world).area) or 0
end

define.advantage "fortune" {
  doc = "Perlin noise over the empire's id and time.", each_turn = true,
  value = function(empire, world)
    local time, id = world.turn / math.max(tuning.empires.fortune_turns, 1), empire.id
    return world:perlin("empire strength", ID_STEP * id + ID_OFFSET, time + ID_PHASE * id)
  end,
}
define.advantage "houses" { doc = "Its people.", value = function(empire, world)
  return tuning.couplings.houses * diminishing(empire.houses, tuning.coupling_details.half_houses, world)
end }
define.advantage "deposits" { doc = "Its strategic resources.", value = function(empire, world)
  return tuning.couplings.deposits * diminishing(empire.deposits, tuning.coupling_details.half_deposits, world)
end }
define.advantage "trade" { doc = "The trade of its towns.", value = function(empire, world)
  return tuning.couplings.trade * diminishing(empire._trade or 0, tuning.coupling_details.half_trade, world)
end }
define.advantage "unrest" { doc = "Its subjects' grievances count against it.", value = function(empire)
  return -tuning.couplings.unrest * (empire._unrest or 0)
end }

---@param world World
---@param empire Empire
---@param advantages Rule[] those to ask again
local function add_up(world, empire, advantages)
  local terms = empire._advantages
  local strength = terms and empire._strength or 0
  terms = terms or {}
  for place = 1, #advantages do
    local advantage = advantages[place]
    local name, value = advantage.name, advantage.value(empire, world)
    if type(value) ~= "number" then fail(("an advantage must be a number, not %s"):format(value), advantage) end
    terms[name], strength = value, strength - (terms[name] or 0) + value
  end
  empire._advantages, empire._strength, empire.strength = terms, strength, strength
end

define.action "empire_advantages" {
  doc = "world:empire_advantages(empire) returns the terms of its strength, by name. Do not change them.",
  run = function(world, empire)
    return (type(empire) == "table" and empire or arguments.entry(world, "empires", empire))._advantages or {}
  end,
}

define.system "empire_strength" {
  doc = "Sets the `strength` of each living empire. A system right after it may change them.",
  run = function(world)
    local due = survey.is_due(world)
    if due then survey.land(world) end
    ledger.reconcile(world)
    if due then survey.holdings(world) end
    local all, each_turn = {}, {}
    for place, advantage in ipairs(rules.advantage) do
      all[place], each_turn[#each_turn + 1] = advantage, advantage.each_turn and advantage or nil
    end
    for _, empire in ipairs(register.living(world)) do
      if due then empire._advantages = nil end
      add_up(world, empire, empire._advantages and each_turn or all)
    end
  end,
}
