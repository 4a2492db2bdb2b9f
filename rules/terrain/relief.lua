-- Ranges, foothills, plateaus and plains for land whose outline is known, and the valleys that rivers cut in them.
local drainage = require("terrain.drainage")
local scale = require("terrain.scale")
local shores = require("terrain.shores")

local relief = {}

define.tuning "relief" {
  doc = "Frequencies are features across the map.",
  range_frequency = 4, range_height = 1.3,
  hill_frequency = 14, hill_height = 0.3,
  inland_rise = 0.3, -- how much land climbs towards its middle: little, so that the peaks are in the ranges
  foothills = 0.5, plateau_height = 0.3,
  valley_depth = 0.6, -- the share of its height that a great river takes from the ground
}

local FJORD_FLOOR = -0.1

---Long crests that fade in and out, from 0 to 1.
---@return Expr
function relief.ranges()
  local frequency = tuning.relief.range_frequency
  local wander = noise("range_wander", { frequency = frequency * 3, octaves = 2 }) * (0.1 / frequency)
  local crest = noise("ranges", { frequency = frequency, ridged = true, dx = wander, dy = -wander })
  local present = noise("range_belts", { frequency = frequency }):curve { { -0.3, 0 }, { 0, 1 } }
  return crest ^ 5 * present
end

---The ground before any river has run over it.
---@param world World
---@param shape Expr
---@param ranges Expr
---@return Expr
local function uplift(world, shape, ranges)
  local t = tuning.relief
  local rough = noise("hills", {
    frequency = t.hill_frequency, octaves = scale.octaves(world, t.hill_frequency), ridged = true, gain = 0.62,
  })
  local skirts = scale.broad(world, ranges, 0.14 / t.range_frequency)
  local plateau = scale.broad(world, noise("plateaus", { frequency = t.range_frequency + 5, octaves = 2 }) + skirts)
  local tableland = (plateau + rough * 0.3):curve { { 0.68, 0 }, { 0.8, 1 } }
  local foothills = skirts * t.foothills * (rough * rough * 2 + 0.25)
  -- Other heights give way to a crest. If they added to it, the highest ground would be clumps where they meet.
  local yielding = 1 - ranges * 0.7
  local lesser = foothills * t.range_height + tableland * t.plateau_height + rough * t.hill_height
  local heights = ranges * (rough * 0.2 + 1.15) * t.range_height + lesser * yielding
  local rise = shape:curve { { 0, 0 }, { 0.15, 0.3 }, { 0.6, 0.75 }, { 3, 1.5 } } * t.inland_rise
  local inland = shape:curve { { 0, 0 }, { 0.03, 0.5 }, { 0.12, 1 } }
  return rise * yielding + inland * heights
end

---Lets the rain run off, and lowers the ground where it gathers.
---@param world World
---@param ground Expr a layer that is positive on land. It is changed
---@param ranges Expr their crests are hard, and stay whole
---@return Expr basin how many hexes drain through each
local function cut_valleys(world, ground, ranges)
  local land, _, way_down = drainage.route(world, ground + 1, ground:le(0))
  local downstream = world:layer { type = "cell" }
  land:set(downstream, way_down)
  local basin = world:accumulate(1, downstream)
  local stream = world:snapshot(where(ground:gt(0), 1 - (1 / basin):sqrt():sqrt(), 0))
  local depth = (1 - ranges * 0.75) * tuning.relief.valley_depth
  land:set(ground, ground * (1 - (stream * 0.6 + stream:disk_max(1) * 0.4) * depth))
  return basin
end

---Adds relief where `above_shore` is positive.
---@param world World
---@param above_shore Expr about 1 in the middle of a continent
---@param ranges Expr
---@param ragged? boolean whether the shore may move, to make capes, islets and fjords
---@return Expr
function relief.raise(world, above_shore, ranges, ragged)
  local shape = world:snapshot(above_shore)
  local slope = ragged and shores.slope(world, shape)
  if slope then
    shores.roughen(world, shape, slope)
    world.all:set(shape, shape - relief.shore(world, shape))
  end
  local ground, land = world:snapshot(shape), world:cells(shape:gt(0))
  land:set(ground, uplift(world, shape, ranges))
  local basin = cut_valleys(world, ground, ranges)
  if slope then shores.fjords(world, shape, slope, ranges, basin):set(ground, shape:min(FJORD_FLOOR)) end
  return ground
end

---The value at which a shape meets the `land` setting.
---@param world World
---@param shape Expr
---@return number
function relief.shore(world, shape)
  return world.all:quantile(shape, 1 - world.settings.land / 100) --[[@as number]]
end

define.action "add_relief" {
  doc = "`world:add_relief(shape, options)` cuts a shape at the `land` setting, and returns it with hills, ranges and "
    .. "valleys. The option `ragged` adds capes, islets and fjords, and `ranges`, from 0 to 1, places the mountains.",
  run = function(world, shape, options)
    options = type(options) == "table" and options or {}
    for name in pairs(options) do
      if name ~= "ragged" and name ~= "ranges" then error(("add_relief has no option %q"):format(name), 2) end
    end
    shape = world:snapshot(shape)
    local ranges = options.ranges or scale.sharp(world, relief.ranges())
    return relief.raise(world, shape - relief.shore(world, shape), ranges, options.ragged)
  end,
}

return relief
