-- Unciv's hexes stand in staggered columns, so no mapping keeps all of our neighbours, north and the wrap. This one
-- keeps each hex's x and y.
local grid = {}

-- Sides go clockwise from 4 o'clock, so that a hex owns the first three edges, as it does in the game.
local COLUMN_STEPS, HALF_ROW_STEPS = { [0] = 1, 0, -1, -1, 0, 1 }, { [0] = 1, 2, 1, -1, -2, -1 }

---A map that wraps must have an even width.
---@param world World
---@return integer
function grid.width(world)
  return world.columns + (world.wrap and world.columns % 2 or 0)
end

---That of a hexagon with as many tiles, by which the game scales its costs.
---@param world World
---@return integer
function grid.radius(world)
  return round((math.sqrt(12 * grid.width(world) * world.rows - 3) - 3) / 6)
end

---Columns and rows are counted from the middle, and odd columns sit half a hex higher.
---@param world World
---@return fun(x: integer, y: integer): integer, integer
function grid.position(world)
  local middle_column, middle_row = grid.width(world) // 2, (world.rows - 1) // 2
  return function(x, y)
    local column = x - middle_column
    local half_rows = 2 * (middle_row - y) + column % 2
    return (half_rows - column) // 2, (half_rows + column) // 2
  end
end

---@param world World
---@return Neighbor
function grid.neighbor(world)
  local columns, rows, width, wrap = world.columns, world.rows, grid.width(world), world.wrap
  return function(cell, side)
    local x, y = cell % columns, cell // columns
    y = y + (HALF_ROW_STEPS[side] + 1 - (x - width // 2) % 2) // 2
    x = wrap and (x + COLUMN_STEPS[side]) % width or x + COLUMN_STEPS[side]
    return x >= 0 and x < columns and y >= 0 and y < rows and y * columns + x or nil
  end
end

return grid
