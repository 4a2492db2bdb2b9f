-- The part of a run that a new world and a resumed one share: turns, files and the summary.
local Checkpoints = require("wgsim.run.checkpoint")
local cli = require("wgsim.run.cli")
local console = require("wgsim.runtime.console")
local errors = require("wgsim.runtime.errors")
local exporter = require("wgsim.run.exporter")
local limits = require("wgsim.runtime.limits")
local output = require("wgsim.files.output")
local pipeline = require("wgsim.run.pipeline")
local profile = require("wgsim.runtime.profile")
local worlds = require("wgsim.world.world")

local session = {}

local SAVE, RECOVERED = "world.wgs", "recovered.wgs"

---Sends what the rules print to the console, and shows the warnings of loading.
---@param ruleset Ruleset
function session.attach(ruleset)
  ruleset.print = console.print
  for _, warning in ipairs(ruleset.registry.warnings) do io.stderr:write(errors.format(warning), "\n") end
end

---@class Completion
---@field turns integer how many more
---@field exports Rule[]
---@field folder string
---@field progress fun(format: string, ...: any)
---@field request Request
---@field author Author
---@field command? string[] the words that repeat the run

---@param world World
---@param how Completion
---@param path string of a save
---@param turns integer
---@param failure? Failure
---@return string command, string caution
local function going_on(world, how, path, turns, failure)
  return require("wgsim.commands.resume").command(worlds.ruleset_of(world), how, path, turns, failure)
end

---@param world World
---@param how Completion
---@param turns_left integer
local function save_and_stop(world, how, turns_left)
  local staging <close> = exporter.open_folder(world, how.folder, how.author)
  require("wgsim.save.save").stage(world, staging, SAVE)
  local command = going_on(world, how, staging:commit()[1], turns_left)
  console.note(("interrupted after turn %d, and saved. To go on:\n  %s"):format(world.turn, command))
end

---@param how Completion
---@return boolean
local function asks_for_save(how)
  for _, export in ipairs(how.exports) do
    if export.name == "save" then return true end
  end
  return false
end

---@param world World
---@param how Completion
---@param checkpoints Checkpoints
---@return boolean finished false if it was interrupted
local function run_turns(world, how, checkpoints)
  local last, watch = checkpoints.last_turn, nil
  for _, mod in ipairs(worlds.ruleset_of(world).loaded) do
    watch = watch or not mod.shipped and require("wgsim.save.watch")(world, asks_for_save(how))
  end
  while world.turn < last do
    if limits.interrupted() then
      save_and_stop(world, how, last - world.turn)
      return false
    end
    how.progress("turn %d of %d", world.turn + 1, last)
    pipeline.turn(world)
    if watch then watch(world.turn == last) end
    if world.turn < last then checkpoints:write_if_due() end
  end
  return true
end

---If an export fails, the world is kept all the same, as `kept.path`.
---@param world World
---@param how Completion
---@param kept { path: string?, turn: integer? }
---@return string[][] lines of the summary
local function write_files(world, how, kept)
  local staging <close> = exporter.open_folder(world, how.folder, how.exports[1] and how.author)
  local spare <close> = output.open(how.folder, how.author)
  local lines = {}
  local ok, result = errors.try(function()
    -- The save comes before `finished`, so that a longer history never holds the end of a shorter one.
    local notes = exporter.write(world, how.exports, staging, function()
      if how.turns > 0 and #how.exports > 0 and not staging:find(SAVE) then
        errors.try(require("wgsim.save.save").stage, world, spare, SAVE)
      end
      if not world._is_past then pipeline.finish(world) end
      if not (how.request.quiet or world._is_past) then lines = pipeline.summary(world) end
    end)
    for _, note in ipairs(notes) do lines[#lines + 1] = { "Note", note } end
    for index, path in ipairs(staging:commit()) do lines[#lines + 1] = { index == 1 and "Files" or "", path } end
  end)
  if ok then return lines end
  local path = how.turns > 0 and (staging:rescue(SAVE, RECOVERED) or spare:rescue(SAVE, RECOVERED))
  if path then kept.path, kept.turn = path, world.turn end
  error(result)
end

---@param world World
---@param how Completion
---@param kept { path: string?, turn: integer? }
---@param last_turn integer
---@param failure Failure
---@return string? advice
local function advice(world, how, kept, last_turn, failure)
  how.request.memory_limit = limits.more_memory(failure) or how.request.memory_limit
  if kept.path then
    local command, caution = going_on(world, how, kept.path, last_turn - kept.turn, failure)
    return ("The world of turn %d is kept. %sTo go on, once this is fixed:\n  %s"):format(kept.turn, caution, command)
  end
  if not how.command or world.turn == 0 then return nil end
  local words = table.move(how.command, 1, #how.command, 1, {})
  for _, name in ipairs { "out", "checkpoint", "time_limit", "memory_limit" } do
    cli.add_option(words, name, how.request[name])
  end
  return "To run it again:\n  " .. console.command_to_show(words)
end

---@param world World
---@param how Completion
---@return integer? status
function session.complete(world, how)
  local checkpoints, recovered = Checkpoints.new(world, how), {}
  local ok, result = errors.try(function()
    if not run_turns(world, how, checkpoints) then return nil end
    how.progress("writing files")
    return write_files(world, how, recovered)
  end)
  if ok or recovered.path then checkpoints:remove(not ok or not result or asks_for_save(how)) end
  if not ok then
    result.advice = advice(world, how, recovered.path and recovered or checkpoints, checkpoints.last_turn, result)
    error(result)
  end
  if not result then return limits.INTERRUPTED end
  table.insert(result, 1, { "Seed", world.seed })
  table.insert(result, 2, { "Map", ("%dx%d hexes, turn %d"):format(world.columns, world.rows, world.turn) })
  result[#result + 1] = how.command and { "Repeat", console.command_to_show(how.command) }
  if not how.request.quiet then console.table(result) end
  profile.show()
end

return session
