-- Lays the chronicle out as chapters of plain text. It reads the world and changes nothing.
local choose = require "chronicle.look.choose"
local eras = require "chronicle.eras"
local facts_of = require("chronicle.facts").of
local prose = require "chronicle.look.prose"
local realms = require "chronicle.realms"
local wording = require "chronicle.wording"

---@class Chapter
---@field title string
---@field subtitle string?
---@field parts (string|string[][])[] paragraphs, and tables whose first row is the heading

local MOST_FIRST_REALMS, MOST_EXAMPLES, MOST_ROWS, MOST_WARS = 12, 3, 10, 3
local SETTLED = 0.9
local MOST_PRELUDE = 2

local say, say_in_turn = prose.say, prose.say_in_turn

---@param chapter Chapter
---@param sentences string[]
local function add_paragraph(chapter, sentences)
  local text = table.concat(sentences, " "):match("^%s*(.-)%s*$")
  if text ~= "" then table.insert(chapter.parts, text) end
end

---@param world World
---@param name string the world's
---@param rng Rng
---@return Chapter
local function beginning(world, name, rng)
  local words, first_realms, cities, others = tuning.chronicle_words, {}, {}, {}
  local city_count, can_count = 0, not realms.are_partial(world)
  for _, event in world.events:each() do
    if event.turn > 0 then break end
    local founded = event.kind == "empire_founded" and event.actors
    local empire = founded and realms.in_year(world, event.actors[1], 0)
    if founded and (event.cause == "city_state" or empire and empire.city_state) then
      city_count, cities[#cities + 1] = city_count + 1, empire and empire.name
    elseif founded or event.kind ~= "town_founded" then
      table.insert(founded and first_realms or others, event.text)
    end
  end
  local chapter = { title = say(words.beginning, {}, rng), parts = {} }
  local shown = math.min(#first_realms, MOST_FIRST_REALMS)
  local half = shown > MOST_FIRST_REALMS // 2 and shown // 2 or shown
  local first = table.move(first_realms, 1, half, 2, { "" })
  local second = table.move(first_realms, half + 1, shown, 1, {})
  local facts = {
    world = name, realms = can_count and wording.counted(#first_realms, words.realms),
    cities = can_count and wording.counted(city_count, words.free_cities),
    names = wording.listed(table.move(cities, 1, math.min(#cities, MOST_EXAMPLES), 1, {})),
  }
  facts[city_count > math.min(#cities, MOST_EXAMPLES) and "some_names" or "all_names"] = facts.names
  local opening = #first_realms > 0 and words.first_realms or #realms.all(world) == 0 and words.no_realms or {}
  first[1] = say(opening, facts, rng)
  second[#second + 1] = #cities > 0 and say(words.free_cities_began, facts, rng) or nil
  for _, sentences in ipairs { first, second, others } do add_paragraph(chapter, sentences) end
  return chapter
end

---@param era Era
---@return table
local function era_facts(era)
  local now, second = era._end, era._second
  return {
    first = era.first, last = era.last, leader = era.leader and era.leader.name, second = second and second.name,
    riser = era.riser and era.riser.name, loser = era.loser and era.loser.name, share = wording.part(era.share),
    settled = wording.part(now.settled), wild = wording.part(1 - now.settled),
    realms = now.living > 1 and wording.counted(now.living, tuning.chronicle_words.realms),
  }
end

---@param world World
---@param era Era
---@param events table[] those to tell
---@param used table<string, integer>
---@param rng Rng
---@return Chapter
local function era_chapter(world, era, events, used, rng)
  local words, facts, theme = tuning.chronicle_words, era_facts(era), era._theme
  local title, span = say_in_turn(theme and theme.titles or {}, facts, used, rng), say(words.span, facts, rng)
  used[title] = (used[title] or 0) + 1
  if title ~= "" and used[title] > 1 then
    title = say(words.repeated_title, { title = title, count = wording.number(used[title]) }, rng)
  end
  local chapter = { title = title ~= "" and title or span, subtitle = title ~= "" and span or nil, parts = {} }
  local sentences = { say_in_turn(theme and theme.openings or {}, facts, used, rng) }
  for _, paragraph in ipairs(choose.paragraphs(events, era._hero)) do
    local previous
    for _, event in ipairs(paragraph) do
      -- A war has a paragraph of its own, but for a line or two that lead up to it.
      if event._parts and #sentences > MOST_PRELUDE or previous and previous._parts then
        add_paragraph(chapter, sentences)
        sentences, previous = {}, nil
      end
      sentences[#sentences + 1] = event._parts and prose.war(world, event, previous, used, rng)
        or prose.dated(event, previous, used, rng)
      previous = event
    end
    add_paragraph(chapter, sentences)
    sentences = {}
  end
  local closings = era._end.settled < SETTLED and words.unsettled or words.settled
  if era.last < world.turn then sentences[#sentences + 1] = say_in_turn(closings, facts, used, rng) end
  add_paragraph(chapter, sentences)
  return chapter
end

---@param world World
---@param rng Rng
---@return string[] sentences
local function open_wars(world, rng)
  local wars, sentences, texts = {}, {}, tuning.chronicle_words.open_wars
  for _, empire in ipairs(realms.by_size(world)) do
    for _, war in pairs(world:empire_wars(empire)) do wars[#wars + 1] = war end
  end
  table.sort(wars, function(a, b) return a.hexes > b.hexes end)
  for place = 1, math.min(#wars, MOST_WARS, #texts) do
    sentences[place] = say(texts[place], facts_of(world, wars[place], nil, rng), rng)
  end
  return sentences
end

---@param world World
---@param rng Rng
---@return string[] sentences
local function peoples(world, rng)
  local words, town, faith, faiths = tuning.chronicle_words, nil, nil, 0
  if defined("family", "towns") then
    for _, other in world.towns:each() do
      if (other.population or 0) > (town and town.population or 0) then town = other end
    end
  end
  if defined("family", "faiths") then
    for _, other in world.faiths:each() do
      faiths = faiths + (other.ended and 0 or 1)
      if (other.towns or 0) > (faith and faith.towns or 0) then faith = other end
    end
  end
  local facts = {
    town = town and town.name, people = town and wording.roughly(town.population),
    faith = faiths > 1 and faith and wording.titled(faith.title), faiths = wording.counted(faiths, words.faiths),
  }
  return { say(words.greatest_town, facts, rng), say(words.widest_faith, facts, rng) }
end

---@param world World
---@param rng Rng
---@return Chapter
local function ending(world, rng)
  local words, living = tuning.chronicle_words, realms.by_size(world)
  local chapter = { title = say(words.ending, { year = world.turn }, rng), parts = {} }
  local rows = { table.move(words.columns, 1, #words.columns, 1, {}) }
  local rulers = defined("family", "rulers") and world.rulers[1]
  if rulers then table.insert(rows[1], 2, words.ruler_column) end
  local facts = {
    realms = not realms.are_partial(world) and wording.counted(#realms.all(world), words.realms),
    living = wording.number(#living),
  }
  local texts = #living > 1 and words.survivors or living[1] and words.last_survivor or words.no_survivors
  add_paragraph(chapter, { say(texts, facts, rng) })
  for place = 1, math.min(#living, MOST_ROWS) do
    local empire = living[place]
    local culture = defined("list", "cultures") and world.cultures[empire.culture]
    rows[place + 1] = {
      empire.title, culture and culture.name or "", empire.capital, tostring(empire.founded),
      ("%.1f%%"):format(realms.percent(world, empire.size)),
    }
    if rulers then table.insert(rows[place + 1], 2, (world:ruler_of(empire) or {}).name or "") end
  end
  if #rows > 1 then table.insert(chapter.parts, rows) end
  add_paragraph(chapter, open_wars(world, rng))
  add_paragraph(chapter, peoples(world, rng))
  return chapter
end

---@param world World
---@param name string the world's
---@return Chapter[] chapters the first is the title page
return function(world, name)
  local words, rng, all = tuning.chronicle_words, world:rng("chronicle", 0), eras.all(world)
  local facts = { world = name, year = world.turn, seed = world.seed }
  local chapters = { { title = say(words.title, facts, rng), subtitle = say(words.subtitle, facts, rng), parts = {} } }
  local first = beginning(world, name, rng)
  if #first.parts > 0 then chapters[2] = first end
  local told, used = choose.events(world, all), {}
  if #world.events > 0 then
    for number, era in ipairs(all) do
      chapters[#chapters + 1] = era_chapter(world, era, told[number], used, rng)
    end
  end
  if world.turn > 0 and #realms.all(world) > 0 then chapters[#chapters + 1] = ending(world, rng) end
  return chapters
end
