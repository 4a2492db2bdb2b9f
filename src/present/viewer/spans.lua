-- Asks a mark's or a line's style about an entry as it was, once for each span of turns in which the answer holds.
-- A span ends when a field that the style read changes. As in a past year, a field that was not kept is nil.

local lifetime = require("wgsim.world.lifetime")
local tables = require("wgsim.viewer.tables")

---@alias Ask fun(entry: table, world: table, turn: integer): any[]|false

---@class Spans
---@field world table
---@field kept table<string, KeptList>
---@field turn integer that is being asked about
---@field stop integer the first turn on which the answer may differ
---@field unsure integer before this turn, some answer needed what was not kept
---@field ask Ask
---@field instead Ask for a span in which `ask` fails, as it may without a field that was not kept
---@field rows any[][]
---@field world_then table stands in for the world, with its turn and its recorded lists as they were
local Spans = {}
Spans.__index = Spans

---@param turn integer? on which the answer may differ
function Spans:stop_at(turn)
  if turn and turn > self.turn and turn < self.stop then self.stop = turn end
end

---@param turns integer[]
---@param places integer[] among those, rising
---@param turn integer
---@return integer? place the first that is after the turn
local function first_after(turns, places, turn)
  local low, high = 1, #places + 1
  while low < high do
    local middle = (low + high) // 2
    if turns[places[middle]] > turn then high = middle else low = middle + 1 end
  end
  return places[low]
end

---@param list KeptList a recorded one
---@param entry table
---@return table stand_in whose fields are those of `self.turn`
function Spans:entry_then(list, entry)
  local id, now = entry.id, self.world.turn
  return setmetatable({ id = id }, { __index = function(stand_in, field)
    local from, history = list.known[field] or list:known_from(field) or now, list.changes[field]
    if from > self.turn then
      if entry[field] ~= nil or list.rule.fields[field] then self.unsure = math.max(self.unsure, from) end
      return self:stop_at(math.min(from, now))
    end
    local places = history and list:places_of(field)[id]
    local place = places and first_after(history.turns, places, self.turn)
    if place then
      self:stop_at(history.turns[place])
      if history.ids[place] < 0 then return nil end
      return history.values[place]
    elseif history and history.near[id] then
      self:stop_at(now)
      return history.near[id]
    end
    -- Spans only go forwards, so it holds from here on.
    stand_in[field] = entry[field]
    return entry[field]
  end })
end

---@param list KeptList
---@param entry table or its stand-in
---@param part "begins"|"ends"
---@return integer? turn as `lifetime.of` gives it, without reading the fields that no entry has
function Spans.date_of(list, entry, part)
  local value = list[part] and entry[list[part]]
  return value and math.type(value) and math.floor(value) or nil
end

---@param name string of a recorded list
---@return table stand_in
function Spans:list_then(name)
  local present = self.world[name]
  return setmetatable({ each = ipairs }, { __index = function(_, id)
    local entry = present[id]
    if not entry or entry.forgotten then return entry end
    if entry._added > self.turn then return self:stop_at(entry._added) end
    return self:entry_then(self.kept[name], entry)
  end, __len = function(list)
    local count = 0
    for id in ipairs(list) do count = id end
    return count
  end })
end

---@param world table
---@param kept table<string, KeptList>
---@return Spans
function Spans.new(world, kept)
  local self = setmetatable({ world = world, kept = kept, turn = 0, stop = 0, unsure = 0 }, Spans)
  self.world_then = setmetatable({}, { __index = function(stand_in, key)
    if key == "turn" then
      self.unsure = world.turn -- a style cannot be asked about every turn
      self:stop_at(world.turn)
      return self.turn
    end
    local member = world[key]
    if type(member) == "function" then return function(_, ...) return member(world, ...) end end
    if defined("list", key) and rules.list[key].recorded then member = self:list_then(key) end
    stand_in[key] = member
    return member
  end })
  return self
end

---@param row any[]
---@param answer any[]
---@return boolean
local function begins_with(row, answer)
  for place = 1, #answer do
    if row[place] ~= answer[place] then return false end
  end
  return true
end

---Adds the rows of one entry, from `first` up to `stop`.
---@param list KeptList
---@param entry table
---@param id integer|false
---@param first integer
---@param stop integer
function Spans:add_rows(list, entry, id, first, stop)
  local world, dated, last = self.world, list.rule.recorded and self:entry_then(list, entry), nil
  local now, from, to = world.turn, entry._added, nil
  if not dated then from, to = Spans.date_of(list, entry, "begins"), Spans.date_of(list, entry, "ends") end
  self.turn = math.max(math.min(from or 0, now), first)
  while self.turn < stop do
    local ok, answer
    self.stop = stop
    if self.turn == now then
      answer = self.ask(entry, world, now)
    else
      local was = dated or to and self.turn < to and lifetime.before_end(entry) or entry
      self:stop_at(to)
      ok, answer = pcall(self.ask, was, self.world_then, self.turn)
      if not ok then
        self:stop_at(now)
        self.unsure, answer = math.max(self.unsure, self.stop), self.instead(was, self.world_then, self.turn)
      end
    end
    if not (last and answer and begins_with(last, answer)) then
      if last then last[#last + 1] = self.turn end
      if answer then answer[#answer + 1], answer[#answer + 2], self.rows[#self.rows + 1] = id, self.turn, answer end
      last = answer
    end
    self.turn = self.stop
  end
  if last and stop <= now then last[#last + 1] = stop end
end

---@param list KeptList
---@param ask Ask
---@param instead Ask
---@return any[][] rows each an answer, followed by the entry's id, its first turn, and any first turn without it
function Spans:rows_of(list, ask, instead)
  local present, first, id_at = self.world[list.name], 0, {}
  self.ask, self.instead, self.rows = ask, instead, {}
  -- An edit that trims a plain list numbers it anew, so an earlier entry is known by its hex. A lost one has no id.
  for _, copy in ipairs(tables.before_edits(self.world, list.name)) do
    for id, entry in ipairs(present) do id_at[entry.cell or -1] = id end
    for _, entry in ipairs(copy) do self:add_rows(list, entry, id_at[entry.cell] or false, first, copy.turn) end
    first = copy.turn
  end
  for _, id in ipairs(list.ids) do self:add_rows(list, present[id], id, first, self.world.turn + 1) end
  return self.rows
end

return Spans
