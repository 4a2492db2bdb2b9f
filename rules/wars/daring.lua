-- Whether a ruler dares to attack another empire.
local treaties = require "wars.treaty"
local wars = require "wars.war"

---@param world World
---@param empire Empire
---@return boolean
local function is_free_to_attack(world, empire)
  local led = 0
  for _, war in ipairs(empire._enemies and wars.open(world) or {}) do
    if war.attackers[1] == empire.id or war.defenders[1] == empire.id then led = led + 1 end
  end
  return led < tuning.wars.most_wars and not treaties.lord_of(world, empire)
end

---@param world World
---@param empire Empire
---@param other Empire
---@param rng Rng
---@return boolean whether its ruler is free to fight the other, and expects to win
return function(world, empire, other, rng)
  return other.strength < empire.strength + rng:number(-1, 1) * tuning.wars.misjudgement
    and not (treaties.between(world, empire, other) or wars.share_a_war(world, empire, other))
    and is_free_to_attack(world, empire)
end
