-- Read-only views of frozen rules, and the way back from a rule to its definition.
local errors = require("wgsim.errors")

local record = {}

---The definition behind each rule. A value is a rule exactly when it is a key here.
---@type table<any, Entry>
record.entries = setmetatable({}, { __mode = "k" })

---@param values table
---@param title string what to call it in messages
---@param missing fun(key: any): any answers for a key that `values` lacks
---@return any
function record.view(values, title, missing)
  setmetatable(values, { __index = function(_, key) return missing(key) end })
  return setmetatable({}, {
    __index = values,
    __newindex = function() errors.raise("%s is read-only: change rules with patch, while loading", title) end,
    __len = function() return #values end,
    __pairs = function()
      return function(_, key) return next(values, key) end
    end,
    __tostring = function() return rawget(values, "name") or title end,
    __metatable = false,
  })
end

---A short account of a value, for messages.
---@param value any
---@return string
function record.show(value)
  local entry = record.entries[value]
  if entry then return entry.title end
  if type(value) == "string" then return ('"%s"'):format(value:sub(1, 60)) end
  if type(value) == "table" and rawget(value, "_op") then return "an expression" end
  if type(value) == "table" and rawget(value, "_count") then return "a cell list" end
  local plain = value == nil or type(value) == "number" or type(value) == "boolean"
  return plain and tostring(value) or "a " .. type(value)
end

return record
