-- The part of a run that a new world and a resumed one share: turns, files and the summary.
local console = require("wgsim.console")
local errors = require("wgsim.errors")
local limits = require("wgsim.limits")
local output = require("wgsim.output")
local pipeline = require("wgsim.pipeline")
local profile = require("wgsim.profile")

local session = {}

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
---@field quiet? boolean
---@field command? string repeats the run
---@field export_list? string as typed after --export

---@param world World
---@param how Completion
---@param turns_left integer
---@return integer status
local function save_and_stop(world, how, turns_left)
  local staging <close> = output.open(how.folder)
  require("wgsim.save").stage(world, staging, "world.wgs")
  local path = staging:commit()[1]:gsub("^%-", "./-")
  local words = { "wgsim", "resume", path, "--turns", tostring(turns_left), "--out", path:match("^(.+)/") or "/" }
  if how.export_list then table.move({ "--export", how.export_list }, 1, 2, #words + 1, words) end
  console.clear_progress()
  io.stderr:write(("wgsim: interrupted after turn %d, and saved. To go on:\n  %s\n")
    :format(world.turn, console.command(words)))
  return limits.INTERRUPTED
end

---@param world World
---@param how Completion
---@return integer? status
function session.complete(world, how)
  local last, lines = world.turn + how.turns, {}
  while world.turn < last do
    if limits.interrupted() then return save_and_stop(world, how, last - world.turn) end
    how.progress("turn %d of %d", world.turn + 1, last)
    pipeline.turn(world)
  end
  how.progress("writing files")
  -- The save comes before `finished`, so that a longer history never holds the end of a shorter one.
  local paths, notes = pipeline.export(world, how.exports, how.folder, function()
    pipeline.finish(world)
    if not how.quiet then lines = pipeline.summary(world) end
  end)
  table.insert(lines, 1, { "Seed", world.seed })
  table.insert(lines, 2, { "Map", ("%dx%d hexes, turn %d"):format(world.columns, world.rows, world.turn) })
  for _, note in ipairs(notes) do lines[#lines + 1] = { "Note", note } end
  for index, path in ipairs(paths) do lines[#lines + 1] = { index == 1 and "Files" or "", path } end
  lines[#lines + 1] = how.command and { "Repeat", how.command }
  if not how.quiet then console.table(lines) end
  profile.show()
end

return session
