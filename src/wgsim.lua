-- require "wgsim", for any Lua 5.4 program. Each world runs in a Lua of its own inside libwgsim, so it is the command
-- line's to the bit and changes nothing in the program's.
local bridge = require("wgsim.library.bridge")
local native = require("wgsim.native")

local wgsim = {}

---Each option's word on the command line.
local WORDS = {
  seed = "--seed=", size = "--size=", heightmap = "--heightmap=", import = "--import=", rules = "--rules=",
  threads = "--threads=", time_limit = "--time-limit=", memory_limit = "--memory-limit=",
}
local OTHER_OPTIONS = { script = true, resume = true, mods = true, settings = true }

---@class SimOptions
---@field script? string a path, or a shipped script's name; "standard" if absent
---@field resume? string a save, in place of a script
---@field mods? string[] paths, or the names of shipped mods
---@field settings? table<string, any>
---@field [string] any

---@class Sim
---@field world World
---@field env table the globals of rules, such as `rules`, `tuning` and `where`
---@field private _handle any
---@field private _bridge Bridge
local Sim = {}
Sim.__index = Sim

---@param turns? integer 1 if absent
function Sim:step(turns)
  return self._bridge:request("step", turns == nil and 1 or turns)
end

---@param formats? string as after --export
---@param folder string
---@return string[] paths
function Sim:export(formats, folder)
  return { self._bridge:request("export", formats, folder) }
end

---@param text string an expression or statements, run as a rule with `world` in scope
---@return any
function Sim:eval(text)
  return self._bridge:request("eval", text)
end

---@return table[] entries those that the chronicle has gained since the last call
function Sim:events()
  return self._bridge:request("events")
end

---@return string lines what rules have printed or warned since the last call
function Sim:messages()
  return self._bridge:request("messages")
end

---Frees the world without waiting for the collector.
function Sim:close()
  self._handle:close()
end
Sim.__close = Sim.close

---@param value any
---@return string text that reads back as the same value
local function as_text(value)
  return math.type(value) == "float" and tonumber(tostring(value)) ~= value and ("%.17g"):format(value)
    or tostring(value)
end

---@param options SimOptions
---@return string[]
local function words_of(options)
  if type(options) ~= "table" then error("wgsim.new needs a table of options", 3) end
  if options.script and options.resume then error("wgsim.new takes a script or resume, not both", 3) end
  local words = options.resume and { "resume", options.resume } or { options.script or "standard" }
  for name, value in pairs(options) do
    if not WORDS[name] and not OTHER_OPTIONS[name] then error(('wgsim.new has no option "%s"'):format(name), 3) end
    local wanted = (name == "mods" or name == "settings") and "table" or "string"
    if type(value) ~= wanted and not (WORDS[name] and math.type(value)) then
      error(("the option %s of wgsim.new must be a %s, not a %s"):format(name, wanted, type(value)), 3)
    end
    words[#words + 1] = WORDS[name] and WORDS[name] .. as_text(value)
  end
  for _, mod in ipairs(options.mods or {}) do words[#words + 1] = "--mod=" .. mod end
  for name, value in pairs(options.settings or {}) do
    words[#words + 1] = ("--set=%s=%s"):format(name, as_text(value))
  end
  return words
end

---@param ok boolean
---@return boolean ok, any ...
local function with_text(ok, ...)
  if ok then return true, ... end
  return false, tostring((...))
end

---Generates or resumes a world, and runs no turn.
---@param options SimOptions
---@return Sim
function wgsim.new(options)
  local handle, problem = native.open(table.unpack(words_of(options)))
  if not handle then error(problem, 2) end
  local near
  local function answer(message) return near:serve(message) end
  near = bridge.new {
    copies_tables = true,
    try = function(...) return with_text(pcall(...)) end,
    send = function(message)
      local reply, failure = handle:exchange(message, answer)
      return reply or error(failure, 3)
    end,
  }
  local world, env = near:request("open")
  return setmetatable({ world = world, env = env, _handle = handle, _bridge = near }, Sim)
end

---For a mod's own specs, wherever they are run from.
---@return string folder the one that holds the caller's spec folder
function wgsim.this_mod()
  local file = debug.getinfo(2, "S").source:sub(2)
  return file:match("^(.*)/spec/") or file:find("^spec/") and "." or file:match("^(.*)/") or "."
end

return wgsim
