-- What the page has room for of one list: some of its entries, and the changes of their fields.

local lifetime = require("wgsim.world.lifetime")
local past = require("wgsim.past.past")
local tables = require("wgsim.viewer.tables")

---@class KeptList
---@field world table
---@field name string
---@field rule table
---@field ids integer[] rising
---@field columns Column[]
---@field changes table<string, FieldHistory> by field
---@field begins? string the field that holds an entry's first turn
---@field ends? string the field that holds the first turn without it
---@field known table<any, integer|false> by field, for those that were asked about
---@field places table<string, table<integer, integer[]>> likewise, and by id: where its changes stand
local KeptList = {}
KeptList.__index = KeptList

---Those that stand come first, and then those that stood longest.
---@param list table
---@return integer[] ids rising
local function kept_ids(list)
  local ids, ended, spans, room = {}, {}, {}, tuning.viewer
  if #list <= math.min(room.places, room.ended) then
    for id in list:each() do ids[#ids + 1] = id end
    return ids
  end
  for id, entry in list:each() do
    local from, to = lifetime.of(entry)
    if to then
      ended[#ended + 1], spans[id] = id, to - (from or 0)
    elseif #ids < room.places then
      ids[#ids + 1] = id
    end
  end
  if #ended > room.ended then table.sort(ended, function(a, b) return spans[a] > spans[b] end) end
  table.move(ended, 1, math.min(#ended, room.ended), #ids + 1, ids)
  table.sort(ids)
  return ids
end

---@param world table
---@param name string
---@return KeptList
local function new(world, name)
  local ids, changes = kept_ids(world[name]), tables.changes(world, name, tuning.viewer.changes)
  local list = {
    world = world, name = name, rule = rules.list[name], ids = ids, columns = tables.columns(world[name], ids),
    changes = changes, known = {}, places = {},
  }
  local is_held = {}
  for _, column in ipairs(list.columns) do is_held[column.field] = true end
  for field, history in pairs(changes) do
    list.known[field] = history.from
    if not is_held[field] then table.insert(list.columns, { field = field, values = {}, is_plain = true }) end
  end
  for _, column in ipairs(list.columns) do
    local begins, ends = lifetime.of { [column.field] = 0 }
    list.begins, list.ends = list.begins or begins and column.field, list.ends or ends and column.field
  end
  return setmetatable(list, KeptList)
end

---@param field any
---@return table declared as in `define.list`; empty if it is not
function KeptList:declaration(field)
  local declared = self.rule.fields[field]
  return type(declared) == "table" and declared or { type = declared }
end

---@param field any
---@return integer|false turn the first on which the field is known; false if only its present value is
function KeptList:known_from(field)
  if self.known[field] == nil then self.known[field] = past.known_from(self.world, self.name, field) or false end
  return self.known[field]
end

---@param field any
---@return table<integer, integer[]> places by id, where its changes stand among those of the field
function KeptList:places_of(field)
  if self.places[field] then return self.places[field] end
  local places, ids = {}, self.changes[field] and self.changes[field].ids or {}
  for place = 1, #ids do
    local id = ids[place]
    if id < 0 then id = -id end
    local own = places[id]
    if own then own[#own + 1] = place else places[id] = { place } end
  end
  self.places[field] = places
  return places
end

---@param world table
---@return table<string, KeptList> by name. Each is made when it is first read
return function(world)
  return setmetatable({}, { __index = function(made, name)
    made[name] = new(world, name)
    return made[name]
  end })
end
