-- Checks a declared value against a field's specification, and converts it to the form that rules read.
local conditions = require("wgsim.rules.conditions")
local record = require("wgsim.rules.record")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")

local schema = {}

---@class Checker
---@field registry Registry
---@field complain fun(path: string, message: string)
---@field trying? boolean nobody will read the complaints
---@field sound? boolean of a trial: nothing has been wrong with the present rule
---@field done? table<Spec|string, table<table, any>> of a trial: the sound tables that it has converted

---@alias Spec table<string, any>

---What a converter returns for a weak reference to a removed rule.
local DROPPED = {}
---Stands for every path while nobody will read the complaints, which spares joining them.
local ANYWHERE = "(anywhere)"
local DOC = { type = "string", optional = true, doc = "What it is for." }
local NEEDED_OPTIONS = { choice = "values", record = "fields", either = "options" }
local SPEC_OPTIONS = {
  type = true, doc = true, default = true, optional = true, min = true, max = true, values = true, of = true,
  weak = true, keys = true, fields = true, options = true,
}

---@type table<string, fun(value: any, spec: Spec, path: string, checker: Checker): any>
local converters = {}

---The specification that each type's name stands for.
---@type table<string, Spec>
local bare_specs = {}

---@param spec Spec|string
---@return Spec
function schema.expand(spec)
  return bare_specs[spec] or type(spec) == "string" and { type = spec } or spec --[[@as Spec]]
end

---A kind's own fields, and those that it has by being a kind.
---@param kind Entry
---@return table<string, Spec|string>
function schema.fields_of(kind)
  local fields = { doc = DOC }
  if kind.value.ordered then
    local names = { type = "list", of = { type = "rule", of = kind.name, weak = true }, default = {} }
    fields.before, fields.after = names, names
  end
  for name, spec in pairs(kind.value.fields or {}) do fields[name] = spec end
  return fields
end

---@param path string
---@param key any
---@return string
local function join(path, key)
  if path == ANYWHERE then return path end
  if type(key) ~= "string" then key = stable.text(key) end
  return path == "" and key or path .. "." .. key
end

---@param value any
---@param spec Spec|string
---@param path string
---@param checker Checker
---@return any
local function convert(value, spec, path, checker)
  spec = bare_specs[spec] or spec --[[@as Spec]]
  return converters[spec.type](value, spec, path, checker)
end

schema.check = convert

---@param value any known to fit
---@param spec Spec
---@param registry Registry
---@return any converted nil if it cannot stand without a rule that was removed
function schema.convert_sound(value, spec, registry)
  local converted = convert(value, spec, ANYWHERE, { registry = registry, trying = true, complain = function() end })
  if converted ~= DROPPED then return converted end
end

---@param value any
---@param wanted string
---@param path string
---@param checker Checker
local function mismatch(value, wanted, path, checker)
  checker.complain(path, ("%s must be %s, not %s"):format(path, wanted, record.show(value)))
end

---@param word any
---@param known table
---@param checker Checker
---@return string
local function hint_for(word, known, checker)
  return checker.trying and "" or suggest(word, known)
end

---@param spec Spec
---@return string
function schema.range_text(spec)
  local min, max = spec.min and math.tointeger(spec.min) or spec.min, spec.max and math.tointeger(spec.max) or spec.max
  if min and max then return (" from %s to %s"):format(min, max) end
  return min and (" of %s or more"):format(min) or max and (" of at most %s"):format(max) or ""
end

---@param number number
---@param spec Spec
---@return boolean
function schema.in_range(number, spec)
  return number >= (spec.min or -math.huge) and number <= (spec.max or math.huge)
end

function converters.any(value)
  return value
end

for _, name in ipairs { "boolean", "string", "function", "table" } do
  local wanted = ({ boolean = "true or false", string = "text in quotes" })[name] or ("a " .. name)
  converters[name] = function(value, _, path, checker)
    if type(value) == name then return value end
    mismatch(value, wanted, path, checker)
  end
