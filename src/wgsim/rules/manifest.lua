-- mod.json: what a mod, or a family of the base rules, says of itself.
local errors = require("wgsim.runtime.errors")
local source = require("wgsim.rules.source")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")

local manifest = {}

manifest.FILE = "mod.json"

---Another mod or family, and perhaps which of its versions.
---@class Relation
---@field name string
---@field text string as written
---@field test? string a key of TESTS
---@field version? string
---@field place Place

---@class Manifest
---@field name string
---@field version? string
---@field wgsim? string the earliest release that it needs
---@field requires Relation[]
---@field optional Relation[]
---@field conflicts Relation[]
---@field place_of fun(field: string): Place

---For each test, the results of `compare` that pass it.
local TESTS = {
  [">="] = { [0] = true, true }, [">"] = { true }, ["="] = { [0] = true }, ["=="] = { [0] = true },
  ["<="] = { [-1] = true, [0] = true }, ["<"] = { [-1] = true },
}

---@param a string
---@param b string
---@return integer order -1, 0 or 1. "2" equals "2.0", and "1.10" is after "1.9"
function manifest.compare(a, b)
  local next_a, next_b = a:gmatch("%d+"), b:gmatch("%d+")
  for part_a, part_b in function() return next_a() or "", next_b() or "" end do
    if part_a == "" and part_b == "" then break end
    local difference = (tonumber(part_a) or 0) - (tonumber(part_b) or 0)
    if difference ~= 0 then return difference > 0 and 1 or -1 end
  end
  return 0
end

---@param relation Relation
---@param version? string
---@return boolean
function manifest.allows(relation, version)
  if not relation.version then return true end
  return version ~= nil and TESTS[relation.test][manifest.compare(version, relation.version)] == true
end

---@param value any
---@return any
local function is_version(value)
  return type(value) == "string" and ("." .. value):gsub("%.%d+", "") == ""
end

---@param value any
---@return any
function manifest.is_name(value)
  return type(value) == "string" and value:find("^[^%s.]") and not value:find("[%c/\\<>=]") and not value:find("%s$")
end

---@param value any
---@return any
local function is_text(value)
  return type(value) == "string"
end

---@param text any
---@return Relation?
local function relation_of(text)
  if not is_text(text) then return nil end
  local name, test, version = text:match("^%s*(.-)%s*([<>=]+)%s*(.-)%s*$")
  if name and not (TESTS[test] and is_version(version)) then return nil end
  name = name or text:match("^%s*(.-)%s*$")
  return manifest.is_name(name) and { name = name, text = text, test = test, version = version } or nil
end

---@param values any
---@return boolean
local function is_relations(values)
  if type(values) ~= "table" or not stable.is_list(values) then return false end
  for _, text in ipairs(values) do
    if not relation_of(text) then return false end
  end
  return true
end

local VERSION = { is_version, 'a version in quotes, such as "1.2.0"' }
local RELATIONS, TEXT = { is_relations, 'a list such as ["towns", "coinage >= 1.1"]' }, { is_text, "text in quotes" }
local FIELDS = {
  name = { manifest.is_name, "text in quotes, with none of / \\ < > = and no leading dot" }, version = VERSION,
  wgsim = VERSION, requires = RELATIONS, optional = RELATIONS, conflicts = RELATIONS, description = TEXT, author = TEXT,
}

---@param bytes string
---@param label string the file's name in messages
---@return table object
---@return fun(field: string): Place
function manifest.decode(bytes, label)
  local text = source.text(bytes, label)
  local function place_at(position)
    return { source = "@" .. label, line = select(2, text:sub(1, position):gsub("\n", "")) + 1 }
  end
  local ok, object = pcall(require("cjson").decode, text)
  if not ok then
    errors.raise_at(place_at((tonumber(object:match("character (%d+)")) or 1) - 1), "this is not JSON: " .. object)
  elseif not text:find("^%s*{") then
    errors.raise_at(place_at(0), "this must be a JSON object, in { }")
  end
  return object, function(field) return place_at(text:find('"' .. field .. '"', 1, true) or 0) end
end

---@param bytes string
---@param label string
---@return Manifest
function manifest.read(bytes, label)
  local fields, place_of = manifest.decode(bytes, label)
  for field, value in stable.pairs(fields) do
    if not FIELDS[field] then
      errors.raise_at(place_of(field), ('there is no field "%s".%s'):format(field, suggest(field, FIELDS)))
    elseif not FIELDS[field][1](value) then
      errors.raise_at(place_of(field), ('"%s" must be %s'):format(field, FIELDS[field][2]))
    end
  end
  if not fields.name then errors.raise_at(place_of("name"), 'the field "name" is missing') end
  for _, field in ipairs { "requires", "optional", "conflicts" } do
    fields[field] = fields[field] or {}
    for index, text in ipairs(fields[field]) do
      local relation = relation_of(text) --[[@as Relation]]
      fields[field][index], relation.place = relation, place_of(text)
    end
  end
  fields.place_of = place_of
  return fields
end

return manifest
