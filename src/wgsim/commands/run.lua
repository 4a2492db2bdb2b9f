-- wgsim SCRIPT: makes one world.
local cli = require("wgsim.run.cli")
local console = require("wgsim.runtime.console")
local describe = require("wgsim.rules.describe")
local errors = require("wgsim.runtime.errors")
local exporter = require("wgsim.run.exporter")
local host_facts = require("wgsim.runtime.host_facts")
local output = require("wgsim.files.output")
local pipeline = require("wgsim.run.pipeline")
local planner = require("wgsim.run.planner")
local profile = require("wgsim.runtime.profile")
local session = require("wgsim.run.session")
local worlds = require("wgsim.world.world")
local written = require("wgsim.files.written")

local command = {}

local DESCRIPTION = "Generates a hex world from a map script, and simulates its history."
local OTHER_COMMANDS = {
  { "  resume FILE", "Continue a saved world, or export it again." },
  { "  zoom FILE FOCUS", "Make a finer world of one region." },
  { "  check", "Validate scripts and mods without running them." },
  { "  rules [KIND [NAME]]", "Print the final rules, and who set them." },
  { "  explain FILE X,Y", "Say why a hex is as it is." },
  { "  sweep SCRIPT", "Measure or search many seeds." },
  { "  new NAME", "Start a mod or a map script." },
  { "  edit FILE MOD", "Copy a base file into a mod, where it replaces the original." },
  { "  unpack FILE", "Write out the script, mods and edited rules of a save." },
  { "  test PATH", "Run a mod's own busted specs." },
}

---@param setting Rule
---@return string
local function choices_and_default(setting)
  local choices = type(setting.values) == "table" and (" One of %s."):format(table.concat(setting.values, ", ")) or ""
  local default = setting.default
  if type(default) == "function" or type(default) == "table" or default == nil or default == "" then return choices end
  return ("%s Default %s."):format(choices, default)
end

---@param parser any
---@param request Request
local function show_help(parser, request)
  console.print(parser:get_help() .. "\n\nOther commands, each with its own --help:")
  local commands = {}
  for _, line in ipairs(OTHER_COMMANDS) do commands[#commands + 1] = cli.has(line[1]:match("%a+")) and line or nil end
  console.table(commands)
  local ruleset = planner.load(request)
  for _, kind in ipairs { { "setting", "Settings, for --set:" }, { "export", "Exports, for --export:" } } do
    local lines = {}
    for _, rule in ipairs(describe.public(ruleset.lists[kind[1]])) do
      local values = kind[1] == "setting" and choices_and_default(rule) or ""
      local lacking = kind[1] == "export" and exporter.lacking(rule)
      lines[#lines + 1] = not lacking and { "  " .. rule.name, (rule.doc or "") .. values } or nil
    end
    console.print("\n" .. kind[2])
    console.table(lines)
  end
  if host_facts.lacks then
    local names = table.concat(host_facts.lacks, ", ")
    console.print(("\nUnlike wgsim for Linux, %s lacks %s."):format(host_facts.title, names))
  end
end

---@param request Request
---@return string[] words
local function repeat_command(request)
  local words = { "wgsim", request.script }
  for _, name in ipairs { "seed", "size", "turns", "heightmap", "import", "rules", "mod", "set", "export" } do
    cli.add_option(words, name, request[name])
  end
  return words
end

---A blank world, before its stages.
---@param request Request
---@return World, Ruleset
function command.open(request)
  request.script = request.script or request.import and "standard"
  if not request.script then errors.usage("name a script, as in: wgsim scripts/standard.lua\nSee wgsim --help.") end
  request.seed = request.seed or cli.random_seed()
  local ruleset = planner.load(request)
  session.attach(ruleset)
  local plan = planner.plan(ruleset, request)
  plan.warn = console.warn
  return worlds.new(ruleset, plan), ruleset
end

---@param request Request
---@return integer? status
local function run(request)
  if request.profile then profile.start() end
  request.unseen = request.export == "none"
  local world, ruleset = command.open(request)
  local turns, exports = planner.turns(ruleset, request), exporter.chosen(ruleset, request.export)
  local progress = console.progress(request.quiet)
  exporter.check(world, exports)
  local folder = request.out or cli.default_folder(ruleset.script.name, world.seed)
  if #exports > 0 then output.probe(folder) end
  pipeline.generate(world, progress)
  local words = repeat_command(request)
  return session.complete(world, {
    turns = turns, exports = exports, progress = progress, command = words, folder = folder, request = request,
    author = written.author(words),
  })
end

---@return any parser
function command.parser()
  local options = "seed size turns heightmap import set mod rules out export checkpoint threads quiet profile"
  local parser = cli.parser("wgsim", DESCRIPTION, options):usage("Usage: wgsim SCRIPT [options]")
  parser:argument("script", "A Lua file, or the name of a shipped script such as standard."):args("?")
  parser:flag("--watch", "Run again, on the same seed, whenever a rule file is saved."):hidden(not cli.has("--watch"))
  parser:flag("--version", "Show the version.")
  return parser
end

---@param arguments string[]
---@return integer? status
function command.main(arguments)
  local parser = command.parser()
  local request = cli.parse(parser, arguments)
  if request.version then return console.print("wgsim " .. require("wgsim.version")) end
  if request.help then return show_help(parser, request) end
  if request.watch then cli.need("--watch") end
  if request.watch and request.script then
    request.seed = request.seed or cli.random_seed()
    return require("wgsim.run.watch")(request, run)
  end
  return run(request)
end

return command
