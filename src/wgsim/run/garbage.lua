-- Paces Lua's garbage collector by the size of the map.
local evaluate = require("wgsim.expr.evaluate")
local limits = require("wgsim.runtime.limits")
local worlds = require("wgsim.world.world")

local garbage = {}

-- From this size on, the layers that a stage drops are worth a collection.
local LARGE_MAP = 1 << 18
garbage.LARGE_MAP = LARGE_MAP
-- From this size on, a collection costs little beside a turn, and Lua's own pace would let the heap double.
local HUGE_MAP = 1 << 22
-- The percentage to which garbage may grow the heap of a large world, and that of a huge one's exports.
local LARGE_PAUSE, HUGE_PAUSE = 150, 115
-- A stage that has added fewer bytes than this for each hex is not worth a collection.
local STAGE_GARBAGE, MIDDLING_GARBAGE = 8, 64
-- From this size to a large one, the stages collect only young objects: marking the rules again would cost more than it
-- saves. The percentages are how far the heap may grow before a collection, and while stages run, before a full one.
local MIDDLING_MAP, USUAL_GROWTH, STAGES_GROWTH = 1 << 16, 100, 1000

---Drops the scratch layers and the copies in upkeep.lua, which are made again when they are needed.
---@param world World
function garbage.free_if_large(world)
  if world.cell_count < LARGE_MAP then return end
  worlds.members(world)._scratch, world._private.kept = evaluate.new_scratch(), {}
  require("wgsim.core").free_scratch()
  collectgarbage()
end

---@param bytes number
---@param collect fun()
---@return fun() check calls `collect` if the heap has grown by that much since it last did
local function when_grown(bytes, collect)
  local kilobytes = 0
  return function()
    if collectgarbage("count") - kilobytes <= bytes / 1024 then return end
    collect()
    kilobytes = collectgarbage("count")
  end
end

---@param world World
---@return fun()? after_stage frees the layers that stages have dropped, if that is worth it on this map
---@return fun()? finish
function garbage.stage_collector(world)
  if world.cell_count >= LARGE_MAP then
    collectgarbage("incremental", LARGE_PAUSE)
    return when_grown(STAGE_GARBAGE * world.cell_count, function() garbage.free_if_large(world) end)
  end
  -- A sweep is generational already, and keeps its whole world young.
  if world.cell_count < MIDDLING_MAP or collectgarbage("generational") == "generational" then return end
  collectgarbage("generational", USUAL_GROWTH, STAGES_GROWTH)
  return when_grown(MIDDLING_GARBAGE * world.cell_count, function() collectgarbage("step") end),
    function() collectgarbage("generational", 0, USUAL_GROWTH) end
end

---@param world World
function garbage.after_turn(world)
  if world.cell_count >= HUGE_MAP then collectgarbage() end
  limits.collect_if_crowded()
end

---@param world World
function garbage.begin_exports(world)
  local pause = world.cell_count >= HUGE_MAP and HUGE_PAUSE or LARGE_PAUSE
  if world.cell_count >= LARGE_MAP then collectgarbage("incremental", pause) end
end

return garbage
