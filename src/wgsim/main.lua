-- Picks the command, and turns any failure into messages and an exit status.
local errors = require("wgsim.errors")

---Each is a module in wgsim.commands that returns `function(arguments, program): exit status`, or a table with
---that as its `main`.
local COMMANDS = { resume = true, check = true, rules = true, explain = true, sweep = true, new = true, test = true }

---@param arguments string[]
---@return boolean
local function names_command(arguments)
  if arguments[1] ~= "test" then return COMMANDS[arguments[1]] end
  -- Before there was such a command, `wgsim test --seed 1` ran a script of that name, and it still does.
  local attributes, path = require("lfs").attributes, arguments[2]
  return path and not path:find("^%-") or not (attributes("test.lua") or attributes("test") and path ~= "--help")
end

---@param program string the path of the executable
---@param arguments string[]
---@return integer status
return function(program, arguments)
  local name = names_command(arguments) and table.remove(arguments, 1) or "run"
  local ok, result = errors.try(function()
    local command = require("wgsim.commands." .. name)
    return (type(command) == "table" and command.main or command)(arguments, program)
  end)
  require("wgsim.console").clear_progress()
  if not ok then io.stderr:write(tostring(result), "\n") end
  io.stdout:flush()
  return ok and (result or 0) or result.status
end
