-- Puts the values of expressions into core layers, for the parts of the engine that work on those.
local core = require("wgsim.core")
local node = require("wgsim.expr.node")

local evaluate = {}

---@alias Storage "u8"|"i8"|"u16"|"i16"|"i32"|"f32"

local LIMITS = {
  u8 = { 0, 255 }, i8 = { -128, 127 }, u16 = { 0, 65535 }, i16 = { -32768, 32767 },
  i32 = { -node.MAX_WHOLE, node.MAX_WHOLE }, f32 = {},
}

---@param storage Storage
---@param count integer
---@return any
local function new_layer(storage, count)
  return core.layer(count, LIMITS[storage][1], LIMITS[storage][2])
end

---A layer of at least `count` values, to hand back with `evaluate.release`.
---@param world World
---@param storage Storage
---@param count integer
---@return any
local function borrow(world, storage, count)
  local spare = world._scratch[storage]
  local layer = spare[#spare]
  spare[#spare] = nil
  if layer and #layer >= count then return layer end
  return new_layer(storage, math.max(count, math.min(2 * count, world.cell_count)))
end

---@param world World
---@param storage Storage
---@param layer any
function evaluate.release(world, storage, layer)
  local spare = world._scratch[storage]
  spare[#spare + 1] = layer
end

---@return table<Storage, any[]>
function evaluate.new_scratch()
  return { u8 = {}, i8 = {}, u16 = {}, i16 = {}, i32 = {}, f32 = {} }
end

---Writes each result to a core layer, by place in the list.
---@param world World
---@param root Expr
---@param cells any a cell list, a core list, or nil for the whole map
---@param ... any one core layer for each result
function evaluate.run(world, root, cells, ...)
  core.run(world._space, root, cells, ...)
end

---The values in a borrowed layer, which may be longer than they are.
---@param world World
---@param expr Expr
---@param storage Storage
---@param cells any a cell list, a core list, or nil for the whole map
---@return any
function evaluate.borrowed(world, expr, storage, cells)
  local layer = borrow(world, storage, cells and #cells or world.cell_count)
  core.run(world._space, expr, cells, layer)
  return layer
end

---The values in a core layer of their own.
---@param world World
---@param expr Expr|number
---@param storage Storage
---@param cells any a cell list, a core list, or nil for the whole map
---@return any
function evaluate.layer(world, expr, storage, cells)
  local layer = new_layer(storage, cells and #cells or world.cell_count)
  core.run(world._space, node.operand(expr), cells, layer)
  return layer
end

return evaluate
