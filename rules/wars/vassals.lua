-- A vassal that outgrows its lord may rise, and a lord may take over one that has long served it.
local treaties = require "wars.treaty"
local wars = require "wars.war"

local LEAST_VASSALAGE = 30 -- years before a lord may take a vassal over

---@param world World
---@param vassal Empire
---@param lord Empire
---@param treaty Treaty
---@param rng Rng
local function rise_or_merge(world, vassal, lord, treaty, rng)
  if wars.share_a_war(world, vassal, lord) then return end
  if vassal.strength > lord.strength and not vassal.passive and rng:chance(tuning.wars.risings) then
    wars.declare(world, vassal, lord, { cause = "independence", since = treaty.signed })
  elseif world.turn - treaty.signed >= LEAST_VASSALAGE and rng:chance(tuning.wars.annexation)
    and not (lord.passive or vassal.passive or vassal._enemies) then
    treaties.sign(world, "union", lord, vassal, { reason = "vassalage", since = treaty.signed })
    world:annex(lord, vassal)
  end
end

define.system "war_vassals" {
  doc = "Vassals rise, or are taken over.",
  every = 5, after = "war_councils", before = "empire_advance",
  run = function(world, rng)
    for _, empire in ipairs(world:empires_living()) do
      local lord, treaty = treaties.lord_of(world, empire)
      if lord and treaty then rise_or_merge(world, empire, lord, treaty, rng) end
    end
  end,
}
