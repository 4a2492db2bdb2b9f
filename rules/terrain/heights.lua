-- The scale of `height` and `elevation`: land begins at SHORE, and metres are the square of the height above ZERO.
local heights = { SHORE = 20, HIGHEST = 99.5 }

local ZERO = 18

---Height above the sea.
---@param world World
---@return Expr
function heights.kilometres(world)
  return where(world.surface.sea, 0, (world.elevation - ZERO):max(0) ^ 2 / 1000)
end

---@param metres Expr above the sea
---@return Expr elevation of land
function heights.of_metres(metres)
  return (metres:sqrt() + ZERO):clamp(heights.SHORE, heights.HIGHEST)
end

return heights
