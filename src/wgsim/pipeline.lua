-- The one path from rules to files, which running, resuming, sweeping and testing all take.
local errors = require("wgsim.errors")
local evaluate = require("wgsim.evaluate")
local events = require("wgsim.world.events")
local history = require("wgsim.history")
local host_facts = require("wgsim.host_facts")
local limits = require("wgsim.limits")
local lists = require("wgsim.world.lists")
local loader = require("wgsim.rules.loader")
local mods = require("wgsim.rules.mod")
local new_out = require("wgsim.out")
local output = require("wgsim.output")
local running = require("wgsim.running")
local settings = require("wgsim.world.settings")
local stable = require("wgsim.stable")
local suggest = require("wgsim.suggest")
local worlds = require("wgsim.world.world")
local written = require("wgsim.written")

local pipeline = {}

local DEFAULT_SIZE, DEFAULT_TURNS, HEIGHTMAP_HEXES = "128x80", "500", 10000
local ROW_HEIGHT = math.sqrt(3) / 2
-- From this size on, the layers that a stage drops are worth a collection.
local LARGE_MAP = 1 << 18
pipeline.LARGE_MAP = LARGE_MAP
-- From this size on, a collection costs little beside a turn, and Lua's own pace would let the heap double.
local HUGE_MAP = 1 << 22
-- The percentage to which garbage may grow the heap of a large world, and that of a huge one's exports.
local LARGE_PAUSE, HUGE_PAUSE = 150, 115
-- A stage that has added fewer bytes than this for each hex is not worth a collection.
local STAGE_GARBAGE, MIDDLING_GARBAGE = 8, 64
-- From this size to a large one, the stages collect only young objects: marking the rules again would cost more than it
-- saves. The percentages are how far the heap may grow before a collection, and while stages run, before a full one.
local MIDDLING_MAP, USUAL_GROWTH, STAGES_GROWTH = 1 << 16, 100, 1000
local RECORDING = { title = "recording history" }

---What the user asked for, as it was typed.
---@class Request
---@field script? string
---@field mod? string[]
---@field rules? string
---@field seed? string
---@field size? string
---@field turns? string
---@field heightmap? string
---@field import? string
---@field set? string[] each KEY=VALUE
---@field unseen? boolean nothing will be shown, so what only shows a world need not load
---@field [string] any

---@param request Request
---@return Ruleset
function pipeline.load(request)
  local parts = { base = mods.base(request.rules), mods = {}, thorough = request.thorough, set = request.set }
  parts.script = request.script and mods.named(request.script, "scripts")
  for index, path in ipairs(request.mod or {}) do parts.mods[index] = mods.named(path, "mods") end
  if request.unseen and parts.script and parts.script.shipped and not (request.rules or parts.mods[1]) then
    parts.unseen, request.unseen = true, false
    -- The script or --set may yet name a setting of the pictures.
    local ok, ruleset = errors.try(loader.load, parts)
    ok = ok and errors.try(pipeline.assigned_settings, ruleset, request.set or {})
    return ok and ruleset or pipeline.load(request)
  end
  return loader.load(parts)
end

---@param ruleset Ruleset
---@param name string
---@return string?
local function default_text(ruleset, name)
  local default = ruleset.registry.defaults[name]
  return default and stable.text(default.value)
end

---@param ruleset Ruleset
---@param assignments string[]
---@return table<string, any>
function pipeline.assigned_settings(ruleset, assignments)
  local given = {}
  for _, assignment in ipairs(assignments) do
    local name, text = assignment:match("^(.-)=(.*)$")
    if not name then errors.usage(('--set takes KEY=VALUE, not "%s"'):format(assignment)) end
    -- A name with a dot is a tuning's, which loading has set.
    if not name:find(".", 1, true) then
      local value, name_or_problem = settings.read(ruleset, name, text)
      if value == nil then errors.usage(name_or_problem) end
      given[name_or_problem] = value
    end
  end
  return given
end

