-- Expressions whose values are rules or names: constants, conversions, fields and membership.
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.runtime.errors")
local node = require("wgsim.expr.node")
local record = require("wgsim.rules.record")
local schema = require("wgsim.rules.schema")
local suggest = require("wgsim.util.suggest")

local names = {}

local EMPTY = domains.of_names({}, true)

---Anything that a layer can hold, as an expression.
---@param value any
---@return Expr
function names.value(value)
  if getmetatable(value) == node.TAG then return value end
  if type(value) == "boolean" then return node.constant(value and 1 or 0, domains.MASK) end
  if value == "none" then return node.constant(0, EMPTY) end
  if type(value) == "string" then return node.constant(1, domains.of_names({ value }, true)) end
  local entry = record.entries[value]
  if entry then node.identify(value) end
  return entry and node.constant(value.id, entry.domain) or node.operand(value)
end

---@param expr Expr
---@return boolean
function names.is_named(expr)
  return expr._domain and expr._domain.values ~= nil
end

---The same names, numbered as another domain numbers them.
---@param expr Expr
---@param domain Domain
---@return Expr
function names.convert(expr, domain)
  local from = expr._domain --[[@as Domain]]
  if from == domain or not names.is_named(expr) then return expr end
  if from.kind and domain.kind then errors.raise("expected a %s, not a %s", domain.title, from.title) end
  if expr._op == "constant" then
    return node.constant(domains.id_of(domain, from.names[expr._low]) --[[@as integer]], domain)
  end
  return node.intern("as" .. domain.serial, function()
    local ids, unchanged = {}, true
    for id = expr._low, expr._high do
      ids[#ids + 1] = domains.id_of(domain, from.names[id])
      unchanged = unchanged and ids[#ids] == id
    end
    if unchanged then return node.known_as(expr, expr._low, expr._high, true, domain) end
    return node.read(node.table(ids, domain), expr._low == 0 and expr or expr - expr._low)
  end, expr)
end

---Gives two expressions one domain, if both are of rules or names.
---@param a Expr
---@param b Expr
---@return Expr, Expr
function names.unify(a, b)
  if a._domain == b._domain or not (names.is_named(a) and names.is_named(b)) then return a, b end
  local first, second = a._domain --[[@as Domain]], b._domain --[[@as Domain]]
  if first.kind or second.loose and not first.loose then return a, names.convert(b, first) end
  if second.kind or first.loose and not second.loose then return names.convert(a, second), b end
  local all = table.move(second.names, 1, #second.names, 1, {})
  for _, name in ipairs(first.names) do
    if not second.ids[name] then all[#all + 1] = name end
  end
  local domain = domains.of_names(all, true)
  return names.convert(a, domain), names.convert(b, domain)
end

---Packs Lua values of one sort into a table for expressions to read.
---@param values any[] numbers, booleans, or rules and names
---@param complain fun(index: integer, problem: string)
---@param domain? Domain of the rules or names, if it is known
---@return Table
function names.pack(values, complain, domain)
  local sort, numbers, found, seen = type(values[1]), {}, {}, {}
  if sort == "table" then sort = "string" end
  for index = 1, #values do
    local value = values[index]
    if not seen[value] then
      local entry = record.entries[value]
      local this = entry and "string" or type(value)
      if this ~= "number" and this ~= "boolean" and this ~= "string" or value ~= value then
        complain(index, ("%s, which no layer can hold"):format(record.show(value)))
      elseif this ~= sort then
        complain(index, ("%s, but %s for others"):format(record.show(value), record.show(values[1])))
      else
        seen[value], domain = this ~= "number" or nil, domain or entry and entry.domain
        if this == "string" and not entry and value ~= "none" then found[#found + 1] = value end
      end
    end
  end
  if sort == "number" then return node.table(values) end
  domain = sort == "boolean" and domains.MASK or domain or domains.of_names(found, true)
  for index = 1, #values do
    local value = values[index]
    numbers[index] = value == true and 1 or value and (domain.ids[value] or domains.id_of(domain, value)) or 0
  end
  return node.table(numbers, domain)
end

---@type table<string, any>
local ABSENT = { boolean = false, string = "none", choice = "none", rule = "none" }

---@param domain Domain
---@param field string
---@return Table
local function field_table(domain, field)
  local spec = field == "id" and "integer" or field == "name" and "string" or domain.fields[field]
  if not spec then errors.raise('a %s has no field "%s".%s', domain.title, field, suggest(field, domain.fields)) end
  spec = schema.expand(spec)
  local absent = ABSENT[spec.type]
  if absent == nil then absent = 0 end
  local values = { absent }
  for id, rule in ipairs(domain.values) do
    values[id + 1] = rule[field]
    if values[id + 1] == nil then values[id + 1] = absent end
  end
  local result = spec.type == "rule" and domain.others[spec.of]
    or spec.type == "choice" and domains.of_names(spec.values)
  return names.pack(values, function(index, problem)
    errors.raise("the %s of %s is %s", field, record.show(domain.values[index - 1]), problem)
  end, result or nil)
end

---@param expr Expr
---@param field string
---@return Expr
function names.field(expr, field)
  local domain = expr._domain
  if not (domain and domain.kind) then errors.raise('only rules have fields, so there is no "%s" here', field) end
  ---@cast domain Domain
  if field == "id" then return node.known_as(expr, expr._low, expr._high, true) end
  local values = domain.tables[field] or field_table(domain, field)
  domain.tables[field] = values
  return node.intern("." .. field, function()
    local low, high, only = math.huge, -math.huge, nil
    for id = expr._low, expr._high do
      local value = values.layer:get(id)
      low, high = math.min(low, value), math.max(high, value)
      if value ~= 0 then only = only == nil and id end
    end
    -- One comparison is quicker than a table.
    if only and values.domain == domains.MASK then return node.apply("equal", expr, node.constant(only)) end
    if low > high then low, high = 0, 0 end
    return node.known_as(node.read(values, expr), low, high, values.whole, values.domain)
  end, expr)
end

---@param expr Expr
---@param wanted table values or expressions, perhaps with their count in `n`
---@return Expr mask
function names.any_of(expr, wanted)
  local named, ids, result = names.is_named(expr), {}, nil
  local function allow(other)
    local equal = node.apply("equal", names.unify(expr, other))
    result = result and node.apply("max", result, equal) or equal
  end
  for index = 1, wanted.n or #wanted do
    local value = wanted[index]
    if named and (type(value) == "string" or record.entries[value]) then
      if type(value) == "table" then node.identify(value) end
      ids[#ids + 1] = domains.id_of(expr._domain --[[@as Domain]], value, true)
    elseif type(value) == "boolean" and expr._domain == domains.MASK then
      allow(names.value(value))
    else
      allow(node.operand(value))
    end
  end
  if #ids > 2 then
    local tables, key = expr._domain.tables, "is " .. table.concat(ids, " ")
    if not tables[key] then
      local members = {}
      for id = 0, #expr._domain.values do members[id + 1] = 0 end
      for _, id in ipairs(ids) do members[id + 1] = 1 end
      tables[key] = node.table(members, domains.MASK)
    end
    local member = node.read(tables[key], expr)
    return result and node.apply("max", result, member) or member
  end
  for _, id in ipairs(ids) do allow(node.constant(id)) end
  return result or node.apply("less", expr, expr) -- never true, yet it can be read by hex, which a constant cannot
end

return names
