-- Picks the command, and turns any failure into messages and an exit status.
local errors = require("wgsim.errors")

---Each is a module in wgsim.commands that returns `function(arguments, program): exit status`.
local COMMANDS = { resume = true, check = true, rules = true, explain = true, sweep = true, new = true }

---@param program string the path of the executable
---@param arguments string[]
---@return integer status
return function(program, arguments)
  local command = COMMANDS[arguments[1]] and table.remove(arguments, 1) or "run"
  local ok, result = errors.try(function() return require("wgsim.commands." .. command)(arguments, program) end)
  require("wgsim.console").clear_progress()
  if not ok then io.stderr:write(tostring(result), "\n") end
  io.stdout:flush()
  return ok and (result or 0) or result.status
end
