-- What an expression's numbers stand for. Rules and names are numbered from 1, and 0 is "none".
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local record = require("wgsim.rules.record")
local suggest = require("wgsim.util.suggest")

local domains = {}

---@class Domain
---@field serial integer
---@field title string
---@field values? any[] rules or names, by number
---@field names? string[]
---@field ids? table<any, integer> by name and by rule
---@field kind? string for rules
---@field fields? table<string, Spec|string> for rules
---@field was_removed? fun(name: string): boolean for rules
---@field others? table<string, Domain> for rules: the domain of every kind
---@field loose? boolean its names were only mentioned, not declared by a layer
---@field tables table<any, any> its constants, and the lookup tables that start from it

local serial = 0

---@param domain table
---@return Domain
local function numbered(domain)
  serial = serial + 1
  domain.serial, domain.tables = serial, {}
  return domain
end

domains.MASK, domains.CELL = numbered(core.mask_domain), numbered(core.cell_domain)
domains.MASK.title, domains.CELL.title = "mask", "cell"

---@param kind string
---@param rules Rule[]
---@param fields table<string, Spec|string>
---@param registry Registry
---@param others table<string, Domain>
---@return Domain
function domains.of_rules(kind, rules, fields, registry, others)
  local names, ids = {}, {}
  for id = 1, #rules do
    local rule = rules[id]
    names[id], ids[rule], ids[rule.name] = rule.name, id, id
  end
  return numbered {
    title = kind, kind = kind, values = rules, names = names, ids = ids, fields = fields, others = others,
    was_removed = function(name) return registry:find(kind, name) ~= nil end,
  }
end

local name_domains = setmetatable({}, { __mode = "v" })

---Equal lists give the same domain.
---@param names string[]
---@param loose? boolean
---@return Domain
function domains.of_names(names, loose)
  local key = (loose and "?" or "!") .. table.concat(names, "\0")
  local domain = name_domains[key]
  if not domain then
    local ids, copy = {}, table.move(names, 1, #names, 1, {})
    for id, name in ipairs(copy) do ids[name] = id end
    domain = numbered { title = "name", values = copy, names = copy, ids = ids, loose = loose }
    name_domains[key] = domain
  end
  return domain
end

---@param domain Domain
---@param value any a rule, a name, or nil for none
---@param may_be_removed? boolean
---@return integer? id nil for a removed rule
function domains.id_of(domain, value, may_be_removed)
  local id = domain.ids[value]
  if id then return id end
  if value == nil or value == "none" then return 0 end
  if record.entries[value] and not domain.kind then return domains.id_of(domain, value.name, may_be_removed) end
  if type(value) ~= "string" then errors.raise("expected a %s, not %s", domain.title, record.show(value)) end
  local removed = domain.kind and domain.was_removed(value)
  if may_be_removed and (removed or domain.loose) then return nil end
  if removed then errors.raise('the %s "%s" was removed', domain.title, value) end
  errors.raise('there is no %s "%s" here.%s', domain.title, value, suggest(value, domain.names))
end

---@param domain Domain|false
---@param number number
---@return any
function domains.decode(domain, number)
  if domain == domains.MASK then return number ~= 0 end
  if domain and domain.values then return domain.values[number] end
  return number
end

return domains
