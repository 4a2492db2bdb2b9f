-- A large map is the default one seen from closer: armies cross more hexes in a turn, and each hex counts for less.
local remember = require "common.remember"

---How many hexes here make one step on the default map. At least 1.
---@type fun(world: World): number
local pace = remember(function(world)
  local widths = math.sqrt(world.cell_count / math.max(tuning.coupling_details.default_hexes, 1))
  return clamp(math.max(widths, 1) ^ tuning.couplings.map_size, 1, math.max(world.columns, world.rows))
end)

return pace
