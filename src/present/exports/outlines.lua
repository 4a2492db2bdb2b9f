-- The outlines of areas of hexes. Corners lie on a lattice of whole numbers, so neighbours share them exactly:
-- a hex is 2 units wide and 4 high, rows are 3 apart, and y points down.
local outlines = {}

-- Side d runs from corner d to corner d + 1, clockwise on the map from the east side.
local CORNER_X, CORNER_Y = { [0] = 1, 1, 0, -1, -1, 0 }, { [0] = -1, 1, 2, 1, -1, -2 }

---@param world World
---@param cell integer
---@return integer x, integer y
function outlines.centre(world, cell)
  local x, y = cell % world.columns, cell // world.columns
  return 2 * x + 1 + y % 2, 3 * y + 2
end

---@param world World
---@param cell integer
---@param corner integer
---@return integer x, integer y
local function corner_of(world, cell, corner)
  local x, y = outlines.centre(world, cell)
  return x + CORNER_X[corner], y + CORNER_Y[corner]
end

---The neighbour on a flat map: the seam is an edge.
---@param world World
---@param cell integer
---@param side integer
---@return integer?
function outlines.neighbor(world, cell, side)
  local other = world:neighbor(cell, side)
  return other and math.abs(other % world.columns - cell % world.columns) <= 1 and other or nil
end

---@class Ring
---@field [integer] integer x and y in turn, without repeating the first corner

---@param world World
---@param areas Expr
---@param cell integer
---@param side integer
---@param walked table<integer, boolean>
---@return Ring ring clockwise on the map around an area, and the other way around a hole
---@return integer turning 6 or -6
local function walk(world, areas, cell, side, walked)
  local ring, area, turning = {}, areas[cell], 0
  while not walked[cell * 6 + side] do
    walked[cell * 6 + side] = true
    local length = #ring
    ring[length + 1], ring[length + 2] = corner_of(world, cell, side)
    local ahead = outlines.neighbor(world, cell, (side + 1) % 6)
    if ahead and areas[ahead] == area then
      cell, side, turning = ahead, (side + 5) % 6, turning - 1
    else
      side, turning = (side + 1) % 6, turning + 1
    end
  end
  return ring, turning
end

---@param ring Ring
---@param x number
---@param y number on no corner's level
---@return boolean
local function encloses(ring, x, y)
  local inside, last_x, last_y = false, ring[#ring - 1], ring[#ring]
  for index = 1, #ring, 2 do
    local this_x, this_y = ring[index], ring[index + 1]
    if (this_y > y) ~= (last_y > y) and x < this_x + (y - this_y) * (last_x - this_x) / (last_y - this_y) then
      inside = not inside
    end
    last_x, last_y = this_x, this_y
  end
  return inside
end

---@param world World
---@param areas Expr a stored layer of ids, with 0 for none
---@return table<integer, Ring[][]> polygons by id: each an outer ring, then its holes
function outlines.of(world, areas)
  local bodies, walked, polygons, by_body = world:components(areas).id, {}, {}, {}
  local rim = world.x:is(0, world.columns - 1) | world.y:is(0, world.rows - 1)
  local edge = areas:gt(0) & (rim | areas:neighbor_min():ne(areas) | areas:neighbor_max():ne(areas))
  for cell in world:cells(edge):each() do
    for side = 0, 5 do
      local other, id, body = outlines.neighbor(world, cell, side), areas[cell], bodies[cell]
      if not (other and areas[other] == id or walked[cell * 6 + side]) then
        local ring, turning = walk(world, areas, cell, side, walked)
        polygons[id], by_body[body] = polygons[id] or {}, by_body[body] or { holes = {} }
        if turning > 0 then
          table.insert(polygons[id], { ring })
          table.insert(by_body[body], polygons[id][#polygons[id]])
        else
          table.insert(by_body[body].holes, { ring = ring, cell = cell })
        end
      end
    end
  end
  -- The seam can cut one body into several pieces. A piece that reaches it lies in no other's hole.
  for _, pieces in pairs(by_body) do
    for _, hole in ipairs(pieces.holes) do
      local x, y = outlines.centre(world, hole.cell)
      for _, piece in ipairs(pieces) do
        if #pieces == 1 or encloses(piece[1], x, y) then table.insert(piece, hole.ring) end
      end
    end
  end
  return polygons
end

return outlines
