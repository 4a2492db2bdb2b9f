-- Runs expressions over the whole map or a list of cells.
local compile = require("wgsim.expr.compile")
local core = require("wgsim.core")
local errors = require("wgsim.errors")
local node = require("wgsim.expr.node")

local evaluate = {}

---@alias Storage "u8"|"i8"|"u16"|"i16"|"i32"|"f32"

local WHOLE_STORAGES = { "u8", "i8", "u16", "i16", "i32" }
local LIMITS = {
  u8 = { 0, 255 }, i8 = { -128, 127 }, u16 = { 0, 65535 }, i16 = { -32768, 32767 },
  i32 = { -node.MAX_WHOLE, node.MAX_WHOLE }, f32 = {},
}

---The narrowest storage for an expression's values, chosen as the core chooses it.
---@param expr Expr
---@return Storage
function evaluate.storage(expr)
  for _, storage in ipairs(expr._whole and WHOLE_STORAGES or {}) do
    if expr._low >= LIMITS[storage][1] and expr._high <= LIMITS[storage][2] then return storage end
  end
  return "f32"
end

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
function evaluate.borrow(world, storage, count)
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

---@param world World
---@param root Expr
---@return Plan
local function plan_for(world, root)
  local plan = root._plan
  if not plan or plan.shape ~= world._shape then
    plan = compile(root, world._shape)
    root._plan = plan
  end
  return plan
end

---@param a Expr
---@param b Expr
---@return Expr
local function build_pair(a, b)
  return node.new("pair", a, b)
end

---Joins expressions, so that one pass computes them all.
---@param first? Expr
---@param second Expr
---@return Expr
function evaluate.pair(first, second)
  return first and node.intern("pair", build_pair, first, second) or second
end

---Writes each result to a core layer, by place in the list.
---@param world World
---@param root Expr
---@param cells any a core list, or nil for the whole map
---@param ... any one core layer for each result
function evaluate.run(world, root, cells, ...)
  if root._world and root._world ~= world then errors.raise("the expression reads layers of another world") end
  local plan = plan_for(world, root)
  local layers, sources, results = plan.layers, plan.sources, select("#", ...)
  for index = 1, #sources do
    local source = sources[index]
    layers[source.slot] = evaluate.borrowed(world, source.expr, evaluate.storage(source.expr))
  end
  for index = 1, results do layers[plan.inputs + index] = select(index, ...) end
  local found_nan = plan.program:run(world._grid, world._seed, world.turn, cells, layers)
  for index = results, 1, -1 do layers[plan.inputs + index] = nil end
  for index = 1, #sources do
    local source = sources[index]
    evaluate.release(world, evaluate.storage(source.expr), layers[source.slot])
    layers[source.slot] = false
  end
  if found_nan then
    errors.raise("the expression is not a number (NaN) in some hex: look for 0/0, or the root or log of a negative")
  end
end

---The values in a borrowed layer, which may be longer than they are.
---@param world World
---@param expr Expr
---@param storage Storage
---@param cells? Cells
---@return any
function evaluate.borrowed(world, expr, storage, cells)
  local layer = evaluate.borrow(world, storage, cells and cells._count or world.cell_count)
  evaluate.run(world, expr, cells and cells._raw or nil, layer)
  return layer
end

---The values in a core layer of their own.
---@param world World
---@param expr Expr|number
---@param storage Storage
---@param cells? Cells
---@return any
function evaluate.layer(world, expr, storage, cells)
  local layer = new_layer(storage, cells and cells._count or world.cell_count)
  evaluate.run(world, type(expr) == "number" and node.constant(expr) or expr --[[@as Expr]], cells and cells._raw or nil, layer)
  return layer
end

---@param expr Expr
---@param cell integer
---@return number
function evaluate.one(expr, cell)
  local world = expr._world
  if not world then errors.raise("this expression reads no layer: use world:cells { cell }:values(expr)") end
  ---@cast world World
  local layer = evaluate.borrow(world, "f32", 1)
  evaluate.run(world, expr, core.list({ cell }, world._grid), layer)
  local value = layer:get(0)
  evaluate.release(world, "f32", layer)
  return expr._whole and math.tointeger(value) or value
end

---Stores values in layers. Every value is computed from the state before any is stored.
---@param world World
---@param cells any a core list, or nil for the whole map
---@param targets Expr[] stored layers
---@param root Expr their values
function evaluate.assign(world, cells, targets, root)
  local distant, outputs = plan_for(world, root).distant, {}
  for index, target in ipairs(targets) do
    local in_place = not cells and not distant[target._layer]
    outputs[index] = in_place and target._layer
      or evaluate.borrow(world, target._extra.storage, cells and #cells or world.cell_count)
  end
  evaluate.run(world, root, cells, table.unpack(outputs))
  for index, target in ipairs(targets) do
    if outputs[index] ~= target._layer then
      target._layer:put(cells, outputs[index])
      evaluate.release(world, target._extra.storage, outputs[index])
    end
  end
end

return evaluate
