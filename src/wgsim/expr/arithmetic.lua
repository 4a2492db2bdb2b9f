-- The pointwise operations, and the range of values that each can give.
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.errors")
local node = require("wgsim.expr.node")
local record = require("wgsim.rules.record")

local arithmetic = {}

local min, max, huge, getmetatable, TAG = math.min, math.max, math.huge, getmetatable, node.TAG

---@param value any
---@return Expr
function arithmetic.operand(value)
  if getmetatable(value) == TAG then return value end
  if type(value) == "number" then return node.constant(value) end
  if type(value) == "boolean" then
    errors.raise("%s cannot be part of an expression. If it came from == or ~=, write :is() or :ne() instead", value)
  end
  return errors.raise("expected a number or an expression, not %s", record.show(value)) --[[@as Expr]]
end

---Infinity times 0 counts as 0 in a range.
---@param x number
---@param y number
---@return number
local function product(x, y)
  return (x == 0 or y == 0) and 0 or x * 1.0 * y
end

---@param a Expr
---@param low number
---@param high number
---@return number, number
local function product_range(a, low, high)
  local w, x, y, z = product(a._low, low), product(a._low, high), product(a._high, low), product(a._high, high)
  return min(w, x, y, z), max(w, x, y, z)
end

local function mask() return 0, 1, true, domains.MASK end
local function wave() return -1, 1 end
local function anything() return -huge, huge end

---@type table<string, fun(a: Expr, b: Expr, c: Expr): number, number, boolean?, Domain|false?>
local RANGES = {
  less = mask, at_most = mask, equal = mask, unequal = mask, sin = wave, cos = wave, power = anything, log = anything,
  add = function(a, b) return a._low + 0.0 + b._low, a._high + 0.0 + b._high, a._whole and b._whole end,
  subtract = function(a, b) return a._low + 0.0 - b._high, a._high + 0.0 - b._low, a._whole and b._whole end,
  multiply = function(a, b)
    local low, high = product_range(a, b._low, b._high)
    return low, high, a._whole and b._whole
  end,
  divide = function(a, b)
    if b._low <= 0 and b._high >= 0 then return -huge, huge end
    local w, x, y, z = a._low / b._low, a._low / b._high, a._high / b._low, a._high / b._high
    if w + x + y + z ~= w + x + y + z then return product_range(a, 1 / b._high, 1 / b._low) end
    return min(w, x, y, z), max(w, x, y, z)
  end,
  min = function(a, b)
    return min(a._low, b._low), min(a._high, b._high), a._whole and b._whole, a._domain == b._domain and a._domain
  end,
  max = function(a, b)
    return max(a._low, b._low), max(a._high, b._high), a._whole and b._whole, a._domain == b._domain and a._domain
  end,
  select = function(_, a, b)
    local domain = a._domain == b._domain and a._domain
    if a._domain == domains.CELL or b._domain == domains.CELL then domain = domains.CELL end
    return min(a._low, b._low), max(a._high, b._high), a._whole and b._whole, domain
  end,
  abs = function(a) return max(a._low, -a._high, 0), max(-a._low, a._high), a._whole end,
  floor = function(a) return math.floor(a._low), math.floor(a._high), true end,
  sqrt = function(a) return math.sqrt(max(a._low, 0)), math.sqrt(max(a._high, 0)) end,
  exp = function() return 0, huge end,
}

---@param a Expr
---@param b Expr
---@param c Expr
---@param op string
---@return Expr
local function build(a, b, c, op)
  return node.new(op, a, b, c, RANGES[op](a, b, c))
end

---@param op string
---@param a Expr
---@param b? Expr
---@param c? Expr
---@return Expr
function arithmetic.apply(op, a, b, c)
  return node.intern(op, build, a, b, c, op)
end

return arithmetic
