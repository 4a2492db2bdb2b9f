-- The operators and methods of expressions, as rules write them.
local arithmetic = require("wgsim.expr.arithmetic")
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.errors")
local evaluate = require("wgsim.evaluate")
local geometry = require("wgsim.expr.geometry")
local ids = require("wgsim.expr.ids")
local names = require("wgsim.expr.names")
local nearby = require("wgsim.expr.nearby")
local node = require("wgsim.expr.node")
local record = require("wgsim.rules.record")
local suggest = require("wgsim.suggest")

local apply, operand = arithmetic.apply, arithmetic.operand
local expr, meta = {}, node.metatable

---@type table<string, fun(self: Expr, ...: any): Expr>
local methods = {}

---@param value any
---@return Expr
function expr.mask(value)
  local mask = operand(value)
  if mask._domain == domains.MASK then return mask end
  if ids.is_field(mask) then return apply("unequal", mask, node.constant(0)) end
  if mask._whole and mask._low >= 0 and mask._high <= 1 and not names.is_named(mask) then
    return node.known_as(mask, mask._low, mask._high, true, domains.MASK)
  end
  return errors.raise("expected a mask of true and false: compare the value, as in :gt(0) or :is(NAME)") --[[@as Expr]]
end

---@param mask Expr
---@param chosen any
---@param otherwise any
---@return Expr
function expr.where(mask, chosen, otherwise)
  if chosen == nil or otherwise == nil then errors.raise("where needs a mask and two values, but was given nil") end
  return apply("select", expr.mask(mask), names.unify(names.value(chosen), names.value(otherwise)))
end

for event, op in pairs { __add = "add", __sub = "subtract", __mul = "multiply", __div = "divide" } do
  meta[event] = function(a, b) return apply(op, operand(a), operand(b)) end
end

function meta.__unm(a) return 0 - a end
function meta.__idiv(a, b) return (a / b):floor() end
function meta.__band(a, b) return apply("min", expr.mask(a), expr.mask(b)) end
function meta.__bor(a, b) return apply("max", expr.mask(a), expr.mask(b)) end
function meta.__bxor(a, b) return apply("unequal", expr.mask(a), expr.mask(b)) end
function meta.__bnot(a) return apply("equal", expr.mask(a), node.constant(0)) end
function meta.__tostring() return "expression" end
function meta.__len() errors.raise("an expression has no length: use world:count(mask) or world:cells(mask)") end

function meta.__call(self)
  local name = ids.is_field(self) and self._extra.source.field
  if name then errors.raise('an expression has no method "%s".%s', name, suggest(name, expr.method_names())) end
  errors.raise("this is an expression, not a function. Is a comma or an operator missing?")
end

function meta.__mod(a, b)
  a, b = operand(a), operand(b)
  local rest, whole = a - a // b * b, a._whole and b._whole
  return b._low > 0 and node.known_as(rest, 0, whole and b._high - 1 or b._high, whole) or rest
end

function meta.__pow(a, b)
  if b == 2 then return node.known_as(a * a, 0, math.max(a._low ^ 2, a._high ^ 2), a._whole) end
  if b == 3 then return a * a * a end
  return b == 0.5 and a:sqrt() or apply("power", operand(a), operand(b))
end

function meta.__lt()
  errors.raise("<, <=, > and >= do not work on layers and expressions: write :lt(), :le(), :gt() or :ge()")
end
meta.__le = meta.__lt

for _, op in ipairs { "abs", "sqrt", "exp", "log", "sin", "cos" } do
  methods[op] = function(self) return apply(op, operand(self)) end
end

function methods:lt(other) return apply("less", operand(self), operand(other)) end
function methods:le(other) return apply("at_most", operand(self), operand(other)) end
function methods:gt(other) return apply("less", operand(other), operand(self)) end
function methods:ge(other) return apply("at_most", operand(other), operand(self)) end
function methods:min(other) return apply("min", operand(self), operand(other)) end
function methods:max(other) return apply("max", operand(self), operand(other)) end
function methods:between(low, high) return self:ge(low) & self:le(high) end
function methods:clamp(low, high) return self:max(low):min(high) end
function methods:floor() return self._whole and self or apply("floor", self) end
function methods:round() return self._whole and self or apply("floor", self + 0.5) end
function methods:neighbor_sum() return nearby.around(self, "sum", 1, 1) end
function methods:neighbor_min() return nearby.around(self, "min", 1, 1) end
function methods:neighbor_max() return nearby.around(self, "max", 1, 1) end
function methods:disk_sum(radius) return nearby.around(self, "sum", 0, radius) end
function methods:disk_min(radius) return nearby.around(self, "min", 0, radius) end
function methods:disk_max(radius) return nearby.around(self, "max", 0, radius) end
function methods:ring_sum(radius) return nearby.around(self, "sum", radius, radius) end
methods.at, methods.neighbor, methods.shift = nearby.at, nearby.neighbor, nearby.shift

