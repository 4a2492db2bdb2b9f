-- Expressions of cells that give other cells, or distances. Where there is no such hex they give -1.
local core = require("wgsim.core")
local domains = require("wgsim.expr.domain")
local nearby = require("wgsim.expr.nearby")
local node = require("wgsim.expr.node")
local noise = require("wgsim.expr.noise")

local geometry = {}

local operand, LAST_CELL = node.operand, node.MAX_WHOLE - 1

---@param op string
---@param cell Expr
---@param b Expr
---@param c? Expr
---@param name? string of its random stream
---@return Expr
local function cell_from(op, cell, b, c, name)
  return node.intern(op .. (name or ""), function()
    return node.new(op, cell, b, c, -1, LAST_CELL, true, domains.CELL,
      { extra = name and { key = core.hash(op, name) }, weight = 16 })
  end, cell, b, c)
end

---@param cell Expr
---@return boolean
local function is_here(cell)
  while cell._op == "same" do cell = cell._a --[[@as Expr]] end
  return cell == node.HERE
end

---@param cell Expr
---@param other Expr|integer
---@return Expr
function geometry.distance(cell, other)
  other = operand(other)
  return node.intern("distance", function()
    local may_lack = cell._low < 0 or other._low < 0
    return node.new("distance", cell, other, nil, may_lack and -1 or 0, LAST_CELL, true)
  end, cell, other)
end

---@param cell Expr
---@param name string
---@param nth Expr|integer from 0
---@param key? Expr|integer
---@return Expr
function geometry.nth_neighbor(cell, name, nth, key)
  noise.random(name) -- for its check of the name
  return cell_from("nth_neighbor", cell, operand(nth), operand(key or 0), name)
end

---@param cell Expr
---@param name string
---@param among? Expr a mask
---@return Expr
function geometry.random_neighbor(cell, name, among)
  if not among then return geometry.nth_neighbor(cell, name, 0, noise.roll(name, node.MAX_WHOLE)) end
  local sides, counts, count = {}, {}, node.constant(0)
  for direction = 0, 5 do
    local side = is_here(cell) and nearby.neighbor(node.HERE, direction)
      or cell_from("spiral", cell, operand(1 + direction))
    count = count + (side:ne(is_here(cell) and cell or -1) & nearby.at(among, side))
    sides[direction], counts[direction] = side, count
  end
  local drawn, chosen = (noise.random(name) * count):floor(), node.constant(-1)
  for direction = 5, 0, -1 do
    chosen = node.apply("select", drawn:lt(counts[direction]), sides[direction], chosen)
  end
  return chosen
end

---@param radius Expr
---@return Expr how many hexes are nearer than that
local function inside(radius)
  return (3 * radius * (radius - 1) + 1) * radius:gt(0)
end

---@param cell Expr
---@param name string
---@param nearest Expr|integer
---@param farthest? Expr|integer
---@return Expr
function geometry.random_within(cell, name, nearest, farthest)
  local first = inside(operand(nearest):round())
  local count = inside(operand(farthest or nearest):round() + 1) - first
  local place = node.apply("select", count:gt(0), first + noise.roll(name, count), node.constant(-1))
  return cell_from("spiral", cell, place)
end

---@param expr Expr
---@return Expr
function geometry.same_neighbors(expr)
  local count = node.constant(0)
  for direction = 0, 5 do
    local side = nearby.neighbor(node.HERE, direction)
    count = count + (side:ne(node.HERE) & nearby.at(expr, side):is(expr))
  end
  return count
end

return geometry
