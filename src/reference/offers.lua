-- All that the playground's editor can complete and explain: a ruleset's rules, and the script API.
local ARGUMENTS = require("reference.arguments")
local annotations = require("reference.annotations")
local describe = require("wgsim.rules.describe")
local lfs = require("lfs")
local world_lists = require("wgsim.world.lists")
local record = require("wgsim.rules.record")
local schema = require("wgsim.rules.schema")
local stable = require("wgsim.util.stable")
local types = require("reference.types")

---A name, or a type that has none. `Offer` in src/playground/page/help/types.d.ts gives the fields.
---@alias Offer table<string, any>

local TYPES = "src/types"
local LONGEST = 240

---@param text string
---@return string
local function cut(text)
  return #text <= LONGEST and text or text:sub(1, utf8.offset(text, 0, LONGEST) - 1) .. "…"
end

---@param name any
---@return boolean
local function is_public(name)
  return type(name) == "string" and not name:find("^_")
end

local offer_of

---@param specs table<any, Spec|string>
---@return Offer[]
local function declared_fields(specs)
  local fields = {}
  for name, spec in stable.pairs(specs) do
    if is_public(name) then
      local field, default = offer_of(spec), schema.expand(spec).default
      field.name, field.required = name, describe.is_required(spec) or nil
      field.text, field.default = cut(describe.type(spec)), default ~= nil and cut(describe.value(default)) or nil
      fields[#fields + 1] = field
    end
  end
  return fields
end

---@param spec Spec|string
---@return Offer
function offer_of(spec)
  spec = schema.expand(spec)
  local offer = { type = spec.type, doc = spec.doc, values = spec.values }
  if spec.type == "rule" then offer.of = spec.of else offer.item = spec.of and offer_of(spec.of) end
  offer.keys, offer.fields = spec.keys and offer_of(spec.keys), spec.fields and declared_fields(spec.fields)
  offer.options = spec.options and {}
  for index, option in ipairs(spec.options or {}) do offer.options[index] = offer_of(option) end
  return offer
end

---@param value any
---@param ranges? table
---@return Offer[]? fields those that a table holds
local function given_fields(value, ranges)
  if type(value) ~= "table" or getmetatable(value) ~= nil then return end
  local fields = {}
  for name, item in stable.pairs(value) do
    local range = ranges and ranges[name]
    fields[#fields + 1] = is_public(name) and name ~= "doc" and {
      name = name, type = type(item) == "boolean" and "boolean" or "record", value = cut(describe.value(item)),
      text = range and type(item) == "number" and "number" .. schema.range_text(range) or nil,
      fields = given_fields(item, range),
    } or nil
  end
  return fields[1] and fields
end

---What the rules of some kinds say beyond their values.
---@type table<string, fun(offer: Offer, rule: Rule)>
local EXTRAS = {}

function EXTRAS.kind(offer, kind)
  offer.declares, offer.fields = declared_fields(schema.fields_of(record.entries[kind])), nil
end

function EXTRAS.layer(offer, layer)
  offer.text = describe.layer(layer)
  offer.holds = layer.of and { type = "rule", of = layer.of.name, values = layer.optional and { "none" } or nil }
    or layer.names and { type = "choice", values = { table.unpack(layer.names) } } or { type = layer.type or "any" }
end

function EXTRAS.setting(offer, setting)
  local values = type(setting.values) == "function" and setting.values() or setting.values
  offer.holds = { type = setting.type, values = values and { table.unpack(values) } }
  offer.text = describe.type { type = setting.type, min = setting.min, max = setting.max, values = values }
end

function EXTRAS.list(offer, list)
  offer.declares = {}
  for name, field in stable.pairs(world_lists.fields_of(list)) do
    local text = field.list and "an id of " .. field.list.name or field.type
    offer.declares[#offer.declares + 1] = is_public(name) and { name = name, text = text, doc = field.doc } or nil
  end
end

---@param rule Rule
---@return Offer
local function rule_offer(rule)
  local entry = record.entries[rule]
  local offer = {
    name = rule.name, kind = entry.kind, doc = entry.value.doc, fields = given_fields(entry.value, entry.ranges),
    path = entry.place.source and entry.place.source:sub(2), line = entry.place.line,
  }
  if EXTRAS[entry.kind] then EXTRAS[entry.kind](offer, rule) end
  return offer
end

---@param ruleset Ruleset
---@return string
local function definitions(ruleset)
  local texts, generated = {}, types(ruleset)
  for name in lfs.dir(TYPES) do
    local file <close> = name:find("%.lua$") and assert(io.open(TYPES .. "/" .. name))
    texts[#texts + 1] = file and file:read("a")
  end
  table.sort(texts)
  return table.concat({ table.concat(texts, "\n"), generated["verbs.lua"], generated["members.lua"],
    generated["tunings.lua"]:match("\n\n[^@]*@class Global%.Tuning.*") }, "\n")
end

---@param ruleset Ruleset
---@return table
return function(ruleset)
  local rules, families = {}, {}
  for _, kind in ipairs(describe.public(ruleset.lists.kind)) do
    for _, rule in ipairs(describe.public(ruleset.lists[kind.name])) do rules[#rules + 1] = rule_offer(rule) end
  end
  for name in stable.pairs(ruleset.registry.families) do families[#families + 1] = name end
  local classes, globals = annotations(definitions(ruleset))
  return { rules = rules, families = families, classes = classes, globals = globals, arguments = ARGUMENTS }
end
