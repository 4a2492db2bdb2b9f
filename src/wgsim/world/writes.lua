-- cells:set and cells:send. Rules repeat the same calls on every turn, so checked arguments are remembered.
local arithmetic = require("wgsim.expr.arithmetic")
local errors = require("wgsim.errors")
local evaluate = require("wgsim.evaluate")
local layers = require("wgsim.world.layers")
local record = require("wgsim.rules.record")

local writes = {}

-- Up to here, writing constants one by one is quicker than compiling a program.
local MAX_FILLED = 4096
local WAYS = { max = true, min = true, add = true }
local SET, SEND, NOTHING = {}, {}, {}
local call, unpack = evaluate.call, table.unpack

-- One tree, with a level for each argument. Any collection may drop it, so it keeps no layer alive.
local memory = setmetatable({}, { __mode = "v" })

---@param path any[]
---@param prepared table
---@return table prepared
local function remember(path, prepared)
  local branch = memory.tree or {}
  memory.tree = branch
  for index = 1, #path - 1 do
    branch[path[index]] = branch[path[index]] or {}
    branch = branch[path[index]]
  end
  branch[path[#path]] = prepared
  return prepared
end

---@class PreparedSet
---@field targets any[] core layers
---@field values Expr[]
---@field constant boolean
---@field root? Expr

---@param world World
---@param ... any layers and their values, in turn
---@return PreparedSet
local function prepare_set(world, ...)
  local arguments, prepared = table.pack(...), { targets = {}, values = {}, constant = true }
  if arguments.n == 0 or arguments.n % 2 == 1 then errors.raise("set needs a value after each layer") end
  for index = 1, arguments.n // 2 do
    local target = layers.writable(world, arguments[2 * index - 1])
    local value = layers.fit(target, arguments[2 * index])
    prepared.targets[index], prepared.values[index] = target._layer, value
    prepared.constant = prepared.constant and value._op == "constant"
  end
  arguments[arguments.n + 1] = SET
  return remember({ world, unpack(arguments) }, prepared)
end

---@param world World
---@param cells any a core list, or nil for the whole map
---@param count integer of the cells
---@param ... any layers and their values, in turn
function writes.set(world, cells, count, ...)
  local arguments, branch = { ... }, (memory.tree or NOTHING)[world] or NOTHING
  for index = 1, select("#", ...) do branch = branch[arguments[index]] or NOTHING end
  local prepared = branch[SET] or prepare_set(world, ...)
  if count == 0 then return end
  local targets, values, root = prepared.targets, prepared.values, prepared.root
  if prepared.constant and count <= MAX_FILLED then
    for index = 1, #targets do targets[index]:fill(values[index]._low, cells) end
    return
  end
  for index = 1, root and 0 or #values do root = evaluate.pair(root, values[index]) end
  prepared.root = root
  call(world, root --[[@as Expr]], "assign", cells, unpack(targets))
end

---@param world World
---@param cells any a core list, or nil for the whole map
---@param layer Expr|string
---@param link Expr
---@param value any
---@param how "max"|"min"|"add"
function writes.send(world, cells, layer, link, value, how)
  if not WAYS[how] then errors.raise('send combines by "max", "min" or "add", not %s', record.show(how)) end
  local branch = ((memory.tree or NOTHING)[world] or NOTHING)[layer] or NOTHING
  local prepared = ((branch[link] or NOTHING)[value] or NOTHING)[SEND]
  if not prepared then
    local target = layers.writable(world, layer)
    local root = evaluate.pair(arithmetic.operand(link), layers.fit(target, value))
    prepared = remember({ world, layer, link, value, SEND }, { target = target._layer, root = root })
  end
  call(world, prepared.root, "send", cells, prepared.target, how)
end

return writes
