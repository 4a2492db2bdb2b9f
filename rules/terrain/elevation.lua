-- The shape of the land, from noise or a heightmap. Shapes are in map widths, so a seed keeps them at any size.
local heightmap = require("terrain.heightmap")
local relief = require("terrain.relief")
local scale = require("terrain.scale")

define.tuning "continents" {
  doc = "Frequencies are features across the map.",
  frequency = 5, gain = 0.56,
  warp = 0.055, warp_frequency = 5, -- bends round blobs into gulfs and peninsulas
  arcs = 0.4,                       -- how far mountain belts rise from the sea, as chains of islands
  rifts = 0.75, rift_frequency = 3, -- long seas that keep the continents apart
  ocean = 2,                        -- how many rifts deep the one is that runs from pole to pole
  polar_sea = 1.1, edge_sea = 0.7,  -- how much the poles and the side edges sink
}

local OCTAVES = 3 -- the finer detail is that of the shores

---How far the ground sinks between the continents.
---@param world World
---@param dx Expr
---@param dy Expr
---@return Expr
local function seas(world, dx, dy)
  local t = tuning.continents
  local width = noise("rift_width", { frequency = t.rift_frequency * 2, octaves = 2 })
  local rifts = noise("rifts", { frequency = t.rift_frequency, ridged = true, dx = dx, dy = dy }) ^ 2
    * width:curve { { -0.35, 0 }, { 0.3, 1 } }
  local course = 0.5 + noise("ocean_course", { frequency = 3, dx = -world.u }) * 0.17 + dx
  local ocean = ((world.u - course):abs() / (1 + width):max(0.4)):curve { { 0.01, 1 }, { 0.04, 0.4 }, { 0.11, 0 } }
  local poleward = (world.v - 0.5):abs() + dy:abs() * 0.5 + width * 0.04
  local poles = poleward:curve { { 0.34, 0 }, { 0.44, 0.2 }, { 0.52, 1 } }
  local sides = ((world.u - 0.5):abs() + dx:abs()):curve { { 0.4, 0 }, { 0.47, 0.45 }, { 0.53, 1.5 } }
  return (rifts + ocean * t.ocean) * t.rifts + poles * t.polar_sea + sides * t.edge_sea * (world.wrap and 1 or 1.6)
end

---@param world World
---@return Expr
local function from_noise(world)
  local t = tuning.continents
  local warp = { frequency = t.warp_frequency, octaves = 3 }
  local dx, dy = noise("warp_x", warp) * t.warp, noise("warp_y", warp) * t.warp
  local plates = noise("continents", { frequency = t.frequency, octaves = OCTAVES, gain = t.gain, dx = dx, dy = dy })
  local ranges = scale.broad(world, relief.ranges())
  local shape = scale.broad(world, plates + ranges * t.arcs - seas(world, dx, dy))
  return relief.raise(world, shape - relief.shore(world, shape), ranges, true)
end

define.stage "elevation" {
  doc = "Fills `elevation`, on any scale. A map script usually replaces this stage.",
  run = function(world)
    world.elevation = world.heightmap and heightmap.elevation(world) or from_noise(world)
  end,
}
