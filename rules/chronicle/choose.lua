-- Chooses the events that are worth telling, and the order to tell them in.
local choose = {}

local BIRTHS = { empire_founded = true, empire_split = true }
local LONGEST_PARAGRAPH, SHORTEST_PARAGRAPH = 6, 3
local ECHO, ECHO_ERAS = 0.6, 2 -- an event counts for less if its wording was used this recently,
local STUTTER = 0.3 -- and for much less if it is used in the same era
local HERO_FAVOUR = 2 -- for the events of the empire that an era is named after

---@param event table
---@param cast table<integer, boolean>
---@return boolean
local function involves(event, cast)
  for _, id in ipairs(event.actors or {}) do
    if cast[id] then return true end
  end
  return false
end

---The weightiest, with each kind counting for less the more of it has been taken.
---@param era Era
---@param count integer
---@param told table<integer, boolean> by the events' ids
---@param heard table<string, integer> the last era that used each wording
local function take_best(era, count, told, heard)
  local t, discounts, events, heroes = tuning.chronicle, {}, era.events, { [era._hero or 0] = true }
  for _ = 1, count do
    local best, most = nil, 0
    for _, event in ipairs(events) do
      local ago = era.number - (heard[event._wording] or -math.huge)
      local weight = event.weight * (ago == 0 and STUTTER or 1)
      local worth = weight * (discounts[event.kind] or 1) * (involves(event, heroes) and HERO_FAVOUR or 1)
      if ago > 0 and ago <= ECHO_ERAS then worth = worth * ECHO end
      if not told[event.id] and weight >= t.least_weight and worth > most then best, most = event, worth end
    end
    if not best then return end
    told[best.id], discounts[best.kind] = true, (discounts[best.kind] or 1) * t.sameness
    heard[best._wording or ""] = era.number
  end
end

---A reader should learn where an empire came from and, if it mattered, what became of it.
---@param world World
---@param told table<integer, boolean>
local function add_births_and_falls(world, told)
  local events, mentions = world.events, {}
  for _, event in ipairs(events) do
    local subject = event.actors and event.actors[1]
    if event.kind == "empire_fell" and (mentions[subject] or 0) >= 2 then told[event.id] = true end
    for _, id in ipairs(told[event.id] and event.actors or {}) do mentions[id] = (mentions[id] or 0) + 1 end
  end
  for place = #events, 1, -1 do
    local event = events[place]
    if BIRTHS[event.kind] and event.actors and mentions[event.actors[1]] then
      told[event.id] = true
      for _, id in ipairs(event.actors) do mentions[id] = mentions[id] or 1 end
    end
  end
end

---@param world World
---@param eras Era[]
---@return table<integer, boolean> told by the events' ids
function choose.events(world, eras)
  local t, told, heard = tuning.chronicle, {}, {}
  local each = math.max(math.min(t.most_events // math.max(#eras, 1), t.events_per_era), t.least_per_era)
  for _, era in ipairs(eras) do
    local length = (era.last - era.first + 1) / math.max((t.shortest_era + t.longest_era) / 2, 1)
    take_best(era, math.ceil(each * clamp(length, 1, 2)), told, heard)
  end
  add_births_and_falls(world, told)
  return told
end

---@param events table[]
---@param hero integer
---@return table<integer, boolean> cast the hero, and all whose story leads up to its first event
local function cast_around(events, hero)
  local cast, first = { [hero] = true }, 1
  while events[first] and not involves(events[first], cast) do first = first + 1 end
  for place = events[first] and first or 0, 1, -1 do
    for _, id in ipairs(involves(events[place], cast) and events[place].actors or {}) do cast[id] = true end
  end
  return cast
end

---Takes the earliest event and those that follow from it. None goes before an earlier event of any of its actors.
---@param waiting table[]
---@param hero integer? the id of an empire to follow instead
---@return table[] thread, table[] rest
local function next_thread(waiting, hero)
  local thread, rest, cast, held_back = {}, {}, hero and cast_around(waiting, hero) or {}, {}
  for place, event in ipairs(waiting) do
    local joins = place == 1 and not hero
      or #thread < LONGEST_PARAGRAPH and involves(event, cast) and not involves(event, held_back)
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
  local cast = {}
  for _, id in ipairs(b.actors or {}) do cast[id] = true end
  return involves(a, cast)
end

return choose
