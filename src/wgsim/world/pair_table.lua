-- world:lookup_pairs: numbers for pairs of ids, which expressions read without a new program for each change.
local errors = require("wgsim.errors")
local new_array = require("wgsim.world.array")
local record = require("wgsim.rules.record")

local MOST_ID = 2 ^ 23

---Each id that has a pair gets a slot, and a square of slots holds the numbers. Slot 0 is for all other ids.
---@class PairTable
---@field slots Array
---@field square Array
---@field most_id integer
---@field side integer
---@field filled table<Array, integer[]> the keys that are not 0
local PairTable = {}
local METATABLE = { __index = PairTable, __metatable = false }

---@param first Expr
---@param second Expr
---@return Expr
function PairTable:at(first, second)
  return self.square:at(self.slots:at(first) * self.side + self.slots:at(second))
end

---@param least integer
---@param from integer
---@return integer
local function doubled_past(least, from)
  while from <= least do from = 2 * from end
  return from
end

---@param world World
---@param name string
---@param rows { from: integer, to: integer, value: number }[]
---@return PairTable
return function(world, name, rows)
  if type(name) ~= "string" or type(rows) ~= "table" then errors.raise("lookup_pairs takes a name and a list") end
  local slots, count, most_id = {}, 0, 0
  for _, row in ipairs(rows) do
    for side = 1, 2 do
      local id = type(row) == "table" and (side == 1 and row.from or row.to)
      if math.type(id) ~= "integer" or id < 0 or id > MOST_ID then
        errors.raise("a pair has the ids from and to, not %s", record.show(id))
      end
      if not slots[id] then count, slots[id], most_id = count + 1, count + 1, math.max(most_id, id) end
    end
  end
  local known = world._private.pair_tables[name]
  if not known or known.most_id <= most_id or known.side <= count then
    known = { most_id = doubled_past(most_id, 256), side = doubled_past(count, 32), filled = {} }
    setmetatable(known, METATABLE)
    known.slots, known.square = new_array(world, known.most_id + 1), new_array(world, known.side * known.side)
    world._private.pair_tables[name] = known
  end
  for array, keys in pairs(known.filled) do
    for _, key in ipairs(keys) do array[key] = 0 end
  end
  local ids, places = {}, {}
  known.filled = { [known.slots] = ids, [known.square] = places }
  for id, slot in pairs(slots) do known.slots[id], ids[#ids + 1] = slot, id end
  for place, row in ipairs(rows) do
    places[place] = slots[row.from] * known.side + slots[row.to]
    known.square[places[place]] = row.value
  end
  return known
end
