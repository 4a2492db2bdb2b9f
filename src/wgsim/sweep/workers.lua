-- Measures seeds in copies of this process, so that the rules load once and no seed can bring the sweep down.
-- A worker is sent seeds, one a line. Each line that it sends back starts with a byte that says what it is.
local console = require("wgsim.runtime.console")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local garbage = require("wgsim.run.garbage")
local limits = require("wgsim.runtime.limits")

local host = package.loaded["wgsim.host"]

local ROW, FAILED, PRINTED, WARNED = "\1", "\2", "\3", "\4"
local WAKE_MILLISECONDS, MAX_ERROR_BYTES = 100, 1000
-- While this many seeds are left for each worker, it has its next one waiting, and so never stands idle.
local PLENTY = 8
-- The percentages by which the heap may grow before the young objects are collected, and before all are.
local YOUNG_GROWTH, OLD_GROWTH = 100, 300

---@class Job
---@field setup Setup
---@field seeds integer[]
---@field threads integer
---@field alone? boolean give every seed a new process
---@field on_row fun(seed: integer, line: string, failed: boolean)
---@field on_print fun(seed: integer, text: string)
---@field on_warning fun(seed: integer, text: string)

---@class Worker
---@field process any
---@field seeds integer[] sent, and not yet answered
---@field unread string
---@field last_words? string
---@field spent? boolean

---@param kind string
---@param text string
local function tell(kind, text)
  if not io.stderr:write(kind .. text:gsub("\n", " ") .. "\n") then os.exit(1) end
end

---@param failure Failure
---@return string
local function one_line(failure)
  local problem = failure.problems[1]
  local text = (problem.source and errors.describe(problem) .. ": " or "") .. problem.message
  if problem.notes and problem.notes[1] then text = ("%s (%s)"):format(text, table.concat(problem.notes, "; ")) end
  return text:sub(1, MAX_ERROR_BYTES)
end

---@param setup Setup
---@return boolean
local function is_large(setup)
  return setup.plan.columns * setup.plan.rows >= garbage.LARGE_MAP
end

---@param setup Setup
---@param threads integer
local function serve(setup, threads)
  if host then host.unshare_heap() end
  core.set_threads(threads)
  function setup.ruleset.print(text) tell(PRINTED, text) end
  function setup.plan.warn(text) tell(WARNED, text) end
  for seed in io.stdin:lines() do
    tell(ROW, setup:row(tonumber(seed) --[[@as integer]]))
    collectgarbage(is_large(setup) and "collect" or "step")
  end
end

---@param setup Setup
---@param threads integer
---@return Worker
local function start(setup, threads)
  local process = core.fork()
  if process then return { process = process, seeds = {}, unread = "" } end
  -- A failure may leave the rules' caches half made, so it ends the worker.
  local ok, failure = errors.try(serve, setup, threads)
  if not ok then tell(FAILED, one_line(failure)) end
  os.exit(0)
end

---@param job Job
---@param worker Worker
---@param message string
local function fail_seed(job, worker, message)
  local seed = table.remove(worker.seeds, 1)
  if seed then job.on_row(seed, job.setup:failed_row(seed, message), true) end
  worker.spent = true
end

---@param job Job
---@param worker Worker
local function listen(job, worker)
  local arrived = worker.process:receive()
  if not arrived then
    local signal = worker.process:stop()
    return fail_seed(job, worker, worker.last_words or ("the process ended: %s"):format(signal or "no reason"))
  end
  local text, position = worker.unread .. arrived, 1
  while text:find("\n", position, true) and not worker.spent do
    local kind, line, after = text:match("^([\1-\4]?)([^\n]*)\n()", position)
    if kind == ROW then
      job.on_row(table.remove(worker.seeds, 1), line, false)
      worker.spent = job.alone
    elseif kind == FAILED then
      fail_seed(job, worker, line)
    elseif kind == "" then
      worker.last_words = worker.last_words or line:gsub("^wgsim: ", "")
    else
      job[kind == PRINTED and "on_print" or "on_warning"](worker.seeds[1], line)
    end
    position = after
  end
  worker.unread = text:sub(position)
end

---@param job Job
---@return boolean finished false after Ctrl-C
return function(job)
  local waiting, size = {}, math.min(job.threads, #job.seeds)
  for index, seed in ipairs(job.seeds) do waiting[#job.seeds + 1 - index] = seed end
  local workers <close> = setmetatable({}, { __close = function(self)
    for _, worker in ipairs(self) do worker.process:stop() end
  end })
  -- A copy of the process would lack the pool's threads.
  core.set_threads(1)
  -- A finished world is all young garbage, and still in the cache. A step of the generational collector frees that.
  if is_large(job.setup) then collectgarbage() else collectgarbage("generational", YOUNG_GROWTH, OLD_GROWTH) end
  console.clear_progress()
  while not limits.interrupted() do
    while #workers < size and #waiting > 0 do
      local worker = start(job.setup, job.threads // size)
      worker.seeds[1] = table.remove(waiting)
      worker.process:send(worker.seeds[1] .. "\n")
      table.insert(workers, worker)
    end
    if #workers == 0 then return true end
    local processes = {}
    for index, worker in ipairs(workers) do processes[index] = worker.process end
    core.await(processes, WAKE_MILLISECONDS)
    for index = #workers, 1, -1 do
      local worker = workers[index]
      listen(job, worker)
      local wanted = worker.spent and 0 or not job.alone and #waiting > PLENTY * size and 2 or 1
      while #worker.seeds < wanted and #waiting > 0 do
        table.insert(worker.seeds, table.remove(waiting))
        worker.process:send(worker.seeds[#worker.seeds] .. "\n")
      end
      if worker.spent or #worker.seeds == 0 then
        table.remove(workers, index).process:stop()
        table.move(worker.seeds, 1, #worker.seeds, #waiting + 1, waiting)
      end
    end
  end
  return false
end
