-- world:array: numbers that Lua changes and expressions read, without a new program for each change.
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local node = require("wgsim.expr.node")
local record = require("wgsim.rules.record")

---@class Array
---@field at fun(self: Array, index: Value): Expr
---@field [integer] number

---@param _ World
---@param length integer
---@return Array
return function(_, length)
  if type(length) ~= "number" or length % 1 ~= 0 or length < 1 or length > node.MAX_WHOLE then
    errors.raise("an array's length is a whole number from 1 to %d, not %s", node.MAX_WHOLE, record.show(length))
  end
  local layer, reads = core.layer(length), {}
  local values = { layer = layer, low = -math.huge, high = math.huge }

  local function at(_, index)
    index = node.operand(index)
    reads[index] = reads[index] or node.read(values, index)
    return reads[index]
  end

  local function refuse(key)
    errors.raise("this array has the keys 0 to %d, not %s", length - 1, record.show(key))
  end

  return setmetatable({ at = at }, {
    __index = function(_, key)
      if type(key) ~= "number" or key % 1 ~= 0 or key < 0 or key >= length then refuse(key) end
      return layer:get(key)
    end,
    __newindex = function(_, key, value)
      if type(key) ~= "number" or key % 1 ~= 0 or key < 0 or key >= length then refuse(key) end
      if type(value) ~= "number" or value ~= value then
        errors.raise("an array holds numbers, not %s", record.show(value))
      end
      layer:set(key, value)
    end,
    __metatable = false,
  })
end
