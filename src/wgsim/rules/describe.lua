-- Puts declared values and field specifications into words, for `wgsim rules` and the reference.
local errors = require("wgsim.runtime.errors")
local record = require("wgsim.rules.record")
local schema = require("wgsim.rules.schema")
local stable = require("wgsim.util.stable")

local describe = {}

local MAX_DEPTH = 8

---Lua text for a value as it was declared.
---@param value any
---@param depth? integer
---@return string
function describe.value(value, depth)
  depth = depth or 0
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if math.type(value) == "float" then return ("%.10g"):format(value) end
  if type(value) == "function" then return "function" end
  if type(value) ~= "table" or getmetatable(value) ~= nil then return record.show(value) end
  if depth == MAX_DEPTH then return "{ ... }" end
  local parts, named = {}, {}
  for index, item in ipairs(value) do parts[index] = describe.value(item, depth + 1) end
  for key, item in pairs(value) do
    local plain = type(key) == "string" and key:find("^[%a_][%w_]*$")
    if not parts[key] then
      local name = plain and key or ("[%s]"):format(describe.value(key, MAX_DEPTH))
      named[#named + 1] = ("%s = %s"):format(name, describe.value(item, depth + 1))
    end
  end
  table.sort(named)
  table.move(named, 1, #named, #parts + 1, parts)
  return #parts == 0 and "{}" or ("{ %s }"):format(table.concat(parts, ", "))
end

---@param spec Spec|string
---@return string
function describe.type(spec)
  spec = schema.expand(spec)
  local parts = {}
  if spec.type == "rule" then
    return spec.of .. " name"
  elseif spec.type == "choice" then
    return "one of " .. table.concat(spec.values, ", ")
  elseif spec.type == "list" then
    return "list of " .. describe.type(spec.of or "any")
  elseif spec.type == "map" then
    return ("map from %s to %s"):format(describe.type(spec.keys or "string"), describe.type(spec.of or "any"))
  elseif spec.type == "record" then
    for name, field in stable.pairs(spec.fields) do
      parts[#parts + 1] = ("%s%s: %s"):format(name, describe.is_required(field) and "" or "?", describe.type(field))
    end
    return ("{ %s }"):format(table.concat(parts, ", "))
  elseif spec.type == "either" then
    for index, option in ipairs(spec.options) do parts[index] = describe.type(option) end
    return table.concat(parts, " or ")
  end
  return spec.type .. schema.range_text(spec)
end

---@param spec Spec|string
---@return boolean
function describe.is_required(spec)
  spec = schema.expand(spec)
  return spec.default == nil and not spec.optional
end

---@param layer Rule
---@return string what it holds
function describe.layer(layer)
  if layer.of then return layer.of.name .. (layer.optional and " or none" or "") end
  if layer.names then return "one of " .. table.concat(layer.names, ", ") end
  local declared = record.entries[layer].value
  return (layer.type or "expression") .. schema.range_text { min = declared.min, max = declared.max }
end

---@param place Place
---@return string
function describe.place(place)
  return place.source and errors.describe(place) or "built in"
end

---Where a rule was defined, and where scripts and mods patched it.
---@param entry Entry
---@return string
function describe.origin(entry)
  local places, seen = {}, {}
  for _, place in stable.pairs(entry.patched) do
    local text = errors.describe(place)
    if not seen[text] and not (place.mod and place.mod.base) then places[#places + 1], seen[text] = text, true end
  end
  return describe.place(entry.place) .. (#places > 0 and ", patched at " .. table.concat(places, ", ") or "")
end

---Names that start with _ are private.
---@param rules Rule[]
---@return Rule[]
function describe.public(rules)
  local public = {}
  for _, rule in ipairs(rules) do
    if not rule.name:find("^_") then public[#public + 1] = rule end
  end
  return public
end

return describe
