-- Writes LuaLS definitions for the kinds, layers, settings and tunings of a ruleset.
local ARGUMENTS = require("reference.arguments")
local describe = require("wgsim.rules.describe")
local world_lists = require("wgsim.world.lists")
local record = require("wgsim.rules.record")
local schema = require("wgsim.rules.schema")
local stable = require("wgsim.util.stable")

local HEADER = "---@meta\n-- Generated from the rules by `make reference`."
local WIDTH = 116
local PLAIN = {
  number = "number", integer = "integer", boolean = "boolean", string = "string", table = "table", any = "any",
  color = "string", condition = "Condition", record = "table", map = "table",
}
-- A layer reads as an expression, and takes a number or a name too.
local MEMBERS = { { "layer", "Expr|any" }, { "list", "List" }, { "action", "fun(self: World, ...: any): ...any" } }

---@param name string in snake_case
---@return string
local function camel(name)
  return (("_" .. name):gsub("_(%w)", string.upper))
end

---A function's arguments are those that its doc shows, as in "`run(world, rng)`".
---@param doc? string
---@return string
local function function_type(doc)
  local shown, arguments = (doc or ""):match("^`[%w_]+%((.-)%)`"), {}
  if not shown then return "function" end
  for name in shown:gmatch("[^,%s]+") do arguments[#arguments + 1] = name .. ": " .. (ARGUMENTS[name] or "any") end
  return ("fun(%s): ...any"):format(table.concat(arguments, ", "))
end

---@param spec Spec|string
---@return string
local function lua_type(spec)
  spec = schema.expand(spec)
  if spec.type == "function" then return function_type(spec.doc) end
  if spec.type == "rule" then return "Name." .. camel(spec.of) end
  if spec.type == "list" then
    local item = lua_type(spec.of or "any")
    return item:find("^Name") and ("%s|%s[]"):format(item, item) or item == "table" and item or item .. "|table"
  end
  local parts = {}
  for index, value in ipairs(spec.values or {}) do parts[index] = describe.value(value) end
  for index, option in ipairs(spec.options or {}) do parts[index] = lua_type(option) end
  return PLAIN[spec.type] or table.concat(parts, "|")
end

---@param lines string[]
---@param doc? string
local function add_doc(lines, doc)
  local line = ""
  for word in (doc or ""):gmatch("%S+") do
    if #line + #word >= WIDTH then lines[#lines + 1], line = "---" .. line, "" end
    line = line == "" and word or line .. " " .. word
  end
  if line ~= "" then lines[#lines + 1] = "---" .. line end
end

---@param lines string[]
---@param name string
---@param text string its type
---@param doc? string
local function add_field(lines, name, text, doc)
  local line = ("---@field %s %s"):format(name, text)
  if doc and #line + #doc < WIDTH then
    line = line .. " # " .. doc
  else
    add_doc(lines, doc)
  end
  lines[#lines + 1] = line
end

---@param ruleset Ruleset
---@return string[]
local function fields(ruleset)
  local lines = { HEADER }
  for _, kind in ipairs(describe.public(ruleset.lists.kind)) do
    local class = camel(kind.name)
    lines[#lines + 1] = "\n---@class Fields." .. class
    for name, spec in stable.pairs(schema.fields_of(record.entries[kind])) do
      if type(name) == "string" and not name:find("^_") then
        add_field(lines, name .. (describe.is_required(spec) and "" or "?"), lua_type(spec), schema.expand(spec).doc)
      end
    end
    lines[#lines + 1] = ("---@class (partial) Changes.%s: Fields.%s"):format(class, class)
  end
  return lines
end

---@param ruleset Ruleset
---@return string[]
local function names(ruleset)
  local lines = { HEADER }
  for _, kind in ipairs(ruleset.lists.kind) do
    lines[#lines + 1] = ("\n---@alias Name.%s string"):format(camel(kind.name))
    for _, rule in ipairs(describe.public(ruleset.lists[kind.name])) do
      local longer = ('%s|"%s"'):format(lines[#lines], rule.name)
      if #longer < WIDTH and lines[#lines]:find("^%-%-%-|") then
        lines[#lines] = longer
      else
        lines[#lines + 1] = ('---| "%s"'):format(rule.name)
      end
    end
  end
  return lines
end

---Each is a global, its doc, its type for a known kind, and that for any other.
local VERBS = {
  { "define", "Declares a new rule.", "fun(name: string): fun(fields: Fields.KIND)",
    "fun(name: string): fun(fields: table)" },
  { "patch", "Changes a rule: maps merge, and lists replace.",
    "fun(name: Name.KIND): fun(changes: Changes.KIND|function)", "fun(name: string): fun(changes: table|function)" },
  { "remove", "Takes a rule away.", "fun(name: Name.KIND)", "fun(name: string)" },
  { "rules", "The final rules of each kind, in order and by name.", "table<integer|string, Rule>", "any" },
}

---@param ruleset Ruleset
---@return string[]
local function verbs(ruleset)
  local lines = { HEADER }
  for _, verb in ipairs(VERBS) do
    local global, doc, known, other = table.unpack(verb)
    lines[#lines + 1] = ("\n---%s\n---@class Global.%s"):format(doc, camel(global))
    for _, kind in ipairs(describe.public(ruleset.lists.kind)) do
      add_field(lines, kind.name, (known:gsub("KIND", camel(kind.name))), global == "define" and kind.doc or nil)
    end
    if global == "remove" then add_field(lines, "family", "fun(name: string)", "Does without a base family.") end
    lines[#lines + 1] = ("---@field [string] %s\n%s = {}"):format(other, global)
  end
  return lines
end

---@param ruleset Ruleset
---@return string[]
local function members(ruleset)
  local lists, lines = ruleset.lists, { HEADER, "\n---@class World" }
  for _, member in ipairs(MEMBERS) do
    for _, rule in ipairs(describe.public(lists[member[1]])) do add_field(lines, rule.name, member[2], rule.doc) end
  end
  for _, list in ipairs(describe.public(lists.list)) do
    lines[#lines + 1] = list.recorded and ("\n---@class Entry.%s\n---@field id integer\n---@field [string] any")
      :format(list.name) or nil
    for name, field in stable.pairs(world_lists.fields_of(list)) do
      local holds = (field.list or field.type == "cell") and "integer" or field.type == "rule" and "Rule" or field.type
      if not name:find("^_") then add_field(lines, name, holds or "any", field.doc) end
    end
  end
  lines[#lines + 1] = "\n---@class Settings\n---@field [string] any"
  for _, setting in ipairs(describe.public(lists.setting)) do add_field(lines, setting.name, "any", setting.doc) end
  lines[#lines + 1] = "\n---@class (partial) Defaults: Settings\n---@field size? string\n---@field turns? integer"
  return lines
end

---@param ruleset Ruleset
---@return string[]
local function tunings(ruleset)
  local lines, public = { HEADER }, describe.public(ruleset.lists.tuning)
  for _, rule in ipairs(public) do
    lines[#lines + 1] = ("\n---@class Tuning.%s\n---@field [string] any"):format(camel(rule.name))
    for name in stable.pairs(record.entries[rule].value) do
      if name ~= "doc" then add_field(lines, name, "any") end
    end
  end
  lines[#lines + 1] = "\n---The final values of each tuning, by its name.\n---@class Global.Tuning"
  for _, rule in ipairs(public) do add_field(lines, rule.name, "Tuning." .. camel(rule.name), rule.doc) end
  lines[#lines + 1] = "---@field [string] any\ntuning = {}"
  return lines
end

---@param ruleset Ruleset
---@return table<string, string> texts by file name
return function(ruleset)
  local texts = {}
  for name, lines in pairs { fields = fields, names = names, verbs = verbs, members = members, tunings = tunings } do
    texts[name .. ".lua"] = table.concat(lines(ruleset), "\n") .. "\n"
  end
  return texts
end
