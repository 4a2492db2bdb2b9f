-- Finds out early that a mod has stored something that no save can hold.
local console = require("wgsim.runtime.console")
local container = require("wgsim.save.container")
local errors = require("wgsim.runtime.errors")
local saved_data = require("wgsim.save.data")

local FEWEST_TURNS, BYTES_PER_TURN = 40, 8000 -- a larger world is tried less often

---A mod may keep such a thing for a short while, so it counts only if two tries in a row fail, or the last.
---@param world World
---@param needs_save boolean if so it is an error, and otherwise a warning
---@return fun(is_last: boolean) after_turn
return function(world, needs_save)
  local due, failed, warned = world.turn + 1, false, false
  return function(is_last)
    -- After the last turn, writing the save is the check.
    if warned or (is_last and needs_save) or (not is_last and world.turn < due) then return end
    local data = saved_data.of(world)
    data.history, data.list_history = nil, nil
    local ok, result = errors.try(saved_data.pack, data, world)
    if not ok and (failed or is_last) then
      if needs_save then error(result) end
      warned = true
      local problem = result.problems[1]
      console.warn((problem.source and errors.describe(problem) .. ": " or "") .. problem.message)
    end
    failed, due = not ok, world.turn + math.max(FEWEST_TURNS, ok and container.length(result) // BYTES_PER_TURN or 0)
  end
end
