-- Runs expressions over the whole map or a list of cells.
local compile = require("wgsim.expr.compile")
local core = require("wgsim.core")
local errors = require("wgsim.errors")
local node = require("wgsim.expr.node")
local record = require("wgsim.rules.record")

local evaluate = {}

---@alias Storage "u8"|"i8"|"u16"|"i16"|"i32"|"f32"

local LIST_COST = 4 -- how much more a hex of a list takes than one of a pass over the map
local ENTRY_COST = 4 -- how much more an entry's field takes to copy than a hex's id takes to find
local SHORT_LIST = 128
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
evaluate.pair = node.remembered(evaluate.pair)

---@param world World
---@param source Source
---@param cells any a core list
---@return any cells a core list of those at which the source will be read; nil if the whole map is as quick
local function cells_read(world, source, cells)
  local radius, at, read = source.radius, source.at, nil
  local reads = radius and 1 + 3 * radius * (radius + 1) or at and at[1] and 2 * #at or math.huge
  if #cells * reads * LIST_COST >= world.cell_count or #cells == 0 then return nil end
  for _ = 1, radius or 0 do cells = core.expand(cells, world._grid) end
  for _, cell in ipairs(at or {}) do
    local found = core.layer(#cells, -1, core.max_cells)
    evaluate.call(world, cell, "run", cells, found)
    read = read and core.concat(read, found) or found
  end
  return read and read:clone(0, world.cell_count - 1) or cells
end

---A borrowed layer that holds the source wherever these cells will read it.
---@param world World
---@param source Source
---@param cells any a core list, or nil for the whole map
---@return any
local function computed(world, source, cells)
  local expr = source.expr
  cells = cells and cells_read(world, source, cells)
  if not cells then return evaluate.borrowed(world, expr, evaluate.storage(expr)) end
  local layer = evaluate.borrow(world, evaluate.storage(expr), world.cell_count)
  evaluate.call(world, expr, "assign", cells, layer)
  return layer
end

---A field of a list's entries as it is now, by id. Of a long list, only the entries that these cells read are copied.
---@param world World
---@param input { source: FieldSource, ids: Expr[] }
---@param cells any a core list, or nil for the whole map
---@return any
local function copied(world, input, cells)
  local source, count, unfit = input.source, cells and #cells or world.cell_count, nil
  local entries = world[source.list]
  local length = #entries
  if #source.values < length + 2 then source.values = core.layer(length + length // 4 + 8) end
  if length <= SHORT_LIST or length * ENTRY_COST <= count then
    unfit = core.copy_fields(source.values, entries, source.field)
  else
    local found = evaluate.borrow(world, "f32", count)
    for _, ids in ipairs(input.ids) do
      evaluate.call(world, ids, "run", cells, found)
      unfit = unfit or core.copy_fields(source.values, entries, source.field, found, count)
    end
    evaluate.release(world, "f32", found)
  end
  if unfit then
    errors.raise("the %s of entry %d of %s must be a number or a boolean, not %s", source.field, unfit, source.list,
      record.show(entries[unfit][source.field]))
  end
  return source.values
end

---@param world World
---@param plan Plan
---@param method string
---@param cells any
---@return any, any, any
local function call_with_sources(world, plan, method, cells, ...)
  for _, source in ipairs(plan.sources) do plan.inputs[source.slot] = computed(world, source, cells) end
  local result, count, more = plan.program[method](plan.program, world._grid, world._seed, world.turn, cells, ...)
  for _, source in ipairs(plan.sources) do
    evaluate.release(world, evaluate.storage(source.expr), plan.inputs[source.slot])
    plan.inputs[source.slot] = false
  end
  return result, count, more
end

---Calls a method of the expression's program: see src/bind/expr.c.
---@param world World
---@param root Expr
---@param method "run"|"assign"|"send"|"count"|"filter"|"value"|"path"
---@param cells any a core list, or nil for the whole map
---@param ... any the method's own arguments
---@return any, any, any
local function call(world, root, method, cells, ...)
  local plan, home = root._plan, root._world
  if home ~= world and home then errors.raise("the expression reads layers of another world") end
  if not plan or plan.shape ~= world._shape then
    plan = compile(root, world._shape)
    root._plan = plan
  end
  local fields = plan.fields
  if fields then
    for index = 1, #fields do plan.inputs[fields[index].slot] = copied(world, fields[index], cells) end
  end
  if plan.sources then return call_with_sources(world, plan, method, cells, ...) end
  local program = plan.program
  return program[method](program, world._grid, world._seed, world.turn, cells, ...)
end
evaluate.call = call

---Writes each result to a core layer, by place in the list.
---@param world World
---@param root Expr
---@param cells any a core list, or nil for the whole map
---@param ... any one core layer for each result
function evaluate.run(world, root, cells, ...)
  return call(world, root, "run", cells, ...)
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
  local plan = expr._plan
  local is_plain = plan and not (plan.sources or plan.fields)
  local value = call(world, expr, "value", not is_plain and core.list({ cell }, world._grid) or nil, cell)
  return expr._whole and math.tointeger(value) or value
end

return evaluate
