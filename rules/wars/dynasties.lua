-- Marriages between ruling houses, and the unions and wars of succession that follow from them.
if not defined("family", "rulers") then return end

local dares = require("wars.diplomacy").dares
local draw_neighbor = require "wars.neighbors"
local treaties = require "wars.treaty"
local wars = require "wars.war"

local OF_AGE = 16

---@param empire Empire
---@return boolean
local function is_dynastic(empire)
  return empire.government ~= nil and empire.government.succession == "birth" and not empire.passive
end

define.hook "war_dynasties" {
  doc = "A new monarch may marry. When a line ends, a house that it married into inherits the realm, or claims it.",
  on = "reign_ended", after = "chronicle",
  run = function(world, event, rng)
    local empire = world.empires[event.empire]
    if empire.fell or not is_dynastic(empire) then return end
    local marriage = treaties.of(world, empire, "marriage")[1]
    if marriage and event.cause == "no_heir" then
      local kin = world.empires[treaties.other(marriage, empire.id)]
      if kin.size > empire.size and not (empire._enemies or kin.passive) and rng:chance(tuning.wars.unions) then
        treaties.sign(world, "union", kin, empire, { reason = "inheritance", because = event.id })
        return world:annex(kin, empire)
      end
      treaties.finish(world, marriage, "time")
      if not kin.passive and dares(world, kin, empire, rng) then
        wars.declare(world, kin, empire, { cause = "claim", because = event.id })
      end
    elseif not marriage and rng:chance(tuning.wars.marriages)
      and world.turn - world.rulers[event.heir].born >= OF_AGE then
      local other = draw_neighbor(world, empire, rng)
      if other and is_dynastic(other) and not wars.between(world, empire, other.id)
        and not treaties.of(world, other, "marriage")[1] then
        treaties.sign(world, "marriage", empire, other, { ruler = event.heir })
      end
    end
  end,
}
