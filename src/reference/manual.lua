-- Writes the rule reference of a ruleset, in Markdown.
local describe = require("wgsim.rules.describe")
local world_lists = require("wgsim.world.lists")
local record = require("wgsim.rules.record")
local schema = require("wgsim.rules.schema")
local stable = require("wgsim.util.stable")

local INTRODUCTION = [[
# Rule reference

Everything that the base rules declare, generated from them by `make reference`. [Rules](rules.md) explains the verbs
and the types. `wgsim rules KIND NAME` prints any rule's values, with your mods applied.]]

---Kinds whose rules get a table of their own, and its heading.
local LISTED = {
  { "stage", "Stages, in order" }, { "system", "Systems, in order" }, { "list", "Lists" }, { "action", "Actions" },
  { "event", "Events" }, { "export", "Exports" },
}

---@param text string
---@return string
local function code(text)
  return "`" .. text .. "`"
end

---@param lines string[]
---@param heading string[]
---@param rows string[][]
local function add_table(lines, heading, rows)
  if #rows == 0 then return end
  lines[#lines + 1] = ("\n| %s |\n|%s"):format(table.concat(heading, " | "), ("---|"):rep(#heading))
  for _, row in ipairs(rows) do
    for index, text in ipairs(row) do row[index] = text:gsub("|", "\\|"):gsub("%s+", " ") end
    lines[#lines + 1] = ("| %s |"):format(table.concat(row, " | "))
  end
end

---@param rules Rule[]
---@param columns? fun(rule: Rule): string, string? what goes between the name and the doc
---@return string[][]
local function rows_of(rules, columns)
  local rows = {}
  for index, rule in ipairs(describe.public(rules)) do
    rows[index] = columns and { code(rule.name), columns(rule) } or { code(rule.name) }
    table.insert(rows[index], rule.doc or "")
  end
  return rows
end

---@param setting Rule
---@return string type, string default
local function setting_columns(setting)
  local spec = { type = setting.type, min = setting.min, max = setting.max, values = setting.values }
  if type(spec.values) == "function" then spec.values = spec.values() end
  return describe.type(spec), type(setting.default) == "function" and "" or code(tostring(setting.default))
end

---@param lines string[]
---@param kind Rule
---@param rules Rule[]
local function add_kind(lines, kind, rules)
  lines[#lines + 1] = ("\n### %s\n\n%s"):format(kind.name, kind.doc or "")
  if kind.ordered then lines[#lines] = lines[#lines] .. " Ordered by `before` and `after`." end
  local rows, names = {}, {}
  for name, spec in stable.pairs(kind.fields) do
    spec = schema.expand(spec)
    local default = spec.default ~= nil and code(describe.value(spec.default)) or spec.optional and "" or "required"
    local private = tostring(name):find("^_")
    if not private then rows[#rows + 1] = { code(name), describe.type(spec), default, spec.doc or "" } end
  end
  add_table(lines, { "Field", "Type", "Default", "Meaning" }, rows)
  for index, rule in ipairs(describe.public(rules)) do names[index] = code(rule.name) end
  if #names > 0 then lines[#lines + 1] = ("\nDefined: %s."):format(table.concat(names, ", ")) end
end

---@param lines string[]
---@param tuning Rule
local function add_tuning(lines, tuning)
  lines[#lines + 1] = ("\n### tuning.%s"):format(tuning.name)
  local about, ranges = tuning.doc or "", record.entries[tuning].ranges or {}
  if about ~= "" then lines[#lines + 1] = "\n" .. about end
  local rows = {}
  for name, value in stable.pairs(record.entries[tuning].value) do
    local range = ranges[name] and schema.range_text(ranges[name]):gsub("^ of", ""):gsub("^.", ",%0") or ""
    if name ~= "doc" then rows[#rows + 1] = { code(name), code(describe.value(value)) .. range } end
  end
  add_table(lines, { "Field", "Value" }, rows)
end

---@param lines string[]
---@param list Rule
local function add_list(lines, list)
  local rows = {}
  for name, field in stable.pairs(world_lists.fields_of(list)) do
    local holds = field.list and "an id of " .. code(field.list.name)
      or field.ids_of and "ids of " .. code(field.ids_of.name) or field.type or ""
    local past = field.within and ("within %g%%"):format(100 * field.within)
      or (field.recorded or field.counts) and "yes" or "no"
    rows[#rows + 1] = not name:find("^_") and { code(name), holds, past, field.doc or "" } or nil
  end
  lines[#lines + 1] = rows[1] and ("\n### world.%s"):format(list.name) or nil
  add_table(lines, { "Field", "Type", "In a past year", "Meaning" }, rows)
end

---@param ruleset Ruleset
---@return string
return function(ruleset)
  local lists, lines = ruleset.lists, { INTRODUCTION, "\n## Settings" }
  add_table(lines, { "Name", "Type", "Default", "Meaning" }, rows_of(lists.setting, setting_columns))
  lines[#lines + 1] = "\n## Layers"
  add_table(lines, { "Name", "Holds", "Meaning" }, rows_of(lists.layer, describe.layer))
  for _, listed in ipairs(LISTED) do
    lines[#lines + 1] = "\n## " .. listed[2]
    add_table(lines, { "Name", "Meaning" }, rows_of(lists[listed[1]]))
  end
  lines[#lines + 1] = "\n## Recorded lists"
  for _, list in ipairs(describe.public(lists.list)) do add_list(lines, list) end
  lines[#lines + 1] = "\n## Kinds"
  for _, kind in ipairs(describe.public(lists.kind)) do add_kind(lines, kind, lists[kind.name]) end
  lines[#lines + 1] = "\n## Tunings"
  for _, tuning in ipairs(describe.public(lists.tuning)) do add_tuning(lines, tuning) end
  return table.concat(lines, "\n") .. "\n"
end
