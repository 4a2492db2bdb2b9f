-- The environment that rules run in: an allow-list, with nothing that differs between runs or reaches the machine.
local capitals = require("wgsim.util.capitals")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local expr = require("wgsim.expr.expr")
local json = require("wgsim.util.json")
local noise = require("wgsim.expr.noise")
local record = require("wgsim.rules.record")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")
local tabulate = require("wgsim.expr.tabulate")

local sandbox = {}

local MAX_ITEMS = 1 << 28

local NO_FILES = "rules cannot reach files or programs: write output with an export"
local WITHHELD = {
  io = NO_FILES, os = NO_FILES, dofile = "use require", loadfile = "use require", package = "use require",
  load = "rules cannot make code from text", world = "it is the first argument of a stage's run function",
}

---@param names string
---@param from table
---@return table
local function pick(names, from)
  local picked = {}
  for name in names:gmatch("%S+") do picked[name] = from[name] end
  return picked
end

local safe_string = pick("byte char find gmatch gsub len lower match pack packsize reverse sub unpack upper", string)
safe_string.format = core.format

---@param text string
---@param count integer
---@param separator? string
---@return string
function safe_string.rep(text, count, separator)
  if type(count) == "number" and count > MAX_ITEMS then errors.raise("string.rep: over %d copies", MAX_ITEMS) end
  return string.rep(text, count, separator)
end

-- Methods on strings bypass any environment.
debug.getmetatable("").__index = safe_string

---@return table
local function safe_table()
  local library = pick("concat insert pack remove unpack", table)
  library.sort = stable.sort
  function library.move(from, first, last, ...)
    if last + 0.0 - first > MAX_ITEMS then errors.raise("table.move: over %d items", MAX_ITEMS) end
    return table.move(from, first, last, ...)
  end
  return library
end

---@return table
local function safe_math()
  local library = pick("abs ceil deg floor fmod huge max maxinteger min mininteger modf pi rad sqrt "
    .. "tointeger type ult", math)
  library.sin, library.cos, library.exp, library.atan = core.sin, core.cos, core.exp, core.atan
  function library.log(x, base)
    if not base then return core.log(x) end
    local result = core.log(x) / core.log(base)
    local whole = math.floor(result + 0.5)
    return base ^ whole == x and whole + 0.0 or result
  end
  function library.tan(x) return core.sin(x) / core.cos(x) end
  function library.asin(x) return core.atan(x, math.sqrt(1 - x * x)) end
  function library.acos(x) return core.atan(math.sqrt(1 - x * x), x) end
  function library.random()
    errors.raise('math.random differs between runs: use the rng that your function is given, or world:rng("name")')
  end
  library.randomseed = library.random
  return library
end

---@param value table
---@param metatable? table
---@return table
local function safe_setmetatable(value, metatable)
  if type(metatable) == "table" and (rawget(metatable, "__gc") ~= nil or rawget(metatable, "__mode") ~= nil) then
    errors.raise("__gc and __mode depend on the garbage collector, so rules cannot use them")
  end
  return setmetatable(value, metatable)
end

---@param message string
---@param rule? Rule the one to blame, at the line of the last mod that patched it
local function fail(message, rule)
  local entry = record.entries[rule]
  if not entry then errors.fail(message) end
  local place = entry.place
  for _, patch in stable.pairs(entry.patched) do place = patch end
  errors.raise_at(place, stable.text(message))
end

---What all mods of one ruleset share.
---@param write_line fun(line: string)
---@return table
function sandbox.globals(write_line)
  local globals = pick("assert error rawequal rawlen select tonumber", _G)
  globals.type, globals.ipairs = core.type, core.ipairs
  globals.string = pick("byte char find format gmatch gsub len lower match pack packsize rep reverse sub unpack upper",
    safe_string)
  globals.table, globals.math = safe_table(), safe_math()
  globals.utf8 = pick("char charpattern codepoint codes len offset", utf8)
  globals.pairs, globals.next, globals.tostring = stable.pairs, stable.next, stable.text
  globals.setmetatable, globals.pcall = safe_setmetatable, errors.pcall
  function globals.getmetatable(value)
    return type(value) == "table" and getmetatable(value) or nil
  end
  function globals.print(...)
    local words = table.pack(...)
    for index = 1, words.n do words[index] = stable.text(words[index]) end
    write_line(table.concat(words, "\t"))
  end
  globals.clamp, globals.round = core.clamp, core.round
  globals.capitalize, globals.uncapitalize = capitals.capitalize, capitals.uncapitalize
  globals.fail, globals.json = fail, json.encode
  globals.where, globals.tabulate, globals.lookup = expr.where, tabulate.tabulate, tabulate.lookup
  globals.noise, globals.random, globals.roll, globals.chance = noise.noise, noise.random, noise.roll, noise.chance
  return globals
end

---One mod's globals.
---@param shared table
---@param own table
---@return table
function sandbox.environment(shared, own)
  for name, value in pairs(shared) do own[name] = value end
  return setmetatable(own, {
    __index = function(_, name)
      if WITHHELD[name] then errors.raise('"%s" is not available here: %s', name, WITHHELD[name]) end
      local hint = suggest(name, own)
      if hint == "" then hint = " Declare it with local, or put it in quotes." end
      errors.raise('"%s" is not defined.%s', name, hint)
    end,
    __newindex = function(_, name) errors.raise('"%s" is not declared: write local %s = ...', name, name) end,
    __metatable = false,
  })
end

return sandbox
