-- The entries of recorded lists. An entry keeps its public and declared fields behind a metatable, so that each write
-- is checked and noted. Its other private fields lie in the table itself.
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local list_history = require("wgsim.past.list_history")
local record = require("wgsim.rules.record")
local stable = require("wgsim.util.stable")

local entries = {}

local metatable_of, tointeger = debug.getmetatable, math.tointeger

---A field, as its list declares it.
---@class FieldRule
---@field type? string
---@field list? Rule whose ids it holds
---@field ids_of? Rule the same for an array, which is checked only as a table
---@field required? boolean
---@field recorded boolean
---@field within? number
---@field counts? Rule
---@field name_of? fun(entry: table, world: World): table?

---@type FieldRule
local UNDECLARED = { recorded = true }
local ENGINE_FIELDS = { id = true, _added = true }
-- A little under the share that `within` promises, so that rounding cannot pass it.
local MARGIN = 0.9
local WANTED = {
  string = "text", number = "a number", integer = "a whole number", boolean = "true or false", table = "a table",
  rule = "a rule",
}

---@param store Store
---@param key any
---@return FieldRule? field nil for a private one that is not declared
function entries.field(store, key)
  local declared = store.declared[key]
  if declared then return declared end
  return type(key) == "string" and (key:byte() ~= 95 or ENGINE_FIELDS[key]) and UNDECLARED or nil
end

---@param world World
---@param field FieldRule
---@param value any
---@return string? wanted in words, if the value is wrong
local function mistake(world, field, value)
  local kind, wanted = type(value), field.type
  if value == nil and not field.required then return nil end
  local whole = kind == "number" and tointeger(value)
  if field.list then
    local count = #world[field.list.name]
    if whole and whole >= 0 and whole <= count then return nil end
    return ("an id of world.%s, from 1 to %d, or 0"):format(field.list.name, count)
  elseif wanted == "cell" then
    if whole and whole >= 0 and whole < world.cell_count then return nil end
    return ("a cell, from 0 to %d"):format(world.cell_count - 1)
  end
  local fits = kind == wanted and value == value or wanted == "integer" and whole or wanted == "rule"
    and record.entries[value] or not wanted and value ~= nil
  return not fits and (WANTED[wanted] or "given") or nil
end

---@param store Store
---@param id integer
---@param key string
---@param value any
---@return any value with a whole number as an integer, if the field holds those
local function checked(store, id, key, value)
  local field = store.declared[key]
  local wanted = mistake(store.world, field, value)
  if wanted then
    errors.raise("the %s of world.%s[%d] must be %s, not %s", key, store.name, id, wanted, record.show(value))
  end
  return field.type ~= "number" and type(value) == "number" and tointeger(value) or value
end

---@param entry table
---@return table fields a plain copy of them all
function entries.copy(entry)
  return core.merged(entry, metatable_of(entry).__index)
end

---@param entry table
local function all_fields(entry)
  return next, entries.copy(entry)
end

---@param value any
---@return table? values the fields behind it, if it is an entry of a recorded list
function entries.values_of(value)
  local meta = type(value) == "table" and metatable_of(value)
  return meta and meta.__pairs == all_fields and meta.__index or nil
end

local LUA_TYPES = { integer = "number", cell = "number", rule = "table" }

---@param store Store
---@param key string
---@param field FieldRule
---@return any field as src/bind/entries.c takes it. What that does not accept by itself is checked here
local function core_field(store, key, field)
  local least, most = -math.huge, math.huge
  if field.type == "cell" then least, most = 0, store.world.cell_count - 1 end
  if field.list then least, most = 0, #store.world[field.list.name] end
  return core.entry_field(field.list and "number" or LUA_TYPES[field.type] or field.type or "any", least, most,
    field.list or field.type == "cell" or field.type == "integer", (field.within or 0) * MARGIN,
    field.recorded and list_history.of_field(store.past, key), not field.required and field.type ~= "cell",
    field.list and store.world[field.list.name])
end

---@param store Store
---@return fun(entry: table, key: any, value: any) write
function entries.writer(store)
  local met = store.met
  return core.entry_writer(met, store.members, function(entry, key, value)
    local field = entries.field(store, key)
    if ENGINE_FIELDS[key] then errors.raise("the %s of an entry of world.%s never changes", key, store.name) end
    if value == nil and field and field.type == "cell" then
      errors.raise("the %s of world.%s[%d] cannot be taken away", key, store.name, entry.id)
    end
    if field and field ~= UNDECLARED then value = checked(store, entry.id, key, value) end
    local known = field and (met[key] or core_field(store, key, field)) or false
    -- A table may or may not be a rule.
    local is_plain = not field or field.type ~= "rule" and (field.type or field.list or not field.required)
    if type(key) == "string" and is_plain then met[key] = known end
    return known, value
  end)
end

---@param store Store
---@param entry table
---@param values table
local function put_behind(store, entry, values)
  setmetatable(entry, { __index = values, __newindex = store.write, __pairs = all_fields, __metatable = false })
end

---Turns a new table into an entry, in place. Each field is checked as if it were assigned.
---@param store Store
---@param entry table
---@param id integer
function entries.admit(store, entry, id)
  for _, key in ipairs(store.required) do
    if entry[key] == nil then checked(store, id, key, nil) end
  end
  entry.id, entry._added = nil, nil
  local values, doubtful = core.entry_values(entry, store.met)
  values.id, values._added = id, store.members.turn
  put_behind(store, entry, values)
  if not doubtful then return end
  for key, value in stable.pairs(doubtful) do entry[key] = value end
end

---Turns a table from a save into an entry, in place and unchecked.
---@param store Store
---@param entry table
function entries.adopt(store, entry)
  local values = {}
  for key, value in next, entry do
    if entries.field(store, key) then values[key], entry[key] = value, nil end
  end
  put_behind(store, entry, values)
end

---Turns an entry back into a plain table, for whoever still holds it.
---@param entry table
function entries.release(entry)
  local values = metatable_of(entry).__index
  debug.setmetatable(entry, nil)
  for key, value in next, values do entry[key] = value end
end

---@param entry table
---@param key any
local function refuse_write(entry, key)
  errors.raise("the %s of entry %d cannot be assigned: %s", stable.text(key), entry.id,
    entry.forgotten and "that entry is forgotten" or "a past year is read-only")
end

---@param values table
---@return table entry that cannot be changed
function entries.read_only(values)
  return setmetatable({}, { __index = values, __newindex = refuse_write, __pairs = all_fields, __metatable = false })
end

return entries
