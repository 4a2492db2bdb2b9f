-- Events and the hooks that hear them.
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local profile = require("wgsim.runtime.profile")
local record = require("wgsim.rules.record")
local running = require("wgsim.runtime.running")

local events = {}

---What src/bind/events.c reads to announce an event: its name, its hooks, and whether it is the engine's own.
---@alias Audience [string, Step[], boolean]

---@param rule Rule?
---@return boolean
local function is_built_in(rule)
  return rule ~= nil and not record.entries[rule].place.source
end

---@param world World
---@param event string|Rule
---@return Audience
local function audience_of(world, event)
  local name = record.entries[event] and event.name or event
  if world._hooks[name] then return world._hooks[name] end
  if type(name) ~= "string" then errors.raise("expected the name of an event, not %s", record.show(name)) end
  local lists = world._ruleset.lists
  local rule, steps = lists.event[name], {}
  for _, hook in ipairs(rule and lists.hook or {}) do
    for _, heard in ipairs(hook.on) do
      local is_any = heard.name == "any" and not is_built_in(rule)
      if heard == rule or is_any and (not hook._hears or hook._hears(name, world)) then
        steps[#steps + 1] = running.steps[hook]
        break
      end
    end
  end
  world._hooks[name] = { name, steps, is_built_in(rule) }
  return world._hooks[name]
end

---@param world World
---@param event string|Rule
---@param data any
---@return string name
local function checked(world, event, data)
  local name, _, built_in = table.unpack(audience_of(world, event))
  if built_in then errors.raise('only the engine announces "%s"', name) end
  if data ~= nil and type(data) ~= "table" then
    errors.raise("an event's data is a table, not %s", record.show(data))
  end
  return name
end

local dispatcher = core.dispatcher {
  errors = errors, profile = profile, run_rule = running.rule, audience_of = audience_of, refuse = checked,
}

---@type fun(world: World, event: string|Rule, data?: table): table
events.announce = dispatcher.announce
events.emit, events.listening = dispatcher.emit, dispatcher.listening

---@param world World
---@param rule Rule a stage or a system
function events.run_step(world, rule)
  dispatcher.step(world, running.steps[rule])
end

---Announces one of the engine's own events, to the hooks of some mods only.
---@param world World
---@param event string
---@param hears fun(mod: Mod): boolean
function events.announce_to(world, event, hears)
  local audience, steps = audience_of(world, event), {}
  for _, step in ipairs(audience[2]) do
    steps[#steps + 1] = hears(record.entries[step[1]].place.mod) and step or nil
  end
  audience[2] = steps
  events.announce(world, event)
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
