-- The rarer operators and methods of expressions, and the rarer arguments of those in src/bind/node_methods.c.
local core = require("wgsim.core")
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.runtime.errors")
local geometry = require("wgsim.expr.geometry")
local ids = require("wgsim.expr.ids")
local names = require("wgsim.expr.names")
local nearby = require("wgsim.expr.nearby")
local node = require("wgsim.expr.node")
local record = require("wgsim.rules.record")
local suggest = require("wgsim.util.suggest")

local apply, operand = node.apply, node.operand
local expr, meta, hooks, type = { where = core.where }, node.metatable, core.hooks, core.type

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
local function where(mask, chosen, otherwise)
  if chosen == nil or otherwise == nil then errors.raise("where needs a mask and two values, but was given nil") end
  return apply("select", expr.mask(mask), names.unify(names.value(chosen), names.value(otherwise)))
end

function meta.__idiv(a, b) return (a / b):floor() end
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

---@param self Expr
---@return Expr
local function is(self, first, ...)
  if not node.is(self) then errors.raise("call methods with a colon, as in layer:is(...)") end
  local is_list = type(first) == "table" and not node.is(first) and not record.entries[first]
  return names.any_of(self, is_list and first or table.pack(first, ...))
end

---@param self Expr
---@return Expr
local function ne(self, ...)
  local equal = is(self, ...)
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

for name, method in pairs(methods) do core.node_methods[name] = node.remembered(method) end
for name, method in pairs(yielding_methods) do yielding_methods[name] = node.remembered(method) end
for _, event in ipairs { "__idiv", "__mod", "__pow" } do meta[event] = node.remembered(meta[event]) end
hooks.where, hooks.is, hooks.ne = node.remembered(where), node.remembered(is), node.remembered(ne)
hooks.mask, hooks.value = expr.mask, names.value

---@param self Expr
---@param key any
---@return any
function hooks.field(self, key)
  if type(key) ~= "string" then errors.raise("a layer is indexed by a cell, not %s", record.show(key)) end
  local fields = self._domain and self._domain.fields
  if yielding_methods[key] and not (fields and fields[key]) then return yielding_methods[key] end
  if not (fields or ids.list_of(self)) then
    errors.raise('an expression has no method "%s".%s', key, suggest(key, expr.method_names()))
  end
  return methods.field(self, key)
end

---@param layer Expr
---@param value any
---@return number
function hooks.number_for(layer, value)
  local domain = layer._domain
  if domain == domains.MASK and type(value) == "boolean" then return value and 1 or 0 end
  if domain == domains.CELL and value == nil then return -1 end
  if not (domain and domain.values) then errors.raise("this layer cannot hold %s", record.show(value)) end
  local id = domains.id_of(domain --[[@as Domain]], value) --[[@as integer]]
  if id < layer._low then errors.raise("this layer cannot hold none") end
  return id
end

---@return table<string, true>
function expr.method_names()
  local known = {}
  for _, functions in ipairs { core.node_methods, yielding_methods } do
    for name in pairs(functions) do known[name] = not name:find("^_") or nil end
  end
  return known
end

return expr
