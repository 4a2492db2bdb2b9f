-- Fills a journal with the rows that it lacks: from the CSV files of other sweeps, or by making the worlds.
local console = require("wgsim.runtime.console")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local rows = require("wgsim.sweep.rows")
local run_workers = require("wgsim.sweep.workers")
local stable = require("wgsim.util.stable")

local measuring = {}

local LOGGED_PROGRESS_SECONDS, MOST_WARNINGS = 5, 10
local OTHER_SETUP = "it was made with other rules, size, turns or settings, or by another release. "
  .. "Give --merge the script and options that the parts had"

---@class Sweep
---@field setup Setup
---@field journal Journal
---@field file string the name of its CSV
---@field reused integer how many seeds had been measured before

---@param sweeps Sweep[]
---@param header string
---@param line string
---@return integer? seed, string? problem
local function import_row(sweeps, header, line)
  local values, count = rows.decode(line)
  if not values or not count or math.type(values[1]) ~= "integer" or count ~= select(2, header:gsub(",", "")) + 1 then
    return nil, "this row is cut short or damaged"
  end
  for _, sweep in ipairs(sweeps) do
    if values[count] == sweep.setup.id and header == sweep.setup.header then
      local seed, failed = values[1], values[sweep.setup.places.error] ~= nil
      values[1] = nil
      if not sweep.journal.offsets[seed] then sweep.journal:add(seed, sweep.setup:line(seed, values), failed) end
      return seed
    end
  end
  return nil, OTHER_SETUP
end

---@param sweeps Sweep[]
---@param paths string[]
---@return integer[] seeds that the files hold
function measuring.import(sweeps, paths)
  local found = {}
  for _, path in ipairs(paths) do
    local file <close>, problem = io.open(path, "rb")
    if not file then return errors.fail("cannot read " .. problem) --[[@as integer[] ]] end
    local header, number = (file:read("l") or ""):gsub("^\xEF\xBB\xBF", ""):gsub('["\r]', ""), 1
    if not header:find("^seed,.*setup$") then errors.fail(("cannot merge %s: it is not a sweep's CSV"):format(path)) end
    for line in file:lines() do
      number = number + 1
      if line:find("%S") then
        local seed, why = import_row(sweeps, header, (line:gsub("\r$", "")))
        found[seed or errors.fail(("cannot merge %s:%d: %s"):format(path, number, why))] = true
      end
    end
  end
  if not next(found) then errors.fail("there is nothing to merge: the files hold no rows") end
  return stable.keys(found)
end

---Off a terminal, as under a job runner, it writes a line now and then.
---@param total integer
---@param quiet? boolean
---@return fun() count_one
local function progress_of(total, quiet)
  local show, started, done = console.progress(quiet), core.now(), 0
  local due = (quiet or core.errors_go_to_terminal()) and math.huge or started + LOGGED_PROGRESS_SECONDS
  return function()
    done = done + 1
    local text = ("%d of %d seeds, about %.0f s left"):format(done, total, (core.now() - started) * (total / done - 1))
    show("%s", text)
    if core.now() < due then return end
    due = core.now() + LOGGED_PROGRESS_SECONDS
    io.stderr:write(text, "\n")
  end
end

---@param sweep Sweep
---@param seeds integer[]
---@param request Request
---@param alone? boolean
---@return boolean finished
local function measure(sweep, seeds, request, alone)
  local count_one, warned, warnings = progress_of(#seeds, request.quiet), {}, 0
  return run_workers {
    setup = sweep.setup, seeds = seeds, threads = request.threads, alone = alone,
    on_row = function(seed, line, failed)
      sweep.journal:add(seed, line, failed)
      count_one()
    end,
    on_print = function(seed, text) console.print(("seed %d: %s"):format(seed, text)) end,
    on_warning = function(seed, text)
      if warned[text] or warnings == MOST_WARNINGS then return end
      warned[text], warnings = true, warnings + 1
      console.warn(("seed %d: %s"):format(seed, text))
    end,
  }
end

---A mod that keeps state in variables of its own carries it from one seed to the next. A new process shows that.
---@param sweep Sweep
---@param seed integer
---@param request Request
---@return boolean
local function differs_alone(sweep, seed, request)
  local differs = false
  run_workers {
    setup = sweep.setup, seeds = { seed }, threads = request.threads,
    on_row = function(_, line) differs = line ~= sweep.journal:row(seed) end,
    on_print = function() end, on_warning = function() end,
  }
  return differs
end

---@param sweep Sweep
---@param seeds integer[]
---@param request Request
---@return boolean finished false after Ctrl-C
function measuring.complete(sweep, seeds, request)
  local missing = {}
  for _, seed in ipairs(seeds) do missing[#missing + 1] = not sweep.journal:has(seed) and seed or nil end
  sweep.reused = #seeds - #missing
  if not measure(sweep, missing, request) then return false end
  local shared = #missing > request.threads and sweep.setup:is_modded()
  if not (shared and differs_alone(sweep, missing[#missing], request)) then return true end
  console.warn("a rule keeps state in a variable of its own, outside the world, so seeds disturbed each other. "
    .. "Measuring again with a new process for each, which is slower. Keep such state in world.state")
  sweep.journal:forget()
  return measure(sweep, seeds, request, true)
end

return measuring
