-- Turns any failure into messages that name the modder's file and line, and never the engine's insides.
local hints = require("wgsim.runtime.hints")
local stable = require("wgsim.util.stable")

local errors = {}

---@class Place
---@field source? string the chunk's name
---@field line? integer

---@class Problem: Place
---@field message string
---@field notes? string[]

---@class Failure
---@field problems Problem[]
---@field status integer the exit status
---@field advice? string what to do next
---@field misfit? boolean a save is sound, but its rules do not load or do not fit it

local Failure = { __metatable = false }
local failures = setmetatable({}, { __mode = "k" })
local MAX_CALLERS, MAX_FRAMES, MAX_SHOWN_LINE = 5, 200, 200

---The text of each loaded rule file, by chunk name. A frame from any other chunk is the engine's.
---@type table<string, string>
errors.sources = {}

---By chunk name, whether the file is one of the base rules.
---@type table<string, boolean?>
errors.in_base = {}

---The function that each of the engine's wrappers stands for.
---@type table<function, function>
errors.wrapped = setmetatable({}, { __mode = "k" })

---What is running: `title`, `place` and `turn`.
---@type { title?: string, place?: Place, turn?: integer }
errors.running = {}

---Says which removed setting was last read, since the nil that it gave may be the cause of an error.
---@type (fun(): string)?
errors.missing = nil

---Whether the world is in a past year, whose gaps may be the cause of an error.
errors.in_past = false

---@param problems Problem[]
---@param status? integer
---@return Failure
function errors.failure(problems, status)
  local failure = setmetatable({ problems = problems, status = status or 1 }, Failure)
  failures[failure] = true
  return failure
end

---Stops with a message that needs no place.
---@param message string
function errors.fail(message)
  error(errors.failure { { message = stable.text(message) } })
end

---Stops because the command line is wrong.
---@param message string
function errors.usage(message)
  error(errors.failure({ { message = message } }, 2))
end

---Stops with a message, which the handler places at the rule that is calling.
---@param format string
function errors.raise(format, ...)
  error(format:format(...), 0)
end

---@param place Place
---@param message string
function errors.raise_at(place, message)
  error(errors.failure { { source = place.source, line = place.line, message = message } })
end

