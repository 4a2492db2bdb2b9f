-- Validates every definition against its kind, and makes the read-only rules that running code sees.
local core = require("wgsim.core")
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.runtime.errors")
local order = require("wgsim.rules.order")
local ranges = require("wgsim.rules.ranges")
local record = require("wgsim.rules.record")
local registries = require("wgsim.rules.registry")
local schema = require("wgsim.rules.schema")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")
local timing = require("wgsim.rules.timing")
local trusted = require("wgsim.rules.trusted")

local freeze = {}

---@param registry Registry
---@param entry Entry
---@return Checker
local function checker_for(registry, entry)
  return {
    registry = registry,
    complain = function(path, message)
      registry:complain(registries.place_of_field(entry, path), "%s: %s", entry.title, message)
    end,
  }
end

---@param registry Registry
local function check_kinds(registry)
  for _, kind in ipairs(registry.kinds.kind.list) do
    local checker = checker_for(registry, kind)
    if type(kind.value.fields or {}) ~= "table" then
      checker.complain("fields", "fields must be a table")
    elseif kind.place.source or next(kind.patched) then
      for name, spec in pairs(kind.value.fields or {}) do
        if name == "name" or name == "id" then
          checker.complain("fields." .. name, "every rule has its own " .. name)
        end
        schema.check_spec(spec, "fields." .. stable.text(name), checker)
      end
    end
  end
end

---@param registry Registry
---@param name string such as "luxury", which is a class of resource
---@return string sentence
local function hint_for_kind(registry, name)
  local hint = suggest(name, registry.kinds.kind.named)
  for _, kind in ipairs(hint:find("^ Did you mean") and {} or registry.kinds.kind.list) do
    for field, spec in stable.pairs(kind.value.fields or {}) do
      for _, value in ipairs(schema.expand(spec).values or {}) do
        if value == name then return (' Did you mean a %s with %s = "%s"?'):format(kind.name, field, name) end
      end
    end
  end
  return hint ~= "" and hint or " wgsim rules lists the kinds."
end

---@param registry Registry
local function check_for_unknown_kinds(registry)
  for name, rules in stable.pairs(registry.kinds) do
    local kind = registry:find("kind", name)
    for _, entry in ipairs((not kind or kind.removed) and rules.list or {}) do
      if not entry.removed and not (kind and kind.is_absent and entry.place.mod.base) then
        local hint = kind and "" or hint_for_kind(registry, name)
        registry:complain(entry.place, 'there is no kind of rule called "%s".%s', name, hint)
      end
    end
  end
end

