-- How fine the map is. Shapes are in map widths, so a seed keeps them at any size.
local scale = {}

local MAX_OCTAVES, SAMPLES_ACROSS, SHARP_SAMPLES_ACROSS = 8, 64, 100

---Enough octaves to reach features about two hexes wide.
---@param world World
---@param frequency number
---@return integer
function scale.octaves(world, frequency)
  return clamp(math.floor(math.log(world.columns / frequency, 2) + 0.5), 2, MAX_OCTAVES)
end

---A layer of a value that has no fine detail, so that a large map need not compute it in every hex.
---@param world World
---@param value Expr
---@param radius? number of a blur, in map widths
---@return Expr
function scale.broad(world, value, radius)
  return world:blur(value, (radius or 0) * world.columns, { every = world.columns / SAMPLES_ACROSS })
end

---The same, for a value with narrow crests.
---@param world World
---@param value Expr
---@return Expr
function scale.sharp(world, value)
  return world:blur(value, 0, { every = world.columns / SHARP_SAMPLES_ACROSS })
end

return scale
