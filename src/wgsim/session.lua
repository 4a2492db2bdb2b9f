-- The part of a run that a new world and a resumed one share: turns, files and the summary.
local console = require("wgsim.console")
local errors = require("wgsim.errors")
local pipeline = require("wgsim.pipeline")
local running = require("wgsim.running")
local stable = require("wgsim.stable")

local session = {}

---Sends what the rules print to the console, and shows the warnings of loading.
---@param ruleset Ruleset
function session.attach(ruleset)
  ruleset.print = console.print
  for _, warning in ipairs(ruleset.registry.warnings) do io.stderr:write(errors.format(warning), "\n") end
end

local function show_profile()
  local profile = running.profile or {}
  local titles, lines = stable.keys(profile), {}
  stable.sort(titles, function(a, b) return profile[a].seconds > profile[b].seconds end)
  for index, title in ipairs(titles) do
    lines[index] = { title, ("%9.2f ms  %d calls"):format(profile[title].seconds * 1000, profile[title].calls) }
  end
  console.table(lines)
end

---@class Completion
---@field turns integer how many more
---@field exports Rule[]
---@field folder string
---@field progress fun(format: string, ...: any)
---@field quiet? boolean
---@field command? string repeats the run

---@param world World
---@param how Completion
function session.complete(world, how)
  local last = world.turn + how.turns
  while world.turn < last do
    how.progress("turn %d of %d", world.turn + 1, last)
    pipeline.turn(world)
  end
  pipeline.finish(world)
  -- A summary that fails must do so before any file is replaced.
  local lines = how.quiet and {} or pipeline.summary(world)
  how.progress("writing files")
  local paths, notes = pipeline.export(world, how.exports, how.folder)
  table.insert(lines, 1, { "Seed", world.seed })
  table.insert(lines, 2, { "Map", ("%dx%d hexes, turn %d"):format(world.columns, world.rows, world.turn) })
  for _, note in ipairs(notes) do lines[#lines + 1] = { "Note", note } end
  for index, path in ipairs(paths) do lines[#lines + 1] = { index == 1 and "Files" or "", path } end
  lines[#lines + 1] = how.command and { "Repeat", how.command }
  if not how.quiet then console.table(lines) end
  show_profile()
end

return session
