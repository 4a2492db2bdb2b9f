-- JSON with one spelling for each value. The libraries order keys by address and round numbers to 14 digits.
local errors = require("wgsim.errors")
local record = require("wgsim.rules.record")
local stable = require("wgsim.stable")

local json = {}

local MAX_DEPTH = 100

-- < is escaped so that the text is safe inside a page's script.
local ESCAPES = {
  ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\t"] = "\\t", ["<"] = "\\u003c", ["\127"] = "\\u007f",
}
for byte = 0, 31 do ESCAPES[string.char(byte)] = ESCAPES[string.char(byte)] or string.format("\\u%04x", byte) end

---@param text string
---@return string
local function quoted(text)
  if not utf8.len(text) then text = text:gsub("[\128-\255]", "\u{FFFD}") end
  return '"' .. text:gsub('[%c"\\<]', ESCAPES) .. '"'
end

---@param value number
---@return string
local function number(value)
  local whole = math.tointeger(value)
  if whole then return tostring(whole) end
  if value ~= value or math.abs(value) == math.huge then return "null" end
  local short = string.format("%.15g", value)
  return tonumber(short) == value and short or string.format("%.17g", value)
end

---@param value any
---@param depth integer
---@return string
local function encode(value, depth)
  local kind = type(value)
  if kind == "number" then return number(value) end
  if kind == "string" then return quoted(value) end
  if kind == "boolean" then return tostring(value) end
  if value == nil then return "null" end
  if record.entries[value] then return quoted(value.name) end
  if getmetatable(value) == "cells" then return encode(value:array(), depth) end
  if kind ~= "table" then errors.raise("JSON cannot hold %s", record.show(value)) end
  if depth > MAX_DEPTH then
    errors.raise("JSON cannot hold a table that contains itself: start the key with _ to leave it out")
  end
  local parts = {}
  if stable.is_list(value) then
    for index = 1, #value do parts[index] = encode(value[index], depth + 1) end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  for _, key in ipairs(stable.keys(value)) do
    local name = tostring(key)
    if name:sub(1, 1) ~= "_" then parts[#parts + 1] = quoted(name) .. ":" .. encode(value[key], depth + 1) end
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

---An empty table is a list. Keys that start with _ are left out.
---@param value any
---@return string
function json.encode(value)
  return encode(value, 0)
end

return json