function methods:field(name)
  return ids.list_of(self) and ids.field(self, name) or names.field(self, name)
end

function methods:is(first, ...)
  if not node.is(self) then errors.raise("call methods with a colon, as in layer:is(...)") end
  local is_list = type(first) == "table" and not node.is(first) and not record.entries[first]
  return names.any_of(self, is_list and first or table.pack(first, ...))
end

function methods:ne(...)
  local equal = methods.is(self, ...)
  return equal._op == "equal" and apply("unequal", equal._a --[[@as Expr]], equal._b --[[@as Expr]]) or ~equal
end

function methods:curve(points)
  if type(points) ~= "table" or type(points[1]) ~= "table" then
    errors.raise("curve needs a list of { x, y } points")
  end
  local total, low, high = operand(points[1][2]), points[1][2], points[1][2]
  for index = 2, #points do
    local from, to = points[index - 1], points[index]
    if to[1] < from[1] then errors.raise("a curve's points must go from left to right") end
    if to[1] == from[1] then
      total = total + self:ge(to[1]) * (to[2] - from[2])
    elseif to[2] ~= from[2] then
      total = total + (self:clamp(from[1], to[1]) - from[1]) * ((to[2] - from[2]) / (to[1] - from[1]))
    end
    low, high = math.min(low, to[2]), math.max(high, to[2])
  end
  return total:clamp(low, high)
end

-- These are likely names for a field of a kind too, and then the field wins.
local yielding_methods = {
  distance = geometry.distance, nth_neighbor = geometry.nth_neighbor, random_within = geometry.random_within,
  same_neighbors = geometry.same_neighbors,
}

function yielding_methods:random_neighbor(name, among)
  return geometry.random_neighbor(self, name, among and expr.mask(among))
end

for _, functions in ipairs { methods, yielding_methods } do
  for name, method in pairs(functions) do functions[name] = node.remembered(method) end
end
for event in ("add sub mul div unm idiv band bor bxor bnot mod pow"):gmatch("%a+") do
  meta["__" .. event] = node.remembered(meta["__" .. event])
end
expr.where = node.remembered(expr.where)

local MASK, type = domains.MASK, type

---@param self Expr
---@param key any
---@return any
local function field_or_yielding_method(self, key)
  if type(key) ~= "string" then errors.raise("a layer is indexed by a cell, not %s", record.show(key)) end
  local fields = self._domain and self._domain.fields
  if yielding_methods[key] and not (fields and fields[key]) then return yielding_methods[key] end
  if not (fields or ids.list_of(self)) then
    errors.raise('an expression has no method "%s".%s', key, suggest(key, expr.method_names()))
  end
  local field = methods.field(self, key)
  rawset(self, key, field)
  return field
end

function meta.__index(self, key)
  local method = methods[key]
  if method then return method end
  if type(key) == "number" then
    local domain = self._domain
    local value = self._op == "load" and self._layer:get(key) or evaluate.one(self, key)
    if not domain then return value end
    if domain == MASK then return value ~= 0 end
    local values = domain.values
    if values then return values[value] end
    return value
  end
  return field_or_yielding_method(self, key)
end

function meta.__newindex(self, cell, value)
  if self._op ~= "load" or type(cell) ~= "number" then
    errors.raise("only a stored layer can be written, one cell at a time: layer[cell] = value")
  end
  local domain = self._domain
  if type(value) ~= "number" then
    if domain == MASK and type(value) == "boolean" then
      value = value and 1 or 0
    elseif domain and domain.values then
      value = domains.id_of(domain, value)
      if value < self._low then errors.raise("this layer cannot hold none") end
    elseif domain == domains.CELL and value == nil then
      value = -1
    else
      errors.raise("this layer cannot hold %s", record.show(value))
    end
  end
  self._layer:set(cell, value)
end

---@return table<string, true>
function expr.method_names()
  local known = {}
  for _, functions in ipairs { methods, yielding_methods } do
    for name in pairs(functions) do known[name] = true end
  end
  return known
end

return expr
