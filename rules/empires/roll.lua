-- The list of empires: new entries, and which are alive. Nothing here walks over the fallen.
local names = require "cultures.names"

local roll = { MOST = 65535 } -- ids fit two bytes a hex

---@class Empire
---@field id integer
---@field name string
---@field title string
---@field culture integer an id, or 0
---@field capital string
---@field cell integer the capital's
---@field size integer
---@field peak integer the greatest size so far
---@field founded integer
---@field fell integer?
---@field parent integer an id, or 0
---@field city_state boolean?
---@field great integer? the turn when it took its great title
---@field strength number
---@field houses integer
---@field deposits integer
---@field foreign number the share of its hexes where another culture lives
---@field _hexes integer the size that the rules go by
---@field _fortune number its Perlin value
---@field _named boolean? a script chose its title, so it keeps that
---@field _shores table<integer, boolean>? the landmasses that it has begun on or sailed to

---@class EmpireState
---@field living integer[] ids, weakest first
---@field enrolled integer how many entries of the list have been filled in
---@field land integer hexes, at the last survey
---@field cities table<integer, string> names, by cell
---@field wars table<integer, War>

---@param world World
---@return EmpireState
function roll.state(world)
  local state = world.state
  state.empires = state.empires or { living = {}, enrolled = 0, cities = {}, wars = {}, land = 0 }
  return state.empires
end

---@param world World
---@return Empire[] largest first
function roll.by_size(world)
  local living = {}
  for place, id in ipairs(roll.state(world).living) do living[place] = world.empires[id] end
  table.sort(living, function(a, b) return a.size > b.size or a.size == b.size and a.id < b.id end)
  return living
end

---@param world World
---@param empire Empire
---@return number share of the land
function roll.share(world, empire)
  return empire.size / math.max(roll.state(world).land, empire.size, 1)
end

---@param world World
---@param empire Empire
---@return Rule? type of its culture
function roll.culture_type(world, empire)
  local culture = world.cultures[empire.culture]
  return culture and culture.type
end

---@param pattern string
---@param name string
---@return string
function roll.titled(pattern, name)
  return (pattern:gsub("{name}", function() return name end))
end

---A place keeps its name, whoever rules it.
---@param world World
---@param cell integer
---@return string
function roll.city(world, cell)
  local cities = roll.state(world).cities
  cities[cell] = world:_settlement_name(cell, cities[cell])
  return cities[cell]
end

---@param world World
---@param empire table
local function check(world, empire)
  for _, field in ipairs { "name", "title", "capital" } do
    if empire[field] ~= nil and type(empire[field]) ~= "string" then
      error(("the %s of empire %d must be text, not %s"):format(field, empire.id, empire[field]), 0)
    end
  end
  if empire.culture and empire.culture ~= 0 and not world.cultures[empire.culture] then
    error(("the culture of empire %d must be an id from `cultures`, or 0, not %s"):format(empire.id, empire.culture), 0)
  end
  local cell = empire.cell
  if cell ~= nil and not (math.type(cell) == "integer" and cell >= 0 and cell < world.cell_count) then
    error(("the cell of empire %d must be from 0 to %d, not %s"):format(empire.id, world.cell_count - 1, cell), 0)
  end
end

---Gives an entry every field that it lacks, and counts it among the living.
---@param world World
---@param empire table
local function enrol(world, empire)
  check(world, empire)
  local rng, state = world:rng("empire", empire.id), roll.state(world)
  empire.cell = empire.cell or world.all:best(world.empire:is(empire.id) * (world.population + 1))
  local nearest = names.culture_near(world, empire.cell)
  empire.culture = empire.culture or nearest and nearest.id or 0
  empire.name = empire.name or names.coin(world, empire.cell, rng)
  local kind, titles = roll.culture_type(world, empire), tuning.empire_titles
  local title = empire.city_state and titles.city_state or kind and rng:pick(kind.titles) or titles.plain
  empire._named = empire.title and true
  empire.title = empire.title or roll.titled(title, empire.name)
  state.cities[empire.cell] = empire.capital or state.cities[empire.cell]
  empire.capital = roll.city(world, empire.cell)
  empire.founded, empire.parent = empire.founded or world.turn, empire.parent or 0
  empire.size, empire._hexes, empire.peak, empire.fell = 0, 0, 0, nil
  empire.strength, empire._fortune, empire.houses, empire.deposits, empire.foreign = 0, 0, 0, 0, 0
  empire._shores = { [world.landmass[empire.cell]] = true }
  table.insert(state.living, empire.id)
end

---Takes in the entries that were added since the last call.
---@param world World
---@return integer first the id of the first of them
function roll.enrol_new(world)
  local state = roll.state(world)
  local first = state.enrolled + 1
  if #world.empires > roll.MOST then fail(("a world can have at most %d empires in all"):format(roll.MOST)) end
  for id = first, #world.empires do
    enrol(world, world.empires[id])
    state.enrolled = id
  end
  return first
end

---@param world World
---@param empire Empire
function roll.strike_off(world, empire)
  local living = roll.state(world).living
  for place, id in ipairs(living) do
    if id == empire.id then table.remove(living, place) end
  end
  empire.fell, empire._shores = world.turn, nil
  empire.houses, empire.deposits, empire.foreign = 0, 0, 0
end

---@param world World
---@param empire Empire
function roll.restore(world, empire)
  empire.fell, empire._shores = nil, {}
  table.insert(roll.state(world).living, empire.id)
end

return roll
