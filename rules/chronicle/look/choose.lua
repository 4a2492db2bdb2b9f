-- Chooses the events that are worth telling, and the order to tell them in.
local stories = require "chronicle.look.stories"

local choose = {}

local BIRTHS = { empire_founded = true, empire_split = true }
local LONGEST_PARAGRAPH, SHORTEST_PARAGRAPH = 6, 3
local FRESH_AFTER = 500 -- turns, within which no wording is told twice
local HERO_FAVOUR = 2 -- for the events of the empire that an era is named after
local CHAIN_FAVOUR = 1.6 -- for those that follow from another
local CAST_FAVOUR = 1.3 -- for those of an empire that the era has already told of
local LONGEST_CHAIN = 3
local WAR_LENGTH = 3 -- events, that the story of a war counts as
local ONE_OF_EACH = { great_disaster = true, land_noted = true } -- every cause of these is told, however light

---@param event table
---@param cast table<integer, boolean>
---@return boolean
local function involves(event, cast)
  for _, id in ipairs(event.actors or {}) do
    if cast[id] then return true end
  end
  return false
end

---@class Telling
---@field told table<integer, boolean> by the events' ids
---@field heard table<string, integer[]> the turns of the told events that have each wording
---@field by_id table<integer, table> the event, or the story that it is part of

---@param telling Telling
---@param event table
---@return boolean whether it is still to be told, in words not yet used
local function is_fresh(telling, event)
  for _, turn in ipairs(telling.heard[event._wording] or {}) do
    if math.abs(turn - event.turn) <= FRESH_AFTER then return false end
  end
  return not telling.told[event.id]
end