---@param ruleset Ruleset
---@param assignments string[]
---@return table<string, any> settings those, over the script's defaults
function pipeline.given_settings(ruleset, assignments)
  local given = {}
  for name in stable.pairs(ruleset.registry.defaults) do
    if name ~= "size" and name ~= "turns" then
      local value, proper_name = settings.read(ruleset, name, default_text(ruleset, name) --[[@as string]])
      given[proper_name] = value
    end
  end
  for name, value in pairs(pipeline.assigned_settings(ruleset, assignments)) do given[name] = value end
  return given
end

---@param width number
---@param height number
---@return string size with those proportions
local function size_like(width, height)
  local columns = math.sqrt(HEIGHTMAP_HEXES * width / height * ROW_HEIGHT)
  columns = math.max(1, math.min(math.floor(columns + 0.5), HEIGHTMAP_HEXES))
  return ("%dx%d"):format(columns, math.floor(HEIGHTMAP_HEXES / columns + 0.5))
end

---@class Ground what a file tells of where it lies
---@field latitude? number of its middle
---@field km? number from its top edge to its bottom
---@field aspect? number height over width, on the ground

---@param path string
---@return string size, Ground? ground
local function probe_heightmap(path)
  local width, height, ground = require("wgsim.heightmap").image_size(path)
  if not width then errors.fail(height) end
  return ground and size_like(1, ground.aspect) or size_like(width, height), ground
end

---@class SettingsPlan what a setting's `_settle` is given
---@field rows integer
---@field given table<string, any> by the user or the script
---@field typed table<string, any> by the user
---@field ground Ground
---@field imported boolean

---@param ruleset Ruleset
---@param plan SettingsPlan
---@return table<string, any>
local function implied_settings(ruleset, plan)
  local implied = {}
  for _, setting in ipairs(ruleset.lists.setting) do
    if setting._settle then
      local values, problem = running.rule(setting, "_settle", plan --[[@as any]])
      for name, value in pairs(values or errors.usage(problem)) do implied[name] = value end
    end
  end
  return implied
end

---@param ruleset Ruleset
---@param request Request
---@param given table<string, any> settings, which gain the map's own
---@return Imported
local function read_import(ruleset, request, given)
  if request.heightmap then errors.usage("--import and --heightmap both give the land: leave one out") end
  if not ruleset.domains.stage.ids._imported_land then
    errors.usage("--import needs the family import, which these rules lack")
  end
  local map = require("wgsim.import.read")(request.import)
  local latitude = ("%.2f:%.2f"):format(math.max(math.min(map.north, 90), -90), math.max(math.min(map.south, 90), -90))
  given.latitude = given.latitude or settings.read(ruleset, "latitude", latitude)
  if given.wrap == nil then given.wrap = map.wrap end
  return map
end

---@param ruleset Ruleset
---@param request Request
---@return integer
function pipeline.turns(ruleset, request)
  local turns, problem = settings.turns(request.turns or default_text(ruleset, "turns") or DEFAULT_TURNS)
  return turns or errors.usage(problem) --[[@as integer]]
end

---@param ruleset Ruleset
---@return string size that a map has if nothing else gives one
function pipeline.usual_size(ruleset)
  return default_text(ruleset, "size") or DEFAULT_SIZE
end

