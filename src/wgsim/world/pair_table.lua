-- world:_lookup_pairs: numbers for pairs of ids, which expressions read without a new program for each change.
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local node = require("wgsim.expr.node")
local record = require("wgsim.rules.record")

local MOST_ID, MOST_SLOTS = 2 ^ 23, 4000

---@class PairTable
---@field at fun(self: PairTable, first: Expr, second: Expr): Expr

---Each id that has a pair gets a slot, and a square of slots holds the numbers. Slot 0 is for all other ids.
---@class PairStore
---@field slots any a core layer
---@field square any a core layer
---@field side integer
---@field ids integer[] those that have a slot
---@field reader PairTable

---@param least integer
---@param from integer
---@return integer
local function doubled_past(least, from)
  while from <= least do from = 2 * from end
  return from
end

---@param most_id integer
---@param count integer of ids
---@return PairStore
local function new_store(most_id, count)
  local side = math.min(doubled_past(count, 32), MOST_SLOTS + 1)
  local store = { side = side, ids = {} }
  store.slots, store.square = core.layer(doubled_past(most_id + 1, 256)), core.layer(side * side)
  local slots = { layer = store.slots, low = -math.huge, high = math.huge }
  local square = { layer = store.square, low = -math.huge, high = math.huge }
  local at = node.remembered(function(first, second)
    return node.read(square, node.read(slots, node.operand(first)) * side + node.read(slots, node.operand(second)))
  end)
  store.reader = { at = function(_, first, second) return at(first, second) end }
  return store
end

---@param rows table[]
---@return table<integer, integer> slots by id
---@return integer[] ids
---@return integer most_id
local function deal_slots(rows)
  local slots, ids, most_id = {}, {}, 0
  for _, row in ipairs(rows) do
    if type(row) ~= "table" or type(row.value) ~= "number" or row.value ~= row.value then
      errors.raise("a pair is a table whose value is a number, not %s", record.show(row))
    end
    for side = 1, 2 do
      local id = row[side == 1 and "from" or "to"]
      if math.type(id) ~= "integer" or id < 0 or id > MOST_ID then
        errors.raise("a pair has the ids from and to, not %s", record.show(id))
      end
      if not slots[id] then slots[id], ids[#ids + 1], most_id = #ids + 1, id, math.max(most_id, id) end
    end
  end
  if #ids > MOST_SLOTS then errors.raise("the pairs may have %d ids at most, not %d", MOST_SLOTS, #ids) end
  return slots, ids, most_id
end

---The rows replace those that had this name. `:at(a, b)` of the result gives 0 for any other pair.
---@param world World
---@param name string
---@param rows { from: integer, to: integer, value: number }[]
---@return PairTable
return function(world, name, rows)
  if type(name) ~= "string" or type(rows) ~= "table" then errors.raise("_lookup_pairs takes a name and a list") end
  local slots, ids, most_id = deal_slots(rows)
  local store = world._private.pair_tables[name]
  -- The last slot stays 0, since an id past the end reads that.
  if not store or #store.slots <= most_id + 1 or store.side <= #ids then store = new_store(most_id, #ids) end
  world._private.pair_tables[name] = store
  for _, id in ipairs(store.ids) do store.slots:set(id, 0) end
  for slot, id in ipairs(ids) do store.slots:set(id, slot) end
  store.square:fill(0)
  for _, row in ipairs(rows) do store.square:set(slots[row.from] * store.side + slots[row.to], row.value) end
  store.ids = ids
  return store.reader
end
