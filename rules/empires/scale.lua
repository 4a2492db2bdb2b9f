-- A large map is the default one seen from closer: armies cross more hexes in a turn, and each hex counts for less.

---@param world World
---@return number hexes how many here make one step on the default map; at least 1
return function(world)
  local zoomed = world.state.empires and world.state.empires.scale
  if zoomed then return math.min(zoomed, math.max(world.columns, world.rows)) end
  local widths = math.sqrt(world.cell_count / math.max(tuning.coupling_details.default_hexes, 1))
  return clamp(math.max(widths, 1) ^ tuning.couplings.map_size, 1, math.max(world.columns, world.rows))
end
