-- A war is a run of conquests by one empire from another. It is announced once, when it is over.
local roll = require "empires.roll"

local wars = {}

---@class War
---@field empire integer the winner
---@field rival integer
---@field since integer the turn of the first conquest
---@field last integer the turn of the latest
---@field cell integer where that was
---@field hexes integer
---@field cause string why the winner was the stronger at first

---@param winner integer
---@param loser integer
---@return integer
local function key_of(winner, loser)
  return winner << 24 | loser
end

---@param winner Empire
---@param loser Empire
---@return string
local function cause_of(winner, loser)
  if winner._fortune >= loser._fortune then return "fortune" end
  return tuning.couplings.houses > 0 and winner.houses > loser.houses and "houses" or "deposits"
end

---@param world World
---@param key integer
---@param outcome string
---@return War?
local function finish(world, key, outcome)
  local open = roll.state(world).wars
  local war = open[key]
  if not war then return nil end
  open[key] = nil
  return world:emit("war_ended", {
    empire = war.empire, rival = war.rival, since = war.since, last = war.last, cell = war.cell, hexes = war.hexes,
    cause = war.cause, outcome = outcome,
  })
end

---@param world World
---@param winner Empire
---@param loser Empire
---@param hexes integer
---@param cell integer one of them
function wars.conquest(world, winner, loser, hexes, cell)
  local open, key = roll.state(world).wars, key_of(winner.id, loser.id)
  local war = open[key]
  if not war then
    finish(world, key_of(loser.id, winner.id), "reversal")
    war = {
      empire = winner.id, rival = loser.id, since = world.turn, last = world.turn, cell = cell, hexes = 0,
      cause = cause_of(winner, loser),
    }
    open[key] = war
  end
  war.last, war.cell, war.hexes = world.turn, cell, war.hexes + hexes
end

---Ends every war of an empire that has lost its last hex.
---@param world World
---@param fallen integer
---@param conqueror integer
---@return War? war the one that destroyed it
function wars.after_fall(world, fallen, conqueror)
  for key, war in pairs(roll.state(world).wars) do
    if war.empire == fallen or war.rival == fallen and war.empire ~= conqueror then finish(world, key, "fall") end
  end
  return finish(world, key_of(conqueror, fallen), "conquest")
end

---@param world World
function wars.end_the_quiet(world)
  local latest = world.turn - tuning.empires.peace_turns
  for key, war in pairs(roll.state(world).wars) do
    if war.last <= latest then finish(world, key, "peace") end
  end
end

return wars
