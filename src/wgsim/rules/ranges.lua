-- `ranged(value, min, max)`: a tuning's number, declared with the values that make sense for it.
local errors = require("wgsim.runtime.errors")
local record = require("wgsim.rules.record")
local schema = require("wgsim.rules.schema")
local stable = require("wgsim.util.stable")

local ranges = {}

local MAX_DEPTH = 16

---The specification behind each value that `ranged` returned.
---@type table<table, Spec>
local specs = setmetatable({}, { __mode = "k" })

---@param value number
---@param min number
---@param max number
---@param whole? "whole"
---@return table
function ranges.new(value, min, max, whole)
  if type(value) ~= "number" or type(min) ~= "number" or type(max) ~= "number" or whole and whole ~= "whole" then
    errors.raise('ranged takes a value, the least and the greatest, and perhaps "whole", as in ranged(2, 0, 10)')
  end
  local marker = record.view({}, "a ranged number, which only define.tuning takes")
  specs[marker] = {
    type = whole and "integer" or "number", default = value,
    min = min > -math.huge and min or nil, max = max < math.huge and max or nil,
  }
  return marker
end

---Leaves plain numbers in a tuning's fields.
---@param fields table
---@param depth? integer
---@return table? found a Spec for each field that was ranged, or `inside` for a table of more
function ranges.take_from(fields, depth)
  local found
  for key, value in pairs(fields) do
    local spec = specs[value] ---@type table?
    if spec then
      fields[key] = spec.default
    elseif type(value) == "table" and getmetatable(value) == nil and (depth or 0) < MAX_DEPTH then
      local inside = ranges.take_from(value, (depth or 0) + 1)
      spec = inside and { inside = inside }
    end
    if spec then
      found = found or {}
      found[key] = spec
    end
  end
  return found
end

---@param fields table
---@param found table from `take_from`
---@param path string
---@param checker Checker
function ranges.check(fields, found, path, checker)
  for key, spec in pairs(found) do
    local value = fields[key]
    if spec.inside and type(value) == "table" then
      ranges.check(value, spec.inside, path .. stable.text(key) .. ".", checker)
    elseif type(value) == "number" and not spec.inside then
      schema.check(value, spec, path .. stable.text(key), checker)
    end
  end
end

return ranges
