---@meta

---Numbers that Lua changes and expressions read.
---@class Array
---@field [any] any
local Array = {}

---An expression that reads the array when it runs, at the nearest key.
---@param key Value
---@return Expr
function Array:at(key) end
