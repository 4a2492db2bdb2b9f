-- The names that every tale can use, each worked out from the event only when a wording asks for it.
local remember = require "common.remember"
local roll = require "empires.roll"
local wording = require "chronicle.wording"

local locale_place = remember(function(world)
  local place = world.here * 0
  for index, locale in ipairs(rules.locale) do place = where(world:matches(locale.on), index, place) end
  return place
end)

---@param world World
---@param cell integer
---@return integer place among the nine parts of the map
local function quarter(world, cell)
  local x, y = world:xy(cell)
  return (2 * y + 1) * 3 // (2 * world.rows) * 3 + (2 * x + 1) * 3 // (2 * world.columns) + 1
end

---@param world World
---@param culture integer?
---@return string?
local function people(world, culture)
  return world.cultures[culture] and world.cultures[culture].name
end

---@type table<string, fun(event: table, world: World, facts: Facts, rng: Rng): any>
local KNOWN = {}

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
  local culture, empire = event.cell and world.culture[event.cell], world.empires[event.empire]
  return not (empire and empire.culture == culture) and people(world, culture) or nil
end

function KNOWN.where(event, world, facts, rng)
  if not event.cell then return nil end
  local function without_itself(name) return name ~= "where" and facts(name) or nil end
  local locale = rules.locale[math.floor(locale_place(world)[event.cell])]
  local text = locale and wording.any(locale.wording, without_itself, rng) or ""
  return text ~= "" and text or wording.any(tuning.chronicle_words.anywhere, without_itself, rng)
end

for _, actor in ipairs { "empire", "rival" } do
  ---@param suffix string
  ---@param describe fun(empire: Empire, world: World): any
  local function about(suffix, describe)
    KNOWN[actor .. suffix] = function(event, world)
      local empire = world.empires[event[actor]]
      return empire and describe(empire, world)
    end
  end
  about("", function(empire)
    return empire.name and roll.titled(empire.city_state and tuning.chronicle_words.free_city or "{name}", empire.name)
  end)
  about("_name", function(empire) return empire.name end)
  about("_capital", function(empire) return empire.capital end)
  about("_people", function(empire, world) return people(world, empire.culture) end)
  about("_title", function(empire) return empire.title and roll.titled(tuning.chronicle_words.titled, empire.title) end)
end

---@param world World
---@param event table
---@param details table? come first
---@param rng Rng
---@return Facts
return function(world, event, details, rng)
  local function facts(name)
    if details and details[name] ~= nil then return details[name] end
    local value = KNOWN[name] and KNOWN[name](event, world, facts, rng)
    if value == nil then return event[name] end
    return value
  end
  return facts
end