---@param telling Telling
---@param event table?
---@return table[] chain the event and its causes, as far as they are untold. It never parts two of one year
local function chain_of(telling, event)
  local chain = {}
  while event and not telling.told[event.id] and (#chain <= LONGEST_CHAIN or event.turn == chain[#chain].turn) do
    chain[#chain + 1], event = event, (event.because or math.huge) < event.id and telling.by_id[event.because] or nil
  end
  return chain
end

---@param telling Telling
---@param event table
---@return boolean whether it can be told, together with its causes
local function can_tell(telling, event)
  local chain = chain_of(telling, event)
  for _, link in ipairs(chain) do
    if not is_fresh(telling, link) then return false end
  end
  return chain[1] ~= nil
end

---Tells an event, and what led up to it.
---@param telling Telling
---@param event table?
---@return number length in events
local function tell(telling, event)
  local length = 0
  for _, link in ipairs(chain_of(telling, event)) do
    if not is_fresh(telling, link) then break end
    local key = link._wording or link.id
    telling.told[link.id], telling.heard[key] = true, telling.heard[key] or {}
    table.insert(telling.heard[key], link.turn)
    length = length + (link._parts and WAR_LENGTH or length == 0 and 1 or 0.5)
  end
  return length
end

---The weightiest, with each kind counting for less the more of it has been taken.
---@param telling Telling
---@param events table[]
---@param hero integer?
---@param room number
local function take_best(telling, events, hero, room)
  local t, discounts, heroes, cast, worthy = tuning.chronicle, {}, { [hero or 0] = true }, {}, {}
  for _, event in ipairs(events) do
    worthy[#worthy + 1] = event.weight >= t.least_weight and event or nil
    if telling.told[event.id] then room = room - (event._parts and WAR_LENGTH or 0.5) end
  end
  while room > 0 do
    local best, most = nil, 0
    for _, event in ipairs(worthy) do
      local worth = event.weight * (discounts[event.kind] or 1) * (event.because and CHAIN_FAVOUR or 1)
      if worth * HERO_FAVOUR > most then
        worth = worth * (involves(event, heroes) and HERO_FAVOUR or involves(event, cast) and CAST_FAVOUR or 1)
        if worth > most and can_tell(telling, event) then best, most = event, worth end
      end
    end
    if not best then return end
    discounts[best.kind] = (discounts[best.kind] or 1) * t.sameness ^ (best._parts and WAR_LENGTH or 1)
    for _, id in ipairs(best.actors or {}) do cast[id] = true end
    room = room - tell(telling, best)
  end
end

---@param telling Telling
---@param events table[]
---@param rng Rng
local function take_one_of_each(telling, events, rng)
  local best, most = {}, {}
  for _, event in ipairs(events) do
    if ONE_OF_EACH[event.kind] then
      local key, worth = event.kind .. tostring(event.cause), event.weight + rng:number()
      if worth > (most[key] or 0) then best[key], most[key] = event, worth end
    end
  end
  for _, event in pairs(best) do tell(telling, event) end
end

---A reader should learn where an empire came from and, if it mattered, what became of it.
---@param telling Telling
---@param events table[]
local function add_births_and_falls(telling, events)
  local mentions, united = {}, {}
  for _, event in ipairs(events) do
    local subject = event.actors and event.actors[1]
    local is_fall = event.kind == "empire_fell" and not united[subject]
    if is_fall and (mentions[subject] or 0) >= 2 then tell(telling, event) end
    if event.kind == "treaty_signed" and event.cause == "union" and telling.told[event.id] then
      united[event.actors[2]] = true
    end
    if telling.told[event.id] and event.actors then
      for _, id in ipairs(event.actors) do mentions[id] = (mentions[id] or 0) + (event._parts and 2 or 1) end
    end
  end
  for place = #events, 1, -1 do
    local event = events[place]
    if BIRTHS[event.kind] and event.actors and (mentions[event.actors[1]] or 0) >= 2 then
      tell(telling, event)
      for _, id in ipairs(event.actors) do mentions[id] = (mentions[id] or 0) + 1 end
    end
  end
end

---@param world World
---@param eras Era[]
---@return table[][] told the events and the stories of each era, in order
function choose.events(world, eras)
  local t, telling, top = tuning.chronicle, { told = {}, heard = {}, by_id = {} }, nil
  for _, event in world.events:each() do
    if event.turn > 0 and (event.weight or 0) > (top and top.weight or 0) then top = event end
  end
  local in_story, all, by_era = stories.by_event(world, top), {}, {}
  for number, era in ipairs(eras) do
    by_era[number] = {}
    for _, event in ipairs(era.events) do
      local story = in_story[event.id]
      local item = story == nil and event or story or nil
      if item and not telling.by_id[item.id] then
        all[#all + 1], by_era[number][#by_era[number] + 1], telling.by_id[item.id] = item, item, item
      end
      telling.by_id[event.id] = item
    end
  end
  tell(telling, top and telling.by_id[top.id])
  take_one_of_each(telling, all, world:rng("chronicle", 1))
  local each = math.max(math.min(t.most_events // math.max(#eras, 1), t.events_per_era), t.least_per_era)
  for number, era in ipairs(eras) do
    local length = (era.last - era.first + 1) / math.max((t.shortest_era + t.longest_era) / 2, 1)
    take_best(telling, by_era[number], era._hero, each * clamp(length, 1, 1.25))
  end
  if #eras < t.most_eras then add_births_and_falls(telling, all) end
  local told = {}
  for number, events in ipairs(by_era) do
    told[number] = {}
    for _, event in ipairs(events) do told[number][#told[number] + 1] = telling.told[event.id] and event or nil end
  end
  return told
end

---@param events table[]
---@param hero integer
---@return table<integer, boolean> cast the hero, and all whose story leads up to its first event
local function cast_around(events, hero)
  local cast, first = { [hero] = true }, 1
  while events[first] and not involves(events[first], cast) do first = first + 1 end
  for place = events[first] and first or 0, 1, -1 do
    if involves(events[place], cast) and events[place].actors then
      for _, id in ipairs(events[place].actors) do cast[id] = true end
    end
  end
  return cast
end

---Takes the earliest event and those that follow from it. None goes before its cause, or before an earlier event of
---any of its actors.
---@param waiting table[]
---@param hero integer? the id of an empire to follow instead
---@return table[] thread, table[] rest
local function next_thread(waiting, hero)
  local thread, rest, cast, held_back, ids = {}, {}, hero and cast_around(waiting, hero) or {}, {}, {}
  for place, event in ipairs(waiting) do
    local joins = place == 1 and not hero
      or (#thread < LONGEST_PARAGRAPH and involves(event, cast) or ids[event.because])
        and not involves(event, held_back) and ids[event.because] ~= false
    joins = joins or false
    ids[event.id] = joins
    for _, part in ipairs(event._parts or {}) do ids[part.id] = joins end
    table.insert(joins and thread or rest, event)
    for _, id in ipairs(event.actors or {}) do (joins and cast or held_back)[id] = true end
  end
  return thread, rest
end

---@param events table[] in turn order
---@param hero integer? the id of an empire to begin with
---@return table[][] paragraphs
function choose.paragraphs(events, hero)
  local paragraphs, length = {}, math.huge
  while #events > 0 do
    local thread
    thread, events = next_thread(events, hero)
    if length >= SHORTEST_PARAGRAPH and (#events > 0 or #thread > 1 or length >= LONGEST_PARAGRAPH) then
      paragraphs[#paragraphs + 1], length = {}, 0
    end
    table.move(thread, 1, #thread, length + 1, paragraphs[#paragraphs])
    length = hero and thread[1] and math.huge or length + #thread -- the hero's paragraph is its own
    hero = nil
  end
  for _, paragraph in ipairs(paragraphs) do table.sort(paragraph, function(a, b) return a.id < b.id end) end
  return paragraphs
end

---@param a table
---@param b table
---@return boolean
function choose.share_an_actor(a, b)
  if a.because and a.because == b.id then return true end
  local cast = {}
  for _, id in ipairs(b.actors or {}) do cast[id] = true end
  return involves(a, cast)
end

return choose
