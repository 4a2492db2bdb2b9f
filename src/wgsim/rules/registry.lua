-- Gathers definitions while files load. Nothing is checked against its kind until the freeze.
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local mods = require("wgsim.rules.mod")
local ranges = require("wgsim.rules.ranges")
local record = require("wgsim.rules.record")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")

---@class Change: Place
---@field mod? Mod

---@class Entry
---@field kind string
---@field name string
---@field title string
---@field value table as declared and patched
---@field original table as first declared
---@field place Change where it was defined
---@field patched table<string, Change> the last patch of each field, by its dotted path
---@field ranges? table of a tuning: the Range of each field that has one, nested as the fields are
---@field removed? Change
---@field is_absent? boolean wgsim ships it, but these rules never defined it
---@field rule? Rule after the freeze
---@field domain? Domain after the freeze

---@class Registry
---@field kinds table<string, { list: Entry[], named: table<string, Entry> }>
---@field problems Problem[]
---@field warnings Problem[]
---@field defaults table<string, { value: any, place: Place }>
---@field unfinished? table a verb that has its name and still waits for its table
---@field frozen boolean
---@field families table<string, boolean> those of the base rules, and whether each is on
---@field lenient? boolean the rules need only show a saved world: problems stop nothing, and a later name wins
---@field strict? boolean what a kind's check only warns of is an error
---@field was_checked? boolean the build found no fault in these very rules, so they need only be converted
---@field remove_family? fun(name: string, place: Change)
---@field knows_shipped? boolean a name that wgsim ships, and that is not defined, counts as removed
local Registry = {}
Registry.__index = Registry

local registry = {}

registry.UNSET = setmetatable({}, { __metatable = false, __newindex = function() error("unset is read-only", 0) end })

---@return Registry
function registry.new()
  return setmetatable({
    kinds = {}, problems = {}, warnings = {}, defaults = {}, frozen = false, families = {},
  }, Registry)
end

---@param place Place
---@param format string
function Registry:complain(place, format, ...)
  table.insert(self.problems, { source = place.source, line = place.line, message = format:format(...) })
end

---@param kind string
---@param name string
---@return Entry
local function absent(kind, name)
  local nowhere = {}
  return {
    kind = kind, name = name, title = ('%s "%s"'):format(kind, name), value = {}, original = {}, patched = {},
    place = nowhere, removed = nowhere, is_absent = true,
  }
end

