-- Runs the rules on a world: its stages, its turns and its end. Running, resuming, sweeping and testing all use this.
local errors = require("wgsim.runtime.errors")
local events = require("wgsim.world.events")
local garbage = require("wgsim.run.garbage")
local history = require("wgsim.past.history")
local lists = require("wgsim.world.lists")
local running = require("wgsim.runtime.running")
local stable = require("wgsim.util.stable")
local worlds = require("wgsim.world.world")

local pipeline = {}

local RECORDING = { title = "recording history" }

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
---@param progress? fun(doing: string)
function pipeline.generate(world, progress)
  local after_stage, finish = garbage.stage_collector(world)
  for _, stage in ipairs(world._ruleset.lists.stage) do
    if progress then progress("stage " .. stage.name) end
    events.run_step(world, stage)
    if after_stage then after_stage() end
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
      events.run_step(world, world._systems[ticket])
    end
  end
  events.announce(world, "turn")
  running.call(RECORDING, end_turn, world)
end

---One call, so that the time limit is for the turn as a whole.
---@param world World
function pipeline.turn(world)
  running.call({ turn = world.turn + 1 }, run_turn, world)
  garbage.after_turn(world)
end

---The random streams restart, so that what `finished` draws does not depend on a resume or on the exports.
---@param world World
function pipeline.finish(world)
  world._private.streams = {}
  events.announce(world, "finished")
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
