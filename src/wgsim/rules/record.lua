-- Read-only views of frozen rules, and the way back from a rule to its definition.
local errors = require("wgsim.runtime.errors")

local record = {}

---The definition behind each rule. A value is a rule exactly when it is a key here.
---@type table<any, Entry>
record.entries = setmetatable({}, { __mode = "k" })

local metatable_of = debug.getmetatable

---@param view table
local function refuse(view)
  errors.raise("%s is read-only: change rules with patch, while loading", metatable_of(view).title)
end

---@param view table
---@return integer
local function length(view)
  return #metatable_of(view).__index
end

---@param view table
---@return fun(_: any, key: any): any, any
local function entries(view)
  local values = metatable_of(view).__index
  return function(_, key) return next(values, key) end
end

---@param view table
---@return string
local function name_of(view)
  local meta = metatable_of(view)
  return rawget(meta.__index, "name") or meta.title
end

---@param values table
---@param title string what to call it in messages
---@param missing? fun(values: table, key: any): any answers for a key that `values` lacks
---@return any
function record.view(values, title, missing)
  if missing then setmetatable(values, { __index = missing }) end
  return setmetatable({}, {
    __index = values, __newindex = refuse, __len = length, __pairs = entries, __tostring = name_of, __metatable = false,
    title = title,
  })
end

---A short account of a value, for messages.
---@param value any
---@return string
function record.show(value)
  local entry = record.entries[value]
  if entry then return entry.title end
  if type(value) == "string" then return ('"%s"'):format(value:sub(1, 60)) end
  if getmetatable(value) == "expression" then return "an expression" end
  if getmetatable(value) == "cells" then return "a cell list" end
  local plain = value == nil or type(value) == "number" or type(value) == "boolean"
  return plain and tostring(value) or "a " .. type(value)
end

return record
