-- Reads settings and sizes as people type them, and gives a world its `settings`.
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local record = require("wgsim.rules.record")
local running = require("wgsim.runtime.running")
local schema = require("wgsim.rules.schema")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")

local settings = {}

settings.MAX_TURNS = 1000000

local BOOLEANS = {
  ["true"] = true, yes = true, on = true, y = true, ["1"] = true,
  ["false"] = false, no = false, off = false, n = false, ["0"] = false,
}

---@param text string
---@return string
local function trimmed(text)
  return (text:gsub("\u{A0}", " "):gsub("\u{2212}", "-"):match("^%s*(.-)%s*$"))
end

---@param text string
---@return string
local function as_name(text)
  return (trimmed(text):lower():gsub("[%s-]+", "_"))
end

---@param setting Rule
---@return string[]
function settings.choices(setting)
  return type(setting.values) == "function" and setting.values() or setting.values
end

---@param setting Rule
---@param text string
---@return number? value, string? allowed
local function parse_number(setting, text)
  local percent, whole = setting.type == "percent", setting.type == "integer"
  local range = { min = setting.min or percent and 0 or nil, max = setting.max or percent and 100 or nil }
  local allowed = (percent and "a percentage" or whole and "a whole number" or "a number") .. schema.range_text(range)
  local digits = percent and text:match("^(.-)%s*%%$") or text
  local number = digits:find("^[%d.+%-eE]+$") and tonumber(digits)
  if text:find("%d,%d") then return nil, allowed .. ", with a point for decimals and no commas" end
  if not number or not schema.in_range(number, range) or math.abs(number) == math.huge then return nil, allowed end
  if percent and digits == text and number > 0 and number < 1 then
    return nil, ("clearer: write %g%% or %s%%"):format(number * 100, text)
  end
  if whole and not math.tointeger(number) then return nil, allowed end
  return math.tointeger(number) or number
end

---@param setting Rule
---@param text string
---@return any value, string? allowed
function settings.parse(setting, text)
  if setting.parse then return running.call({ title = record.entries[setting].title }, setting.parse, trimmed(text)) end
  if setting.type == "text" then return text end
  if setting.type == "boolean" then return BOOLEANS[as_name(text)], "true or false" end
  if setting.type ~= "choice" then return parse_number(setting, trimmed(text)) end
  local choices = settings.choices(setting)
  for _, choice in ipairs(choices) do
    if as_name(choice) == as_name(text) then return choice end
  end
  local hint = suggest(text, choices)
  return nil, ("one of %s%s"):format(table.concat(choices, ", "), hint:find("Did") and "." .. hint or "")
end

---@param ruleset Ruleset
---@param name string
---@param text string
---@return any value, string name_or_problem
function settings.read(ruleset, name, text)
  local known = ruleset.domains.setting
  local setting = known.values[known.ids[name] or known.ids[as_name(name)]]
  if not setting then return nil, ('there is no setting "%s".%s'):format(name, suggest(name, known.names)) end
  local value, allowed = settings.parse(setting, text)
  if value ~= nil then return value, setting.name end
  return nil, ('%s cannot be "%s". It must be %s'):format(setting.name, text, allowed or "something else")
end

---@param ruleset Ruleset
---@param text string
---@return integer? width, integer|string height_or_problem
function settings.size(ruleset, text)
  local sizes = ruleset.domains.size
  local named = sizes.values[sizes.ids[as_name(text)]]
  local across, down = as_name(text):gsub("\u{D7}", "x"):match("^(%d+)_?[x*]_?(%d+)$")
  local width, height = named and named.width or tonumber(across or ""), named and named.height or tonumber(down or "")
  if not width or not height then
    return nil, ('the size "%s" is neither WIDTHxHEIGHT nor a name.%s'):format(text, suggest(text, sizes.names))
  elseif width < 1 or height < 1 or width * 1.0 * height > core.max_cells then
    return nil, ("the size %s is not allowed: a map has from 1 to %d hexes"):format(text, core.max_cells)
  end
  return width, height
end

---@param text string
---@return integer? turns, string problem
function settings.turns(text)
  local turns = trimmed(text):find("^%d+$") and tonumber(text)
  local problem = ('turns must be a whole number from 0 to %d, not "%s"'):format(settings.MAX_TURNS, text)
  return turns and turns <= settings.MAX_TURNS and math.tointeger(turns) or nil, problem
end

---Reports wrong default values, in `defaults` and in the settings' own definitions.
---@param ruleset Ruleset
function settings.check(ruleset)
  local registry = ruleset.registry
  for name, default in stable.pairs(registry.defaults) do
    local text = stable.text(default.value)
    local value, problem
    if name == "size" then
      value, problem = settings.size(ruleset, text)
    elseif name == "turns" then
      value, problem = settings.turns(text)
    else
      value, problem = settings.read(ruleset, stable.text(name), text)
    end
    if value == nil then registry:complain(default.place, "defaults: %s", problem) end
  end
  for _, setting in ipairs(ruleset.lists.setting) do
    if type(setting.default) ~= "function" and not setting.parse and setting.type ~= "percent" then
      local value, problem = settings.read(ruleset, setting.name, stable.text(setting.default))
      local entry = record.entries[setting]
      if value == nil then registry:complain(entry.patched.default or entry.place, "the default of %s", problem) end
    end
  end
end

---@param ruleset Ruleset
---@param entry Entry a removed setting
---@return string
local function who_needs(ruleset, entry)
  local lines = {}
  for _, mod in ipairs(ruleset.loaded) do
    for file, text in stable.pairs(mod.files) do
      local before = text:match("^(.-)settings%." .. entry.name .. "%f[^%w_]")
      lines[#lines + 1] = before and ("%s%s:%d"):format(mod.prefix, file, select(2, before:gsub("\n", "")) + 1)
    end
  end
  return ("%s %s These rules need it: %s"):format(entry.title, ruleset.registry:why_gone(entry),
    table.concat(lines, ", "))
end

---A default is worked out when it is first read, so it may depend on what earlier stages made.
---@param world World
---@param given table<string, any>
---@param ruleset Ruleset
---@return table view, table<string, any> values
function settings.view(world, given, ruleset)
  local values, known = {}, world._ruleset.lists.setting
  for name, value in pairs(given) do values[name] = value end
  local view = setmetatable({}, {
    __index = function(_, name)
      if values[name] ~= nil then return values[name] end
      if ruleset.tuned[name] ~= nil then return ruleset.tuned[name] end
      local setting = known[name]
      local removed = not setting and ruleset.registry:find("setting", name)
      if removed then errors.missing = function() return who_needs(ruleset, removed) end end
      if setting then
        values[name] = setting.default
        if type(setting.default) == "function" then
          values[name] = nil
          values[name] = running.rule(setting, "default", world)
        end
      end
      return values[name]
    end,
    __newindex = function(_, name, value)
      if name == "wrap" and world._private.shaped then errors.raise("wrap cannot change once the world exists") end
      if known[name] then values[name] = value end
    end,
    __pairs = function(self)
      local all = {}
      for _, setting in ipairs(known) do all[setting.name] = self[setting.name] end
      for path, value in pairs(ruleset.tuned) do all[path] = value end
      return next, all
    end,
    __metatable = false,
  })
  return view, values
end

return settings
