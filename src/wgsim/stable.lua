-- Iteration, sorting and text that give one result on every run. Lua's own depend on addresses and the clock.
local stable = {}

local TYPE_RANKS = { number = 1, string = 2, boolean = 3 }

---@param a any
---@param b any
---@return boolean
local function key_before(a, b)
  local type_a, type_b = type(a), type(b)
  if type_a ~= type_b then return TYPE_RANKS[type_a] < TYPE_RANKS[type_b] end
  if type_a == "boolean" then return b and not a end
  return a < b
end

---@param key any
local function check_key(key)
  if not TYPE_RANKS[type(key)] then
    error(("a table with a %s as a key has no fixed order: use its name or id as the key"):format(type(key)), 0)
  end
end

---@param map table
---@return any[]
function stable.keys(map)
  local keys, count, first_type, mixed = {}, 0, nil, false
  for key in pairs(map) do
    count = count + 1
    keys[count] = key
    if type(key) ~= first_type then
      check_key(key)
      first_type, mixed = type(key), count > 1
    end
  end
  if count > 1 then table.sort(keys, (mixed or first_type == "boolean") and key_before or nil) end
  return keys
end

---@generic K, V
---@param map table<K, V>
---@return fun(): K, V
function stable.pairs(map)
  if type(map) ~= "table" and getmetatable(map) ~= "cells" then error(("pairs needs a table, not %s"):format(type(map)), 0) end
  local keys, index = stable.keys(map), 0
  return function()
    while index < #keys do
      index = index + 1
      local value = map[keys[index]]
      if value ~= nil then return keys[index], value end
    end
  end
end

---@param map table
---@param after any
---@return any key, any value
function stable.next(map, after)
  local best
  for key in pairs(map) do
    check_key(key)
    if (after == nil or key_before(after, key)) and (best == nil or key_before(key, best)) then best = key end
  end
  if best == nil then return nil end
  return best, map[best]
end

---@param a any
---@param b any
---@return boolean
local function less(a, b)
  return a < b
end

---A merge sort, so that ties keep their order.
---@generic T
---@param list T[]
---@param before? fun(a: T, b: T): boolean
function stable.sort(list, before)
  before = before or less
  local count, width = #list, 1
  local from, to = table.move(list, 1, count, 1, {}), {}
  while width < count do
    for start = 1, count, 2 * width do
      local middle, stop = math.min(start + width, count + 1), math.min(start + 2 * width, count + 1)
      local left, right = start, middle
      for place = start, stop - 1 do
        if right < stop and (left == middle or before(from[right], from[left])) then
          to[place], right = from[right], right + 1
        else
          to[place], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, width * 2
  end
  table.move(from, 1, count, 1, list)
end

---The length alone will not do: with a hole in the table, Lua may give either end.
---@param value table
---@return boolean
function stable.is_list(value)
  local count, length = 0, #value
  for key in pairs(value) do
    if math.type(key) ~= "integer" or key < 1 or key > length then return false end
    count = count + 1
  end
  return count == length
end

---As tostring, without addresses.
---@param value any
---@return string
function stable.text(value)
  local kind = type(value)
  if kind == "table" or kind == "function" or kind == "userdata" then
    local metatable = debug.getmetatable(value)
    if not (metatable and rawget(metatable, "__tostring")) then return kind end
  end
  return value ~= value and kind == "number" and "nan" or tostring(value)
end

return stable
