-- Finds out early that a mod has stored something that no save can hold.
local container = require("wgsim.save.container")
local errors = require("wgsim.errors")
local saved_data = require("wgsim.save.data")

local FEWEST_TURNS, BYTES_PER_TURN = 40, 8000 -- a larger world is tried less often

---@param world World
---@return fun() after_turn fails once two tries in a row have: a mod may keep such a thing for a short while
return function(world)
  local due, failed = world.turn + 1, false
  return function()
    if world.turn < due then return end
    local data = saved_data.of(world)
    data.history = nil
    local ok, result = errors.try(saved_data.pack, data, world)
    if not ok and failed then error(result) end
    failed, due = not ok, world.turn + math.max(FEWEST_TURNS, ok and container.length(result) // BYTES_PER_TURN or 0)
  end
end
