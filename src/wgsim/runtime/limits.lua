-- Bounds the time and memory that rules may take. Under a stock interpreter, as in most specs, nothing is bounded.
local errors = require("wgsim.runtime.errors")

local limits = {}

---The exit status after Ctrl-C, as shells give it. After SIGTERM or SIGHUP the program turns it into theirs.
limits.INTERRUPTED = 130

local MIB = 1 << 20
local BASE_SECONDS, HEXES_PER_SECOND = 10, 20000
local BASE_BYTES, BYTES_PER_HEX = 1024 * MIB, 512
local LEAST_BYTES, BYTES_FOR_REPORTING = 16 * MIB, 16 * MIB
local UNITS = { [""] = MIB, m = MIB, g = MIB << 10, t = MIB << 20 }
local ENGINE_SOURCE = debug.getinfo(1, "S").source:match("^(.*/)runtime/")

-- Lua lets garbage grow as large as what is in use. Past this share of the limit, it may add only a quarter.
-- The allocator never frees the pages of small objects, so a save can count only on the rest of the limit.
local CROWDED, GARBAGE_WHEN_CROWDED = 0.4, 0.25

local host = package.loaded["wgsim.host"]
local chosen = {}
local crowded_bytes, collect_at = math.huge, math.huge
local allowed_bytes, too_large = 0, nil
---@type Failure?
local overrun

---@param text string such as 512M or 1.5GB; megabytes if it has no unit
---@return number?
local function read_bytes(text)
  local number, unit = text:lower():match("^([%d.]+) ?([mgt]?)i?b?$")
  if not number or (unit == "" and text:find("%a")) then return nil end
  return tonumber(number) and tonumber(number) * 1.0 * UNITS[unit]
end

---Takes what the command line gave, in place of the limits that follow the map's size.
---@param time? string
---@param memory? string
function limits.choose(time, memory)
  local seconds, bytes = time and tonumber(time:match("^([%d.]+)s?$") or ""), memory and read_bytes(memory)
  if time and not (seconds and seconds > 0) then
    errors.usage(('--time-limit must be a number of seconds above 0, not "%s"'):format(time))
  end
  if memory and not (bytes and bytes >= LEAST_BYTES) then
    errors.usage(('--memory-limit must be a size such as 800M or 4G, from %dM up, not "%s"')
      :format(LEAST_BYTES // MIB, memory))
  end
  chosen = { seconds = seconds, bytes = bytes }
end

---Starts afresh, with the limits for a map of that size.
---@param hexes integer 0 while the rules load
function limits.start(hexes)
  if not host then return end
  local seconds = chosen.seconds or BASE_SECONDS + hexes // HEXES_PER_SECOND
  local bytes = chosen.bytes or BASE_BYTES + hexes * BYTES_PER_HEX
  local too_long = ("still running after %g s: look for a loop or pattern that never ends, or raise --time-limit")
    :format(seconds)
  too_large = ("out of memory, with a limit of %.0fM: look for a table or string that keeps growing, "
    .. "or raise --memory-limit"):format(bytes / MIB)

  overrun = nil
  host.limit_time(seconds, too_long, ENGINE_SOURCE, function()
    -- The engine's own long jobs, such as watching files, have no time limit.
    if not (next(errors.running) or errors.caller().source) then return nil end
    overrun = errors.handler(too_long)
    return overrun
  end)
  if host.start_timer then host.start_timer() end
  host.limit_memory(bytes)
  allowed_bytes, crowded_bytes, collect_at = bytes, bytes * CROWDED, bytes * CROWDED
  errors.on_no_memory(function()
    host.limit_memory(bytes + BYTES_FOR_REPORTING)
    return too_large
  end)
end

---@param failure Failure
---@return string? limit twice the present one, if that is what the failure was for lack of
function limits.more_memory(failure)
  return failure.problems[1].message == too_large and ("%.0fM"):format(2 * allowed_bytes / MIB) or nil
end

---Call it between turns, so that a long history does not run out of memory on garbage alone.
function limits.collect_if_crowded()
  if collectgarbage("count") * 1024 < collect_at then return end
  collectgarbage()
  collect_at = math.max(crowded_bytes, collectgarbage("count") * 1024 * (1 + GARBAGE_WHEN_CROWDED))
end

---Gives the next file, stage, turn or export its whole time. Once one has run out, no other starts.
function limits.next_step()
  if overrun then error(overrun) end
  if host then host.restart_clock() end
end

---From the first call on, Ctrl-C, SIGTERM and SIGHUP only make this true. A second Ctrl-C or SIGTERM ends the process.
---@return boolean
function limits.interrupted()
  return host ~= nil and host.interrupted ~= nil and host.interrupted()
end

return limits
