-- Checks a condition that a rule declares, such as { biome = "taiga" }. world/condition.lua turns it into a mask.
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")

local conditions = {}

---An empty table is also an empty array of cells, so those that are conditions are noted.
local empty_conditions = setmetatable({}, { __mode = "k" })

---@param empty table
---@return table empty
function conditions.mark_empty(empty)
  empty_conditions[empty] = true
  return empty
end

---@param name string
---@param wanted any
---@param spec Spec
---@param path string
---@param checker Checker
---@param convert function
local function check_layer_test(name, wanted, spec, path, checker, convert)
  local entry = checker.registry:find("layer", name)
  if not entry or entry.removed then
    return convert(name, { type = "rule", of = "layer" }, path, checker)
  elseif type(wanted) == "table" then
    for key, item in pairs(wanted) do
      if key == "min" or key == "max" then
        convert(item, "number", path .. "." .. stable.text(key), checker)
      elseif key == "except" or math.type(key) then
        check_layer_test(name, item, spec, path, checker, convert)
      else
        checker.complain(path, ('%s has no test "%s".%s'):format(path, key, suggest(key, { "min", "max", "except" })))
      end
    end
    return
  end
  local layer = entry.value
  if type(layer.of) == "string" then
    if wanted ~= "none" then convert(wanted, { type = "rule", of = layer.of, weak = spec.weak }, path, checker) end
  elseif type(layer.names) == "table" then
    convert(wanted, { type = "choice", values = layer.names }, path, checker)
  elseif layer.type then
    convert(wanted, layer.type == "boolean" and "boolean" or "number", path, checker)
  end
end

-- Rules often share a condition, which is then checked once.
local sound_conditions = setmetatable({}, { __mode = "k" })

---@param value table
---@param spec Spec
---@param path string
---@param checker Checker
---@param convert function schema.check, which calls this
---@return table
function conditions.check(value, spec, path, checker, convert)
  if sound_conditions[value] then return value end
  if next(value) == nil then return conditions.mark_empty({}) end
  local sound, complain = true, checker.complain
  checker = { registry = checker.registry, complain = function(...)
    sound = false
    complain(...)
  end }
  for key, wanted in pairs(value) do
    if math.type(key) then
      convert(wanted, spec, path .. "." .. stable.text(key), checker)
    else
      check_layer_test(key, wanted, spec, path .. "." .. stable.text(key), checker, convert)
    end
  end
  sound_conditions[value] = sound and not spec.weak
  return value
end

---@param empty table
---@return boolean whether it stands in a rule as a condition
function conditions.is_marked(empty)
  return empty_conditions[empty] == true
end

return conditions
