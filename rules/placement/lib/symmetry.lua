-- On a symmetric map every hex has a twin. The rules work on the leading one of each pair, and do the same to its twin.
local symmetry = {}

---@param world World
---@return "turn"|"mirror"|false
function symmetry.kind(world)
  local kind = world.settings.symmetry
  return kind ~= "none" and kind
end

---@param world World
---@return integer copies of whatever is placed
function symmetry.copies(world)
  return symmetry.kind(world) and 2 or 1
end

---Rows are staggered, so east and west mirror each other only on a cylinder. Any other map mirrors north and south.
---@param world World
---@return Expr cell
function symmetry.twin(world)
  local x, y, columns = world.x, world.y, world.columns
  if symmetry.kind(world) == "turn" then return (world.rows - 1 - y) * columns + (columns - 1 - x) end
  return world.wrap and y * columns + (columns - 1 - y % 2 - x) % columns or (world.rows - 1 - y) * columns + x
end

---@param world World
---@return Expr mask of one hex in each pair, by whole landmasses where it can be
function symmetry.leading(world)
  local twin = symmetry.twin(world)
  local own, other = world.landmass, world.landmass:at(twin)
  return where(own:is(other), world.here:lt(twin), own:lt(other))
end

---@param world World
---@param cells Cells
---@return Cells those that lead; all of them on a map with no symmetry
function symmetry.half(world, cells)
  return symmetry.kind(world) and cells:where(symmetry.leading(world)) or cells
end

---@param world World
---@param cells Cells
---@return Cells those and their twins
function symmetry.both(world, cells)
  return symmetry.kind(world) and cells .. cells:follow(symmetry.twin(world)) or cells
end

---@param world World
---@param cells Cells
---@param distance integer
---@return Cells those that are at least that far from their twins
function symmetry.apart(world, cells, distance)
  return symmetry.kind(world) and cells:where(world.here:distance(symmetry.twin(world)):ge(distance)) or cells
end

---@param world World
---@param sites { cell: integer }[]
---@return table[] the first of each pair
function symmetry.leaders(world, sites)
  if not symmetry.kind(world) then return sites end
  local twin, leaders, seen = symmetry.twin(world), {}, {}
  for _, site in ipairs(sites) do
    if not seen[twin[site.cell]] then leaders[#leaders + 1], seen[site.cell] = site, true end
  end
  return leaders
end

---@param world World
---@return table[] regions those of the leading starts
function symmetry.regions(world)
  if not symmetry.kind(world) then return world.regions end
  local regions = {}
  for _, start in ipairs(symmetry.leaders(world, world.starts)) do
    regions[#regions + 1] = world.regions[start.region or 0]
  end
  return regions
end

---Gives the twins of these hexes the same values.
---@param world World
---@param cells Cells
---@param names string[] of layers. Those that are not defined are passed over
function symmetry.copy(world, cells, names)
  if not symmetry.kind(world) then return end
  local twin = symmetry.twin(world)
  local twins = cells:follow(twin)
  for _, name in ipairs(names) do
    if defined("layer", name) then
      local value = world[name]:at(twin)
      twins:set(world[name], rules.layer[name].type == "cell" and where(value:lt(0), -1, twin:at(value)) or value)
    end
  end
end

return symmetry
