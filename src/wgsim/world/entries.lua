-- The entries of recorded lists. An entry keeps its public and declared fields behind a metatable, so that each write is
-- checked and noted. Its other private fields lie in the table itself.
local errors = require("wgsim.errors")
local list_history = require("wgsim.world.list_history")
local record = require("wgsim.rules.record")
local stable = require("wgsim.stable")

local entries = {}

local metatable_of, tointeger = debug.getmetatable, math.tointeger

---A field, as its list declares it.
---@class FieldRule
---@field type? string
---@field list? Rule whose ids it holds
---@field required? boolean
---@field recorded boolean
---@field within? number
---@field counts? Rule
---@field name_of? fun(entry: table, world: World): table?

---@type FieldRule
local UNDECLARED = { recorded = true }
local ENGINE_FIELDS = { id = true, _added = true }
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
  return field.type ~= "number" and math.type(value) == "float" and tointeger(value) or value
end

---@param entry table
---@return table fields a plain copy of them all
function entries.copy(entry)
  local copy = {}
  for key, value in next, entry do copy[key] = value end
  for key, value in next, metatable_of(entry).__index do copy[key] = value end
  return copy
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

---@param store Store
---@return fun(entry: table, key: any, value: any) write
function entries.writer(store)
  local clock, past, numbers = store.members, store.past, {}
  for key, field in pairs(store.declared) do numbers[key] = field.type == "number" and field or nil end
  return function(entry, key, value)
    local values, field = metatable_of(entry).__index, numbers[key]
    local old = values[key]
    -- Most writes are of a number to a field of numbers.
    if not (field and type(value) == "number" and value == value) then
      if old == value and old ~= nil then return end
      field = entries.field(store, key)
      if not field then return rawset(entry, key, value) end
      if ENGINE_FIELDS[key] then errors.raise("the %s of an entry of world.%s never changes", key, store.name) end
      if field ~= UNDECLARED then value = checked(store, values.id, key, value) end
    end
    if field.recorded and old ~= value and values._added < clock.turn and not clock._for_all_years then
      list_history.note(past, key, field, clock.turn, values.id, old, value)
    end
    values[key] = value
  end
end

---Checks a table that is about to be added.
---@param store Store
---@param entry table
---@param id integer
function entries.check(store, entry, id)
  for _, key in ipairs(store.declared_names) do
    if entry[key] ~= nil or store.declared[key].required then entry[key] = checked(store, id, key, entry[key]) end
  end
end

---Turns a plain table into an entry, in place.
---@param store Store
---@param entry table
function entries.adopt(store, entry)
  local values = {}
  for key, value in next, entry do
    if entries.field(store, key) then values[key], entry[key] = value, nil end
  end
  setmetatable(entry, { __index = values, __newindex = store.write, __pairs = all_fields, __metatable = false })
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
