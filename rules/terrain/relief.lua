-- Mountain ranges, hills and plains for land whose outline is already known.
local relief = {}

define.tuning "relief" {
  doc = "Frequencies are features across the map.",
  range_frequency = 7, range_height = 1.3,
  hill_frequency = 14, hill_height = 0.3,
  inland_rise = 0.3, -- how much land climbs towards its middle: little, so that the peaks are in the ranges
}

local MAX_OCTAVES = 8

---Enough octaves to reach features about two hexes wide.
---@param world World
---@param frequency number
---@return integer
function relief.octaves(world, frequency)
  return clamp(math.floor(math.log(world.columns / frequency, 2) + 0.5), 2, MAX_OCTAVES)
end

---Long crests that fade in and out, from 0 to 1.
---@return Expr
function relief.ranges()
  local frequency = tuning.relief.range_frequency
  local wander = noise("range_wander", { frequency = frequency * 3, octaves = 2 }) * (0.07 / frequency)
  local crest = noise("ranges", { frequency = frequency, ridged = true, dx = wander, dy = -wander })
  local present = noise("range_belts", { frequency = frequency - 1 }):curve { { -0.3, 0 }, { 0.15, 1 } }
  return crest ^ 3 * present
end

---Adds relief where `above_shore` is positive, and leaves the shore where it is.
---@param world World
---@param above_shore Expr about 1 in the middle of a continent
---@param ranges Expr
---@return Expr
function relief.raise(world, above_shore, ranges)
  local t = tuning.relief
  local raised = world:snapshot(above_shore)
  local rough = noise("hills", {
    frequency = t.hill_frequency, octaves = relief.octaves(world, t.hill_frequency), ridged = true, gain = 0.55,
  })
  local rise = raised:curve { { 0, 0 }, { 0.15, 0.3 }, { 0.6, 0.75 }, { 3, 1.5 } } * t.inland_rise
  local inland = raised:curve { { 0, 0 }, { 0.22, 1 } }
  local bumps = ranges * (rough + 0.5) * t.range_height + rough * t.hill_height
  world:cells(raised:gt(0)):set(raised, rise + inland * bumps)
  return raised
end

define.action "add_relief" {
  doc = "`world:add_relief(shape)` cuts a shape at the `land` setting, and returns it with hills and ranges.",
  run = function(world, shape)
    shape = world:snapshot(shape)
    return relief.raise(world, shape - world.all:quantile(shape, 1 - world.settings.land / 100), relief.ranges())
  end,
}

return relief
