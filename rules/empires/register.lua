-- The list of empires: new entries, and which are alive. Nothing here walks over the fallen.
local naming = require "empires.naming"

local register = {}

local MOST_LIVING = 30000

---@class Empire the fields that docs/empires.md lists, and these
---@field [string] any
---@field _hexes integer the size that the rules go by, whatever a script writes to `size`
---@field _named boolean? a script chose its title, so it keeps that
---@field _shores table<integer, boolean>? the landmasses that it has begun on or sailed to
---@field _wars table<integer, Feud>? those that it is winning, by the rival's id

---@class EmpireState
---@field living integer[]
---@field enrolled integer
---@field land integer
---@field area number
---@field waste integer?
---@field scale number? of a zoom
---@field unseen integer? the land outside a zoom's frame

---@param world World
---@return EmpireState
function register.state(world)
  local state = world.state
  if not state.empires then state.empires = { living = {}, enrolled = 0, land = 0, area = 1 } end
  return state.empires
end

---@param world World
---@return Empire[]
function register.living(world)
  if world._is_past then
    local living = {}
    for _, empire in world.empires:each() do living[#living + 1] = not empire.fell and empire or nil end
    return living
  end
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
  local size, land = empire.size, world.state.empires.land
  return size / (land > size and land or math.max(size, 1))
end

---Brings what follows from its size up to date. The map ranks capitals by the magnitude, which has a past.
---@param world World
---@param empire Empire
function register.weigh(world, empire)
  empire._magnitude = math.floor(math.log(math.max(empire.size, 1) / world.cell_count, 2))
  naming.follow_size(world, empire)
end

define.action "empire_scale" {
  doc = "world:empire_scale() returns how many hexes here make one step of the default map; at least 1.",
  run = require "empires.scale",
}

define.action "empire_share" {
  doc = "world:empire_share(hexes) returns the share of all the land, from 0 to 1, that a realm of this size holds.",
  run = function(world, hexes)
    if type(hexes) ~= "number" then error(("hexes must be a number, not %s"):format(tostring(hexes)), 0) end
    local state = register.state(world)
    local land = world._is_past and world:count(world.surface.land) + (state.unseen or 0) or state.land
    return hexes / math.max(land, hexes, 1)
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
---@param empire Empire
local function fill_in(world, empire)
  empire.cell = empire.cell or world.all:best(world.empire:is(empire.id) * (world.population + 1))
  empire.founded, empire.parent = empire.founded or world.turn, empire.parent or 0
  empire.size, empire._hexes, empire.peak = 0, 0, 0
  empire.strength, empire.houses, empire.deposits, empire.foreign = 0, 0, 0, 0
  naming.christen(world, empire)
  register.revive(world, empire)
  empire._shores[world.landmass[empire.cell]] = true
end

---Gives every field that they lack to the entries that were added since the last call.
---@param world World
---@return Empire[] added
function register.enrol(world)
  local state, added = register.state(world), {}
  for id = state.enrolled + 1, #world.empires do
    fill_in(world, world.empires[id])
    state.enrolled, added[#added + 1] = id, world.empires[id]
  end
  return added
end

---@param world World
---@return boolean whether another empire can be founded
function register.has_room(world)
  return #register.state(world).living < MOST_LIVING
end

---@param world World
---@param entry table
---@return Empire
function register.add(world, entry)
  local empire = world.empires:add(entry)
  register.enrol(world)
  return empire
end

return register
