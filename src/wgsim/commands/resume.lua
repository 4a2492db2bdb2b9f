-- wgsim resume FILE: continues a saved world, or exports it again.
local cli = require("wgsim.cli")
local console = require("wgsim.console")
local errors = require("wgsim.errors")
local mods = require("wgsim.rules.mod")
local output = require("wgsim.output")
local pipeline = require("wgsim.pipeline")
local profile = require("wgsim.profile")
local save = require("wgsim.save")
local session = require("wgsim.session")

local command = {}

local DESCRIPTION = "Continues a saved world for more turns, with the rules that it holds. --turns 0 exports it again."

---@param request Request
---@return World, Ruleset
function command.open(request)
  if not request.file then errors.usage("name a save, as in: wgsim resume out/standard-1/world.wgs --turns 100") end
  local options = { mods = {}, set = request.set, warn = console.warn }
  options.base = (request.rules or request.current_rules) and mods.base(request.rules) or nil
  for index, path in ipairs(request.mod) do options.mods[index] = mods.named(path, "mods") end
  local world, ruleset = save.open(request.file, options)
  session.attach(ruleset)
  return world, ruleset
end

---@return any parser
function command.parser()
  local parser = cli.parser("wgsim resume", DESCRIPTION, "set mod rules out export threads quiet profile")
  parser:usage("Usage: wgsim resume FILE --turns N [options]")
  parser:argument("file", "A save, such as out/standard-1/world.wgs."):args("?")
  parser:option("--turns", "How many more turns. Default: the script's, or 500."):argname("N")
  parser:flag("--current-rules", "Use the installed base rules in place of the saved ones.")
  return parser
end

---@param arguments string[]
---@return integer? status
function command.main(arguments)
  local parser = command.parser()
  local request = cli.parse(parser, arguments)
  if request.help then return console.print(parser:get_help()) end
  if request.profile then profile.start() end

  local world, ruleset = command.open(request)
  local exports = pipeline.exports(ruleset, request.export)
  local script = ruleset.script and ruleset.script.name:gsub("[/%c]", "_") or "world"
  local folder = request.out or cli.default_folder(script, world.seed)
  pipeline.check_exports(world, exports)
  if #exports > 0 then output.probe(folder) end
  return session.complete(world, {
    turns = pipeline.turns(ruleset, request), exports = exports, export_list = request.export, folder = folder,
    quiet = request.quiet, progress = console.progress(request.quiet),
  })
end

return command
