-- JSON with one spelling for each value. The libraries order keys by address and round numbers to 14 digits.
local core = require("wgsim.core")
local entries = require("wgsim.world.entries")
local errors = require("wgsim.runtime.errors")
local lists = require("wgsim.world.lists")
local record = require("wgsim.rules.record")

local json = {}

---@param value any anything but plain data
---@return string|table|nil stand_in nil for a table that is written as any other
local function name_of(value)
  local kind = type(value)
  if record.entries[value] then return value.name end
  if getmetatable(value) == "cells" then return value:array() end
  if kind ~= "table" then errors.raise("JSON cannot hold %s", record.show(value)) end
  return entries.values_of(value) and entries.copy(value) or lists.remembered(value)
end

---An empty table is a list. Keys that start with _ are left out.
---@param value any
---@return string
function json.encode(value)
  return core.json(value, name_of)
end

return json