---@param columns integer
---@param rows integer
function pipeline.check_size(columns, rows)
  local most = host_facts.max_hexes or require("wgsim.core").max_cells
  if columns * rows <= most then return end
  local scale = math.sqrt(most / (columns * rows))
  local fewer_rows = math.max(1, math.min(math.floor(rows * scale), most))
  local fewer_columns = math.max(1, math.min(math.floor(columns * scale), most // fewer_rows))
  errors.fail(("%dx%d is too large for %s, where %dx%d fits. The command line can make it")
    :format(columns, rows, host_facts.title, fewer_columns, fewer_rows))
end

---@param ruleset Ruleset
---@param request Request
---@return WorldPlan plan, integer turns
function pipeline.plan(ruleset, request)
  local path, given = request.heightmap, pipeline.given_settings(ruleset, request.set or {})
  local turns = pipeline.turns(ruleset, request)
  local map = request.import and read_import(ruleset, request, given)
  local file_size, ground
  -- A pipe can be read only once.
  if path and (not request.size or require("lfs").attributes(path, "mode") == "file") then
    file_size, ground = probe_heightmap(path)
  end
  local size = request.size or file_size or map and size_like(1, map.aspect) or pipeline.usual_size(ruleset)
  local columns, rows = settings.size(ruleset, tostring(size))
  if not columns then errors.usage(rows --[[@as string]]) end
  pipeline.check_size(columns --[[@as integer]], rows --[[@as integer]])
  return {
    columns = columns, rows = rows, seed = request.seed, given = given, import = map,
    implied = implied_settings(ruleset, {
      rows = rows --[[@as integer]], given = given, typed = pipeline.assigned_settings(ruleset, request.set or {}),
      ground = ground or { km = map and map.km }, imported = map ~= nil,
    }),
    heightmap = path and function(grid)
      local layer, facts, details = require("wgsim.heightmap").read(path, grid)
      if not layer then errors.fail(facts) end
      details._placed = ground and ground.latitude ~= nil
      return layer, facts, details
    end,
  }, turns
end

---@param ruleset Ruleset
---@param text? string as typed after --export
---@return Rule[]
function pipeline.exports(ruleset, text)
  local known, chosen, exports = ruleset.domains.export, {}, {}
  for name in (text or ""):gmatch("[^,%s]+") do
    local id = known.ids[name] or known.ids[name:lower()]
    if not id and name:lower() ~= "none" then
      errors.usage(('there is no export "%s".%s'):format(name, suggest(name, known.names)))
    end
    chosen[id or 0] = true
  end
  if text and not next(chosen) then errors.usage("--export needs a list such as png,json, or none") end
  for id, export in ipairs(known.values) do
    if chosen[id] or not text and export.default then exports[#exports + 1] = export end
  end
  return exports
end

---@param export Rule
---@return string? why this host cannot write it
function pipeline.lacking(export)
  if not (export._pdf and host_facts.lacks_pdf) then return nil end
  return ("the export %s is a PDF, which only wgsim for Linux writes. Take a save there"):format(export.name)
end

---Lets exports refuse a world before any work is spent on it.
---@param world World
---@param exports Rule[]
function pipeline.check_exports(world, exports)
  for _, export in ipairs(exports) do
    local lacking = pipeline.lacking(export)
    if lacking then errors.fail(lacking) end
    if export.check then running.rule(export, "check", world) end
  end
end

pipeline.run_step = events.run_step

---Spare layers and the copies that spot changes are made again when they are needed.
---@param world World
local function free_working_memory(world)
  worlds.members(world)._scratch, world._private.kept = evaluate.new_scratch(), {}
  require("wgsim.core").free_scratch()
  collectgarbage()
end

---@param world World
---@param edited? boolean since the turn was first recorded
local function end_turn(world, edited)
  if lists.tidy(world) then worlds.widen_id_layers(world) end
  history.record(world, edited)
end

---What a mod or a program has changed between two turns belongs to the earlier of them.
---@param world World
function pipeline.record_edits(world)
  running.call(RECORDING, end_turn, world, true)
end

---@param world World
---@return fun()? collect frees the layers that stages have dropped, if that is worth it on this map
---@return fun()? finish
local function stage_collector(world)
  if world.cell_count >= LARGE_MAP then
    collectgarbage("incremental", LARGE_PAUSE)
    return function() free_working_memory(world) end
  end
  -- A sweep is generational already, and keeps its whole world young.
  if world.cell_count < MIDDLING_MAP or collectgarbage("generational") == "generational" then return end
  collectgarbage("generational", USUAL_GROWTH, STAGES_GROWTH)
  return function() collectgarbage("step") end, function() collectgarbage("generational", 0, USUAL_GROWTH) end
end

---@param world World
---@param progress? fun(doing: string)
function pipeline.generate(world, progress)
  local kilobytes, collect, finish = 0, stage_collector(world)
  local worth = (world.cell_count >= LARGE_MAP and STAGE_GARBAGE or MIDDLING_GARBAGE) * world.cell_count / 1024
  for _, stage in ipairs(world._ruleset.lists.stage) do
    if progress then progress("stage " .. stage.name) end
    pipeline.run_step(world, stage)
    if collect and collectgarbage("count") - kilobytes > worth then
      collect()
      kilobytes = collectgarbage("count")
    end
  end
  if finish then finish() end
  -- Defaults that no stage read are settled now, so that they do not depend on the turn of their first use.
  for _, setting in ipairs(world._ruleset.lists.setting) do
    local _ = world.settings[setting.name]
  end
  worlds.members(world)._import = false
  events.announce(world, "generated")
  history.watch(world)
  end_turn(world)
end

---@param world World
local function run_turn(world)
  worlds.begin_turn(world)
  for ticket in world._scheduler.next, world._scheduler do
    local pending = world._pending[ticket]
    if pending then
      world._pending[ticket] = nil
      events.announce(world, pending.event, pending.data)
    else
      pipeline.run_step(world, world._systems[ticket])
    end
  end
  events.announce(world, "turn")
  running.call(RECORDING, end_turn, world)
end

---One call, so that the time limit is for the turn as a whole.
---@param world World
function pipeline.turn(world)
  running.call({ turn = world.turn + 1 }, run_turn, world)
  if world.cell_count >= HUGE_MAP then collectgarbage() end
  limits.collect_if_crowded()
end

---What follows the last turn must not depend on a resume, on --quiet or on which other exports were asked for.
---@param world World
local function restart_streams(world)
  world._private.streams = {}
end

---@param world World
function pipeline.finish(world)
  restart_streams(world)
  events.announce(world, "finished")
end

---An export draws from streams of its own, so that a world which goes on afterwards finds its own as they were.
---@param world World
---@param export Rule
---@param out Output
local function write_export(world, export, out)
  local members, streams = worlds.members(world), world._private.streams
  local _ <close> = setmetatable({}, {
    __close = function() members._draft, world._private.streams = false, streams end,
  })
  restart_streams(world)
  members._draft = {}
  running.rule(export, "write", world, out)
end

---@param world World
---@param exports Rule[]
---@param staging Staging
---@param between? fun() runs after the early exports, and before the others
---@return string[] notes
function pipeline.write_exports(world, exports, staging, between)
  local notes = {}
  local pause = world.cell_count >= HUGE_MAP and HUGE_PAUSE or LARGE_PAUSE
  if world.cell_count >= LARGE_MAP then collectgarbage("incremental", pause) end
  for _, early in ipairs { true, false } do
    for _, export in ipairs(exports) do
      if export.early == early then
        if world.cell_count >= LARGE_MAP then free_working_memory(world) end
        write_export(world, export, new_out(world, staging, notes, early))
      end
    end
    if early and between then between() end
  end
  return notes
end

---Opens a folder for files that show the world as it is now.
---@param world World
---@param folder string
---@param author? Author none if the folder is a scratch one
---@return Staging
function pipeline.open_folder(world, folder, author)
  if not author then return output.open(folder) end
  local bundle = require("wgsim.save.bundle")
  local hash = written.hash(world.seed, world.turn, bundle.hash(bundle.of(worlds.ruleset_of(world))))
  for name, layer in stable.pairs(world._stored) do hash = written.hash(hash, name, layer._layer:hash()) end
  return output.open(folder, author, hash)
end

---@param world World
---@param exports Rule[]
---@param folder string
---@param author? Author
---@param between? fun()
---@return string[] paths, string[] notes
function pipeline.export(world, exports, folder, author, between)
  local staging <close> = pipeline.open_folder(world, folder, author)
  local notes = pipeline.write_exports(world, exports, staging, between)
  return staging:commit(), notes
end

---@param world World
---@return string[][] lines each a label and a text
function pipeline.summary(world)
  local lines = {}
  for _, summary in ipairs(world._ruleset.lists.summary) do
    local result = running.rule(summary, "lines", world) or {}
    for _, line in ipairs(type(result) == "table" and result or { result }) do
      if type(line) ~= "table" then
        errors.raise_at(errors.place_of(summary.lines), 'lines must return a list, as in { { "Label", "text" } }')
      end
      lines[#lines + 1] = { stable.text(line.label or line[1] or ""), stable.text(line.text or line[2] or "") }
    end
  end
  for _, note in ipairs(world._notes) do lines[#lines + 1] = { "Note", note } end
  return lines
end

return pipeline
