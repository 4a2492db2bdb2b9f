-- The expression of --where: plain Lua over the columns of a row, run in the rules' sandbox.
local errors = require("wgsim.runtime.errors")
local running = require("wgsim.runtime.running")
local sandbox = require("wgsim.runtime.sandbox")
local suggest = require("wgsim.util.suggest")

local KEYWORDS = { ["and"] = true, ["or"] = true, ["not"] = true, ["nil"] = true, ["true"] = true, ["false"] = true }
local LIBRARY = { math = true, string = true, tonumber = true, tostring = true, round = true, clamp = true }

---A misspelt name is refused now, and not when the sweep is over and some row first reaches it.
---@param text string
---@param setup Setup
local function check_names(text, setup)
  local code = text:gsub("\\.", ""):gsub("([\"']).-%1", " "):gsub("%.%.", " ")
  for before, name in code:gmatch("([.:]?)%s*%f[%w_]([%a_][%w_]*)") do
    if before == "" and not (KEYWORDS[name] or LIBRARY[name] or setup.places[name]) then
      errors.usage(('--where: there is no column "%s".%s'):format(name, suggest(name, setup.places)))
    end
  end
end

---@param text string
---@param setup Setup
---@return fun(values: any[]): boolean matches
return function(text, setup)
  local globals, row, read_empty = sandbox.globals(function() end), {}, false
  local env = setmetatable({}, { __index = function(_, name)
    local place = setup.places[name]
    if not place then return LIBRARY[name] and globals[name] or nil end
    read_empty = read_empty or row[place] == nil
    return row[place]
  end })
  local test, problem = load("return " .. text, "=where", "t", env)
  if not test or not text:find("%S") then
    local reason = problem and errors.without_place(problem) or "it is empty"
    errors.usage(("--where takes a Lua expression, such as 'land > 30 and cultures ~= 8': %s"):format(reason))
  end
  check_names(text, setup)
  return function(values)
    row, read_empty = values, false
    local ok, result = running.call({ title = "--where" }, pcall, test)
    if not ok and read_empty then return false end
    if not ok then errors.usage(("--where, for seed %d: %s"):format(row[1], errors.without_place(tostring(result)))) end
    if type(result) == "number" then
      errors.usage("--where gives a number, and in Lua even 0 is true: compare it, as in 'resource_iron > 0'")
    end
    return result and true or false
  end
end
