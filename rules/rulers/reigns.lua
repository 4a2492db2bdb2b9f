-- Begins and ends reigns, and keeps note of what happens in them.
local arguments = require "common.arguments"
local lives = require "rulers.lives"

local reigns = {}

local NUMERALS = { { 10, "X" }, { 9, "IX" }, { 5, "V" }, { 4, "IV" }, { 1, "I" } }
local MOST_FOREBEARS = 5 -- names that a dynasty goes on using
local MOST_NAMESAKES = 18

---@class Ruler: Entry.rulers
---@field _reign { last_turn: integer, size: integer, counts: table<string, integer>, overthrown: table? }?

---@param world World
---@param empire Empire
---@param rng Rng
---@param sort "person"|"place"
---@return string
local function coin(world, empire, rng, sort)
  return defined("action", "coin_name") and world:coin_name(empire.cell, rng, sort) or empire.name
end

---@param number integer
---@return string
local function roman(number)
  local text = ""
  for _, numeral in ipairs(NUMERALS) do
    while number >= numeral[1] do text, number = text .. numeral[2], number - numeral[1] end
  end
  return text
end

---Every ruler of a realm who shares a name with an earlier one has a numeral, whatever their houses.
---@param world World
---@param empire Empire
---@param sex string
---@param rng Rng
---@return string name a new one, or a forebear's
local function regnal_name(world, empire, sex, rng)
  local forebears, borne = empire._forebears or {}, empire._names_borne or {}
  local namesake = rng:chance(tuning.rulers.namesakes) and rng:pick(forebears)
  local is_taken = namesake and namesake.sex == sex and borne[namesake.name] < MOST_NAMESAKES
  local name = is_taken and namesake.name or coin(world, empire, rng, "person")
  if not is_taken then table.insert(forebears, { name = name, sex = sex }) end
  if #forebears > MOST_FOREBEARS then table.remove(forebears, 1) end
  borne[name], empire._forebears, empire._names_borne = (borne[name] or 0) + 1, forebears, borne
  return borne[name] > 1 and name .. " " .. roman(borne[name]) or name
end

---@param rng Rng
---@return Rule[] traits none of which pull opposite ways
local function draw_traits(rng)
  local first, second = rng:weighted(rules.trait), rng:chance(tuning.rulers.second_trait) and rng:weighted(rules.trait)
  return { first, second and second ~= first and second.strength * first.strength >= 0 and second or nil }
end

define.action "ruler_of" {
  doc = "world:ruler_of(empire) returns its ruler, or its last one if it has fallen.",
  run = function(world, empire) return world.rulers[arguments.entry(world, "empires", empire)._ruler] end,
}

---@param world World
---@param empire Empire
---@return Ruler?
function reigns.ruler_of(world, empire)
  local ruler = world.rulers[empire._ruler]
  return ruler and ruler.empire == empire.id and ruler._reign and ruler or nil
end

---@param world World
---@param empire Empire
---@param forerunner? Ruler of the same dynasty. Without one, a new dynasty is named after this ruler
---@param birth? Birth
---@return Ruler
function reigns.begin(world, empire, forerunner, birth)
  local t, rng = tuning.rulers, world:rng("ruler", #world.rulers)
  if not forerunner then empire._forebears = nil end
  local sex = rng:chance(t.women) and "female" or "male"
  birth = birth or lives.stranger(world, empire, rng)
  local name, years = regnal_name(world, empire, sex, rng), lives.reign(world, empire, birth.born, rng)
  local ruler = world.rulers:add {
    name = name, title = name, empire = empire.id, dynasty = forerunner and forerunner.dynasty or "House of " .. name,
    traits = draw_traits(rng), born = birth.born, sex = sex, parent = birth.parent,
    began = world.turn, _reign = { last_turn = world.turn + years, size = empire.size, counts = {} },
  }
  ruler._founder = not forerunner and ruler.id or forerunner and forerunner._founder
  empire._ruler = ruler.id
  return ruler
end

---@param world World
---@param empire Empire
---@param ruler Ruler
---@param fate string
---@return table reign as epithets are given it
function reigns.finish(world, empire, ruler, fate)
  local notes = ruler._reign --[[@as table]]
  local reign = {
    years = world.turn - ruler.began, growth = empire.size / math.max(notes.size, 1), fate = fate,
    counts = notes.counts,
    gain = empire.size - notes.size,
  }
  ruler.ended, ruler.fate, ruler._reign = world.turn, fate, nil
  for place = #rules.epithet, 1, -1 do
    local epithet = rules.epithet[place]
    if epithet.earned(reign) then
      ruler.epithet = epithet
      ruler.title = ruler.name .. " " .. world:rng("epithet", ruler.id):pick(epithet.words)
      break
    end
  end
  return reign
end

define.hook "_renamed_rulers" {
  doc = "Heirs are no longer named after the name that a ruler had.",
  on = "renamed",
  run = function(world, event)
    local forebears = event.list == "rulers" and world.empires[event.entry.empire]._forebears or {}
    for place = #forebears, 1, -1 do
      if forebears[place].name == event.former then table.remove(forebears, place) end
    end
  end,
}

define.hook "_deeds" {
  doc = "Counts the events of each reign, for its epithet.",
  on = { "war_ended", "colony_founded", "empire_great", "capital_lost", "town_stricken", "empire_converted" },
  run = function(world, event)
    local ruler = world.empires[event.empire] and reigns.ruler_of(world, world.empires[event.empire])
    if ruler then ruler._reign.counts[event.kind] = (ruler._reign.counts[event.kind] or 0) + 1 end
  end,
}

return reigns
