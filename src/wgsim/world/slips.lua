-- Catches a mod's rule that damages one of the base rules' lists, before a base rule trips over it and is blamed.
local errors = require("wgsim.errors")
local record = require("wgsim.rules.record")

-- Around a rule that runs often, only the end of a long list is read. Sorting or removing shows there too.
local LEAST_READ, HEXES_PER_ENTRY_READ, OFTEN_TURNS = 400, 25, 20

---@class ListState
---@field length integer
---@field first integer the first place that was read
---@field misplaced? integer the first place whose entry has another id
---@field on_map table<table, boolean> for each entry that was read, whether its cell is on the map

---@class Slips
---@field world World
---@field lists { name: string, layer: string?, by_id: boolean }[] each with the layer that holds its ids
---@field additions table<string, string> by list, the last rule of a mod that added to it, in words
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
    if layer.list then layers[layer.list.name] = layers[layer.list.name] or layer.name end
  end
  for _, list in ipairs(ruleset.lists.list) do
    local mod = record.entries[list].place.mod
    if mod and mod.base then
      lists[#lists + 1] = { name = list.name, layer = layers[list.name], by_id = list._by_id }
    end
  end
  return setmetatable({ world = world, lists = lists, watched = {}, additions = {} }, Slips)
end

---@param whole? boolean
---@return ListState[]
function Slips:survey(whole)
  local states, count = {}, self.world.cell_count
  local most = math.max(LEAST_READ, count // HEXES_PER_ENTRY_READ)
  for index, list in ipairs(self.lists) do
    local entries, on_map, misplaced = self.world[list.name], {}, nil
    local first = whole and 1 or math.max(#entries - most, 0) + 1
    for place = first, #entries do
      local entry = entries[place]
      local cell = type(entry) == "table" and entry.cell
      if cell == false or entry.id ~= place then misplaced = misplaced or place end
      if entry then on_map[entry] = type(cell) == "number" and cell >= 0 and cell < count end
    end
    states[index] = { length = #entries, first = first, misplaced = misplaced, on_map = on_map }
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

---@param list string
---@param context table
function Slips:note_addition(list, context)
  self.additions[list] = ("%s at %s added to world.%s on turn %d, so an entry may lack a field")
    :format(context.title, errors.describe(context.place), list, context.turn)
end

---A base rule may trip over an entry that a mod added, turns later.
---@param failure Failure
function Slips:explain(failure)
  local problem = failure.problems[1]
  for _, list in ipairs(errors.in_base[problem.source] and problem.notes and self.lists or {}) do
    problem.notes[#problem.notes + 1] = self.additions[list.name]
  end
end

---@param before ListState[]
---@param context table the rule to blame
---@param whole? boolean
function Slips:compare(before, context, whole)
  local world, after = self.world, self:survey(whole)
  self.known, self.unwatched = after, nil
  for index, list in ipairs(self.lists) do
    local old, new, entries = before[index], after[index], world[list.name]
    local moved = new.misplaced and not old.misplaced and not (self.finished and unsort(entries))
    local shortened = new.length < old.length
    local highest = list.layer and (moved or shortened) and world.all:max(world[list.layer]) or 0
    if highest > (moved and 0 or new.length) or list.by_id and not list.layer and (moved or shortened) then
      if new.length > old.length then
        blame(context, "this rule put an entry into world.%s without its id. Use world.%s:add { ... }", list.name,
          list.name)
      end
      blame(context, "this rule %s world.%s, whose places are the ids in %s. Sort or trim a copy, as made by "
        .. "table.move(world.%s, 1, #world.%s, 1, {})", shortened and "took entries out of" or "reordered", list.name,
        list.layer and "world." .. list.layer or "other entries", list.name, list.name)
    end
    if new.length > old.length and list.by_id then self:note_addition(list.name, context) end
    -- Only these were read both times.
    for place = math.max(old.first, new.first), math.min(old.length, new.length) do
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
  local whole = context.turn - (self.watched[context.place] or -OFTEN_TURNS) >= OFTEN_TURNS
  self.watched[context.place] = context.turn
  self:end_turn()
  local before = self:survey(whole)
  local first, second = call(context, ...)
  self:compare(before, context, whole)
  return first, second
end

function Slips:end_turn()
  if self.unwatched and self.known then self:compare(self.known, self.unwatched) end
end

return Slips
