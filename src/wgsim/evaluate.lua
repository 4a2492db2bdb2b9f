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
  local low, high = expr._low, expr._high
  for index = 1, expr._whole and #WHOLE_STORAGES or 0 do
    local limits = LIMITS[WHOLE_STORAGES[index]]
    if low >= limits[1] and high <= limits[2] then return WHOLE_STORAGES[index] end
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

---@param world World
---@param root Expr
---@param method "run"|"count"|"filter"
---@param cells any a core list, or nil for the whole map
---@param ... any one core layer for each result
---@return any
local function call(world, root, method, cells, ...)
  local plan, home = root._plan, root._world
  if home ~= world and home then errors.raise("the expression reads layers of another world") end
  if not plan or plan.shape ~= world._shape then plan = plan_for(world, root) end
  local program, sources = plan.program, plan.sources
  if not sources then return program[method](program, world._grid, world._seed, world.turn, cells, ...) end
  for _, source in ipairs(sources) do
    plan.inputs[source.slot] = evaluate.borrowed(world, source.expr, evaluate.storage(source.expr))
  end
  local result = program[method](program, world._grid, world._seed, world.turn, cells, ...)
  for _, source in ipairs(sources) do
    evaluate.release(world, evaluate.storage(source.expr), plan.inputs[source.slot])
    plan.inputs[source.slot] = false
  end
  return result
end

---Writes each result to a core layer, by place in the list.
---@param world World
---@param root Expr
---@param cells any a core list, or nil for the whole map
---@param ... any one core layer for each result
function evaluate.run(world, root, cells, ...)
  return call(world, root, "run", cells, ...)
end

---@param world World
---@param mask Expr
---@param method "count"|"filter"
---@param cells Cells
---@return any result how many of the cells the mask holds in, or a core list of them
function evaluate.select(world, mask, method, cells)
  local spare = world._scratch.i32
  local scratch = spare[#spare]
  -- With nothing to compute first, nothing else can borrow it meanwhile.
  if scratch and #scratch >= cells._count and mask._plan and not mask._plan.sources then
    return call(world, mask, method, cells._raw, scratch)
  end
  scratch = evaluate.borrow(world, "i32", cells._count)
  local result = call(world, mask, method, cells._raw, scratch)
  spare[#spare + 1] = scratch
  return result
end

---The values in a borrowed layer, which may be longer than they are.
---@param world World
---@param expr Expr
---@param storage Storage
---@param cells? Cells
---@return any
function evaluate.borrowed(world, expr, storage, cells)
  local layer = evaluate.borrow(world, storage, cells and cells._count or world.cell_count)
  call(world, expr, "run", cells and cells._raw or nil, layer)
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
  if type(expr) == "number" then expr = node.constant(expr) end
  evaluate.run(world, expr, cells and cells._raw or nil, layer)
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
