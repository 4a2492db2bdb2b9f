-- What a peace may demand, besides the provinces that the winner holds. The first that applies excludes the others.
local treaties = require "wars.treaty"

---@param world World
---@param peace Peace
---@return number share of its land that the loser has lost
local function losses(world, peace)
  local lost = peace.score * world:empire_scale() ^ 2
  return lost / (lost + peace.loser.size)
end

define.peace_term "submission" {
  doc = "Beaten rebels are ruled again.",
  applies = function(peace, world)
    local war = peace.war
    return war.motive == "revolt" and peace.winner.id == war.attackers[1] and losses(world, peace) >= 0.25
  end,
  impose = function(peace, world) world:annex(peace.winner, peace.loser) end,
}

define.peace_term "vassalage" {
  doc = "A far smaller realm, or a vassal that rose, does homage.",
  applies = function(peace, world, rng)
    local war = peace.war
    local has_lord = treaties.lord_of(world, peace.loser) or treaties.lord_of(world, peace.winner)
    if peace.terms[1] or has_lord then return false end
    if war.motive == "independence" then return peace.loser.id == war.attackers[1] end
    return peace.winner.size > 3 * peace.loser.size and losses(world, peace) >= 0.1 and rng:chance(0.6)
  end,
  impose = function(peace, world)
    treaties.sign(world, "vassalage", peace.winner, peace.loser, { reason = "peace" })
  end,
}

define.peace_term "tribute" {
  doc = "The loser pays for some years.",
  applies = function(peace, _, rng) return not peace.terms[1] and rng:chance(0.25) end,
  impose = function(peace, world) treaties.sign(world, "tribute", peace.winner, peace.loser, { reason = "peace" }) end,
}
