-- Regular hexes with a corner at the top. Sides go clockwise from 1, the east, and lengths are in hex widths.

local hexes = { ROW = math.sqrt(3) / 2, RADIUS = 1 / math.sqrt(3) }

hexes.SIDE_NAMES = { "east", "south-east", "south-west", "west", "north-west", "north-east" }

local R = hexes.RADIUS
-- Side n runs from corner n to the next.
local CORNERS = { { 0.5, -R / 2 }, { 0.5, R / 2 }, { 0, R }, { -0.5, R / 2 }, { -0.5, -R / 2 }, { 0, -R } }

---@param world World
---@param cell integer
---@param side integer
---@return integer? cell nil off the map
function hexes.beside(world, cell, side)
  return world:neighbor(cell, side - 1)
end

---@param world World
---@param cell integer
---@param other integer?
---@return integer? side nil unless they touch. With no other hex, a side at the map's edge
function hexes.side_to(world, cell, other)
  for side = 1, 6 do
    if hexes.beside(world, cell, side) == other then return side end
  end
end

---@param x integer
---@param y integer
---@return number x
---@return number y
function hexes.centre(x, y)
  return x + y % 2 / 2, y * hexes.ROW
end

---@param x number
---@param y number
---@return string
function hexes.point(x, y)
  return ("%.2f %.2f"):format(x, y)
end

---@class PageHex a hex on the page
---@field cell integer
---@field x number
---@field y number
---@field width number

---@param spot PageHex
---@param side integer
---@param along number from 0 at the side's first corner to 1 at its second
---@return string point
function hexes.on_side(spot, side, along)
  local from, to = CORNERS[side], CORNERS[side % 6 + 1]
  return hexes.point(spot.x + (from[1] + (to[1] - from[1]) * along) * spot.width,
    spot.y + (from[2] + (to[2] - from[2]) * along) * spot.width)
end

---@param spot PageHex
---@param side integer
---@return string path
function hexes.side(spot, side)
  return "M" .. hexes.on_side(spot, side, 0) .. "L" .. hexes.on_side(spot, side, 1)
end

---@param spot PageHex
---@return string path
function hexes.outline(spot)
  local points = {}
  for side = 1, 6 do points[side] = hexes.on_side(spot, side, 0) end
  return "M" .. table.concat(points, "L") .. "Z"
end

---@param x number
---@param y number
---@param width number
---@param height number
---@return string path
function hexes.box(x, y, width, height)
  local point = hexes.point
  return ("M%sL%sL%sL%sZ"):format(point(x, y), point(x + width, y), point(x + width, y + height), point(x, y + height))
end

return hexes
