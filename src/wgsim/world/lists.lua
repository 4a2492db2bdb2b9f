-- The world's lists. A plain one is an array. A recorded one belongs to the engine: its ids never change, and rules
-- reach it through a table that lets them read and add.
local core = require("wgsim.core")
local entries = require("wgsim.world.entries")
local errors = require("wgsim.runtime.errors")
local lifetime = require("wgsim.world.lifetime")
local list_history = require("wgsim.past.list_history")
local record = require("wgsim.rules.record")
local running = require("wgsim.runtime.running")
local stable = require("wgsim.util.stable")

local lists = {}

local MAX_PLAIN_LENGTH, MAX_ID = 1 << 22, 1 << 24
-- The ranges through which a layer of ids grows with its list: what one byte holds, then two, and then all.
local ID_RANGES = { 255, 65535, MAX_ID }
local THIN_EVERY = 16 -- turns
local metatable_of = debug.getmetatable

---@class Store all that the engine knows of a recorded list
---@field name string
---@field rule Rule
---@field world World
---@field members table the world's
---@field declared table<string, FieldRule>
---@field required string[] the fields that an entry must have
---@field write function
---@field met table<string, any> how src/bind/entries.c writes each field that has been met
---@field past ListHistory
---@field list table what rules see
---@field room integer the highest id that all of its layers can hold
---@field grew? boolean in this turn

---@param entry any
local function check_is_table(entry)
  if type(entry) ~= "table" then errors.raise("a list holds tables, not %s", record.show(entry)) end
end

local Plain = { each = ipairs }
local PLAIN_METATABLE = { __index = Plain, __metatable = false }

---@param entry table
---@return table
function Plain:add(entry)
  check_is_table(entry)
  if #self >= MAX_PLAIN_LENGTH then errors.raise("a list may hold at most %d entries", MAX_PLAIN_LENGTH) end
  entry.id = #self + 1
  self[entry.id] = entry
  return entry
end

---@param array table[]
---@return table[] list
function lists.plain(array)
  return debug.setmetatable(array, PLAIN_METATABLE)
end

---Call it before an edit trims a plain list, so that earlier years keep the entries that they had.
---@param world World
---@param name string
function lists.keep_past_of(world, name)
  local copies, copy = world._private.list_copies, { turn = world.turn }
  for place, entry in ipairs(world[name]) do copy[place] = core.merged(entry, {}) end
  copies[name] = copies[name] or {}
  table.insert(copies[name], copy)
end

---The metatable of a recorded list, which src/bind/evaluate.c reads too.
---@class Shelf
---@field __index table<integer, table> the remembered entries, by id
---@field remembered table[] the same, in order
---@field count integer
---@field name string
---@field __ipairs? function for the `ipairs` of rules
---@field left? LeftBehind
---@field store? Store none in a past year

local Recorded = {}
local RECORDED_METHODS = { __index = Recorded }

---@return function iterator over the ids and entries that are not forgotten
---@return any ...
function Recorded:each()
  local shelf = metatable_of(self)
  local remembered, place = shelf.remembered, 0
  if #remembered == shelf.count then return ipairs(remembered) end
  return function()
    place = place + 1
    local entry = remembered[place]
    return entry and entry.id, entry
  end
end

