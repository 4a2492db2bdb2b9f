-- Operations on a whole layer that are not pointwise.
local cells = require("wgsim.world.cells")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local evaluate = require("wgsim.expr.evaluate")
local layers = require("wgsim.world.layers")
local node = require("wgsim.expr.node")
local options_of = require("wgsim.util.options")
local record = require("wgsim.rules.record")

local fields = {}

local operand = node.operand
local ROWS_PER_HEX = 2 / math.sqrt(3)
local BLUR_OPTIONS = { every = "number" }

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
  local size_table = { layer = sizes, low = 0, high = world.cell_count, whole = true, domain = false }
  return { id = id, size = node.read(size_table, id), count = #sizes - 1 }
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
---@param grid any
---@param values any changed in place
---@param radius number
---@param width integer of the grid
---@param height integer
local function tent(grid, values, radius, width, height)
  local columns = math.floor(math.min(radius, width) + 0.5)
  local rows = math.floor(math.min(radius * ROWS_PER_HEX, height) + 0.5)
  if rows > 0 then core.blur(grid, values, (columns + 1) // 2, (rows + 1) // 2) end
  if rows > 1 or columns > 1 then core.blur(grid, values, columns // 2, rows // 2) end
end

---@param world World
---@param value Expr
---@param radius number
---@param options? { every: number? }
---@return Expr
function fields.blur(world, value, radius, options)
  if type(radius) ~= "number" or radius < 0 or radius ~= radius then
    errors.raise("a radius is a number of 0 or more, not %s", record.show(radius))
  end
  local every = options_of("blur", options or {}, BLUR_OPTIONS).every or 1
  if every < 0 or every ~= every then errors.raise("every is a number of 0 or more, not %s", every) end
  local spacing = math.floor(math.min(every, world.cell_count))
  if spacing <= 1 then
    local values = evaluate.layer(world, operand(value), "f32")
    tent(world._grid, values, radius, world.columns, world.rows)
    return floats(world, values)
  end
  local sampled, width, height = core.sample_cells(world._grid, spacing)
  local samples = evaluate.layer(world, operand(value), "f32", cells.new(world, sampled))
  tent(core.grid(width, height, world.wrap and width > 2), samples, radius / spacing, width, height)
  return floats(world, core.blend(world._grid, spacing, samples))
end

return fields
