-- Events and the hooks that hear them.
local errors = require("wgsim.errors")
local record = require("wgsim.rules.record")
local running = require("wgsim.running")

local events = {}

local MAX_NESTING = 32
local NO_HOOKS = {}

local nesting = 0
-- It also closes when a hook fails, since a rule may catch the error and go on.
local LEAVE = setmetatable({}, { __close = function() nesting = nesting - 1 end })

---@param rule Rule?
---@return boolean
local function is_built_in(rule)
  return rule ~= nil and not record.entries[rule].place.source
end

---@param world World
---@param event string|Rule
---@return Rule[] hooks, string name
local function hooks_for(world, event)
  if world._hooks[event] then return world._hooks[event], event --[[@as string]] end
  local name = record.entries[event] and event.name or event
  local hooks = world._hooks[name]
  if hooks then return hooks, name end
  if type(name) ~= "string" then errors.raise("expected the name of an event, not %s", record.show(name)) end
  local lists = world._ruleset.lists
  local rule = lists.event[name]
  hooks = rule and {} or NO_HOOKS
  for _, hook in ipairs(rule and lists.hook or {}) do
    for _, heard in ipairs(hook.on) do
      if hooks[#hooks] ~= hook and (heard == rule or heard.name == "any" and not is_built_in(rule)) then
        hooks[#hooks + 1] = hook
      end
    end
  end
  world._hooks[name] = hooks
  return hooks, name
end

---@param world World
---@param event string|Rule
---@param data? table
---@return table data
function events.announce(world, event, data)
  local hooks, name = hooks_for(world, event)
  local turn = world.turn
  data = data or {}
  data.kind, data.turn = name, turn
  if nesting >= MAX_NESTING then errors.raise('hooks announce "%s" in an endless chain', name) end
  nesting = nesting + 1
  local _ <close> = LEAVE
  for _, hook in ipairs(hooks) do
    if (hook.turn or turn) == turn and turn % (hook.every or 1) == 0 then
      running.rule(hook, "run", world, data, world:rng("hook " .. hook.name))
    end
  end
  return data
end

---Announces one of the engine's own events, to the hooks of some mods only.
---@param world World
---@param event string
---@param hears fun(mod: Mod): boolean
function events.announce_to(world, event, hears)
  local hooks = {}
  for _, hook in ipairs((hooks_for(world, event))) do
    hooks[#hooks + 1] = hears(record.entries[hook].place.mod) and hook or nil
  end
  world._hooks[event] = hooks
  events.announce(world, event)
end

---@param world World
---@param event string|Rule
---@param data any
---@return string name
local function checked(world, event, data)
  local _, name = hooks_for(world, event)
  if is_built_in(world._ruleset.lists.event[name]) then errors.raise('only the engine announces "%s"', name) end
  if data ~= nil and type(data) ~= "table" then
    errors.raise("an event's data is a table, not %s", record.show(data))
  end
  return name
end

---@param world World
---@param event string|Rule
---@param data? table
---@return table data
function events.emit(world, event, data)
  return events.announce(world, checked(world, event, data), data)
end

---@param world World
---@param event string|Rule
---@return boolean
function events.listening(world, event)
  return #hooks_for(world, event) > 0
end

---@param world World
---@param turn integer
---@param event string|Rule
---@param data? table
function events.schedule(world, turn, event, data)
  if type(turn) ~= "number" or turn % 1 ~= 0 or turn <= world.turn then
    errors.raise("an event can be scheduled for a turn after %d, not for %s", world.turn, record.show(turn))
  end
  local name = checked(world, event, data)
  world._pending[world._scheduler:add(turn, 0, 0)] = { turn = turn, event = name, data = data }
end

return events
