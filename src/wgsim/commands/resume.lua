-- wgsim resume FILE: continues a saved world, or exports it again.
local cli = require("wgsim.run.cli")
local console = require("wgsim.runtime.console")
local errors = require("wgsim.runtime.errors")
local events = require("wgsim.world.events")
local exporter = require("wgsim.run.exporter")
local mods = require("wgsim.rules.mod")
local output = require("wgsim.files.output")
local pipeline = require("wgsim.run.pipeline")
local planner = require("wgsim.run.planner")
local profile = require("wgsim.runtime.profile")
local record = require("wgsim.rules.record")
local save = require("wgsim.save.save")
local session = require("wgsim.run.session")
local written = require("wgsim.files.written")

local command = {}

local DESCRIPTION = "Continues a saved world for more turns, with the mods that it holds. --turns 0 exports it again."

---@param request Request
---@return boolean whether it runs no turn and writes no save
local function only_exports(request)
  local export = request.export and request.export:lower()
  return tonumber(request.turns or "") == 0 and export ~= nil and not export:find("%f[%w_]save%f[^%w_]")
end

---@param request Request
---@param family? string one to turn on, which changes nothing in the saved world
---@return World, Ruleset
function command.open(request, family)
  if not request.file then errors.usage("name a save, as in: wgsim resume out/standard-1/world.wgs --turns 100") end
  local options = { mods = {}, set = request.set, warn = console.warn, family = family }
  options.base = (request.rules or request.current_rules) and mods.base(request.rules) or nil
  for index, path in ipairs(request.mod) do options.mods[index] = mods.named(path, "mods") end
  request.file_hash = written.hash_file(request.file)
  local ok, result = errors.try(function() return { save.open(request.file, options) } end)
  if not ok and not (result.advice and only_exports(request)) then error(result) end
  if not ok then
    result.advice = ("The rules do not load, so this only exports the world. To fix them: %s")
      :format(console.command_to_show { "wgsim", "unpack", request.file, "--out", "unpacked" })
    io.stderr:write(tostring(result), "\n")
    result = { require("wgsim.save.salvage").open(request.file, options) }
  end
  local world, ruleset = result[1] --[[@as World]], result[2] --[[@as Ruleset]]
  session.attach(ruleset)
  -- A mod that joined at an earlier resume has made its edit, and the save holds the result.
  local edited = false
  events.announce_to(world, "resumed", function(mod)
    local hears = not (mod.joined and not mod.path)
    edited = edited or hears and not mod.base
    return hears
  end)
  if edited then events.announce(world, "_edited") end
  pipeline.record_edits(world)
  return world, ruleset
end

---@param ruleset Ruleset
---@param mod Mod
---@return boolean whether passing it to a resume would edit the world
local function edits(ruleset, mod)
  for _, hook in ipairs(ruleset.lists.hook) do
    for _, event in ipairs(record.entries[hook].place.mod == mod and hook.on or {}) do
      if event.name == "resumed" then return true end
    end
  end
  return false
end

---@param ruleset Ruleset
---@param mod Mod
---@param failure Failure
---@return boolean whether to name it when going on after that failure, so that its fixed text is used
local function may_be_fixed(ruleset, mod, failure)
  if not mod.path or mod.shipped or mod.base then return false end
  for file in pairs(mod.files) do
    if failure.problems[1].source == "@" .. mod.prefix .. file then return true end
  end
  return not edits(ruleset, mod)
end

