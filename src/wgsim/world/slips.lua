-- Catches a mod's rule that damages one of the base rules' lists, before a base rule trips over it and is blamed.
local errors = require("wgsim.errors")
local record = require("wgsim.rules.record")

local MOST_READ = 400 -- entries at the end of a list. Sorting or removing shows there too

---@class ListState
---@field length integer
---@field misplaced? integer the first place whose entry has another id
---@field on_map table<table, boolean> for each entry that was read, whether its cell is on the map

---@class Slips
---@field world World
---@field lists { name: string, layer: string? }[] each with the layer that holds its ids
---@field watched table<Place, integer> the turn on which each rule was last watched
---@field known? ListState[] after the last rule that was watched
---@field unwatched? table the last rule that has run since, as `running.call` takes it
---@field finished? boolean history is over
local Slips = {}
Slips.__index = Slips

---@param world World
---@param ruleset Ruleset
---@return Slips? slips nil if all the rules came with wgsim
function Slips.new(world, ruleset)
  local modded, layers, lists = false, {}, {}
  for _, mod in ipairs(ruleset.loaded) do modded = modded or not (mod.shipped or mod.base) end
  if not modded then return nil end
  for _, layer in ipairs(ruleset.lists.layer) do
    -- The rules of 1.0.0 tie a layer to its list by name alone.
    local list = layer.list and layer.list.name or layer.type == "integer" and layer.name .. "s"
    if list then layers[list] = layers[list] or layer.name end
  end
  for _, list in ipairs(ruleset.lists.list) do
    local mod = record.entries[list].place.mod
    if mod and mod.base then lists[#lists + 1] = { name = list.name, layer = layers[list.name] } end
  end
  return setmetatable({ world = world, lists = lists, watched = {} }, Slips)
end

---@return ListState[]
function Slips:survey()
  local states, count = {}, self.world.cell_count
  for index, list in ipairs(self.lists) do
    local entries, on_map, misplaced = self.world[list.name], {}, nil
    for place = math.max(#entries - MOST_READ, 0) + 1, #entries do
      local entry = entries[place]
      local cell = type(entry) == "table" and entry.cell
      if cell == false or entry.id ~= place then misplaced = misplaced or place end
      if entry then on_map[entry] = type(cell) == "number" and cell >= 0 and cell < count end
    end
    states[index] = { length = #entries, misplaced = misplaced, on_map = on_map }
  end
  return states
end

---@param context table
---@param format string
local function blame(context, format, ...)
  errors.running = context
  local problem = { source = context.place.source, line = context.place.line, message = format:format(...) }
  error(errors.failure { errors.with_context(problem) })
end

---After the last turn a sorted list harms only the exports, so it is put back in order.
---@param entries table[]
---@return boolean mended
local function unsort(entries)
  local by_id, count = {}, 0
  for _, entry in ipairs(entries) do
    local id = type(entry) == "table" and math.tointeger(entry.id)
    if id and id >= 1 and id <= #entries and not by_id[id] then by_id[id], count = entry, count + 1 end
  end
  return count == #entries and table.move(by_id, 1, count, 1, entries) ~= nil
end

---@param before ListState[]
---@param context table the rule to blame
function Slips:compare(before, context)
  local world, after = self.world, self:survey()
  self.known, self.unwatched = after, nil
  for index, list in ipairs(self.lists) do
    local old, new, entries = before[index], after[index], world[list.name]
    local moved = new.misplaced and not old.misplaced and not (self.finished and unsort(entries))
    local highest = list.layer and (moved or new.length < old.length) and world.all:max(world[list.layer]) or 0
    if highest > (moved and 0 or new.length) then
      blame(context, "this rule %s world.%s, whose places are the ids in world.%s. Sort or trim a copy, as made by "
        .. "table.move(world.%s, 1, #world.%s, 1, {})", new.length < old.length and "took entries out of"
          or "reordered",
        list.name, list.layer, list.name, list.name)
    end
    -- Only these were read both times.
    for place = math.max(math.max(old.length, new.length) - MOST_READ, 0) + 1, math.min(old.length, new.length) do
      local entry = entries[place]
      if old.on_map[entry] and not new.on_map[entry] and not moved then
        blame(context, "this rule set the cell of world.%s[%d] to %s, but a cell is from 0 to %d", list.name, place,
          record.show(entry.cell), world.cell_count - 1)
      end
    end
  end
end

---Runs a mod's rule. One that runs many times in a turn is watched the first time, and checked again at its end.
---@param context table as `call` takes it
---@param call fun(context: table, ...): any, any
---@return any, any
function Slips:watch(context, call, ...)
  if self.watched[context.place] == context.turn and context.turn > 0 and not self.finished then
    self.unwatched = context
    return call(context, ...)
  end
  self.watched[context.place] = context.turn
  self:end_turn()
  local before = self:survey()
  local first, second = call(context, ...)
  self:compare(before, context)
  return first, second
end

function Slips:end_turn()
  if self.unwatched and self.known then self:compare(self.known, self.unwatched) end
end

return Slips