---@param registry Registry
---@param kind Entry
---@return Entry[] entries in their order, without the removed
local function entries_of(registry, kind)
  local entries, kept, cycle = registry.kinds[kind.name] and registry.kinds[kind.name].list or {}, {}, nil
  if kind.value.ordered then entries, cycle = order(entries) end
  if cycle then
    local names, culprit = {}, cycle[1]
    for index, entry in ipairs(cycle) do
      names[index] = entry.name
      if next(entry.patched) or entry.place.mod and not entry.place.mod.base then culprit = entry end
    end
    local path = culprit.value.before and "before" or "after"
    checker_for(registry, culprit).complain(path, ("the order is a cycle: %s before %s. Drop one `before` or `after`")
      :format(table.concat(names, " before "), names[1]))
  end
  for _, entry in ipairs(entries) do
    if not entry.removed then kept[#kept + 1] = entry end
  end
  return kept
end

---@param value any
---@return boolean
local function is_map(value)
  return type(value) == "table" and next(value) ~= nil and value[1] == nil
end

---A tuning's first definition is its schema.
---@param value table
---@param original table
---@param path string
---@param checker Checker
local function check_tuning(value, original, path, checker)
  for key, item in pairs(value) do
    local field, first = path .. stable.text(key), original[key]
    if first == nil and path == "" and key ~= "doc" then
      checker.complain(field, ('there is no field "%s".%s'):format(field, suggest(key, original)))
    elseif first ~= nil and type(item) ~= type(first) then
      checker.complain(field, ("%s must be a %s, not %s"):format(field, type(first), record.show(item)))
    elseif item ~= first and is_map(first) then
      check_tuning(item, first, field .. ".", checker)
    end
  end
end

---@param registry Registry
---@param entry Entry
---@param fields table
---@param values table
---@param fill_quickly fun(value: table, fields: table, result: table): boolean
local function fill(registry, entry, fields, values, fill_quickly)
  if entry.kind ~= "tuning" then
    if fill_quickly(entry.value, fields, values) then return end
    schema.fill(entry.value, fields, "", checker_for(registry, entry), values)
    return
  end
  for key, value in pairs(entry.value) do values[key] = value end
  if entry.value ~= entry.original then check_tuning(entry.value, entry.original, "", checker_for(registry, entry)) end
  if entry.ranges then ranges.check(entry.value, entry.ranges, "", checker_for(registry, entry)) end
end

---@param registry Registry
---@param kind string
---@param domain Domain
---@return Rule[]
local function list_view(registry, kind, domain)
  return record.view(table.move(domain.values, 1, #domain.values, 1, {}), "rules." .. kind, function(_, name)
    if type(name) ~= "string" then return nil end
    local entry = registry:find(kind, name)
    if not entry then errors.raise('there is no %s "%s".%s', kind, name, suggest(name, domain.names)) end
    return entry and entry.rule
  end)
end

---Reports in the order of the files, whatever order the fields were visited in.
---@param registry Registry
function freeze.stop_on_problems(registry)
  if #registry.problems == 0 or registry.lenient then return end
  table.sort(registry.problems, function(a, b)
    if a.source ~= b.source then return (a.source or "") < (b.source or "") end
    if a.line ~= b.line then return (a.line or 0) < (b.line or 0) end
    return a.message < b.message
  end)
  error(errors.failure(registry.problems))
end

---@class Frozen
---@field lists table<string, Rule[]> what `rules.KIND` reads
---@field domains table<string, Domain>

---@param registry Registry
---@param kind Entry
---@param fields table<string, Spec|string>
---@param frozen Frozen gains the kind
---@param start fun(entry: Entry): table makes the table for a rule's values
---@return Entry[] entries, table[] values
local function make_rules(registry, kind, fields, frozen, start)
  local entries, rules, all_values, known = entries_of(registry, kind), {}, {}, record.entries
  local fallback = { __index = function(values, key)
    if fields[key] then return nil end
    local id = 1
    while all_values[id] ~= values do id = id + 1 end
    errors.raise("%s has no field %s.%s", entries[id].title, record.show(key),
      suggest(key, kind.name == "tuning" and values or fields))
  end }
  for id = 1, #entries do
    local entry = entries[id]
    local values = start(entry)
    local rule = record.view(values, entry.title)
    values.name, values.id = entry.name, id
    rules[id], all_values[id], entry.rule, known[rule] = rule, setmetatable(values, fallback), rule, entry
  end
  local domain = domains.of_rules(kind.name, rules, fields, registry, frozen.domains)
  for id = 1, #entries do entries[id].domain = domain end
  frozen.domains[kind.name], frozen.lists[kind.name] = domain, list_view(registry, kind.name, domain)
  return entries, all_values
end

---@param registry Registry
---@param frozen Frozen
local function run_trusted(registry, frozen)
  local jobs = {}
  for _, kind in ipairs(entries_of(registry, registry.kinds.kind.named.kind)) do
    local fields = schema.fields_of(kind)
    local defaults, finish = trusted(kind.name == "tuning" and {} or fields, registry)
    local entries, all_values = make_rules(registry, kind, fields, frozen,
      function(entry) return core.merged(defaults, entry.value) end)
    jobs[#jobs + 1] = { finish, entries, all_values }
  end
  for _, job in ipairs(jobs) do
    local finish, entries, all_values = job[1], job[2], job[3]
    for id = 1, #entries do
      finish(all_values[id])
      timing.add(all_values[id], entries[id].title)
    end
  end
end

---Every rule exists before any is filled in, so that rules can name each other in any order.
---@param registry Registry
---@param frozen Frozen filled in here
function freeze.run(registry, frozen)
  registry.frozen = true
  if registry.was_checked then return run_trusted(registry, frozen) end
  local earlier_problems = #registry.problems
  check_kinds(registry)
  if #registry.problems > earlier_problems then freeze.stop_on_problems(registry) end
  check_for_unknown_kinds(registry)

  local unfilled = {}
  for _, kind in ipairs(entries_of(registry, registry.kinds.kind.named.kind)) do
    local fields = schema.fields_of(kind)
    local entries, all_values = make_rules(registry, kind, fields, frozen, function() return {} end)
    for id, entry in ipairs(entries) do
      unfilled[#unfilled + 1] = { entry, fields, all_values[id], kind.value.check }
    end
  end
  local fill_quickly = schema.quick_filler(registry)
  for _, job in ipairs(unfilled) do fill(registry, job[1], job[2], job[3], fill_quickly) end
  for _, job in ipairs(unfilled) do timing.add(job[3], job[1].title) end
  freeze.stop_on_problems(registry)

  for _, job in ipairs(unfilled) do
    local entry, check = job[1], job[4]
    local complaint = check and not registry.lenient and check(entry.rule)
    local doubt, place = tostring(complaint):match("^warning: (.*)"), entry.place
    for _, patch in stable.pairs(doubt and entry.patched or {}) do place = patch end
    if doubt and not registry.strict then
      local message = ("warning: %s: %s"):format(entry.title, doubt)
      table.insert(registry.warnings, { source = place.source, line = place.line, message = message })
    elseif complaint then
      registry:complain(place, "%s: %s", entry.title, doubt or complaint)
    end
  end
end

return freeze