---@param ruleset Ruleset
---@param how Completion the run that stopped
---@param path string of its save
---@param turns integer
---@param failure? Failure
---@return string command that goes on
---@return string caution sentences to go before it
function command.command(ruleset, how, path, turns, failure)
  path = path:gsub("^%-", "./-")
  local words, request = { "wgsim", "resume", path, "--turns", tostring(turns), "--out", path:match("^(.+)/") or "/" },
    how.request
  local caution = ""
  for _, mod in ipairs(failure and ruleset.loaded or {}) do
    if may_be_fixed(ruleset, mod, failure --[[@as Failure]]) then
      cli.add_option(words, "mod", mod.path)
      if request.file and edits(ruleset, mod) then
        caution = ('%sIt holds the edit of %s: take out that hook on "resumed", or it runs twice.\n')
          :format(caution, mod.path)
      end
    end
  end
  cli.add_option(words, "rules", failure and request.rules)
  for _, assignment in ipairs(request.set or {}) do
    local name = next(planner.assigned_settings(ruleset, { assignment }))
    if name and ruleset.lists.setting[name]._one_run then cli.add_option(words, "set", assignment) end
  end
  for _, name in ipairs { "export", "checkpoint", "time_limit", "memory_limit" } do
    cli.add_option(words, name, request[name])
  end
  return console.command_to_show(words), caution
end

---With no --turns, a checkpoint finishes the run that wrote it.
---@param request Request
---@param world World
function command.finish_by_default(request, world)
  local goal = world._private.goal
  if request.turns or type(goal) ~= "table" or math.type(goal.turn) ~= "integer" then return end
  request.turns = tostring(goal.turn - world.turn)
  request.export = request.export or type(goal.export) == "string" and goal.export or nil
  request.out = request.out or request.file:match("^(.*/)") or "."
end

---A past year can only be exported.
---@param request Request
---@return integer? year
local function read_year(request)
  if not request.year then return nil end
  local year = request.year:find("^%d+$") and math.tointeger(tonumber(request.year))
  if not year then errors.usage(('--year must be a whole number from 0, not "%s"'):format(request.year)) end
  if request.turns then errors.usage("--year shows the past and --turns adds to the history: leave one out") end
  request.turns = "0"
  return year
end

---@param exports Rule[]
---@param request Request
---@return Rule[] exports without the default save
local function exports_of_a_year(exports, request)
  local kept = {}
  for _, export in ipairs(exports) do kept[#kept + 1] = export.name ~= "save" and export or nil end
  if request.export and #kept < #exports then
    errors.usage("a past year cannot be saved, since it lacks what the rules need to go on: leave save out of --export")
  end
  return kept
end

---@return any parser
function command.parser()
  local parser = cli.parser("wgsim resume", DESCRIPTION, "set mod rules out export checkpoint threads quiet profile")
  parser:usage("Usage: wgsim resume FILE --turns N [options]")
  parser:argument("file", "A save, such as out/standard-1/world.wgs."):args("?")
  parser:option("--turns", "How many more turns. Default: a checkpoint's rest, or the script's."):argname("N")
  parser:option("--year", "Run no turn, and export the world as it was after this one."):argname("N")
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

  local year = read_year(request)
  local world, ruleset = command.open(request)
  command.finish_by_default(request, world)
  local exports = exporter.chosen(ruleset, request.export)
  local script = ruleset.script and ruleset.script.name:gsub("[/%c]", "_") or "world"
  local folder = request.out or cli.default_folder(script, world.seed) .. (year and "-year-" .. year or "")
  if year and year > world.turn then
    errors.usage(("this save ends in the year %d, so it has no year %d. To get there, use --turns %d")
      :format(world.turn, year, year - world.turn))
  end
  if year and year < world._private.first_turn then
    errors.usage(("this zoom begins in the year %d. For the year %d, export the world that it was made from")
      :format(world._private.first_turn, year))
  end
  if year then exports = exports_of_a_year(exports, request) end
  exporter.check(world, exports)
  if #exports > 0 then output.probe(folder) end
  local words = { request.current_rules and "--current-rules" or "" }
  for _, name in ipairs { "turns", "year", "rules", "mod", "set", "export" } do
    cli.add_option(words, name, request[name])
  end
  local status
  local function complete()
    status = session.complete(world, {
      turns = planner.turns(ruleset, request), exports = exports, folder = folder, request = request,
      progress = console.progress(request.quiet), author = written.author(words, request.file_hash),
    })
  end
  if year then require("wgsim.past.past").in_year(world, year, "this export", complete) else complete() end
  return status
end

return command
