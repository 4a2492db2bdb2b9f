-- Moves rivers from the middles of hexes to their edges, for games that have them there.
-- A corner is 2 * cell for a hex's bottom and 2 * cell + 1 for its top: every corner of the map is one of those.

---The three hexes at a corner: its own first, then the two across from it, west before east.
---@param world World
---@param corner integer
---@return integer, integer?, integer?
local function hexes_at(world, corner)
  local cell, top = corner // 2, corner % 2 == 1
  return cell, world:neighbor(cell, top and 4 or 2), world:neighbor(cell, top and 5 or 1)
end

---Calls `visit` for each edge at a corner, with the corner at its other end and the hexes on its two sides.
---@param world World
---@param corner integer
---@param visit fun(other: integer, a: integer, b: integer)
local function each_edge(world, corner, visit)
  local cell, west, east = hexes_at(world, corner)
  local opposite = 1 - corner % 2
  if west then visit(2 * west + opposite, cell, west) end
  if east then visit(2 * east + opposite, cell, east) end
  local beyond = west and east and world:neighbor(west, corner % 2 == 1 and 5 or 1)
  if beyond then visit(2 * beyond + opposite, west --[[@as integer]], east --[[@as integer]]) end
end

---@param world World
---@param cell integer
---@return integer[]
local function corners_of(world, cell)
  local corners = { 2 * cell, 2 * cell + 1 }
  for side, top in pairs { [1] = 1, [2] = 1, [4] = 0, [5] = 0 } do
    local other = world:neighbor(cell, side)
    corners[#corners + 1] = other and 2 * other + top
  end
  return corners
end

---@alias Way { steps: integer, down?: integer, a?: integer, b?: integer }

---Each corner's shortest way to water, along the banks of river hexes.
---@param world World
---@param rivers Cells
---@return table<integer, Way>
local function ways_to_water(world, rivers)
  local ways, queue, water = {}, {}, world:snapshot(world.surface.water)
  for cell in rivers:each() do
    for _, corner in ipairs(corners_of(world, cell)) do
      local own, west, east = hexes_at(world, corner)
      if not ways[corner] and (water[own] or west and water[west] or east and water[east]) then
        ways[corner], queue[#queue + 1] = { steps = 0 }, corner
      end
    end
  end
  for _, corner in ipairs(queue) do
    each_edge(world, corner, function(other, a, b)
      if not ways[other] and not water[a] and not water[b] and world.river[a] + world.river[b] > 0 then
        ways[other], queue[#queue + 1] = { steps = ways[corner].steps + 1, down = corner, a = a, b = b }, other
      end
    end)
  end
  return ways
end

---Sources come first, so that a river's own bank serves the hexes further down.
---@param world World
---@return { a: integer, b: integer }[] edges each between two hexes; all are joined to a sea or lake
return function(world)
  local rivers = world:cells(world.river:gt(0) & world.surface.land):sort(world.river)
  local ways, edges, beside_edge, used = ways_to_water(world, rivers), {}, {}, {}
  for cell in rivers:each() do
    local start
    for _, corner in ipairs(beside_edge[cell] and {} or corners_of(world, cell)) do
      local way = ways[corner]
      if way and (way.a == cell or way.b == cell) and (not start or way.steps < start.steps) then start = way end
    end
    while start and start.down and not used[start] do
      used[start], beside_edge[start.a], beside_edge[start.b], edges[#edges + 1] = true, true, true, start
      start = ways[start.down]
    end
  end
  return edges
end
