-- --set TUNING.FIELD=VALUE: a last patch, from the command line or from a save.
local errors = require("wgsim.runtime.errors")
local settings = require("wgsim.world.settings")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")

local set_tunings = {}

local SETTING_TYPES = { number = "number", boolean = "boolean", string = "text" }

---@param assignment string KEY=VALUE
---@return string? path nil if the key is a setting's
---@return string text
local function split(assignment)
  local key, text = assignment:match("^%s*([^=]-%.[^=]-)%s*=(.*)$")
  return key and key:gsub("[%s-]+", "_"), text
end

---@param holder table
---@param part string
---@return any key as the table spells it
local function key_in(holder, part)
  return holder[part] ~= nil and part or math.tointeger(tonumber(part)) or part:lower()
end

---@param registry Registry
---@param path string
---@param text string
---@return any value, string path_or_problem
local function set(registry, path, text)
  local known = registry.kinds.tuning and registry.kinds.tuning.named or {}
  local name = key_in(known, path:match("^[^.]*"))
  local entry = registry:find("tuning", name)
  if not entry then return nil, ('there is no tuning "%s".%s'):format(name, suggest(name, known)) end
  if entry.removed then return nil, entry.title .. " " .. registry:why_gone(entry) end
  local top, keys, range = { entry.value }, {}, { inside = entry.ranges }
  local holder, key = top, 1
  for part in path:gmatch("%.([^.]*)") do
    -- A copy, since other rules may share the table.
    local copy = {}
    for field, item in pairs(type(holder[key]) == "table" and holder[key] or {}) do copy[field] = item end
    holder[key] = copy
    holder, key = copy, key_in(copy, part)
    keys[#keys + 1], range = key, range.inside and range.inside[key] or {}
    if copy[key] == nil then return nil, ('%s has no field "%s".%s'):format(entry.title, part, suggest(part, copy)) end
  end
  local old, field = holder[key], table.concat(keys, ".")
  if not SETTING_TYPES[type(old)] then
    local inner = type(old) == "table" and stable.keys(old)[1]
    return nil, inner and ("%s is a table: name one of its fields, as in %s.%s"):format(path, path, inner)
      or ("%s is a %s, which only a mod can change"):format(path, type(old))
  end
  local as_setting = { type = range.type or SETTING_TYPES[type(old)], min = range.min, max = range.max }
  local value, allowed = settings.parse(as_setting, text)
  if value == nil then return nil, ('%s cannot be "%s". It must be %s'):format(path, text, allowed) end
  holder[key], entry.value, entry.patched[field] = value, top[1], { source = "@--set", line = 1 }
  return value, name .. "." .. field
end

---@param registry Registry
---@param saved table<string, any> values by path; those that no longer fit are dropped with a warning
---@param assignments string[] those of the command line, settings too
---@return table<string, any> values by path
function set_tunings.apply(registry, saved, assignments)
  local values = {}
  for path, value in stable.pairs(saved) do
    local fitted, problem = set(registry, path, math.type(value) and ("%.17g"):format(value) or tostring(value))
    values[path] = fitted
    if fitted == nil then table.insert(registry.warnings, { message = "warning: --set is dropped: " .. problem }) end
  end
  for _, assignment in ipairs(assignments) do
    local path, text = split(assignment)
    if path then
      local value, proper = set(registry, path, text)
      if value == nil then errors.usage(proper) end
      values[proper] = value
    end
  end
  return values
end

return set_tunings
