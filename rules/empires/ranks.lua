-- The living empires in order of strength, in a form that expressions can read. Empty land has rank 0.
local remember = require "common.remember"
local roll = require "empires.roll"

local ranks = {}

---@class Ranks
---@field of Array the rank of each id; the rest go by rank
---@field id Array
---@field culture Array
---@field boldness Array the share of its advances that go ahead
---@field walls Array the share of attacks on it that fail
---@field reach Array how much further it jumps, as a share

local LEAST_ROOM = 256

local board = remember(function(world, room)
  local arrays = {}
  for _, name in ipairs { "of", "id", "culture", "boldness", "walls", "reach" } do arrays[name] = world:array(room) end
  return { arrays = arrays, written = {} }
end)

---An insertion sort, since the order hardly changes in a turn. On a tie the older empire is the stronger.
---@param living integer[]
---@param empires Empire[]
local function sort(living, empires)
  for next_place = 1, #living do
    local id, place = living[next_place], next_place
    local strength = empires[id].strength
    if type(strength) ~= "number" or strength ~= strength then
      fail(("the strength of empire %d must be a number, not %s"):format(id, strength))
    end
    while place > 1 do
      local other = empires[living[place - 1]]
      if other.strength < strength or other.strength == strength and other.id > id then break end
      living[place], place = other.id, place - 1
    end
    living[place] = id
  end
end

---@param world World
---@param arrays Ranks
---@param rank integer
---@param empire Empire
local function write(world, arrays, rank, empire)
  local details, kind = tuning.coupling_details, roll.culture_type(world, empire)
  arrays.of[empire.id], arrays.id[rank], arrays.culture[rank] = rank, empire.id, empire.culture
  arrays.boldness[rank] = empire.city_state and details.city_state_boldness or 1
  arrays.walls[rank] = empire.city_state and details.city_state_walls or 0
  arrays.reach[rank] = kind and kind.jump_bonus * tuning.couplings.seafaring or 0
end

---@param world World
---@return Ranks the same table until the list outgrows it
function ranks.update(world)
  local living, empires, room = roll.state(world).living, world.empires, LEAST_ROOM
  while room <= #empires do room = room * 4 end
  sort(living, empires)
  local current = board(world, room)
  local written = current.written
  for rank, id in ipairs(living) do
    local empire = empires[id]
    local summary = (id << 16 | empire.culture) << 1 | (empire.city_state and 1 or 0)
    if written[rank] ~= summary then write(world, current.arrays, rank, empire) end
    written[rank] = summary
  end
  for rank = #written, #living + 1, -1 do written[rank] = nil end
  return current.arrays
end

return ranks
