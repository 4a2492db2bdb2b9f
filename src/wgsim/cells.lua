-- Lists of cells: the way to work on a part of the map at a cost that follows its size.
local arithmetic = require("wgsim.expr.arithmetic")
local core = require("wgsim.core")
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.errors")
local evaluate = require("wgsim.evaluate")
local layers = require("wgsim.world.layers")
local matches = require("wgsim.world.condition")
local names = require("wgsim.expr.names")
local node = require("wgsim.expr.node")
local record = require("wgsim.rules.record")
local suggest = require("wgsim.suggest")

local cells = {}

---@class Cells
---@field _world World
---@field _raw any the core list, or nil for every cell
---@field _count integer
local Cells = {}

local meta = { __metatable = false }
local operand = arithmetic.operand
-- Up to here, writing constants one by one is quicker than compiling a program.
local MAX_FILLED = 4096

---@param world World
---@param raw any a core list, or nil for every cell
---@return Cells
function cells.new(world, raw)
  return setmetatable({ _world = world, _raw = raw, _count = raw and #raw or world.cell_count }, meta)
end

---@param value any
---@return boolean
function cells.is(value)
  return type(value) == "table" and rawget(value, "_count") ~= nil
end

---@param world World
---@param what any a cell list, an array of cells, a mask or a condition
---@return Cells
function cells.from(world, what)
  if cells.is(what) then return what end
  if type(what) == "table" and not node.is(what) and (type(what[1]) == "number" or next(what) == nil) then
    return cells.new(world, core.list(what, world._grid))
  end
  return world.all:where(what)
end

---Calls `fn(layer, count, ...)` with an expression's values.
---@param list Cells
---@param expr Expr
---@param storage Storage
---@param fn function
---@return any, any
local function with_values(list, expr, storage, fn, ...)
  local values = evaluate.borrowed(list._world, expr, storage, list)
  local first, second = fn(values, list._count, ...)
  evaluate.release(list._world, storage, values)
  return first, second
end

---@param list Cells
---@param fn function from the core's list functions
---@return Cells
local function derive(list, fn, ...)
  return cells.new(list._world, fn(list._raw, list._world.cell_count, ...))
end

---@param list Cells
---@param expr Expr
---@param storage Storage
---@param fn function from the core's list functions
---@return Cells
local function derive_by(list, expr, storage, fn)
  local values = evaluate.borrowed(list._world, expr, storage, list)
  local result = derive(list, fn, values)
  evaluate.release(list._world, storage, values)
  return result
end

---@param expr Expr
---@param value number
---@return number
local function plain(expr, value)
  return expr._whole and math.tointeger(value) or value
end

---Recognises a mask that only asks where a stored layer differs from 0, or from another like it.
---@param mask Expr
---@return Expr? layer, Expr? other
local function compared(mask)
  local a, b = mask._a, mask._b
  if not (a and b) then return nil end
  if mask._op == "less" and a._op == "constant" and b._low >= 0 then
    a, b = b, a
  elseif mask._op ~= "unequal" then
    return nil
  end
  if a._op ~= "load" then return nil end
  if b._op == "constant" then return b._low == 0 and a or nil end
  if b._op == "load" and b._extra.storage == a._extra.storage then return a, b end
end

---@param what any a mask or a condition
---@return Cells
function Cells:where(what)
  local world = self._world
  local mask = matches(world, what)
  if self._count == 0 then return self end
  if not self._raw and mask._world == world then
    local layer, other = compared(mask)
    if layer then -- comparing memory is several times quicker than running a program
      local scratch = evaluate.borrow(world, "i32", self._count)
      local found = core.differences(layer._layer, other and other._layer, scratch)
      evaluate.release(world, "i32", scratch)
      return cells.new(world, found)
    end
  end
  return cells.new(world, evaluate.select(world, mask, "filter", self))
end

---@param key Expr
---@return Cells
function Cells:sort(key)
  return derive_by(self, operand(key), "f32", core.sort)
end

---@param first integer
---@param last? integer
---@return Cells
function Cells:slice(first, last)
  first, last = math.max(first, 1), math.min(last or self._count, self._count)
  return derive(self, core.slice, math.min(first - 1, self._count), math.max(last - first + 1, 0))
end

---@param rng Rng
---@return Cells
function Cells:shuffle(rng)
  return derive(self, core.shuffle, rng)
end

---@return Cells
function Cells:unique()
  local scratch = evaluate.borrow(self._world, "i32", self._count)
  local result = derive(self, core.unique, scratch)
  evaluate.release(self._world, "i32", scratch)
  return result
end

---@param probability number
---@param rng Rng
---@return Cells
function Cells:sample(probability, rng)
  local scratch = evaluate.borrow(self._world, "i32", self._count)
  local result = derive(self, core.sample, probability, rng, scratch)
  evaluate.release(self._world, "i32", scratch)
  return result
end

---Cells that point to -1 are left out.
---@param link Expr
---@return Cells
function Cells:follow(link)
  link = operand(link)
  local list = link._low < 0 and self:where(link:ge(0)) or self
  return cells.new(self._world, evaluate.layer(self._world, link, "i32", list))
end

---@param ... any layers and their values, in turn
function Cells:set(...)
  local arguments, targets, values = table.pack(...), {}, nil
  if arguments.n == 0 or arguments.n % 2 == 1 then errors.raise("set needs a value after each layer") end
  local constant = self._count <= MAX_FILLED
  for index = 1, arguments.n // 2 do
    targets[index] = layers.writable(self._world, arguments[2 * index - 1])
    arguments[index] = layers.fit(targets[index], arguments[2 * index])
    constant = constant and arguments[index]._op == "constant"
  end
  for index = 1, self._count > 0 and #targets or 0 do
    if constant then
      targets[index]._layer:fill(arguments[index]._low, self._raw)
    else
      values = evaluate.pair(values, arguments[index])
    end
  end
  if values then evaluate.assign(self._world, self._raw, targets, values) end
end

---@param layer Expr|string
---@param link Expr
---@param value any
---@param how "max"|"min"|"add"
function Cells:send(layer, link, value, how)
  local world, count = self._world, self._count
  local target = layers.writable(world, layer)
  if how ~= "max" and how ~= "min" and how ~= "add" then
    errors.raise('send combines by "max", "min" or "add", not %s', record.show(how))
  end
  local links, values = evaluate.borrow(world, "i32", count), evaluate.borrow(world, "f32", count)
  evaluate.run(world, evaluate.pair(operand(link), layers.fit(target, value)), self._raw, links, values)
  target._layer:combine(links, values, count, how)
  evaluate.release(world, "i32", links)
  evaluate.release(world, "f32", values)
end

---@param what? any a mask or a condition
---@return integer
function Cells:count(what)
  if what == nil then return self._count end
  return evaluate.select(self._world, matches(self._world, what), "count", self)
end

---@param expr Expr
---@return number
function Cells:sum(expr)
  expr = operand(expr)
  return plain(expr, (with_values(self, expr, "f32", core.sum)))
end

---@param expr Expr
---@return number?
function Cells:mean(expr)
  return self._count > 0 and self:sum(expr) / self._count or nil
end

---@param expr Expr
---@return integer? cell, number? value
function Cells:best(expr)
  if self._count == 0 then return nil, nil end
  expr = operand(expr)
  local index, value = with_values(self, expr, "f32", core.highest)
  return self[index + 1], plain(expr, value)
end

---@param expr Expr
---@return number?
function Cells:max(expr)
  return (select(2, self:best(expr)))
end

---@param expr Expr
---@return number?
function Cells:min(expr)
  local highest = self:max(-operand(expr))
  return highest and 0 - highest
end

---@param expr Expr
---@param ... number shares from 0 to 1
---@return number? ...
function Cells:quantile(expr, ...)
  if self._count == 0 then return nil end
  expr = operand(expr)
  local results = { ... }
  with_values(self, expr, "f32", function(values, count)
    for index, share in ipairs(results) do
      local rank = math.floor(math.max(0, math.min(share * count, count - 1)))
      results[index] = plain(expr, core.at_rank(values, count, rank))
    end
  end)
  return table.unpack(results)
end

---@param key Expr
---@param value? Expr
---@return table<any, number>
function Cells:tally(key, value)
  local world, count = self._world, self._count
  key = operand(key)
  local keys, values = evaluate.borrow(world, "i32", count), value and evaluate.borrow(world, "f32", count)
  if value then
    evaluate.run(world, evaluate.pair(key, operand(value)), self._raw, keys, values)
  else
    evaluate.run(world, key, self._raw, keys)
  end
  local sums = core.tally(keys, count, values)
  evaluate.release(world, "i32", keys)
  if values then evaluate.release(world, "f32", values) end
  if not names.is_named(key) then return sums end
  local named = {}
  for id, sum in pairs(sums) do named[key._domain.names[id] or "none"] = sum end
  return named
end

---@param key Expr
---@return table<integer|string, Cells>
function Cells:group(key)
  local world, groups = self._world, {}
  key = operand(key)
  local keys, named = evaluate.borrowed(world, key, "i32", self), names.is_named(key)
  for id, raw in pairs(core.group(self._raw, world.cell_count, keys)) do
    groups[named and (key._domain.names[id] or "none") or id] = cells.new(world, raw)
  end
  evaluate.release(world, "i32", keys)
  return groups
end

---@param expr Expr
---@return any[]
function Cells:values(expr)
  expr = operand(expr)
  local values = with_values(self, expr, evaluate.storage(expr), function(layer, count) return layer:array(count) end)
  for index = 1, expr._domain and self._count or 0 do values[index] = domains.decode(expr._domain, values[index]) end
  return values
end

---@return integer[]
function Cells:array()
  return (self._raw or self:slice(1)._raw):array()
end

---@return fun(): integer?
function Cells:each()
  local raw, index, count = self._raw, -1, self._count
  return function()
    index = index + 1
    if index < count then return raw and raw:get(index) or index end
  end
end

function meta.__index(list, key)
  if type(key) == "number" then
    if key < 1 or key > list._count then return nil end
    return list._raw and list._raw:get(key - 1) or key - 1
  end
  if key == "_raw" then return nil end
  return Cells[key] or errors.raise("a cell list has no method %s.%s", record.show(key), suggest(key, Cells))
end

function meta.__concat(a, b)
  if not (cells.is(a) and cells.is(b)) then errors.raise(".. joins two cell lists") end
  return cells.new(a._world, core.concat(a._raw or a:slice(1)._raw, b._raw or b:slice(1)._raw))
end

function meta.__newindex() errors.raise("a cell list is fixed once made") end
function meta.__pairs(list) return ipairs(list) end
function meta.__len(list) return list._count end
function meta.__tostring(list) return ("%d cells"):format(list._count) end

return cells
