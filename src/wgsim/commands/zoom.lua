-- wgsim zoom FILE FOCUS: makes a finer world of one region of a saved one.
local cli = require("wgsim.run.cli")
local console = require("wgsim.runtime.console")
local errors = require("wgsim.runtime.errors")
local exporter = require("wgsim.run.exporter")
local frames = require("wgsim.zoom.frame")
local output = require("wgsim.files.output")
local planner = require("wgsim.run.planner")
local profile = require("wgsim.runtime.profile")
local resume = require("wgsim.commands.resume")
local running = require("wgsim.runtime.running")
local session = require("wgsim.run.session")
local settings = require("wgsim.world.settings")
local worlds = require("wgsim.world.world")
local written = require("wgsim.files.written")
local zoom = require("wgsim.zoom.zoom")

local command = {}

local DESCRIPTION = "Makes a finer world of one region of a saved world. It can be exported, run on and zoomed again."

---@param parent World which is spent afterwards
---@param focus string
---@param size? string
---@return World
function command.zoom(parent, focus, size)
  local ruleset = worlds.ruleset_of(parent)
  if not ruleset.families.zoom then
    errors.usage("a zoom needs the family zoom, which this world's rules remove or lack")
  end
  local columns, rows
  if size then
    columns, rows = settings.size(ruleset, size)
    if not columns then errors.usage(rows --[[@as string]]) end
  end
  local area = running.rule(ruleset.lists.action["_zoom_focus"], "run", parent, focus)
  local frame = frames.new(parent, area, columns, rows --[[@as integer]])
  planner.check_size(frame.columns, frame.rows)
  return zoom(frame, console.warn)
end

---@param request Request
---@return World, Ruleset
function command.open(request)
  if not request.file then errors.usage("name a save and a focus, as in: wgsim zoom world.wgs 40,20,16,10") end
  if request.year then
    errors.usage("a past year cannot be zoomed, since it lacks what the rules need to go on. Make the world again "
      .. ("with --turns %s, and zoom that"):format(request.year))
  end
  local parent, ruleset = resume.open(request, "zoom")
  request.turns = request.turns or "0"
  -- A mistake in these is reported before the work.
  planner.turns(ruleset, request)
  exporter.chosen(ruleset, request.export)
  return command.zoom(parent, request.focus or "", request.size), ruleset
end

---@return any parser
function command.parser()
  local parser = cli.parser("wgsim zoom", DESCRIPTION, "set mod rules out export checkpoint threads quiet profile")
  parser:usage("Usage: wgsim zoom FILE FOCUS [options]")
  parser:argument("file", "A save, such as out/standard-1/world.wgs."):args("?")
  parser:argument("focus", "The name of an empire, town or place, or X,Y,WIDTH,HEIGHT in hexes."):args("?")
  parser:option("--size", "The zoom's own hexes. Default: about 10,000."):argname("WxH")
  parser:option("--turns", "How many more turns. Default 0."):argname("N")
  parser:option("--year"):hidden(true)
  parser:flag("--current-rules", "Turn on every family of the base rules, and drop the save's edits of them.")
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
  local turns, exports = planner.turns(ruleset, request), exporter.chosen(ruleset, request.export)
  local script = ruleset.script and ruleset.script.name:gsub("[/%c]", "_") or "world"
  local folder = request.out or cli.default_folder(script, ("%s-%s"):format(world.seed, request.focus:gsub(",", "-")))
  exporter.check(world, exports)
  if #exports > 0 then output.probe(folder) end
  local words = { "zoom", request.focus, request.current_rules and "--current-rules" or "" }
  for _, name in ipairs { "size", "turns", "rules", "mod", "set", "export" } do
    cli.add_option(words, name, request[name])
  end
  -- A zoom does not continue its parent, so it may never take that save's place.
  table.insert(words, request.file_hash)
  return session.complete(world, {
    turns = turns, exports = exports, folder = folder, request = request, progress = console.progress(request.quiet),
    author = written.author(words),
  })
end

return command