end

function converters.number(value, spec, path, checker)
  if type(value) == "number" and schema.in_range(value, spec) then return value end
  mismatch(value, "a number" .. schema.range_text(spec), path, checker)
end

function converters.integer(value, spec, path, checker)
  local whole = type(value) == "number" and math.tointeger(value)
  if whole and schema.in_range(whole, spec) then return whole end
  mismatch(value, "a whole number" .. schema.range_text(spec), path, checker)
end

---@param value any
---@return integer?
function schema.color(value)
  local digits = type(value) == "string" and value:match("^#(%x+)$") or ""
  if #digits == 3 then digits = digits:gsub(".", "%0%0") end
  return #digits == 6 and tonumber(digits, 16) or nil
end

function converters.color(value, _, path, checker)
  return schema.color(value) or mismatch(value, 'a colour such as "#2b7a3c"', path, checker)
end

function converters.choice(value, spec, path, checker)
  for _, allowed in ipairs(spec.values) do
    if value == allowed then return value end
  end
  checker.complain(path, ("%s cannot be %s.%s"):format(path, record.show(value), hint_for(value, spec.values, checker)))
end

---@param name string
---@param checker Checker
---@return string? sentence that names the kinds which layers hold, and which do have such a rule
local function held_elsewhere(name, checker)
  local layers, found = not checker.trying and checker.registry.kinds.layer, {}
  for _, layer in ipairs(layers and layers.list or {}) do
    local entry = not layer.removed and layer.value.of == layer.name and checker.registry:find(layer.name, name)
    if entry and not entry.removed then found[#found + 1] = layer.name end
  end
  return found[1] and (" There is a %s of that name."):format(table.concat(found, " and a "))
end

function converters.rule(value, spec, path, checker)
  if type(value) ~= "string" then return mismatch(value, "the name of a " .. spec.of, path, checker) end
  local entry = checker.registry:find(spec.of, value)
  if entry and not entry.removed then return entry.rule end
  if entry and (spec.weak or checker.registry:find("kind", spec.of).is_absent) then return DROPPED end
  local kind = checker.registry.kinds[spec.of]
  local reason = entry and checker.registry:why_gone(entry)
    or "does not exist." .. (held_elsewhere(value, checker) or "")
    .. hint_for(value, kind and kind.named or {}, checker)
  checker.complain(path, ('%s names the %s "%s", which %s'):format(path, spec.of, value, reason))
end

---@param value any
---@param item Spec
---@return boolean
function schema.is_lone_item(value, item)
  if type(value) ~= "table" then return true end
  return next(value) ~= nil and (value[1] == nil or item.type == "list" and type(value[1]) ~= "table")
end

function converters.list(value, spec, path, checker)
  local item, list = schema.expand(spec.of or "any"), {}
  local lone = schema.is_lone_item(value, item)
  if lone then
    value = { value }
  elseif not stable.is_list(value) then
    return checker.complain(path, ("%s must be a plain list, with no named fields or gaps"):format(path))
  end
  if not schema.in_range(#value, spec) then
    return checker.complain(path, ("%s must have a length%s, not %d"):format(path, schema.range_text(spec), #value))
  end
  for index = 1, #value do
    local converted = convert(value[index], item, lone and path or join(path, index), checker)
    if converted ~= DROPPED then list[#list + 1] = converted end
  end
  if item.type == "condition" and #list == 0 then conditions.mark_empty(list) end
  return list
end

---@param map table
---@param item Spec
---@return string? field of an entry that was written straight into the map; the first in sorted order
local function stray_field(map, item)
  local first
  for key, value in pairs(item.fields and map or {}) do
    local stray = item.fields[key] and type(value) ~= "table"
    if stray and (not first or key < first) then first = key end
  end
  return first
end

function converters.map(value, spec, path, checker)
  if type(value) ~= "table" then return mismatch(value, "a table", path, checker) end
  local stray = stray_field(value, schema.expand(spec.of or "any"))
  if (stray or value[1] ~= nil) and not spec.keys then
    local entry = stray and ("{ %s = ... }"):format(stray) or "..."
    return checker.complain(path, ("%s needs a name for each entry, as in { NAME = %s }"):format(path, entry))
  end
  local map = {}
  for key, item in pairs(value) do
    local field = join(path, key)
    local kept = convert(key, spec.keys or "string", field, checker) ~= DROPPED
    local converted = convert(item, spec.of or "any", field, checker)
    if kept and converted ~= DROPPED then map[key] = converted end
  end
  return map
end

local PLAIN_TYPES = { boolean = true, string = true, number = true, integer = true, choice = true, ["function"] = true }
-- Types that take every value of Lua's type of that name.
local LUA_TYPES = { boolean = true, string = true, table = true, ["function"] = true }
local outlines = setmetatable({}, { __mode = "k" })

---Sorts fields once into those that need no work when they are left out, and the rest.
---@param fields table<any, Spec|string>
---@param checker Checker
---@return { defaults: table, others: any[], lua_types: table }
local function outline_of(fields, checker)
  local outline = { defaults = {}, others = {}, lua_types = {} }
  local sound
  local trial = { registry = checker.registry, trying = true, complain = function() sound = false end }
  for key, spec in pairs(fields) do
    spec = schema.expand(spec)
    outline.lua_types[key] = LUA_TYPES[spec.type] and spec.type or nil
    sound = PLAIN_TYPES[spec.type] and spec.default ~= nil
    if sound then outline.defaults[key] = convert(spec.default, spec, "", trial) end
    if not sound and (spec.default ~= nil or not spec.optional) then table.insert(outline.others, key) end
  end
  outlines[fields] = outline
  return outline
end

---@param given any
---@param spec Spec|string
---@param path string
---@param checker Checker
---@return any converted, boolean stands false if a rule that it needs was removed
local function convert_field(given, spec, path, checker)
  local done = checker.done and type(given) == "table" and checker.done[spec]
  local converted = done and done[given] or convert(given, spec, path, checker)
  if done and checker.sound then done[given] = converted end
  if converted ~= DROPPED then return converted, true end
  return nil, type(spec) == "table" and spec.optional == true
end

---@param key any
---@param fields table<any, Spec|string>
---@param checker Checker
---@return string sentence that says where the key would be a field, or else what it may be a misspelling of
local function hint_for_field(key, fields, checker)
  if math.type(key) then return " Write each value as name = value." end
  local hint, homes = hint_for(key, fields, checker), {}
  if checker.trying or hint:find("^ Did you mean") then return hint end
  for name, spec in pairs(fields) do
    spec = schema.expand(spec)
    local inner = spec.type == "map" and schema.expand(spec.of or "any") or spec
    if inner.fields and inner.fields[key] then homes[#homes + 1] = name .. (inner == spec and "" or ".NAME") end
  end
  table.sort(homes)
  return homes[1] and (" It belongs in %s."):format(table.concat(homes, " or ")) or hint
end

---Fills `result` with the fields of a record or rule.
---@param value table
---@param fields table<any, Spec|string>
---@param path string
---@param checker Checker
---@param result table
---@return boolean whole false if it cannot stand without a rule that was removed
function schema.fill(value, fields, path, checker, result)
  local outline, whole = outlines[fields] or outline_of(fields, checker), true
  local stands, misspelt
  for key, default in pairs(outline.defaults) do result[key] = default end
  for key, given in pairs(value) do
    if type(given) == outline.lua_types[key] then
      result[key] = given
    elseif fields[key] then
      result[key], stands = convert_field(given, fields[key], join(path, key), checker)
      whole = whole and stands
    else
      local field = join(path, type(key) == "table" and "?" or key)
      local hint = hint_for_field(key, fields, checker)
      misspelt = misspelt or {}
      misspelt[hint:match('^ Did you mean "(.*)"') or ""] = true
      checker.complain(field, ('there is no field "%s".%s'):format(field, hint))
    end
  end
  for _, key in ipairs(outline.others) do
    local spec = value[key] == nil and schema.expand(fields[key])
    if spec and spec.default ~= nil then
      result[key], stands = convert_field(spec.default, spec, join(path, key), checker)
      whole = whole and stands
    elseif spec and not (misspelt and misspelt[key]) then
      checker.complain(path, ('the field "%s" is missing%s')
        :format(join(path, key), spec.doc and ": " .. spec.doc or ""))
    end
  end
  return whole
end

---As `fill`, but quicker: it does not say what is wrong, and converts a table that several rules share only once.
---@param registry Registry
---@return fun(value: table, fields: table<any, Spec|string>, result: table): boolean sound
function schema.quick_filler(registry)
  local trial = { registry = registry, trying = true }
  trial.done = setmetatable({}, { __index = function(done, spec)
    done[spec] = {}
    return done[spec]
  end })
  function trial.complain() trial.sound = false end
  return function(value, fields, result)
    trial.sound = true
    schema.fill(value, fields, ANYWHERE, trial, result)
    return trial.sound
  end
end

function converters.record(value, spec, path, checker)
  if type(value) ~= "table" then return mismatch(value, "a table", path, checker) end
  local result = {}
  return schema.fill(value, spec.fields, path, checker, result) and result or DROPPED
end

function converters.either(value, spec, path, checker)
  local complaint, nearest
  local trial = {
    registry = checker.registry, trying = true, complain = function(...) complaint = complaint or { ... } end,
  }
  for _, option in ipairs(spec.options) do
    complaint = nil
    local converted = convert(value, option, path, trial)
    if not complaint then return converted end
    -- An option that got past the value's type says most about what is wrong.
    -- But a table with no first item was not meant as a list.
    local unmeant = option.type == "list" and type(value) == "table" and value[1] == nil
    if not nearest or not (unmeant or complaint[2]:find(path .. " must be", 1, true)) then nearest = option end
  end
  return convert(value, nearest, path, checker)
end

function converters.condition(value, spec, path, checker)
  if type(value) == "function" then return value end
  if type(value) ~= "table" then return mismatch(value, 'a condition such as { biome = "taiga" }', path, checker) end
  return conditions.check(value, spec, path, checker, convert)
end

---Checks a field's specification itself.
---@param spec any
---@param path string
---@param checker Checker
function schema.check_spec(spec, path, checker)
  spec = schema.expand(spec)
  if type(spec) ~= "table" then return mismatch(spec, "a type's name or a table", path, checker) end
  if not converters[spec.type] then
    local complaint = ("%s has the unknown type %s."):format(path, record.show(spec.type))
    return checker.complain(path, complaint .. suggest(spec.type, converters))
  end
  for option in pairs(spec) do
    if not SPEC_OPTIONS[option] then
      checker.complain(path, ('%s has no option "%s".%s'):format(path, option, suggest(option, SPEC_OPTIONS)))
    end
  end
  local needs = NEEDED_OPTIONS[spec.type]
  if needs and type(spec[needs]) ~= "table" then return mismatch(spec[needs], "a table", join(path, needs), checker) end
  if spec.type == "rule" then
    local kind = checker.registry:find("kind", spec.of)
    return converters.rule(spec.of, { of = "kind", weak = kind and kind.is_absent }, join(path, "of"), checker)
  end
  if spec.min ~= nil then convert(spec.min, "number", join(path, "min"), checker) end
  if spec.max ~= nil then convert(spec.max, "number", join(path, "max"), checker) end
  if spec.of then schema.check_spec(spec.of, join(path, "of"), checker) end
  if spec.keys then schema.check_spec(spec.keys, join(path, "keys"), checker) end
  local parts = spec.fields or spec.options
  if not parts then return end
  for key, inner in pairs(parts) do schema.check_spec(inner, join(path, key), checker) end
end

for name in pairs(converters) do bare_specs[name] = { type = name } end

return schema