---@param most integer
---@return Place[] places the rule files on the stack, innermost first
local function rule_frames(most)
  local places = {}
  for level = 3, MAX_FRAMES do
    local frame = debug.getinfo(level, "Sl")
    if not frame then break end
    if errors.sources[frame.source] then
      places[#places + 1] = { source = frame.source, line = frame.currentline }
      if #places == most then break end
    end
  end
  return places
end

---@return Place
function errors.caller()
  return rule_frames(1)[1] or errors.running.place or {}
end

---@param fn function
---@return Place
function errors.place_of(fn)
  local info = debug.getinfo(errors.wrapped[fn] or fn, "S")
  return errors.sources[info.source] and { source = info.source, line = info.linedefined } or errors.caller()
end

---@param place Place
---@return string
function errors.describe(place)
  return place.source and ("%s:%d"):format(place.source:sub(2), place.line or 1) or "the engine"
end

---Lua puts a shortened file name before its messages.
---@param message string
---@return string message, integer? line
function errors.without_place(message)
  local line, rest = message:match("^[^\n]-%.lua:(%d+): (.*)")
  if not line then line, rest = message:match("^[^\n%s]*:(%d+): (.*)") end
  return rest or message, line and math.tointeger(tonumber(line))
end

---@param problem Problem
---@return Problem problem with a note of what is running
local function with_context(problem)
  local running = errors.running
  if not running.title then return problem end
  local turn = running.turn and running.turn > 0 and (", on turn %d"):format(running.turn) or ""
  problem.notes = problem.notes or {}
  table.insert(problem.notes, ("in %s%s"):format(running.title, turn))
  return problem
end

---@param thrown any
---@return boolean
function errors.is_no_memory(thrown)
  return type(thrown) == "string" and thrown:find("not enough memory$") ~= nil
end

local explain_no_memory = tostring

---@param explain fun(): string makes room for the report, and says why memory ran out
function errors.on_no_memory(explain)
  explain_no_memory = explain
end

---When the base rules refuse what a mod's rule asks of them, the line to fix is the mod's.
---@param frames Place[]
---@return integer index of the frame to blame
local function asking_frame(frames)
  local running = errors.running.place
  for index, frame in ipairs(running and not errors.in_base[running.source] and frames or {}) do
    if not errors.in_base[frame.source] then return index end
  end
  return 1
end

---For xpcall.
---@param thrown any
---@return Failure
function errors.handler(thrown)
  if failures[thrown] then return thrown end
  if errors.is_no_memory(thrown) then thrown = explain_no_memory(thrown) end
  local frames, raiser = rule_frames(MAX_CALLERS + 1), debug.getinfo(2, "f")
  local first = raiser and raiser.func == error and asking_frame(frames) or 1
  local place = frames[first] or errors.running.place
  local text = type(thrown) == "string" and thrown or ("an error was raised with a %s"):format(type(thrown))
  local problem = { message = text, notes = {} }
  if place then
    problem.source, problem.line, problem.message = place.source, place.line, errors.without_place(text)
    problem.message = hints.add(hints.RUNNING, problem.message, errors.source_line(place))
  end
  if first > 1 then problem.notes[1] = "refused by " .. errors.describe(frames[1]) end
  for i = first + 1, #frames do table.insert(problem.notes, "called from " .. errors.describe(frames[i])) end
  with_context(problem)
  if errors.missing and text:find("nil") then table.insert(problem.notes, errors.missing()) end
  if errors.in_past and text:find("nil") then
    table.insert(problem.notes, 'in a past year, which lacks fields such as strength, and the work of "finished" hooks')
  end
  if os.getenv("WGSIM_TRACE") then table.insert(problem.notes, debug.traceback(text, 2)) end
  return errors.failure { problem }
end

---@param running table what was running before the call
---@param ok boolean
---@return boolean ok, any ...
local function caught(running, ok, ...)
  if ok then return true, ... end
  local thrown = ...
  -- When memory runs out depends on the collector, so no world may depend on it.
  if errors.is_no_memory(thrown) then error(thrown, 0) end
  errors.running = running
  if failures[thrown] then return false, thrown.problems[1].message end
  -- A file's path differs between machines, and after a resume.
  return false, type(thrown) == "string" and (errors.without_place(thrown)) or thrown
end

---The pcall of rules. Messages reach them as plain text, with no file and line.
---@return boolean ok, any ...
function errors.pcall(...)
  return caught(errors.running, pcall(...))
end

---@param fn function
---@return boolean ok, any result_or_failure
function errors.try(fn, ...)
  local ok, result = xpcall(fn, errors.handler, ...)
  if ok then return true, result end
  -- Lua does not call the handler when memory runs out.
  if not failures[result] then result = errors.handler(result) end
  errors.running = {}
  return false, result
end

---@param place Place
---@return string?
function errors.source_line(place)
  local number = 0
  for line in (errors.sources[place.source] or ""):gmatch("([^\n]*)\n?") do
    number = number + 1
    if number == place.line then return line end
  end
end

---@param problem Problem
---@return string
function errors.format(problem)
  local lines = { ("%s: %s"):format(problem.source and errors.describe(problem) or "wgsim", problem.message) }
  local text = errors.source_line(problem)
  if text and text:find("%S") then
    lines[2] = ("%5d | %s"):format(problem.line, text:sub(1, MAX_SHOWN_LINE):gsub("%c", " "))
  end
  for _, note in ipairs(problem.notes or {}) do lines[#lines + 1] = "        " .. note end
  return table.concat(lines, "\n")
end

---@param failure Failure
---@return string
function Failure.__tostring(failure)
  local parts = {}
  for i, problem in ipairs(failure.problems) do parts[i] = errors.format(problem) end
  if #parts > 1 then parts[#parts + 1] = ("%d errors"):format(#parts) end
  parts[#parts + 1] = failure.advice
  return table.concat(parts, "\n")
end

return errors
