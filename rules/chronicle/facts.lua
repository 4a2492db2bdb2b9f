-- The names that every tale can use, each worked out from the event only when a wording asks for it.
local names = require "chronicle.names"
local realms = require "chronicle.realms"
local with_name = require "common.with_name"
local wording = require "chronicle.wording"

---@param world World
---@param cell integer
---@return integer place among the nine parts of the map
local function quarter(world, cell)
  local x, y = world:xy(cell)
  return (2 * y + 1) * 3 // (2 * world.rows) * 3 + (2 * x + 1) * 3 // (2 * world.columns) + 1
end

---@param world World
---@param list string
---@param id any
---@return table entry an empty one if there is none
local function entry_of(world, list, id)
  return math.type(id) == "integer" and defined("list", list) and world[list][id] or {}
end

---@param world World
---@param list string
---@param id any
---@param field? string by default its name
---@return string? words for that entry, with its name marked
local function words_for(world, list, id, field)
  local entry = entry_of(world, list, id)
  if not field then return type(entry.name) == "string" and names.of(world, list, id) or nil end
  local text = entry[field]
  return text and names.mark(field == "title" and wording.titled(text) or text, entry.name, list, id)
end

---@alias Fact fun(event: table, world: World, facts: Facts, rng: Rng): any

---These come before the event's own fields,
---@type table<string, Fact>
local KNOWN = {}
---and these after them.
---@type table<string, Fact>
local OTHERS = {}

function KNOWN.years(event, world)
  return event.since and wording.counted((event.last or world.turn) - event.since + 1, tuning.chronicle_words.years)
end

function OTHERS.land(event)
  return event.hexes and wording.counted(event.hexes, tuning.chronicle_words.provinces)
end
KNOWN.provinces = OTHERS.land

function KNOWN.part(event)
  return event.share and wording.part(event.share)
end

function KNOWN.north(event, world)
  return event.cell and tuning.chronicle_words.quarters[quarter(world, event.cell)]
end

function KNOWN.northern(event, world)
  return event.cell and tuning.chronicle_words.quarter_adjectives[quarter(world, event.cell)]
end

function KNOWN.locals(event, world)
  local culture = event.cell and defined("layer", "culture") and world.culture[event.cell]
  local foreign = entry_of(world, "empires", event.empire).culture ~= culture
  return foreign and words_for(world, "cultures", culture) or nil
end

function KNOWN.where(event, world, facts, rng)
  if not event.cell then return nil end
  local known = { where = false } -- several locales ask for the same river or range
  local function without_itself(name)
    if known[name] == nil then known[name] = facts(name) or false end
    return known[name]
  end
  for place = #rules.locale, 1, -1 do
    local locale = rules.locale[place]
    local fits = world:_once(world.matches, locale.on)[event.cell]
    local text = fits and wording.any(locale.wording, without_itself, rng) or ""
    if text ~= "" then return text end
  end
  return wording.any(tuning.chronicle_words.anywhere, without_itself, rng)
end

for _, actor in ipairs { "empire", "rival" } do
  ---@param facts table<string, Fact>
  ---@param suffix string
  ---@param describe fun(empire: Empire, world: World): any
  local function about(facts, suffix, describe)
    facts[actor .. suffix] = function(event, world)
      local empire = realms.all(world)[event[actor]]
      return empire and describe(empire, world)
    end
  end
  about(KNOWN, "", function(empire)
    local form = empire.city_state and tuning.chronicle_words.free_city or "{name}"
    return empire.name and names.mark(with_name(form, empire.name), empire.name, "empires", empire.id)
  end)
  about(KNOWN, "_name", function(empire, world) return words_for(world, "empires", empire.id) end)
  about(KNOWN, "_capital", function(empire) return names.mark(empire.capital, empire.capital, "cell", empire.cell) end)
  about(KNOWN, "_people", function(empire, world) return words_for(world, "cultures", empire.culture) end)
  about(KNOWN, "_title", function(empire, world) return words_for(world, "empires", empire.id, "title") end)
  about(OTHERS, "_ruler", function(empire, world)
    local ruler = defined("family", "rulers") and world:ruler_of(empire)
    return ruler and words_for(world, "rulers", ruler.id) or nil
  end)
  about(OTHERS, "_faith", function(empire, world)
    return words_for(world, "faiths", defined("layer", "faith") and empire.cell and world.faith[empire.cell], "title")
  end)
