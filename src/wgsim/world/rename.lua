-- world:rename: changes an entry's name for all years, and the fields that are declared to hold it.
local entries = require("wgsim.world.entries")
local errors = require("wgsim.runtime.errors")
local events = require("wgsim.world.events")
local list_history = require("wgsim.past.list_history")
local record = require("wgsim.rules.record")

local LETTER = "[%w\128-\255]"

---@param text any
---@param old string
---@param new string
---@return any text with the new name where the old one first stands by itself
local function replaced(text, old, new)
  local first = 0
  while type(text) == "string" and first do
    first = text:find(old, first + 1, true)
    local last = first and first + #old - 1
    if first and not (text:sub(1, first - 1):find(LETTER .. "$") or text:find("^" .. LETTER, last + 1)) then
      return text:sub(1, first - 1) .. new .. text:sub(last + 1)
    end
  end
  return text
end

---@param store Store
---@param entry table
---@param turn integer
---@return table fields as they were after that turn
local function as_it_was(store, entry, turn)
  local fields = entries.copy(entry)
  for key, history in pairs(store.past.fields) do
    list_history.undo(history, turn, function(id, before)
      if id == entry.id then fields[key] = before end
    end)
  end
  return fields
end

---Rewords the present and past values of a field, wherever they name the entry.
---@param store Store
---@param key string
---@param old string
---@param new string
---@param names_it fun(fields: table): boolean
local function reword(store, key, old, new, names_it)
  local history, reworded = store.past.fields[key], {}
  if history then
    list_history.undo(history, -1, function(id, before, turn, place)
      local text = replaced(before, old, new)
      if text ~= before and names_it(as_it_was(store, store.list[id], turn - 1)) then reworded[place] = text end
    end)
  end
  for place, text in pairs(reworded) do history.values[place] = text end
  for _, entry in store.list:each() do
    local text = replaced(entry[key], old, new)
    if text ~= entry[key] and names_it(entry) then entry[key] = text end
  end
end

---@param world World
---@param entry table
---@param name string
---@return string? list that holds the entry
local function home_of(world, entry, name)
  for _, rule in ipairs(world._ruleset.lists.list) do
    local list = world[rule.name]
    if list[entry.id] == entry then
      for id, other in list:each() do
        if other ~= entry and type(other) == "table" and other.name == name and name ~= entry.name then
          errors.raise('world.%s[%d] is already called "%s": rename that one first', rule.name, id, name)
        end
      end
      return rule.name
    end
  end
end

---@param world World
---@param entry table of any list
---@param name string
return function(world, entry, name)
  if type(entry) ~= "table" or record.entries[entry] or type(entry.name) ~= "string" or entry.name == "" then
    errors.raise("world:rename needs a list's entry that has a name, such as world.empires[3], not %s",
      record.show(entry))
  end
  if type(name) ~= "string" or not name:find("%S") or not utf8.len(name) then
    errors.raise("world:rename needs the new name as UTF-8 text, not %s", record.show(name))
  end
  local list, old, stores = home_of(world, entry, name), entry.name, world._private.stores
  local members = debug.getmetatable(world).__index
  local outer = members._for_all_years
  local _ <close> = setmetatable({}, { __close = function() members._for_all_years = outer end })
  members._for_all_years = true
  for _, key in ipairs { "name", "title" } do
    if stores[list] then
      reword(stores[list], key, old, name, function(fields) return fields.id == entry.id end)
    else
      entry[key] = replaced(entry[key], old, name)
    end
  end
  for _, store in pairs(stores) do
    for key, field in pairs(store.declared) do
      if field.name_of then reword(store, key, old, name, function(of) return field.name_of(of, world) == entry end) end
    end
  end
  events.announce(world, "renamed", { list = list, entry = entry, former = old })
end
