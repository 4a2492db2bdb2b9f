-- Strength is Perlin noise over an empire's id and time, scaled by what the empire holds.
local ledger = require "empires.ledger"
local register = require "empires.register"
local scale = require "empires.scale"
local survey = require "empires.survey"

-- These keep samples off the whole numbers, where the noise is 0 for everyone.
local ID_STEP, ID_OFFSET, ID_PHASE = 7.31, 0.5, 0.618

---@param amount number
---@param half number
---@return number from 0 towards 1
local function diminishing(amount, half)
  return amount > 0 and amount / (amount + half) or 0
end

define.system "empire_strength" {
  doc = "Sets the `strength` of each living empire. A system right after it may change them.",
  run = function(world)
    local due = survey.is_due(world)
    if due then survey.land(world) end
    ledger.reconcile(world)
    if due then survey.holdings(world) end
    local weights, details, area = tuning.couplings, tuning.coupling_details, scale(world) ^ 2
    local time = world.turn / math.max(tuning.empires.fortune_turns, 1)
    local per_houses, half_houses = weights.houses, details.half_houses * area
    local per_deposits, half_deposits = weights.deposits, details.half_deposits * area
    for _, empire in ipairs(register.living(world)) do
      local id = empire.id
      local wealth = per_houses * diminishing(empire.houses, half_houses)
        + per_deposits * diminishing(empire.deposits, half_deposits)
      empire._fortune = world:perlin("empire strength", ID_STEP * id + ID_OFFSET, time + ID_PHASE * id)
      empire.strength = empire._fortune + (1 + empire._fortune) * wealth
    end
  end,
}
