-- Lists of cells: the way to work on a part of the map at a cost that follows its size.
local arithmetic = require("wgsim.expr.arithmetic")
local comparison_of = require("wgsim.expr.comparison")
local core = require("wgsim.core")
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.errors")
local evaluate = require("wgsim.evaluate")
local matches = require("wgsim.world.condition")
local names = require("wgsim.expr.names")
local nearby = require("wgsim.expr.nearby")
local node = require("wgsim.expr.node")
local record = require("wgsim.rules.record")
local schema = require("wgsim.rules.schema")
local suggest = require("wgsim.suggest")
local upkeep = require("wgsim.world.upkeep")
local writes = require("wgsim.world.writes")

local cells = {}

---@class Cells
---@field _world World
---@field _raw any the core list, or false for every cell
---@field _count integer
local Cells = {}

local meta = { __metatable = false }
local operand, call = arithmetic.operand, evaluate.call
local setmetatable = setmetatable

---@param world World
---@param raw any a core list, or nil for every cell
---@param count? integer its length, if that is at hand
---@return Cells
local function new(world, raw, count)
  return setmetatable({ _world = world, _raw = raw or false, _count = count or raw and #raw or world.cell_count }, meta)
end
cells.new = new

---@param list Cells
---@return any a core list, even for every cell
function cells.raw(list)
  return list._raw or list:slice(1)._raw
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
  if node.is(what) then return world.all:where(what) end
  if cells.is(what) then return what end
  if type(what) == "table" and (type(what[1]) == "number" or next(what) == nil and not schema.is_condition(what)) then
    return new(world, core.list(what, world._grid))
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
  return new(list._world, fn(list._raw or nil, list._world.cell_count, ...))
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

---@param what any a mask or a condition
---@return Cells
function Cells:where(what)
  local world, raw = self._world, self._raw
  local mask = matches(world, what)
  if self._count == 0 then return self end
  if not raw and mask._world == world then
    local layer, other, equal = comparison_of(mask)
    if layer then return new(world, core.compare(layer, other, equal)) end
    return new(world, upkeep.cells(world, mask))
  end
  return new(world, call(world, mask, "filter", raw or nil))
end

---@param what any a mask or a condition
---@return integer?
function Cells:first(what)
  return self:where(what)[1]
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
  return self._count < 2 and self or derive(self, core.unique)
end

---These cells and their neighbours, each once, in the order of the map.
---@return Cells
function Cells:expand()
  return self._raw and new(self._world, core.expand(self._raw, self._world._grid)) or self
end

---@param nearest integer
---@param farthest? integer
---@return Cells
function Cells:within(nearest, farthest)
  local world = self._world
  farthest = nearby.steps("a distance", farthest or nearest)
  return new(world, core.within(self._raw or nil, world._grid, nearby.steps("a distance", nearest), farthest))
end

---@param probability number
---@param rng Rng
---@return Cells
function Cells:sample(probability, rng)
  return derive(self, core.sample, probability, rng)
end

---Cells that point to -1 are left out.
---@param link Expr
---@return Cells
function Cells:follow(link)
  link = operand(link)
  local list = link._low < 0 and self:where(link:ge(0)) or self
  return new(self._world, evaluate.layer(self._world, link, "i32", list))
end

---@param ... any layers and their values, in turn
function Cells:set(...)
  return writes.set(self._world, self._raw or nil, self._count, ...)
end

---@param layer Expr|string
---@param link Expr
---@param value any
---@param how "max"|"min"|"add"
function Cells:send(layer, link, value, how)
  return writes.send(self._world, self._raw or nil, layer, link, value, how)
end

---@param what? any a mask or a condition
---@return integer
function Cells:count(what)
  if what == nil then return self._count end
  return call(self._world, matches(self._world, what), "count", self._raw or nil)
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
    evaluate.run(world, evaluate.pair(key, operand(value)), self._raw or nil, keys, values)
  else
    evaluate.run(world, key, self._raw or nil, keys)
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
  for id, raw in pairs(core.group(self._raw or nil, world.cell_count, keys)) do
    groups[named and (key._domain.names[id] or "none") or id] = new(world, raw)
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
  return cells.raw(self):array()
end

---@return fun(): integer?
function Cells:each()
  local raw, index, count = self._raw, -1, self._count
  return function()
    index = index + 1
    if index < count then return raw and raw:get(index) or index end
  end
end

-- These are in modules of their own, which build on this one.
local ELSEWHERE = {
  bid = "contest", contest = "contest", path_to = "path", transfers = "id_pairs", borders = "id_pairs",
}
for name, module in pairs(ELSEWHERE) do
  Cells[name] = function(...)
    Cells[name] = require("wgsim.world." .. module)[name]
    return Cells[name](...)
  end
end

function meta.__index(list, key)
  local method = Cells[key]
  if method then return method end
  if type(key) == "number" then
    if key < 1 or key > list._count then return nil end
    return list._raw and list._raw:get(key - 1) or key - 1
  end
  return errors.raise("a cell list has no method %s.%s", record.show(key), suggest(key, Cells))
end

function meta.__concat(a, b)
  if not (cells.is(a) and cells.is(b)) then errors.raise(".. joins two cell lists") end
  if b._count == 0 then return a end
  if a._count == 0 and a._world == b._world then return b end
  return new(a._world, core.concat(cells.raw(a), cells.raw(b)))
end

function meta.__newindex() errors.raise("a cell list is fixed once made") end
function meta.__pairs(list) return ipairs(list) end
function meta.__len(list) return list._count end
function meta.__tostring(list) return ("%d cells"):format(list._count) end

return cells
