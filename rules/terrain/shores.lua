-- Ragged coasts, islets and fjords.
local scale = require("terrain.scale")

local shores = {}

define.tuning "shores" {
  doc = "Frequencies are features across the map, and lengths are shares of its width.",
  frequency = 17, gain = 0.78,
  reach = { { -0.45, 0.01 }, { 0.1, 0.019 }, { 0.5, 0.036 } }, -- how far a coast strays, by a broad noise
  fjord_latitudes = { { 40, 0 }, { 52, 1 } }, -- how hard the ice has dug
  fjord_ranges = { { 0.02, 0 }, { 0.25, 1 } }, -- and how much more among mountains
  fjord_length = 0.03,
  fjord_basin = 7, -- the hexes that drain through the head of a fjord
}

local STEP = 0.01 -- slopes are measured across twice this

---How much a shape rises in one width of the map. It turns lengths along the ground into heights.
---@param world World
---@param shape Expr
---@return Expr
function shores.slope(world, shape)
  local step = math.max(round(world.columns * STEP), 1)
  local east, south = shape:shift(step, 0) - shape:shift(-step, 0), shape:shift(0, step) - shape:shift(0, -step)
  return scale.broad(world, (east * east + south * south):sqrt() * (world.columns / step / 2), STEP * 3)
end

---Makes some coasts a little uneven, and breaks others into capes and islands.
---@param world World
---@param shape Expr a layer that is 0 at the shore. It is changed
---@param slope Expr
function shores.roughen(world, shape, slope)
  local t = tuning.shores
  local most = scale.broad(world, noise("rugged_coasts", { frequency = 9, octaves = 2 }):curve(t.reach) * slope)
  local capes = noise("capes", { frequency = t.frequency, octaves = scale.octaves(world, t.frequency), gain = t.gain })
  local near = most * 1.6 - shape:abs()
  world:cells(near:gt(0)):set(shape, shape + capes * (near * 3):min(most * 1.5))
end

---The valleys that the sea has drowned, where ice dug them deep, and the water off their mouths.
---@param world World
---@param shape Expr 0 at the shore
---@param slope Expr
---@param ranges Expr
---@param basin Expr how many hexes drain through each
---@return Cells
function shores.fjords(world, shape, slope, ranges, basin)
  local t, sea = tuning.shores, shape:le(0)
  local ice = world.latitude:abs():curve(t.fjord_latitudes) * ranges:curve(t.fjord_ranges)
  local deep = ~sea & basin:ge(t.fjord_basin) & shape:lt(ice * slope * t.fjord_length)
  local valleys = world:cells(basin:ge(t.fjord_basin)):where(deep)
  local mouths = valleys:expand():where(sea)
  local fjords = valleys:where(world:spread { from = mouths, through = deep }.owner:gt(0))
  return fjords .. fjords:expand():expand():where(sea)
end

return shores
