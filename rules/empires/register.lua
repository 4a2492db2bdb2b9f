-- The list of empires: new entries, and which are alive. Nothing here walks over the fallen.
local naming = require "empires.naming"
local recycle = require "common.recycle"

local register = { MOST = 65535 } -- ids fit two bytes a hex

---@class Empire the fields that docs/empires.md lists, and these
---@field [string] any
---@field _hexes integer the size that the rules go by, whatever a script writes to `size`
---@field _named boolean? a script chose its title, so it keeps that
---@field _shores table<integer, boolean>? the landmasses that it has begun on or sailed to
---@field _wars table<integer, War>? those that it is winning, by the rival's id

---@param world World
---@return { living: integer[], enrolled: integer, land: integer, area: number }
function register.state(world)
  local state = world.state
  if not state.empires then state.empires = { living = {}, enrolled = 0, land = 0, area = 1 } end
  return state.empires
end

---@param world World
---@return Empire[]
function register.living(world)
  local living, empires = { table.unpack(register.state(world).living) }, world.empires
  for place = 1, #living do living[place] = empires[living[place]] end
  return living
end

define.action "empires_living" {
  doc = "world:empires_living() returns a new array of the empires that stand.",
  run = register.living,
}

---@param world World
---@param empire Empire
---@return number share of the land
function register.share(world, empire)
  return empire.size / math.max(world.state.empires.land, empire.size, 1)
end

define.action "empire_share" {
  doc = "world:empire_share(hexes) returns the share of all the land, from 0 to 1, that a realm of this size holds.",
  run = function(world, hexes)
    if type(hexes) ~= "number" then error(("hexes must be a number, not %s"):format(tostring(hexes)), 0) end
    return hexes / math.max(register.state(world).land, hexes, 1)
  end,
}

---@param world World
---@param empire Empire
function register.revive(world, empire)
  empire.fell, empire._shores, empire._wars = nil, {}, {}
  table.insert(register.state(world).living, empire.id)
end

---@param world World
---@param empire Empire
function register.strike_off(world, empire)
  local living = register.state(world).living
  for place, id in ipairs(living) do
    if id == empire.id then table.remove(living, place) end
  end
  empire.fell, empire._shores, empire._wars = world.turn, nil, nil
  empire.houses, empire.deposits, empire.foreign = 0, 0, 0
  for _, field in ipairs { "_advantages", "_strength", "_hardship", "_unrest", "_trade" } do empire[field] = nil end
end

---@param world World
---@param empire table
local function check(world, empire)
  for _, field in ipairs { "name", "title", "capital" } do
    if empire[field] ~= nil and type(empire[field]) ~= "string" then
      error(("the %s of empire %d must be text, not %s"):format(field, empire.id, empire[field]), 0)
    end
  end
  local cultures = defined("list", "cultures") and world.cultures or {}
  if empire.culture and empire.culture ~= 0 and not cultures[empire.culture] then
    error(("the culture of empire %d must be an id from `cultures`, or 0, not %s"):format(empire.id, empire.culture), 0)
  end
  local cell = empire.cell
  if cell ~= nil and not (math.type(cell) == "integer" and cell >= 0 and cell < world.cell_count) then
    error(("the cell of empire %d must be from 0 to %d, not %s"):format(empire.id, world.cell_count - 1, cell), 0)
  end
end

---@param world World
---@param empire Empire
local function fill_in(world, empire)
  check(world, empire)
  empire.cell = empire.cell or world.all:best(world.empire:is(empire.id) * (world.population + 1))
  naming.christen(world, empire)
  empire.founded, empire.parent = empire.founded or world.turn, empire.parent or 0
  empire.size, empire._hexes, empire.peak = 0, 0, 0
  empire.strength, empire.houses, empire.deposits, empire.foreign = 0, 0, 0, 0
  register.revive(world, empire)
  empire._shores[world.landmass[empire.cell]] = true
end

---Gives every field that they lack to the entries that were added since the last call.
---@param world World
---@return Empire[] added
function register.enrol(world)
  local state, added = register.state(world), {}
  if #world.empires > register.MOST then fail(("a world can have at most %d empires in all"):format(register.MOST)) end
  for id = state.enrolled + 1, #world.empires do
    fill_in(world, world.empires[id])
    state.enrolled, added[#added + 1] = id, world.empires[id]
  end
  return added
end

---@param world World
---@return boolean whether another empire can be founded
function register.has_room(world)
  return #register.state(world).living < register.MOST
end

---In a very long history, a new empire takes the entry of one that fell long ago.
---@param world World
---@param entry table
---@return Empire
function register.add(world, entry)
  local enrolled = #world.empires
  local empire = recycle(world, "empires", entry, math.min(tuning.empires.most_listed, register.MOST), "fell")
  if empire.id <= enrolled then fill_in(world, empire) end
  register.enrol(world)
  return empire
end

return register