end

function OTHERS.town_name(event, world) return words_for(world, "towns", event.town) end

function OTHERS.province_name(event, world) return words_for(world, "provinces", event.province) end

function OTHERS.war_name(event, world)
  local name = words_for(world, "wars", event.war)
  return name and with_name(tuning.chronicle_words.titled, name)
end

function OTHERS.ruler_title(event, world)
  local ruler = entry_of(world, "rulers", event.ruler)
  return names.mark(ruler.title, ruler.name, "rulers", event.ruler)
end

function OTHERS.faith_title(event, world) return words_for(world, "faiths", event.faith, "title") end

function OTHERS.following(event, world) return entry_of(world, "events", event.because)._recalled end

-- The named place of each kind that holds the hex, or lies beside it.
for kind, layer in pairs { river = "landmark", range = "landmark", lake = "place", sea = "place", island = "place" } do
  OTHERS[kind] = function(event, world)
    if not (event.cell and defined("layer", layer) and defined("list", "places")) then return nil end
    local ids, places = world[layer], world.places
    for _, cell in ipairs(world:disk(event.cell, kind == "island" and 0 or 1)) do
      local place = places[ids[cell]]
      if place and place.kind == kind then return words_for(world, "places", place.id, "title") end
    end
  end
end

-- A title is written for a legend, so it loses its capital here, unless it reads like a proper name.
for _, layer in ipairs { "biome", "tile" } do
  OTHERS[layer .. "_title"] = function(event, world)
    local rule = event.cell and defined("layer", layer) and world[layer][event.cell]
    if not rule then return nil end
    return rule.title and (rule.title:gsub("^%u%U*$", string.lower)) or (rule.name:gsub("_", " "))
  end
end

---The fields of events that hold ids, and their lists.
local SUBJECTS = {
  { "empire", "empires" }, { "rival", "empires" }, { "town", "towns" }, { "other", "towns" }, { "source", "towns" },
  { "ruler", "rulers" }, { "heir", "rulers" }, { "faith", "faiths" }, { "parent", "faiths" }, { "former", "faiths" },
}

---Words that a rule gave may hold the name of something that the event is about. The longest such name is marked,
---unless two have it.
---@param world World
---@param event table
---@param fact string
---@param words string
---@return string
local function with_subject_marked(world, event, fact, words)
  if words:find("\1", 1, true) or not words:find("[%u\128-\255]") then return words end
  if fact == "city" and event.cell then return names.mark(words, words, "cell", event.cell) --[[@as string]] end
  local best, home, is_shared
  local function consider(list, id)
    local entry = entry_of(world, list, id)
    if entry == best or not names.find(words, entry.name) or best and #entry.name < #best.name then return end
    best, home, is_shared = entry, list, best and #entry.name == #best.name
  end
  for _, subject in ipairs(SUBJECTS) do
    local field, list = subject[1], subject[2]
    local entry = event[field] and entry_of(world, list, event[field])
    local is_asked_for = fact == field or fact == "name" and (field == "town" or field == "ruler")
    if entry and is_asked_for and names.find(words, entry.name) then
      return names.mark(words, entry.name, list, entry.id) --[[@as string]]
    elseif entry then
      consider(list, entry.id)
      consider("rulers", entry._ruler or entry._founder)
    end
  end
  return best and not is_shared and names.mark(words, best.name, home, best.id) or words
end

local tale_facts = { names = {} }
for _, facts in ipairs { KNOWN, OTHERS } do
  for name in pairs(facts) do tale_facts.names[#tale_facts.names + 1] = name end
end

---@param world World
---@param event table
---@param details table? come first
---@param rng Rng
---@return Facts
function tale_facts.of(world, event, details, rng)
  local function facts(name)
    local value = details and details[name]
    if not details or value == nil then
      value = KNOWN[name] and KNOWN[name](event, world, facts, rng)
      if value ~= nil then return value end
      value = event[name]
      if value == nil and OTHERS[name] then return OTHERS[name](event, world, facts, rng) end
    end
    return type(value) == "string" and with_subject_marked(world, event, name, value) or value
  end
  return facts
end

return tale_facts
