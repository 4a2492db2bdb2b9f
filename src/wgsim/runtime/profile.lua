-- --profile: the time that each rule takes, and the lines that do in Lua what the core could do in bulk.
local console = require("wgsim.runtime.console")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local node = require("wgsim.expr.node")
local stable = require("wgsim.util.stable")

local profile = {}

local ALWAYS_SHOWN = { stage = true, system = true, hook = true, export = true }
local LEAST_CALLS, MANY_TABLES, LEAST_SHARE, LEAST_BASE_SHARE = 5000, 20, 0.005, 0.05
-- Finding the line of every access to a hex would take longer than the access. A prime period matches no loop.
local SAMPLE_EVERY, ACCESS_SECONDS = 251, 1e-7
local ADVICE = {
  map = "world:map called this function %d times. tabulate or an expression does the same in bulk",
  tabulate = "tabulating this function took %d calls. Give it fewer inputs, or :clamp() them",
  again = "this function was tabulated again and again, in %d calls. Define it once, outside the code that repeats",
  access = "about %d hexes were read or written one by one. Use an expression, or a cell list's :set() or :values()",
}

---@class Totals
---@field title string
---@field place? Place
---@field way? string for a slow spot: a key of ADVICE
---@field seconds number
---@field calls integer
---@field times integer

---@type table<string, Totals>, table<string, Totals>
local rules, spots = {}, {}
local started, nested_seconds, in_callback = 0, 0, false

profile.active = false

---@param among table<string, Totals>
---@param title string
---@param place? Place
---@param seconds number
---@param calls integer
---@return Totals
local function add(among, title, place, seconds, calls)
  local totals = among[title] or { title = title, place = place, seconds = 0, calls = 0, times = 0 }
  totals.seconds, totals.calls, totals.times = totals.seconds + seconds, totals.calls + calls, totals.times + 1
  among[title] = totals
  return totals
end

---@param event "__index"|"__newindex"
local function count_accesses(event)
  local metatable = node.metatable --[[@as table<string, function>]]
  local plain, left = metatable[event], SAMPLE_EVERY
  metatable[event] = function(expr, key, value)
    if type(key) == "number" and not in_callback then left = left - 1 end
    if left == 0 then
      local place = errors.caller()
      left = SAMPLE_EVERY
      add(spots, "access " .. errors.describe(place), place, SAMPLE_EVERY * ACCESS_SECONDS, SAMPLE_EVERY).way = "access"
    end
    return plain(expr, key, value)
  end
end

function profile.start()
  if not profile.active then
    count_accesses("__index")
    count_accesses("__newindex")
  end
  profile.active, rules, spots, started, nested_seconds = true, {}, {}, core.now(), 0
end

---A rule's time does not include the rules that it calls.
---@param context { title: string, place?: Place }
---@param fn function
---@return any ...
function profile.rule(context, fn, ...)
  local outer, start = nested_seconds, core.now()
  nested_seconds = 0
  local _ <close> = setmetatable({}, {
    __close = function()
      local elapsed = core.now() - start
      add(rules, context.title, context.place, elapsed - nested_seconds, 1)
      nested_seconds = outer + elapsed
    end,
  })
  return fn(...)
end

---Declare the result <close>, before a loop that calls a rule's function many times.
---@param way "map"|"tabulate"
---@param fn function
---@param results any[] the loop adds one for each call
---@return table?
function profile.callback(way, fn, results)
  if not profile.active then return nil end
  local place, start, outer = errors.place_of(fn), core.now(), in_callback
  in_callback = true
  return setmetatable({}, {
    __close = function()
      in_callback = outer
      local totals = add(spots, way .. errors.describe(place), place, core.now() - start, #results)
      totals.way = way == "tabulate" and totals.times >= MANY_TABLES and "again" or way
    end,
  })
end

---@param among table<string, Totals>
---@return Totals[]
local function slowest_first(among)
  local sorted = {}
  for _, totals in stable.pairs(among) do sorted[#sorted + 1] = totals end
  stable.sort(sorted, function(a, b) return a.seconds > b.seconds end)
  return sorted
end

---@param total number seconds
local function show_spots(total)
  for _, spot in ipairs(slowest_first(spots)) do
    local place = spot.place or {}
    local in_base = not place.source or place.source:find("^@rules/")
    if spot.calls >= LEAST_CALLS and (not in_base or spot.seconds >= total * LEAST_BASE_SHARE) then
      local message = ("slow (%.1f ms): %s"):format(spot.seconds * 1000, ADVICE[spot.way]:format(spot.calls))
      console.print(errors.format { source = place.source, line = place.line, message = message })
    end
  end
end

function profile.show()
  if not profile.active then return end
  local total, lines = core.now() - started, { { "Rule", "       ms  share    calls" } }
  local function add_line(title, seconds, rest)
    lines[#lines + 1] = { title, ("%9.2f %5.1f%%%s"):format(seconds * 1000, seconds / total * 100, rest or "") }
  end
  local others = total
  for _, rule in ipairs(slowest_first(rules)) do
    local place = rule.place and rule.place.source and "  " .. errors.describe(rule.place) or ""
    if ALWAYS_SHOWN[rule.title:match("^%S*")] or rule.seconds >= total * LEAST_SHARE then
      add_line(rule.title, rule.seconds, (" %8d%s"):format(rule.calls, place))
      others = others - rule.seconds
    end
  end
  add_line("loading, and the rest", others)
  add_line("total", total)
  console.table(lines)
  show_spots(total)
end

return profile
