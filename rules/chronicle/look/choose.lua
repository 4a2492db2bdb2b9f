-- Chooses the events that are worth telling, and the order to tell them in.
local choose = {}

local BIRTHS = { empire_founded = true, empire_split = true }
local LONGEST_PARAGRAPH, SHORTEST_PARAGRAPH = 6, 3
local FRESH_AFTER = 500 -- turns, within which no wording is told twice
local HERO_FAVOUR = 2 -- for the events of the empire that an era is named after
local CHAIN_FAVOUR = 1.6 -- for those that follow from another
local CAST_FAVOUR = 1.3 -- for those of an empire that the era has already told of
local LONGEST_CHAIN = 3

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
---@field by_id table<integer, table>

---@param telling Telling
---@param event table
---@return boolean whether it is still to be told, in words not yet used
local function is_fresh(telling, event)
  for _, turn in ipairs(telling.heard[event._wording] or {}) do
    if math.abs(turn - event.turn) <= FRESH_AFTER then return false end
  end
  return not telling.told[event.id]
end

---Tells an event, and what led up to it.
---@param telling Telling
---@param event table?
local function tell(telling, event)
  for _ = 0, LONGEST_CHAIN do
    if not event then return end
    if is_fresh(telling, event) and event.turn > 0 then
      local key = event._wording or event.id
      telling.told[event.id], telling.heard[key] = true, telling.heard[key] or {}
      table.insert(telling.heard[key], event.turn)
    end
    event = telling.by_id[event.because]
  end
end

---The weightiest, with each kind counting for less the more of it has been taken.
---@param telling Telling
---@param era Era
---@param count integer
local function take_best(telling, era, count)
  local t, discounts, heroes, cast = tuning.chronicle, {}, { [era._hero or 0] = true }, {}
  for _ = 1, count do
    local best, most = nil, 0
    for _, event in ipairs(era.events) do
      local worth = event.weight * (discounts[event.kind] or 1) * (event.because and CHAIN_FAVOUR or 1)
      if worth * HERO_FAVOUR > most and event.weight >= t.least_weight then
        worth = worth * (involves(event, heroes) and HERO_FAVOUR or involves(event, cast) and CAST_FAVOUR or 1)
        if worth > most and is_fresh(telling, event) then best, most = event, worth end
      end
    end
    if not best then return end
    discounts[best.kind] = (discounts[best.kind] or 1) * t.sameness
    for _, id in ipairs(best.actors or {}) do cast[id] = true end
    tell(telling, best)
  end
end

---A reader should learn where an empire came from and, if it mattered, what became of it.
---@param telling Telling
---@param events table[]
local function add_births_and_falls(telling, events)
  local mentions = {}
  for _, event in ipairs(events) do
    local subject = event.actors and event.actors[1]
    if event.kind == "empire_fell" and (mentions[subject] or 0) >= 2 then tell(telling, event) end
    if telling.told[event.id] and event.actors then
      for _, id in ipairs(event.actors) do mentions[id] = (mentions[id] or 0) + 1 end
    end
  end
  for place = #events, 1, -1 do
    local event = events[place]
    if BIRTHS[event.kind] and event.actors and mentions[event.actors[1]] then
      tell(telling, event)
      for _, id in ipairs(event.actors) do mentions[id] = mentions[id] or 1 end
    end
  end
end

---@param world World
---@param eras Era[]
---@return table<integer, boolean> told by the events' ids
function choose.events(world, eras)
  local t, telling = tuning.chronicle, { told = {}, heard = {}, by_id = {} }
  local events = {}
  for id, event in world.events:each() do telling.by_id[id], events[#events + 1] = event, event end
  local each = math.max(math.min(t.most_events // math.max(#eras, 1), t.events_per_era), t.least_per_era)
  for _, era in ipairs(eras) do
    local length = (era.last - era.first + 1) / math.max((t.shortest_era + t.longest_era) / 2, 1)
    take_best(telling, era, math.ceil(each * clamp(length, 1, 1.5)))
  end
  if #eras < t.most_eras then add_births_and_falls(telling, events) end
  return telling.told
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

---Takes the earliest event and those that follow from it. None goes before an earlier event of any of its actors.
---@param waiting table[]
---@param hero integer? the id of an empire to follow instead
---@return table[] thread, table[] rest
local function next_thread(waiting, hero)
  local thread, rest, cast, held_back, ids = {}, {}, hero and cast_around(waiting, hero) or {}, {}, {}
  for place, event in ipairs(waiting) do
    local joins = place == 1 and not hero
      or (#thread < LONGEST_PARAGRAPH and involves(event, cast) or ids[event.because])
        and not involves(event, held_back)
    ids[event.id] = joins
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
  if a.because == b.id then return true end
  local cast = {}
  for _, id in ipairs(b.actors or {}) do cast[id] = true end
  return involves(a, cast)
end

return choose