---@param entry Entry a removed one
---@return string
function Registry:why_gone(entry)
  if entry.removed.source then return ("was removed at %s."):format(errors.describe(entry.removed)) end
  local off = {}
  for family, is_on in stable.pairs(self.families) do off[#off + 1] = not is_on and family or nil end
  return ("is not among these rules%s."):format(off[1] and ", which leave out " .. table.concat(off, ", ") or "")
end

---Reports that a name has two owners.
---@param title string
---@param place Change of the second
---@param first Entry
function Registry:clash(title, place, first)
  local mod, source = first.place.mod, first.place.source or ""
  local family = mod and mod.base and source:sub(#mod.prefix + 2):match("^[^/]*")
  local ways = { "Rename yours", title == first.title and "change that one with patch" or nil }
  if self.families[family] and family ~= "terrain" then
    ways[#ways + 1] = ('do without its family: remove.family "%s"'):format(family)
  end
  local last = table.remove(ways)
  local as_other = title == first.title and "" or (", as a %s,"):format(first.kind)
  self:complain(place, "%s is already defined%s at %s. %s", title, as_other, errors.describe(first.place),
    ways[1] and table.concat(ways, ", ") .. ", or " .. last or last)
end

---@param kind string
---@param name string
---@return Entry? entry even a removed one
function Registry:find(kind, name)
  local entry = self.kinds[kind] and self.kinds[kind].named[name]
  if entry or not self.knows_shipped then return entry end
  return mods.ships(kind, name) and absent(kind, name) or nil
end

---@param kind string
---@return string[] names of its rules so far, without the removed
function Registry:names(kind)
  if not self:find("kind", kind) then
    errors.raise("there is no kind of rule called %s.%s", record.show(kind), suggest(kind, self.kinds.kind.named))
  end
  local names = {}
  for _, entry in ipairs(self.kinds[kind] and self.kinds[kind].list or {}) do
    if not entry.removed then names[#names + 1] = entry.name end
  end
  return names
end

---@param kind string
---@param name string
---@param value table
---@param place Change
function Registry:define(kind, name, value, place)
  local rules, title = self.kinds[kind], kind .. ' "' .. name .. '"'
  local entry = rules and rules.named[name]
  if type(value) ~= "table" then
    return self:complain(place, "%s needs a table of fields, not %s", title, record.show(value))
  elseif not name:find("^[%a_][%w_]*$") or name == "none" then
    return self:complain(place, '%s: a name is letters, digits and _, starts with no digit and is not "none"', title)
  elseif entry and not entry.removed and not self.lenient then
    return self:clash(title, place, entry)
  elseif not entry then
    rules = rules or { list = {}, named = {} }
    self.kinds[kind] = rules
    entry = {
      kind = kind, name = name, title = title, value = value, original = value, place = place, patched = {},
      rule = nil, domain = nil, -- room for what the freeze adds
    }
    rules.list[#rules.list + 1], rules.named[name] = entry, entry
  else
    entry.value, entry.original, entry.place, entry.patched, entry.removed = value, value, place, {}, nil
  end
  if kind == "tuning" then entry.ranges = ranges.take_from(value) end
end

---@param verb string
---@param kind string
---@param name string
---@param place Change
---@return Entry?
function Registry:existing(verb, kind, name, place)
  local entry = self:find(kind, name)
  if entry and not entry.removed then return entry end
  if entry and entry.is_absent and place.mod and place.mod.base then return nil end
  local reason
  if entry then
    reason = "it " .. self:why_gone(entry)
  elseif self.kinds[kind] then
    reason = "there is none." .. suggest(name, self.kinds[kind].named)
  else
    reason = ('there are no rules of the kind "%s".%s'):format(kind, suggest(kind, self.kinds))
  end
  self:complain(place, 'cannot %s %s "%s": %s', verb, kind, name, reason)
end

---@param value any
---@return boolean
local function is_map(value)
  return type(value) == "table" and value ~= registry.UNSET and not getmetatable(value) and rawget(value, 1) == nil
end

---A named entry, or an `unset`, passes every schema even when its name is misspelt.
---@param key any
---@param old table
---@param changes table
---@param path string
---@return string? name in `old` that the key was probably meant to be
local function near_miss(key, old, changes, path)
  local unchecked = changes[key] == registry.UNSET or path ~= "" and is_map(changes[key])
  if not unchecked or old[key] ~= nil or type(key) ~= "string" or key:find("%d$") then return nil end
  local name = suggest(key, old):match('^ Did you mean "(.*)"')
  return name and math.abs(#name - #key) <= 1 and changes[name] == nil and name or nil
end

---@param old table
---@param changes table
---@param path string
---@param note fun(path: string, meant: fun(): string?)
---@return table
local function merged(old, changes, path, note)
  local result = {}
  for key, value in pairs(old) do result[key] = value end
  for key, value in stable.pairs(changes) do
    if is_map(value) and is_map(old[key]) then
      result[key] = merged(old[key], value, path .. stable.text(key) .. ".", note)
    else
      if value == registry.UNSET then value = nil end
      result[key] = value
      note(path .. stable.text(key), function() return near_miss(key, old, changes, path) end)
    end
  end
  return result
end

---@param value any
---@return any
local function copy(value)
  if type(value) ~= "table" or getmetatable(value) ~= nil then return value end
  local result = {}
  for key, item in pairs(value) do result[key] = copy(item) end
  return result
end

---Reports a field that a mod adds to a kind which already has one of that name.
---@param kind Entry
---@param fields any
---@param place Change
function Registry:check_new_fields(kind, fields, place)
  local function type_of(spec) return type(spec) == "table" and spec.type or spec end
  for field, spec in stable.pairs(type(fields) == "table" and fields or {}) do
    local had = type(kind.value.fields) == "table" and kind.value.fields[field]
    if had and type(type_of(spec)) == "string" and type_of(spec) ~= type_of(had) then
      local first = kind.patched["fields." .. field] or kind.place
      self:complain(place, 'the field "%s" of %s is already defined at %s, with another type. Rename yours, or patch '
        .. "with a function to change it", field, kind.title, errors.describe(first))
    end
  end
end

---@param kind string
---@param name string
---@param changes table|fun(old: table): table
---@param place Change
function Registry:patch(kind, name, changes, place)
  local entry = self:existing("patch", kind, name, place)
  if not entry then return end
  local builds_on_old = type(changes) == "function"
  if builds_on_old then changes = changes(copy(entry.value)) end
  if type(changes) ~= "table" then
    local wanted = builds_on_old and "function must return" or "needs"
    return self:complain(place, "the patch of %s %s a table, not %s", entry.title, wanted, record.show(changes))
  end
  if kind == "kind" and not builds_on_old then self:check_new_fields(entry, changes.fields, place) end
  local function warn(format, ...)
    local message = "warning: " .. format:format(...)
    table.insert(self.warnings, { source = place.source, line = place.line, message = message })
  end
  entry.value = merged(entry.value, changes, "", function(path, guess)
    local earlier, meant = entry.patched[path], kind ~= "kind" and not errors.in_base[place.source] and guess()
    if earlier and not builds_on_old and not mods.builds_on(place.mod, earlier.mod) then
      warn("%s of %s was also patched at %s", path, entry.title, errors.describe(earlier))
    end
    if meant then warn('%s had no %s. Did you mean "%s"?', entry.title, path, meant) end
    entry.patched[path] = place
  end)
end

---@param kind string
---@param name string
---@param place Change
function Registry:remove(kind, name, place)
  if kind == "family" and not self.kinds.kind.named.family then return self.remove_family(name, place) end
  local entry = self:existing("remove", kind, name, place)
  if entry then entry.removed = place end
end

---Reports a `define` or `patch` that was never given its table.
function Registry:finish_statement()
  local last = self.unfinished
  if last then
    self:complain(last.place, '%s.%s "%s" needs a table of fields after it, as in "NAME" { ... }', last.verb, last.kind,
      last.name)
  end
  self.unfinished = nil
end

---@param verb "define"|"patch"|"remove"
---@param mod Mod
---@return table verb to index by a kind, and call with a name
function Registry:verb(verb, mod)
  local function start(kind, name)
    if self.frozen then errors.raise("%s works only while files load, not in a running rule", verb) end
    if type(name) ~= "string" then errors.raise('a name must come first: %s.%s "NAME" { ... }', verb, kind) end
    local source, line = core.call_site()
    local place = { source = source, line = line, mod = mod }
    if not errors.sources[source] then
      local caller = errors.caller()
      place.source, place.line = caller.source, caller.line
    end
    if verb == "remove" then return self:remove(kind, name, place) end
    local outer = self.unfinished
    self.unfinished = { verb = verb, kind = kind, name = name, place = place }
    return function(value)
      if self.frozen then errors.raise("%s works only while files load, not in a running rule", verb) end
      self.unfinished = outer
      self[verb](self, kind, name, value, place)
    end
  end
  return setmetatable({}, {
    __index = function(starts, key)
      local kind = stable.text(key)
      starts[kind] = function(name) return start(kind, name) end
      return starts[kind]
    end,
    __call = function() errors.raise('a kind must follow the verb, as in %s.biome "NAME"', verb) end,
    __metatable = false,
  })
end

---The line that set a field, found by reading on from the start of its definition or patch.
---@param entry Entry
---@param path string dotted; empty for the rule itself
---@return Change
function registry.place_of_field(entry, path)
  local place, prefix = entry.place, nil
  for part in path:gmatch("[^.]+") do
    prefix = prefix and prefix .. "." .. part or part
    place = entry.patched[prefix] or place
  end
  local text, position, line = errors.sources[place.source] or "", 1, place.line or 1
  for _ = 2, line do position = (text:find("\n", position, true) or #text) + 1 end
  local start, stop = position, #text
  for _, verb in ipairs { "define", "patch" } do
    stop = math.min(stop, text:find("\n%s*" .. verb .. "[.[]", start) or stop)
  end
  for part in path:gmatch("[%a_][%w_]*") do
    local found = text:find("%f[%w_]" .. part .. "%s*=", position)
    if found and found < stop then position = found end
  end
  return {
    source = place.source, line = line + select(2, text:sub(start, position - 1):gsub("\n", "")), mod = place.mod,
  }
end

return registry
