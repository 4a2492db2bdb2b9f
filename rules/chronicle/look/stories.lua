-- Gathers the events of each declared war into one story, which then takes their place among the events.
local realms = require "chronicle.realms"

local stories = {}

local WINNERS_FAVOUR = 3 -- for a battle that the war's winner won
local PARTIAL = 0.5      -- times the weight of a story that lacks its beginning or its end

---@class Story stands for an event
---@field id integer of its first event
---@field kind "war_ended"
---@field turn integer when the war began
---@field weight number
---@field actors integer[] the two leaders
---@field because integer?
---@field _war_entry Entry.wars
---@field _parts table[] its events, in order

---@param ids integer[]
---@param id integer?
---@return boolean
local function has(ids, id)
  for _, other in ipairs(ids) do
    if other == id then return true end
  end
  return false
end

---A capital or a realm that is lost in a war, or by its peace, is part of that war's story.
---@param event table
---@param wars Entry.wars[] of the first actor
---@return Entry.wars?
local function war_behind(event, wars)
  local loser, taker = event.actors[1], event.actors[2]
  for _, war in ipairs(wars) do
    local is_then = event.cause == "war" and war.began <= event.turn and event.turn <= (war.ended or event.turn)
      or event.cause == "treaty" and event.turn == war.ended
    if is_then and has(has(war.attackers, loser) and war.defenders or war.attackers, taker) then return war end
  end
end

---@param war Entry.wars
---@param event table
---@return number
local function rank(war, event)
  local side = war.winner == war.attackers[1] and war.attackers or war.winner and war.defenders or {}
  return event.weight * (event.kind == "battle" and has(side, event.actors[1]) and WINNERS_FAVOUR or 1)
end

---@param war Entry.wars
---@param events table[]
---@param top table? the weightiest event of all
---@return Story story with the best of each kind
local function story_of(war, events, top)
  local best, parts, weight = {}, {}, 0
  for _, event in ipairs(events) do
    local other = best[event.kind]
    if not other or event == top or other ~= top and rank(war, event) > rank(war, other) then
      best[event.kind] = event
    end
  end
  local battle, capital = best.battle, best.capital_lost
  if battle and capital and capital.cause == "war" and battle.cell == capital.cell and battle ~= top then
    best.battle = nil -- the same news
  end
  for _, event in ipairs(events) do
    if best[event.kind] == event then parts[#parts + 1], weight = event, math.max(weight, event.weight) end
  end
  weight = weight * (war.ended and best.war_declared and 1 or PARTIAL)
  return {
    id = parts[1].id, kind = "war_ended", turn = war.began, weight = weight,
    actors = { war.attackers[1], war.defenders[1] }, because = best.war_declared and best.war_declared.because,
    _war_entry = war, _parts = parts,
  }
end

local OF_A_WAR = { war_declared = true, battle = true, war_ended = true }
local LOSSES = { capital_lost = true, empire_fell = true }

---@param world World
---@return table<integer, table[]> events by the id of their war
local function events_by_war(world)
  local by_war, by_empire = {}, {}
  for _, event in world.events:each() do
    local war = (OF_A_WAR[event.kind] or LOSSES[event.kind]) and world.wars[event.war]
    war = war or LOSSES[event.kind] and event.actors and war_behind(event, by_empire[event.actors[1]] or {})
    if war and not war.forgotten and (by_war[war.id] or OF_A_WAR[event.kind]) then
      for _, side in ipairs(not by_war[war.id] and { war.attackers, war.defenders } or {}) do
        for _, id in ipairs(side) do
          by_empire[id] = by_empire[id] or {}
          table.insert(by_empire[id], war)
        end
      end
      by_war[war.id] = by_war[war.id] or {}
      table.insert(by_war[war.id], event)
    end
  end
  return by_war
end

---@param world World
---@param top table? the weightiest event of all
---@return table<integer, Story|false> stories by the id of each event in one; false for a battle that is left out
function stories.by_event(world, top)
  local found = {}
  if not defined("family", "wars") then return found end
  for id, events in pairs(events_by_war(world)) do
    local war = world.wars[id]
    if realms.in_year(world, war.attackers[1], war.began) and realms.in_year(world, war.defenders[1], war.began) then
      local story = story_of(war, events, top)
      for _, event in ipairs(events) do
        if event.kind == "battle" then found[event.id] = false end
      end
      for _, part in ipairs(story._parts) do found[part.id] = story end
    end
  end
  return found
end

return stories
