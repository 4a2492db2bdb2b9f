-- wgsim rules: prints the final rules, and the line that set each value.
local cli = require("wgsim.run.cli")
local console = require("wgsim.runtime.console")
local describe = require("wgsim.rules.describe")
local errors = require("wgsim.runtime.errors")
local planner = require("wgsim.run.planner")
local record = require("wgsim.rules.record")
local registries = require("wgsim.rules.registry")
local schema = require("wgsim.rules.schema")
local session = require("wgsim.run.session")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")

local DESCRIPTION = "Prints the final rules, and the file and line that set each value."
local WIDEST_ALIGNED = 72

---Lines up the columns, but lets a long cell push only its own row out.
---@param rows string[][]
local function show_columns(rows)
  local widths = {}
  for _, row in ipairs(rows) do
    for column, text in ipairs(row) do
      widths[column] = math.max(widths[column] or 0, #text <= WIDEST_ALIGNED and utf8.len(text) or 0)
    end
  end
  for _, row in ipairs(rows) do
    for column, text in ipairs(row) do row[column] = text .. (" "):rep(widths[column] - (utf8.len(text) or #text)) end
    console.print((table.concat(row, "  "):gsub("%c", " "):gsub(" +$", "")))
  end
end

---@param ruleset Ruleset
local function show_kinds(ruleset)
  local rows = {}
  for index, kind in ipairs(describe.public(ruleset.lists.kind)) do
    rows[index] = { kind.name, ("%4d"):format(#describe.public(ruleset.lists[kind.name])), kind.doc or "" }
  end
  table.sort(rows, function(a, b) return a[1] < b[1] end)
  show_columns(rows)
  console.print("\nwgsim rules KIND lists one kind's rules, and wgsim rules kind KIND its fields.")
end

---@param ruleset Ruleset
---@param kind string
local function show_list(ruleset, kind)
  local rows, declared = {}, ruleset.registry.kinds[kind]
  for index, rule in ipairs(describe.public(ruleset.lists[kind])) do
    rows[index] = { rule.name, describe.origin(record.entries[rule]), record.entries[rule].value.doc or "" }
  end
  for _, entry in ipairs(declared and declared.list or {}) do
    if entry.removed then rows[#rows + 1] = { entry.name, "removed at " .. errors.describe(entry.removed) } end
  end
  if #rows == 0 then return console.print(("No %s is defined."):format(kind)) end
  show_columns(rows)
end

---@param entry Entry
---@param path string
---@param value any
---@return boolean
local function needs_rows(entry, path, value)
  if type(value) ~= "table" or value[1] ~= nil or getmetatable(value) ~= nil or next(value) == nil then return false end
  for patched in pairs(entry.patched) do
    if patched:sub(1, #path + 1) == path .. "." then return true end
  end
  return #path < WIDEST_ALIGNED and #path + #describe.value(value) > WIDEST_ALIGNED
end

---A table that is long, or was patched in part, gets a row for each of its fields.
---@param rows string[][]
---@param entry Entry
---@param path string
---@param value any
local function add_value(rows, entry, path, value)
  if needs_rows(entry, path, value) then
    for key, item in stable.pairs(value) do add_value(rows, entry, path .. "." .. stable.text(key), item) end
    return
  end
  local place = describe.place(registries.place_of_field(entry, path))
  rows[#rows + 1] = { ("  %s = %s"):format(path, describe.value(value)), place }
end

---@param kind Entry
---@return string[][]
local function field_rows(kind)
  local rows = {}
  for name, spec in stable.pairs(schema.fields_of(kind)) do
    spec = schema.expand(spec)
    local default = spec.default ~= nil and "default " .. describe.value(spec.default)
    local need = default or spec.optional and "optional" or "required"
    rows[#rows + 1] = { "  " .. name, describe.type(spec) .. "; " .. need, spec.doc or "" }
  end
  return rows
end

---@param ruleset Ruleset
---@param entry Entry
local function show_rule(ruleset, entry)
  if entry.removed then return console.print(entry.title .. " was removed at " .. errors.describe(entry.removed)) end
  console.print(("%s  %s"):format(entry.title, describe.origin(entry)))
  if entry.value.doc then console.print(stable.text(entry.value.doc)) end
  if entry.kind == "kind" then return show_columns(field_rows(entry)) end
  local rows, fields = {}, schema.fields_of(ruleset.registry:find("kind", entry.kind) --[[@as Entry]])
  for name, value in stable.pairs(entry.value) do
    if name ~= "doc" then add_value(rows, entry, stable.text(name), value) end
  end
  for name, spec in stable.pairs(fields) do
    local default = schema.expand(spec).default
    if entry.value[name] == nil and default ~= nil then
      rows[#rows + 1] = { ("  %s = %s"):format(name, describe.value(default)), "default" }
    end
  end
  show_columns(rows)
end

---@param ruleset Ruleset
---@param name string
---@return Entry[] entries of any kind
local function find_anywhere(ruleset, name)
  local found = {}
  for _, kind in ipairs(ruleset.lists.kind) do found[#found + 1] = ruleset.registry:find(kind.name, name) end
  return found
end

---@param arguments string[]
---@return integer? status
return function(arguments)
  local parser = cli.parser("wgsim rules", DESCRIPTION, "mod rules"):usage("Usage: wgsim rules [KIND [NAME]] [options]")
  parser:argument("kind", "Such as biome, tuning or stage. A name alone finds the rules so named."):args("?")
  parser:argument("name", "One rule of that kind."):args("?")
  local request = cli.parse(parser, arguments)
  if request.help then return console.print(parser:get_help()) end
  local ruleset, kind, name = planner.load(request), request.kind, request.name
  session.attach(ruleset)
  if not kind then return show_kinds(ruleset) end
  local known = ruleset.domains[kind]
  if known and not name then return show_list(ruleset, kind) end
  local entries = name and { ruleset.registry:find(kind, name) } or find_anywhere(ruleset, kind)
  if #entries == 0 and known then
    errors.fail(('there is no %s "%s".%s'):format(kind, name, suggest(name, known.names)))
  elseif #entries == 0 then
    errors.fail(('there is no kind of rule called "%s".%s'):format(kind, suggest(kind, ruleset.domains)))
  end
  for index, entry in ipairs(entries) do
    if index > 1 then console.print("") end
    show_rule(ruleset, entry)
  end
end
