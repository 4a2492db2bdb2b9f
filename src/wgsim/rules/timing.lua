-- For --profile: gives the time of a mod's functions to their rule, even when a base rule calls them.
local errors = require("wgsim.runtime.errors")
local profile = require("wgsim.runtime.profile")

local timing = {}

---@param fn function
---@param title string
---@return function
local function timed_function(fn, title)
  local source = debug.getinfo(fn, "S").source
  if not errors.sources[source] or errors.in_base[source] then return fn end
  local context = { title = title, place = errors.place_of(fn) }
  local function timed(...)
    -- The engine already times the rules that it runs.
    if errors.running.title == title then return fn(...) end
    return profile.rule(context, fn, ...)
  end
  errors.wrapped[timed] = fn
  return timed
end

---Rules may share a table, so one that holds a function to time is copied.
---@param value any
---@param title string
---@param seen table<table, table>
---@return any
local function timed_value(value, title, seen)
  if type(value) == "function" then return timed_function(value, title) end
  if type(value) ~= "table" or debug.getmetatable(value) then return value end
  if seen[value] then return seen[value] end
  seen[value] = value
  local copy, differs = {}, false
  for key, item in pairs(value) do
    copy[key] = timed_value(item, title, seen)
    differs = differs or type(item) ~= "number" and not rawequal(copy[key], item)
  end
  if differs then seen[value] = copy end
  return seen[value]
end

---Does nothing unless a profile is being taken.
---@param values table a rule's fields, changed in place
---@param title string the rule's
function timing.add(values, title)
  if not profile.active then return end
  for field, value in pairs(values) do values[field] = timed_value(value, title, {}) end
end

return timing
