-- Expressions that know the grid: positions, and values in other hexes.
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.runtime.errors")
local node = require("wgsim.expr.node")
local record = require("wgsim.rules.record")

local nearby = {}

local apply, operand = node.apply, node.operand
local MAX_RADIUS = 64
-- Above this weight, computing the whole map once beats computing the expression again in each other hex.
local MAX_REPEATED_WEIGHT = 48

---Where a zoom lies on the world that was first generated, in the zoom's own hexes.
---@class Origin
---@field left integer
---@field top integer
---@field around integer the hexes round that world, or 0 if it does not wrap

---@class Shape
---@field origin? Origin
---@field columns integer
---@field rows integer
---@field wrap boolean
---@field x Expr
---@field y Expr
---@field u Expr
---@field v Expr

local shapes = setmetatable({}, { __mode = "v" })

---@param columns integer
---@param rows integer
---@param wrap boolean
---@param origin? Origin
---@return Shape
function nearby.shape(columns, rows, wrap, origin)
  local key = ("%d %d %s"):format(columns, rows, wrap)
  if origin then key = ("%s %d %d %d"):format(key, origin.left, origin.top, origin.around) end
  local shape = shapes[key]
  if not shape then
    local y = node.known_as(node.ROW, 0, rows - 1, true)
    local x = node.known_as(node.HERE - y * columns, 0, columns - 1, true)
    local half = y * 0.5
    local u, v = (x + (half - half:floor()) + 0.25) * (1 / columns), (y + 0.5) * (1 / rows)
    shape = { columns = columns, rows = rows, wrap = wrap, x = x, y = y, u = node.known_as(u, 0, 1, false), v = v }
    shapes[key], shape.origin = shape, origin
  end
  return shape
end

---An expression that can only be built once the map's shape is known.
---@param tag string
---@param build fun(shape: Shape, a: Expr, b: Expr): Expr
---@param a Expr
---@param b Expr
---@param known { [1]: number, [2]: number, [3]: boolean?, [4]: Domain? } its range, wholeness and domain
---@return Expr
function nearby.deferred(tag, build, a, b, known)
  return node.intern(tag, function()
    return node.new("deferred", a, b, nil, known[1], known[2], known[3], known[4],
      { extra = { build = build }, weight = math.huge })
  end, a, b)
end

---The details of a node that reads `source` as a whole layer, which is computed first if it is not stored.
---@param source Expr
---@param extra table
---@param weight number
---@return NodeDetails
local function reading(source, extra, weight)
  while source._op == "same" do source = source._a --[[@as Expr]] end
  local is_stored = source._op == "load"
  extra.source = not is_stored and source or nil
  return { layer = is_stored and source._layer, extra = extra, reads = source, weight = weight }
end

---@param what string
---@param value any
---@return integer
function nearby.steps(what, value)
  if type(value) ~= "number" or value < 0 or value % 1 ~= 0 then
    errors.raise("%s is a whole number of 0 or more, not %s", what, record.show(value))
  end
  return math.tointeger(math.min(value, node.MAX_WHOLE)) --[[@as integer]]
end

local move

---@param expr Expr
---@param cell Expr
---@return Expr
local function build_moved(expr, cell)
  local op, low, high, whole, domain = expr._op, expr._low, expr._high, expr._whole, expr._domain
  if op == "load" or expr._weight > MAX_REPEATED_WEIGHT then
    return node.new("at", cell, nil, nil, low, high, whole, domain, reading(expr, {}, 2))
  end
  return node.new(op, move(expr._a, cell), move(expr._b, cell), move(expr._c, cell), low, high, whole, domain,
    { layer = expr._layer, extra = expr._extra, reads = expr })
end

---@param expr Expr|false
---@param cell Expr
---@return Expr|false
function move(expr, cell)
  if not expr or expr._op == "constant" then return expr end
  return expr._op == "here" and cell or node.intern("moved", build_moved, expr, cell)
end

---@param expr Expr
---@param cell Expr|integer
---@return Expr
function nearby.at(expr, cell)
  cell = operand(cell)
  if cell._low < 0 then cell = apply("select", apply("less", cell, node.constant(0)), node.HERE, cell) end
  return move(expr, cell) --[[@as Expr]]
end

---@param direction Expr
---@return Expr
local function build_neighbor(direction)
  return node.new("neighbor", direction, nil, nil, 0, node.MAX_WHOLE - 1, true, domains.CELL, { weight = math.huge })
end

---@param expr Expr
---@param direction Expr|integer
---@return Expr
function nearby.neighbor(expr, direction)
  if type(direction) == "number" and not (direction >= 0 and direction <= 5 and direction % 1 == 0) then
    errors.raise("a direction is a whole number from 0 to 5, not %s", direction)
  end
  return move(expr, node.intern("neighbor", build_neighbor, operand(direction))) --[[@as Expr]]
end

---@param shape Shape
---@param dx Expr
---@param dy Expr
---@return Expr
local function shifted_cell(shape, dx, dy)
  local x = shape.x + dx:round()
  x = shape.wrap and x % shape.columns or x:clamp(0, shape.columns - 1)
  return (shape.y + dy:round()):clamp(0, shape.rows - 1) * shape.columns + x
end

local ANY_CELL = { 0, node.MAX_WHOLE - 1, true, domains.CELL }

---@param expr Expr
---@param dx Expr|number
---@param dy Expr|number
---@return Expr
function nearby.shift(expr, dx, dy)
  return move(expr, nearby.deferred("shift", shifted_cell, operand(dx), operand(dy), ANY_CELL)) --[[@as Expr]]
end

---@param expr Expr
---@param how "sum"|"min"|"max"
---@param first integer
---@param last integer
---@return Expr
function nearby.around(expr, how, first, last)
  if type(last) ~= "number" or last < 0 or last > MAX_RADIUS or last % 1 ~= 0 then
    errors.raise("a radius is a whole number from 0 to %d, not %s", MAX_RADIUS, record.show(last))
  end
  return node.intern(how .. string.char(first, last), function()
    local low, high, domain = expr._low, expr._high, expr._domain
    if how == "sum" then
      local least = first == 0 and 1 or 0
      local most = least + 3 * (last * (last + 1) - first * math.max(first - 1, 0))
      low, high, domain = low * (low < 0 and most or least), high * (high > 0 and most or least), false
    end
    return node.new("around_" .. how, nil, nil, nil, low, high, expr._whole, domain,
      reading(expr, { first = first, last = last }, math.huge))
  end, expr)
end

return nearby
