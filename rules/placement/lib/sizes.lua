-- What a map of a given size gets.
local sizes = {}

---@param world World
---@return table row the nearest of `tuning.placement_sizes.rows`
function sizes.row(world)
  local hexes, nearest = world.cell_count, nil
  for _, row in ipairs(tuning.placement_sizes.rows) do
    if not nearest or math.abs(row.hexes - hexes) < math.abs(nearest.hexes - hexes) then nearest = row end
  end
  return nearest
end

---@param world World
---@return number growth how many times the largest row's land the map has; 1 for a map no larger than that row
function sizes.growth(world)
  local t = tuning.placement_sizes
  local largest = t.rows[#t.rows].hexes
  if world.cell_count <= largest then return 1 end
  return math.max(1, world:count(world.surface.land) / (largest * t.usual_land))
end

---@param world World
---@param triple number[] for scarce, standard and abundant
---@return number
function sizes.by_density(world, triple)
  local setting = world.settings.resources
  return triple[setting == "scarce" and 1 or setting == "abundant" and 3 or 2]
end

---@param world World
---@return integer copies of its luxury that each region gets, before the map's growth
function sizes.regional_copies(world)
  local row = sizes.row(world)
  local usual = row.copies - math.abs(#world.starts - row.players) // 2
  return math.max(1, math.max(1, usual) + sizes.by_density(world, tuning.luxuries.extra_copies))
end

return sizes
