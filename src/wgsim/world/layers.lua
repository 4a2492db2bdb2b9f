-- Stored layers: making them, and fitting values to what they hold.
local core = require("wgsim.core")
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.runtime.errors")
local ids = require("wgsim.expr.ids")
local lists = require("wgsim.world.lists")
local names = require("wgsim.expr.names")
local node = require("wgsim.expr.node")
local options_of = require("wgsim.util.options")
local profile = require("wgsim.runtime.profile")
local record = require("wgsim.rules.record")
local suggest = require("wgsim.util.suggest")
local upkeep = require("wgsim.world.upkeep")

local layers = {}

local MAX_WHOLE = node.MAX_WHOLE
local TYPES = { "integer", "number", "boolean", "cell" }
local SPEC_OPTIONS = {
  type = "string", min = "number", max = "number", of = true, optional = "boolean", names = "table", default = true,
}

---Wraps a core layer, or makes one.
---@param world World
---@param low number
---@param high number
---@param whole boolean
---@param domain? Domain|false
---@param raw? any
---@param storage? Storage of `raw`
---@param lasting? boolean it has a name in the world
---@return Expr
function layers.new(world, low, high, whole, domain, raw, storage, lasting)
  storage = storage or node.known_as(node.HERE, low, high, whole)._storage
  raw = raw or storage == "f32" and core.layer(world.cell_count) or core.layer(world.cell_count, low, high)
  return node.new("load", nil, nil, nil, low, high, whole, domain,
    { layer = raw, space = world._space, extra = { storage = storage }, lasting = lasting })
end

