-- Moves wgsim's own rules out of the way of the names that mods claim: see claims.lua. Each gets a private name, and
-- our files go on finding it there.
local schema = require("wgsim.rules.schema")

local aside = {}

---@param registry Registry
---@param value any as declared
---@param spec Spec|string
---@return any value with our private names in place of the claimed ones
local function translated(registry, value, spec)
  spec = schema.expand(spec)
  local moved = registry.moved
  if spec.type == "rule" then return moved[spec.of] and moved[spec.of][value] or value end
  for _, option in ipairs(spec.options or {}) do value = translated(registry, value, option) end
  if spec.type == "list" and (type(value) ~= "table" or value[1] == nil and next(value) ~= nil) then
    return translated(registry, value, spec.of or "any")
  end
  local is_container = spec.type == "list" or spec.type == "map" or spec.type == "record"
  if not is_container or type(value) ~= "table" or getmetatable(value) ~= nil then return value end
  local result = {}
  for key, item in pairs(value) do
    local inner = spec.type == "record" and spec.fields[key] or spec.type ~= "record" and spec.of or "any"
    result[translated(registry, key, spec.keys or "any")] = translated(registry, item, inner)
  end
  return result
end

---@param spec any a field's specification
---@param kinds table<string, string> private names
---@return any
local function with_kinds_moved(spec, kinds)
  if type(spec) ~= "table" or getmetatable(spec) ~= nil then return spec end
  local result = {}
  for key, item in pairs(spec) do result[key] = key == "default" and item or with_kinds_moved(item, kinds) end
  if spec.type == "rule" then result.of = kinds[spec.of] or spec.of end
  return result
end

---@param registry Registry
---@param kind string
---@param name string
---@param private string
---@param dropped? boolean
local function move_rule(registry, kind, name, private, dropped)
  local rules = registry.kinds[kind] or { list = {}, named = {} }
  local entry = rules.named[name] or registry.absent(kind, name)
  registry.kinds[kind], rules.named[name], rules.named[private] = rules, nil, entry
  entry.name, entry.title = private, ('%s "%s"'):format(kind, private)
  entry.removed = entry.removed or dropped and {} or nil
end

---@param registry Registry
---@param kind string
---@param field string
---@param private string
local function move_field(registry, kind, field, private)
  local holders = { registry:find("kind", kind).value.fields }
  for _, entry in ipairs(registry.kinds[kind] and registry.kinds[kind].list or {}) do
    holders[#holders + 1] = entry.value
  end
  for _, holder in ipairs(holders) do
    if holder[field] ~= nil then holder[private], holder[field] = holder[field], nil end
  end
end

---@param registry Registry which holds only our own rules so far
---@param plan AsidePlan
function aside.apply(registry, plan)
  local moved = registry.moved
  for _, claim in ipairs(plan.claims) do
    local entry, name = claim.ours, claim.field or claim.ours.name
    local group, private = claim.field and entry.name .. " fields" or entry.kind, "_own_" .. name
    moved[group] = moved[group] or {}
    if claim.field and not moved[group][name] then
      move_field(registry, entry.name, name, private)
    elseif not moved[group][name] then
      move_rule(registry, group, name, private, plan.dropped[entry])
    end
    moved[group][name] = private
  end
  for name, private in pairs(moved.kind or {}) do
    registry.kinds[private], registry.kinds[name] = registry.kinds[name], nil
    for _, entry in ipairs(registry.kinds[private] and registry.kinds[private].list or {}) do entry.kind = private end
  end
  for _, kind in ipairs(registry.kinds.kind.list) do
    local fields = { type = "record", fields = schema.fields_of(kind) }
    for _, entry in ipairs(registry.kinds[kind.name] and registry.kinds[kind.name].list or {}) do
      if entry.kind ~= "tuning" then entry.value = translated(registry, entry.value, fields) end
    end
  end
  for _, kind in ipairs(moved.kind and registry.kinds.kind.list or {}) do
    kind.value.fields = with_kinds_moved(kind.value.fields, moved.kind)
  end
end

return aside
