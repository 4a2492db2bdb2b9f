-- Every call from the engine into rules goes through here, so that errors and profiles know whose code it is.
local errors = require("wgsim.runtime.errors")
local limits = require("wgsim.runtime.limits")
local profile = require("wgsim.runtime.profile")
local record = require("wgsim.rules.record")

local running = {}

---@param context { title?: string, place?: Place, turn?: integer }
---@param fn function
---@return any, any
function running.call(context, fn, ...)
  local outer = errors.running
  local first, second
  if not next(outer) then
    limits.next_step()
    errors.missing = nil
  end
  errors.running = context
  if profile.active and context.title then
    first, second = profile.rule(context --[[@as any]], fn, ...)
  else
    first, second = fn(...)
  end
  errors.running = outer
  return first, second
end

---Calls one of a rule's functions with the world and any other arguments.
---@param rule Rule
---@param field string
---@param world World
---@return any, any
function running.rule(rule, field, world, ...)
  local entry = record.entries[rule]
  local context = { title = entry.title, place = entry.patched[field] or entry.place, turn = world.turn }
  return running.call(context, rule[field], world, ...)
end

---What src/bind/events.c reads to run a rule: the rule, its function, its context, its stream's name, `turn` and
---`every`.
---@alias Step [Rule, function, table, string, integer|false, integer|false]

---By stage, system or hook.
---@type table<Rule, Step>
running.steps = setmetatable({}, {
  __mode = "k",
  __index = function(steps, rule)
    local entry = record.entries[rule]
    local place, is_hook = entry.patched.run or entry.place, entry.kind == "hook"
    steps[rule] = {
      rule, rule.run, { title = entry.title, place = place, turn = 0 },
      entry.kind .. " " .. rule.name, is_hook and rule.turn or false, is_hook and rule.every or false,
    }
    return steps[rule]
  end,
})

return running
