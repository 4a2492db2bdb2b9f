-- Turns plain Lua functions and tables into lookups that the core runs.
local core = require("wgsim.core")
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.runtime.errors")
local names = require("wgsim.expr.names")
local node = require("wgsim.expr.node")
local profile = require("wgsim.runtime.profile")
local record = require("wgsim.rules.record")

local tabulate = {}

local MAX_COMBINATIONS = 1 << 18

---@param inputs Expr[]
---@param most? integer
---@return string signature equal for inputs that take the same values
---@return integer combinations
function tabulate.measure(inputs, most)
  local parts, combinations, widest = {}, 1.0, 1
  most = most or MAX_COMBINATIONS
  for place, input in ipairs(inputs) do
    if not input._whole then
      errors.raise("input %d is not a whole number, so it cannot be tabulated: add :round():clamp(low, high)", place)
    end
    combinations = combinations * (input._high - input._low + 1)
    if input._high - input._low > inputs[widest]._high - inputs[widest]._low then widest = place end
    parts[place] = string.pack("nnj", input._low, input._high, input._domain and input._domain.serial or 0)
  end
  if combinations > most or combinations ~= combinations then
    errors.raise("the inputs have over %d combinations. The widest is input %d, from %.0f to %.0f: :clamp() it", most,
      widest, inputs[widest]._low, inputs[widest]._high)
  end
  return table.concat(parts), math.tointeger(combinations) --[[@as integer]]
end

---Numbers each hex's combination from 0, with the last input changing fastest.
---@param inputs Expr[]
---@return Expr
function tabulate.index(inputs)
  local index, offset = nil, 0
  for _, input in ipairs(inputs) do
    local span = input._high - input._low + 1
    index, offset = index and index * span + input or input, offset * span + input._low
  end
  return offset == 0 and (index or node.constant(0)) or index - offset
end

---@param fn function
---@param arguments table with `n`
---@param problem string
function tabulate.complain(fn, arguments, problem)
  local shown = {}
  for place = 1, arguments.n do shown[place] = record.show(arguments[place]) end
  errors.raise_at(errors.place_of(fn), ("for (%s), this function returns %s")
    :format(table.concat(shown, ", "), problem))
end

---Calls `visit` once for each combination, in the order of `index`, with the values put into `arguments`.
---@param inputs Expr[]
---@param places integer[] where each input goes among the arguments
---@param arguments table
---@param visit fun()
local function each(inputs, places, arguments, visit)
  local function vary(depth)
    local input, place = inputs[depth], places[depth]
    if not input then return visit() end
    local domain, last = input._domain, depth == #inputs
    for number = math.tointeger(input._low), math.tointeger(input._high) do
      if domain then arguments[place] = domains.decode(domain, number) else arguments[place] = number end
      if last then visit() else vary(depth + 1) end
    end
  end
  vary(1)
end

---@param fn function
---@param inputs Expr[]
---@return Table
local function build(fn, inputs)
  local results, count, places, arguments = {}, 0, {}, { n = #inputs }
  local unpack, arity = table.unpack, #inputs
  for place = 1, arity do places[place] = place end
  local _ <close> = profile.callback("tabulate", fn, results)
  each(inputs, places, arguments, function()
    local result = fn(unpack(arguments, 1, arity))
    if result == nil then tabulate.complain(fn, arguments, "nil. It must return a value in every case") end
    count = count + 1
    results[count] = result
  end)
  return names.pack(results, function(index, problem)
    each(inputs, places, arguments, function()
      index = index - 1
      if index == 0 then tabulate.complain(fn, arguments, problem) end
    end)
  end)
end

local tables_by_function = setmetatable({}, { __mode = "k" })

---@param fn function
---@return table tables kept for as long as the function
function tabulate.cache(fn)
  tables_by_function[fn] = tables_by_function[fn] or {}
  return tables_by_function[fn]
end

---@param fn function
---@return Expr
function tabulate.tabulate(fn, ...)
  if type(fn) ~= "function" then errors.raise("tabulate needs a function first, not %s", record.show(fn)) end
  node.identify(fn)
  local inputs = table.pack(...)
  for place = 1, inputs.n do inputs[place] = names.value(inputs[place]) end
  local signature, tables = tabulate.measure(inputs), tabulate.cache(fn)
  tables[signature] = tables[signature] or build(fn, inputs)
  return node.read(tables[signature], tabulate.index(inputs))
end

---@param map table<integer, any>
---@param default any
---@return Table with one place more, for the default
local function pack_any(map, default)
  local last, example, values = -1, nil, {}
  for key, value in pairs(map) do
    if math.type(key) ~= "integer" or key < 0 or key >= node.MAX_WHOLE - 1 then
      errors.raise("lookup needs a table whose keys are whole numbers from 0")
    end
    if key > last then last, example = key, value end
  end
  if default == nil then
    default = type(example) ~= "boolean" and ((example == nil or type(example) == "number") and 0 or "none")
  end
  for key = 0, last + 1 do
    local value = map[key]
    if value == nil then value = default end
    values[key + 1] = value
  end
  return names.pack(values, function(place, problem)
    errors.raise("at key %d, the table of this lookup holds %s", place - 1, problem)
  end)
end

---@param map table<integer, any>
---@param index Expr
---@param default? any
---@return Expr
function tabulate.lookup(map, index, default)
  if getmetatable(map) == "cells" then map = (map --[[@as Cells]]):array() end
  if type(map) ~= "table" then errors.raise("lookup needs a table first, not %s", record.show(map)) end
  index = node.operand(index)
  local layer, low, high, whole, is_mask = core.pack_lookup(map, default)
  local packed = layer and { layer = layer, low = low, high = high, whole = whole, domain = is_mask and domains.MASK }
    or pack_any(map, default)
  if index._low < 0 then index = node.apply("select", index:lt(0), node.constant(#packed.layer - 1), index) end
  packed.tag = nil -- it will not be used again
  return node.read(packed, index)
end

tabulate.tabulate, tabulate.lookup = node.remembered(tabulate.tabulate), node.remembered(tabulate.lookup)

return tabulate
