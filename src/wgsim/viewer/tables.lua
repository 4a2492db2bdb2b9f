-- A list by columns, and the changes of its fields, for the page. Rules would have to copy each entry to read it whole.
local entries = require("wgsim.world.entries")
local list_history = require("wgsim.past.list_history")
local stable = require("wgsim.util.stable")

local tables = {}

local IS_PLAIN = { string = true, number = true, boolean = true }
local AT_ONCE = 4096 -- values on the stack. A table that is made from those need not grow

---@class Column
---@field field any
---@field values any[] for each of the ids; false for none
---@field is_plain boolean whether all are text, numbers or booleans

---@param values any[]
---@return boolean
local function are_plain(values)
  for row = 1, #values do
    local value = values[row]
    if value and not IS_PLAIN[type(value)] then return false end
  end
  return true
end

---@param list table
---@param ids integer[]
---@return Column[] columns sorted by field. A recorded list has none for a private field that it does not declare
function tables.columns(list, ids)
  local by_field, columns, blank = {}, {}, {}
  for row = 1, math.min(#ids, AT_ONCE) do blank[row] = false end
  for row = 1, #ids do
    local entry = list[ids[row]]
    for field, value in next, entries.values_of(entry) or entry do
      local values = by_field[field]
      if not values and type(field) == "string" then
        values = { table.unpack(blank) }
        for each = AT_ONCE + 1, #ids do values[each] = false end
        by_field[field] = values
      end
      if values then values[row] = value end
    end
  end
  for place, field in ipairs(stable.keys(by_field)) do
    local values = by_field[field]
    columns[place] = { field = field, values = values, is_plain = are_plain(values) }
  end
  return columns
end

---@param world World
---@param name string of a list
---@param most integer of one field's changes. With more, it is known only from a later turn
---@return table<string, FieldHistory> histories up to the world's turn, each with its `from`. They must not be changed
function tables.changes(world, name, most)
  local store, all = world._private.stores[name], {}
  for field, history in next, store and store.past.fields or {} do
    local turns, last = history.turns, #history.turns
    while last > 0 and turns[last] > world.turn do last = last - 1 end
    local first = math.max(last - most + 1, 1)
    local function part(array) return last - first + 1 == #array and array or table.move(array, first, last, 1, {}) end
    if last > 0 or next(history.near) then
      all[field] = {
        turns = part(turns), ids = part(history.ids), values = part(history.values),
        from = math.max(turns[first - 1] or 0, list_history.known_from(store.past, field)),
        -- In a past year, the entries themselves hold these.
        near = world._is_past and {} or history.near,
      }
    end
  end
  return all
end

---@param world World
---@param name string of a plain list
---@return { turn: integer }[] copies as it was before each edit that trimmed it, oldest first
function tables.before_edits(world, name)
  local copies, after = {}, world[name]
  local all = world._private.list_copies[name] or {}
  for place = #all, 1, -1 do
    if all[place].turn <= world.turn and #all[place] ~= #after then
      after = all[place]
      table.insert(copies, 1, after)
    end
  end
  return copies
end

return tables