---@param world World
---@param spec table the fields of a layer rule
---@return number low, number high, boolean whole, Domain? domain
local function contents(world, spec)
  if spec.of then
    local kind = type(spec.of) == "string" and spec.of or spec.of.name
    local domain = world._ruleset.domains[kind]
    if not domain then errors.raise('there is no kind "%s".%s', kind, suggest(kind, world._ruleset.domains)) end
    return (spec.optional or #domain.values == 0) and 0 or 1, #domain.values, true, domain
  end
  if spec.names then return 1, #spec.names, true, domains.of_names(spec.names) end
  if spec.type == "boolean" then return 0, 1, true, domains.MASK end
  if spec.type == "cell" then return -1, world.cell_count - 1, true, domains.CELL end
  if spec.type == "integer" then
    local low, high = spec.min or -MAX_WHOLE, spec.max or MAX_WHOLE
    if not (-MAX_WHOLE <= low and low <= high and high <= MAX_WHOLE and low % 1 == 0 and high % 1 == 0) then
      errors.raise("a layer's min and max are whole numbers in order, within %d of 0, not %s and %s", MAX_WHOLE, low,
        high)
    end
    return low, high, true, nil
  end
  if spec.type ~= "number" then
    errors.raise("a layer cannot be of type %s.%s", spec.type, suggest(spec.type, TYPES))
  end
  return -math.huge, math.huge, false, nil
end

---@param value any
---@param domain Domain|false
---@param low number
---@return Expr
local function fitted(value, domain, low)
  local expr = names.value(value)
  if not names.is_named(expr) then
    if type(value) == "boolean" and domain ~= domains.MASK then
      errors.raise("this layer cannot hold %s. If that came from == or ~=, write :is() or :ne() instead", value)
    end
    return expr
  end
  if not (domain and domain.values) then errors.raise("this layer holds numbers, not a %s", expr._domain.title) end
  ---@cast domain Domain
  local mentions_none = expr._domain.loose and expr._low == 0
  if mentions_none and domain.ids.none then return names.convert(expr, domain) end
  if mentions_none and low > 0 then errors.raise('this layer cannot hold "none"') end
  return names.convert(expr, domain)
end

---@param layer Expr
---@param value any
---@return Expr value as that layer would hold it
function layers.fit(layer, value)
  return fitted(value, layer._domain, layer._low)
end
layers.fit = node.remembered(layers.fit)

---@param world World
---@param layer any a stored layer, or its name
---@return Expr
function layers.writable(world, layer)
  if type(layer) == "string" then layer = world[layer] end
  if not node.is(layer) or layer._op ~= "load" then
    errors.raise("only a stored layer can be written, not %s", record.show(layer))
  end
  if layer._world ~= world then errors.raise("the layer belongs to another world") end
  return layer
end

core.hooks.fit, core.hooks.writable = layers.fit, layers.writable

---@param world World
---@param layer Expr
---@param value any
function layers.assign(world, layer, value)
  value = layers.fit(layers.writable(world, layer), value)
  if value._op == "constant" then return layer._layer:fill(value._low) end
  upkeep.assign(world, layer._layer, value)
end

---@param world World
---@param spec table the fields of a layer rule
---@param lasting? boolean
---@return Expr
local function from_spec(world, spec, lasting)
  local low, high, whole, domain = contents(world, spec)
  if lasting and spec.type == "integer" then high = lists.range_of(world, spec) end
  local layer = layers.new(world, low, high, whole, domain, nil, nil, lasting)
  if spec.default ~= nil then
    layers.assign(world, layer, spec.default)
  elseif spec.type == "cell" then
    layer._layer:fill(-1)
  end
  return layer
end

---@param world World
---@param rule Rule
---@return Expr
function layers.from_rule(world, rule)
  if not rule.value then return ids.tie(from_spec(world, rule, true), rule.list and rule.list.name) end
  local value = names.value(rule.value(world))
  if rule.of or rule.names then
    local low, _, _, domain = contents(world, rule)
    ---@cast domain Domain
    value = fitted(value, domain, low)
    if not value._domain then value = node.known_as(value, low, #domain.values, true, domain) end
  elseif rule.type == "integer" then
    value = value:round()
    if value._low < rule.min or value._high > rule.max then value = value:clamp(rule.min, rule.max) end
  elseif rule.type == "boolean" and value._domain ~= domains.MASK then
    value = value:ne(0)
  end
  return ids.tie(layers.bound(world, value), rule.list and rule.list.name)
end

---The same values as a node of this world, which cannot be written.
---@param world World
---@param expr Expr
---@return Expr
function layers.bound(world, expr)
  return node.new("same", expr, nil, nil, expr._low, expr._high, expr._whole, expr._domain,
    { space = world._space, lasting = true })
end

---@param world World
---@param spec table
---@return Expr
function layers.nameless(world, spec)
  return from_spec(world, options_of("world:layer", spec, SPEC_OPTIONS))
end

---Its range is that of the expression, so that it can be tabulated as the expression could.
---@param world World
---@param value any
---@return Expr
function layers.snapshot(world, value)
  local expr = names.value(value)
  local low, high, domain = expr._low, expr._high, expr._domain
  if domain == domains.MASK then
    low, high = 0, 1
  elseif domain == domains.CELL then
    low, high = -1, world.cell_count - 1
  elseif domain then
    low, high = math.min(low, 1), #domain.values
  elseif not expr._whole or expr._op == "constant" then
    low, high = -math.huge, math.huge
  end
  local layer = layers.new(world, low, high, expr._whole and (domain or expr._op ~= "constant") and true, domain)
  expr = layers.fit(layer, expr)
  core.assign(world._space, expr, nil, layer._layer)
  return ids.tie(layer, ids.list_of(expr))
end

---@param world World
---@param fn function
---@return Expr
function layers.map(world, fn, ...)
  local inputs, results, arguments = table.pack(...), {}, {}
  for place = 1, inputs.n do
    local input = names.value(inputs[place])
    inputs[place] = input._op == "load" and input or layers.snapshot(world, input)
  end
  local function complain(index, problem)
    errors.raise_at(errors.place_of(fn), ("for cell %d, this function returns %s"):format(index - 1, problem))
  end
  local _ <close> = profile.callback("map", fn, results)
  for cell = 0, world.cell_count - 1 do
    for place = 1, inputs.n do arguments[place] = inputs[place][cell] end
    local result = fn(table.unpack(arguments, 1, inputs.n))
    if result == nil then complain(cell + 1, "nil. It must return a value in every case") end
    results[cell + 1] = result
  end
  local packed = names.pack(results, complain)
  local layer = layers.new(world, packed.low, packed.high, packed.whole, packed.domain, packed.layer)
  return packed.domain and layers.snapshot(world, layer) or layer
end

return layers
