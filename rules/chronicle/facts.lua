-- The names that every tale can use, each worked out from the event only when a wording asks for it.
local entries = require "chronicle.entries"
local realms = require "chronicle.realms"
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

function KNOWN.provinces(event)
  return event.hexes and wording.counted(event.hexes, tuning.chronicle_words.provinces)
end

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
  return foreign and entry_of(world, "cultures", culture).name or nil
end

function KNOWN.where(event, world, facts, rng)
  if not event.cell then return nil end
  local function without_itself(name) return name ~= "where" and facts(name) or nil end
  local here = world:cells { event.cell }
  for place = #rules.locale, 1, -1 do
    local locale = rules.locale[place]
    local text = here:count(locale.on) > 0 and wording.any(locale.wording, without_itself, rng) or ""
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
    return empire.name and wording.named(form, empire.name)
  end)
  about(KNOWN, "_name", function(empire) return empire.name end)
  about(KNOWN, "_capital", function(empire) return empire.capital end)
  about(KNOWN, "_people", function(empire, world) return entry_of(world, "cultures", empire.culture).name end)
  about(KNOWN, "_title", function(empire) return empire.title and wording.titled(empire.title) end)
  about(OTHERS, "_ruler", function(empire, world)
    local ruler = defined("family", "rulers") and world:ruler_of(empire)
    return ruler and ruler.name or nil
  end)
  about(OTHERS, "_faith", function(empire, world)
    local title = entry_of(world, "faiths", defined("layer", "faith") and world.faith[empire.cell]).title
    return title and wording.titled(title)
  end)
end

function OTHERS.town_name(event, world) return entry_of(world, "towns", event.town).name end

function OTHERS.ruler_title(event, world) return entry_of(world, "rulers", event.ruler).title end

function OTHERS.faith_title(event, world)
  local title = entry_of(world, "faiths", event.faith).title
  return title and wording.titled(title)
end

function OTHERS.following(event, world)
  local earlier = entries.recent(world, event.because)
  return earlier and earlier._recalled
end

-- The named place of each kind that holds the hex, or lies beside it.
for kind, layer in pairs { river = "landmark", range = "landmark", lake = "place", sea = "place", island = "place" } do
  OTHERS[kind] = function(event, world)
    if not (event.cell and defined("layer", layer) and defined("list", "places")) then return nil end
    local ids, places = world[layer], world.places
    for _, cell in ipairs(world:disk(event.cell, kind == "island" and 0 or 1)) do
      local place = places[ids[cell]]
      if place and place.kind == kind then return wording.titled(place.title) end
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
    if details and details[name] ~= nil then return details[name] end
    local value = KNOWN[name] and KNOWN[name](event, world, facts, rng)
    if value == nil then value = event[name] end
    if value == nil and OTHERS[name] then return OTHERS[name](event, world, facts, rng) end
    return value
  end
  return facts
end

return tale_facts
