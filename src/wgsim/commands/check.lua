-- wgsim check: validates scripts and mods without making a world.
local cli = require("wgsim.run.cli")
local console = require("wgsim.runtime.console")
local errors = require("wgsim.runtime.errors")
local planner = require("wgsim.run.planner")
local session = require("wgsim.run.session")

local DESCRIPTION = "Validates scripts and mods without running them, and lists every mistake."

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param arguments string[]
---@return integer? status
return function(arguments)
  local parser = cli.parser("wgsim check", DESCRIPTION, "mod rules set quiet")
    :usage("Usage: wgsim check [SCRIPT] [options]")
  parser:argument("script", "A script or mod, loaded before any --mod."):args("?")
  local request = cli.parse(parser, arguments)
  if request.help then return console.print(parser:get_help()) end
  request.thorough = true
  local ruleset = planner.load(request)
  session.attach(ruleset)
  planner.plan(ruleset, request)
  local rules, files = 0, 0
  for _, list in pairs(ruleset.lists) do rules = rules + #list end
  for _ in pairs(errors.sources) do files = files + 1 end
  if request.quiet then return end
  local warnings = counted(#ruleset.registry.warnings, "warning")
  console.print(("No errors and %s in %s from %s."):format(warnings, counted(rules, "rule"), counted(files, "file")))
end