---@generic T: table
---@param entry T
---@return T
function Recorded:add(entry)
  local shelf = metatable_of(self)
  if not (shelf and shelf.remembered) then errors.raise("call add with a colon, as in world.towns:add { ... }") end
  local store, id = shelf.store, shelf.count + 1
  if not store then errors.raise("world.%s cannot grow: a past year is read-only", shelf.name) end
  check_is_table(entry)
  if metatable_of(entry) then errors.raise("world.%s:add takes a new, plain table", store.name) end
  if id > store.room then errors.raise("world.%s has no room for more than %d entries now", store.name, store.room) end
  entries.admit(store, entry, id)
  shelf.__index[id], shelf.remembered[#shelf.remembered + 1], shelf.count = entry, entry, id
  store.past.count, store.grew = id, true
  return entry
end

---@param list table
---@param place any
---@param entry any
local function assign(list, place, entry)
  local shelf = metatable_of(list)
  -- This is what table.insert does.
  if place == shelf.count + 1 and type(entry) == "table" and not metatable_of(entry) then return list:add(entry) end
  errors.raise("the places of world.%s are its ids, so it cannot be sorted, trimmed or assigned to. Work on a copy, "
    .. "as made by table.move(world.%s, 1, #world.%s, 1, {})", shelf.name, shelf.name, shelf.name)
end

---@param list table
---@return integer
local function length(list)
  return metatable_of(list).count
end

---Forgotten entries take no memory: their stubs are made when they are read.
---@param count integer the ids up to this may be forgotten
---@param left? LeftBehind
---@return table metatable for the entries by id
local function with_stubs(count, left)
  local stubs = setmetatable({}, { __mode = "v" })
  return { __index = function(_, key)
    local id = math.type(key) and math.tointeger(key)
    if not id or id < 1 or id > count then return Recorded[key] end
    local named = left and left.names[id] or {}
    local stub = stubs[id] or entries.read_only { id = id, forgotten = true, name = named.name, title = named.title }
    stubs[id] = stub
    return stub
  end }
end

---@param shelf Shelf
---@param remembered table[]
---@param count integer
local function fill(shelf, remembered, count)
  local by_id = {}
  for _, entry in ipairs(remembered) do by_id[entry.id] = entry end
  shelf.__index = setmetatable(by_id, #remembered < count and with_stubs(count, shelf.left) or RECORDED_METHODS)
  shelf.remembered, shelf.count = remembered, count
  -- A rule that loops over the list expects whole entries, so it meets no stubs.
  shelf.__ipairs = #remembered < count and Recorded.each or nil
end

---@param name string
---@param remembered table[] in the order of their ids
---@param count integer
---@param store? Store without it, the list is read-only
---@param left? LeftBehind
---@return table list
function lists.recorded(name, remembered, count, store, left)
  local shelf = { __newindex = assign, __len = length, __pairs = Recorded.each, __metatable = false }
  shelf.name, shelf.store, shelf.left = name, store, left
  fill(shelf, remembered, count)
  return setmetatable({}, shelf)
end

---@param list any
---@return table[]? remembered the entries of a recorded list, which the caller must not change
function lists.remembered(list)
  local shelf = metatable_of(list)
  return shelf and shelf.__len == length and shelf.remembered or nil
end

---@param rule Rule a list
---@return table<string, FieldRule>
function lists.fields_of(rule)
  local declared = {}
  for key, field in pairs(rule.fields) do
    declared[key] = type(field) == "table" and field or { type = field, recorded = true }
    if declared[key].list and field.type == "table" then
      declared[key] = {
        type = "table", ids_of = field.list, required = field.required, recorded = field.recorded, doc = field.doc,
      }
    end
  end
  return declared
end

---Gives a world its list of that rule.
---@param world World
---@param members table
---@param rule Rule
---@param array table[] empty, or as a save holds it
---@param past? ListHistory
function lists.open(world, members, rule, array, past)
  if not rule.recorded then
    members[rule.name] = lists.plain(array)
    return
  end
  local declared = lists.fields_of(rule)
  local store = {
    name = rule.name, rule = rule, world = world, members = members, declared = declared, room = MAX_ID,
    required = {}, met = {}, past = past or { fields = {}, from = members.turn, count = #array },
  }
  for key, field in stable.pairs(declared) do store.required[#store.required + 1] = field.required and key or nil end
  store.write = entries.writer(store)
  for place, entry in ipairs(array) do
    -- The list was plain when it was saved.
    if not past then entry.id, entry._added = place, core.clamp(lifetime.of(entry) or 0, 0, members.turn) end
    entries.adopt(store, entry)
  end
  store.list = lists.recorded(rule.name, array, store.past.count, store, store.past.left)
  members[rule.name], members._private.stores[rule.name] = store.list, store
end

---@param world World
---@param rule Rule a stored layer of whole numbers
---@return integer max its own, or more if it holds the ids of a list that may soon need that
function lists.range_of(world, rule)
  local store, high = world._private.stores[rule.list and rule.list.name], rule.max
  if not store then return high end
  for place, range in ipairs(ID_RANGES) do
    if high < range and (place == 1 or store.past.count > high // 2) then high = range end
  end
  store.room = math.min(store.room, high)
  return high
end

---@param store Store
local function forget_the_least_important(store)
  local shelf, worth, candidates = metatable_of(store.list), {}, {}
  for _, entry in ipairs(shelf.remembered) do
    worth[entry] = store.rule.importance(entry, store.world) or nil
    if worth[entry] and type(worth[entry]) ~= "number" then
      errors.raise_at(errors.place_of(store.rule.importance), "importance must return a number or nil")
    end
    candidates[#candidates + 1] = worth[entry] and entry
  end
  stable.sort(candidates, function(a, b) return worth[a] < worth[b] end)
  for place = 1, (#candidates + 1) // 2 do
    store.past.forgotten_from = math.min(store.past.forgotten_from or math.maxinteger, candidates[place]._added)
    entries.release(candidates[place])
  end
  local remembered = {}
  for _, entry in ipairs(shelf.remembered) do remembered[#remembered + 1] = metatable_of(entry) and entry end
  fill(shelf, remembered, shelf.count)
  list_history.keep_only(store.past, function(id) return rawget(shelf.__index, id) end)
end

---Between turns, lists that have grown too long forget their least important entries.
---@param world World
---@return boolean crowded whether a list has used half of the ids that its layers can hold
function lists.tidy(world)
  local crowded = false
  for _, rule in ipairs(world._ruleset.lists.list) do
    local store = world._private.stores[rule.name]
    if store and world.turn % THIN_EVERY == 0 then list_history.thin(store.past) end
    if store and store.grew then
      store.grew, crowded = false, crowded or store.room < MAX_ID and store.past.count > store.room // 2
      local most = rule.most and running.rule(rule, "most", world)
      if rule.most and type(most) ~= "number" then
        errors.raise_at(errors.place_of(rule.most), "most must return a number")
      end
      if most and #lists.remembered(store.list) > most then forget_the_least_important(store) end
    end
  end
  return crowded
end

return lists
