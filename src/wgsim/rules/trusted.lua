-- Converts the fields of rules that the build has checked. It gives what schema.lua would, and checks nothing.
local conditions = require("wgsim.rules.conditions")
local core = require("wgsim.core")
local schema = require("wgsim.rules.schema")

local merged, next, type = core.merged, next, type

---Returns nil for a weak reference to a removed rule, and for a record that cannot stand without one.
---@alias Converter fun(value: any): any

---Each makes the converter for a specification of its type, or nil if values stay as they are.
---@type table<string, fun(spec: Spec, registry: Registry): Converter?>
local makers = {}

---@param spec Spec|string
---@param registry Registry
---@return Converter?
local function converter_for(spec, registry)
  spec = schema.expand(spec)
  return makers[spec.type] and makers[spec.type](spec, registry)
end

---@param fields table<any, Spec|string>
---@param registry Registry
---@return table defaults as declared
---@return fun(values: table): table? finish converts, in place, a table of the defaults and the given values
local function outline(fields, registry)
  local defaults, keys, converters, needed = {}, {}, {}, {}
  for key, spec in next, fields do
    local converter = converter_for(spec, registry)
    defaults[key] = schema.expand(spec).default
    if converter then
      local place = #keys + 1
      keys[place], converters[place], needed[place] = key, converter, not schema.expand(spec).optional
    end
  end
  return defaults, function(values)
    local whole = values ---@type table?
    for place = 1, #keys do
      local given = values[keys[place]]
      if given ~= nil then
        local converted = converters[place](given)
        values[keys[place]] = converted
        if converted == nil and needed[place] then whole = nil end
      end
    end
    return whole
  end
end

function makers.integer() return math.tointeger end

function makers.color() return schema.color end

function makers.rule(spec, registry)
  local named = registry.kinds[spec.of] and registry.kinds[spec.of].named or {}
  return function(name) return named[name] and named[name].rule end
end

function makers.condition()
  return function(value) return type(value) == "table" and next(value) == nil and conditions.mark_empty({}) or value end
end

function makers.list(spec, registry)
  local item = schema.expand(spec.of or "any")
  local convert, is_lone_item = converter_for(item, registry), schema.is_lone_item
  return function(value)
    if is_lone_item(value, item) then value = { value } end
    if not convert then return value end
    local list = {}
    for index = 1, #value do list[#list + 1] = convert(value[index]) end
    return item.type == "condition" and #list == 0 and conditions.mark_empty(list) or list
  end
end

function makers.map(spec, registry)
  local convert_key, convert = converter_for(spec.keys or "any", registry), converter_for(spec.of or "any", registry)
  return (convert_key or convert) and function(value)
    local map = {}
    for key, item in next, value do
      if convert then item = convert(item) end
      if not convert_key or convert_key(key) ~= nil then map[key] = item end
    end
    return map
  end
end

function makers.record(spec, registry)
  local defaults, finish
  return function(value)
    if not finish then defaults, finish = outline(spec.fields, registry) end -- not before, as a record may hold itself
    return finish(merged(defaults, value))
  end
end

function makers.either(spec, registry)
  for _, option in ipairs(spec.options) do
    if converter_for(option, registry) then
      return function(value) return schema.convert_sound(value, spec, registry) end
    end
  end
end

return outline
