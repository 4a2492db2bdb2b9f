-- wgsim explain: asks the rules of a saved world why a hex is as it is.
local cli = require("wgsim.run.cli")
local console = require("wgsim.runtime.console")
local errors = require("wgsim.runtime.errors")
local explain = require("wgsim.world.explain")
local lfs = require("lfs")
local mods = require("wgsim.rules.mod")
local save = require("wgsim.save.save")
local session = require("wgsim.run.session")

local DESCRIPTION = "Says why a hex of a saved world is as it is, and which rules made it so."
local EXAMPLE = "as in: wgsim explain out/standard-1/world.wgs 40,25"

---@param request Request
---@return World, Ruleset
local function open(request)
  local options, path = { mods = {}, warn = console.warn }, request.file
  for index, mod in ipairs(request.mod) do options.mods[index] = mods.named(mod, "mods") end
  return save.open(lfs.attributes(path, "mode") == "directory" and path .. "/world.wgs" or path, options)
end

---@param arguments string[]
---@return integer? status
return function(arguments)
  local parser = cli.parser("wgsim explain", DESCRIPTION, "mod"):usage("Usage: wgsim explain FILE X,Y [NAME] [options]")
  parser:argument("file", "A save, or the folder that holds world.wgs."):args("?")
  parser:argument("hex", "Its column and row, from 0,0 at the top left."):args("?")
  parser:argument("name", "Explain only this: a topic, or a rule that the hex has or lacks."):args("?")
  -- The viewer shows a hex as "40, 25", which a shell splits in two.
  for index = #arguments - 1, 1, -1 do
    if arguments[index]:find("^%d+,$") then
      arguments[index] = arguments[index] .. table.remove(arguments, index + 1)
    end
  end
  local request = cli.parse(parser, arguments)
  if request.help then return console.print(parser:get_help()) end
  if not request.hex then errors.usage("name a save and a hex, " .. EXAMPLE) end
  if not request.hex:find("^[%s(]*%d+%s*,%s*%d+[%s)]*$") then
    errors.usage(('a hex is X,Y, not "%s", %s'):format(request.hex, EXAMPLE))
  end

  local world, ruleset = open(request)
  session.attach(ruleset)
  console.table(explain(world, ruleset, request.hex, request.name and request.name:lower():gsub("[%s-]+", "_")))
end
