-- Operations on a whole layer that are not pointwise.
local arithmetic = require("wgsim.expr.arithmetic")
local core = require("wgsim.core")
local errors = require("wgsim.errors")
local evaluate = require("wgsim.evaluate")
local layers = require("wgsim.world.layers")
local node = require("wgsim.expr.node")
local record = require("wgsim.rules.record")

local fields = {}

local operand = arithmetic.operand
local ROWS_PER_HEX = 2 / math.sqrt(3)

---@param world World
---@param raw any
---@return Expr
local function floats(world, raw)
  return layers.new(world, -math.huge, math.huge, false, nil, raw, "f32")
end

---@param world World
---@param key Expr
---@return { id: Expr, size: Expr, count: integer }
function fields.components(world, key)
  local keys = evaluate.borrowed(world, operand(key), "i32")
  local ids, sizes = core.components(world._grid, keys)
  evaluate.release(world, "i32", keys)
  local id = layers.new(world, 0, #sizes - 1, true, nil, ids, "i32")
  local size_table = { layer = sizes, low = 0, high = world.cell_count, whole = true, domain = false, tag = "" }
  return { id = id, size = node.read_once(size_table, id), count = #sizes - 1 }
end

---@param world World
---@param value Expr|number
---@param link Expr
---@return Expr
function fields.accumulate(world, value, link)
  local totals, links = evaluate.layer(world, operand(value), "f32"), evaluate.borrowed(world, operand(link), "i32")
  core.accumulate(world._grid, totals, links)
  evaluate.release(world, "i32", links)
  return floats(world, totals)
end

---Two box blurs make a tent, which shows no corners.
---@param world World
---@param value Expr
---@param radius number
---@return Expr
function fields.blur(world, value, radius)
  if type(radius) ~= "number" or radius < 0 or radius ~= radius then
    errors.raise("a radius is a number of 0 or more, not %s", record.show(radius))
  end
  local values = evaluate.layer(world, operand(value), "f32")
  local columns = math.floor(math.min(radius, world.columns) + 0.5)
  local rows = math.floor(math.min(radius * ROWS_PER_HEX, world.rows) + 0.5)
  core.blur(world._grid, values, (columns + 1) // 2, (rows + 1) // 2)
  if rows > 1 or columns > 1 then core.blur(world._grid, values, columns // 2, rows // 2) end
  return floats(world, values)
end

return fields
