-- Without the family `wars`, neighbours always fight. A war is then a run of conquests by one empire from
-- another, and is announced once, when it is over.
local arguments = require "common.arguments"
local register = require "empires.register"
local survey = require "empires.survey"

local wars = {}

---@class Feud
---@field empire integer the winner
---@field rival integer
---@field since integer the turn of the first conquest
---@field last integer the turn of the latest
---@field cell integer where that was
---@field hexes integer
---@field cause string the advantage that has counted for most
---@field margins table<string, number> the winner's lead in each advantage, summed over the hexes that it took
---@field outcome string?
---@field apart boolean?

---@param world World
---@param open table<integer, Feud>? one empire's
---@param rival integer
---@param outcome string
---@return Feud?
local function finish(world, open, rival, outcome)
  local war = open and open[rival]
  if not (open and war) then return nil end
  ---@cast war Feud
  open[rival], war.outcome = nil, outcome
  return world:emit("war_ended", war)
end

---@param war Feud
---@param winner Empire
---@param loser Empire
---@param hexes integer
local function weigh(war, winner, loser, hexes)
  local ours, theirs, margins, most = winner._advantages or {}, loser._advantages or {}, war.margins or {}, 0
  for _, advantage in ipairs(rules.advantage) do
    local name = advantage.name
    local margin = (margins[name] or 0) + ((ours[name] or 0) - (theirs[name] or 0)) * hexes
    margins[name] = margin
    if margin > most then war.cause, most = name, margin end
  end
  war.margins = margins
end

---@param world World
---@param winner Empire
---@param loser Empire
---@param transfer Transfer
function wars.conquest(world, winner, loser, transfer)
  finish(world, loser._wars, winner.id, "reversal")
  if winner.fell then return end
  local war = winner._wars[loser.id]
    or { empire = winner.id, rival = loser.id, since = world.turn, hexes = 0, cause = "fortune" }
  war.last, war.cell, war.hexes = world.turn, transfer.cell, war.hexes + transfer.hexes
  winner._wars[loser.id] = war
  weigh(war, winner, loser, transfer.hexes)
end

---Ends every war of an empire that has lost its last hex.
---@param world World
---@param fallen integer
---@param open table<integer, Feud> those that it was winning
---@param conqueror integer
---@return Feud? war the one that destroyed it
function wars.after_fall(world, fallen, open, conqueror)
  for rival in pairs(open) do finish(world, open, rival, "fall") end
  for _, empire in ipairs(register.living(world)) do
    if empire.id ~= conqueror then finish(world, empire._wars, fallen, "fall") end
  end
  return conqueror > 0 and finish(world, world.empires[conqueror]._wars, fallen, "conquest") or nil
end

---@param world World
function wars.end_the_quiet(world)
  local border
  for _, empire in ipairs(register.living(world)) do
    for rival, war in pairs(empire._wars or {}) do
      if world.turn - war.last >= tuning.empires.peace_turns then
        border = border or survey.border(world)
        war.apart = #border:where(world.empire:is(empire.id)):expand():where(world.empire:is(rival)) == 0
        finish(world, empire._wars, rival, "peace")
      end
    end
  end
end

define.action "at_war" {
  doc = "world:at_war(a, b) says whether two empires are at war with each other.",
  run = function(world, first, second)
    local a, b = arguments.entry(world, "empires", first), arguments.entry(world, "empires", second)
    return (a._wars and a._wars[b.id] or b._wars and b._wars[a.id]) ~= nil
  end,
}

define.action "empire_wars" {
  doc = "world:empire_wars(empire) returns the open wars that it is winning, by the rival's id. Do not change them.",
  run = function(world, empire) return arguments.entry(world, "empires", empire)._wars or {} end,
}

return wars
