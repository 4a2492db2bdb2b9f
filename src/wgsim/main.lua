-- Picks the command, and turns any failure into messages and an exit status.
local errors = require("wgsim.runtime.errors")

---Each is a module in wgsim.commands that returns `function(arguments, program): exit status`, or a table with
---that as its `main`.
local COMMANDS = {
  resume = true, check = true, rules = true, explain = true, sweep = true, new = true, test = true, edit = true,
  unpack = true, zoom = true, _checked = true,
}

---A script may have a command's name. It is meant if it is there, and no path follows.
---@param arguments string[]
---@return boolean
local function names_command(arguments)
  local name, path = arguments[1], arguments[2]
  if not COMMANDS[name] or path and (path == "--help" or not path:find("^%-")) then return COMMANDS[name] end
  local attributes = require("lfs").attributes
  local needs_path = name == "test" or name == "edit" or name == "unpack" or name == "zoom"
  return not (needs_path and (attributes(name .. ".lua") or attributes(name)))
end

---@param program string the path of the executable
---@param arguments string[]
---@return integer status
return function(program, arguments)
  local name = names_command(arguments) and table.remove(arguments, 1) or "run"
  local ok, result = errors.try(function()
    require("wgsim.run.cli").need(name)
    local command = require("wgsim.commands." .. name)
    return (type(command) == "table" and command.main or command)(arguments, program)
  end)
  require("wgsim.runtime.console").clear_progress()
  if not ok then io.stderr:write(tostring(result), "\n") end
  io.stdout:flush()
  return ok and (result or 0) or result.status
end
