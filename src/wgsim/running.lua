-- Every call from the engine into rules goes through here, so that errors and profiles know whose code it is.
local core = require("wgsim.core")
local errors = require("wgsim.errors")
local limits = require("wgsim.limits")
local record = require("wgsim.rules.record")

local running = {}

---Seconds and calls by title, when profiling. A rule's time does not include the rules that it calls.
---@type table<string, { seconds: number, calls: integer }>?
running.profile = nil

local nested_seconds = 0

---@param title string
---@param fn function
---@return any, any
local function timed(title, fn, ...)
  local outer, start = nested_seconds, core.now()
  nested_seconds = 0
  local first, second = fn(...)
  local elapsed, totals = core.now() - start, running.profile[title] or { seconds = 0, calls = 0 }
  totals.seconds, totals.calls = totals.seconds + elapsed - nested_seconds, totals.calls + 1
  running.profile[title], nested_seconds = totals, outer + elapsed
  return first, second
end

---@param context { title?: string, place?: Place, turn?: integer }
---@param fn function
---@return any, any
function running.call(context, fn, ...)
  local outer, first, second = errors.running, nil, nil
  if not next(outer) then limits.next_step() end
  errors.running = context
  if running.profile and context.title then
    first, second = timed(context.title, fn, ...)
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

return running
