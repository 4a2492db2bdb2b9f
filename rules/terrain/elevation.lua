-- The shape of the land, from noise or a heightmap. Shapes are in map widths, so a seed keeps them at any size.
local heightmap = require("terrain.heightmap")
local relief = require("terrain.relief")

define.tuning "continents" {
  doc = "Frequencies are features across the map.",
  frequency = 5, gain = 0.56,
  warp = 0.055, warp_frequency = 5, -- bends round blobs into gulfs and peninsulas
  arcs = 0.4,                       -- how far mountain belts rise from the sea, as chains of islands
  rifts = 0.75, rift_frequency = 3, -- long oceans that keep the continents apart
  polar_sea = 1.1, edge_sea = 0.7,  -- how much the poles and the side edges sink
}

---@param world World
---@return Expr
local function from_noise(world)
  local t = tuning.continents
  local warp = { frequency = t.warp_frequency, octaves = 3 }
  local dx, dy = noise("warp_x", warp) * t.warp, noise("warp_y", warp) * t.warp
  local plates = noise("continents", {
    frequency = t.frequency, octaves = relief.octaves(world, t.frequency), gain = t.gain, dx = dx, dy = dy,
  })
  local poles = (world.v - 0.5):abs():curve { { 0.3, 0 }, { 0.42, 0.2 }, { 0.5, 1 } }
  local sides = (world.u - 0.5):abs():curve { { 0.38, 0 }, { 0.45, 0.35 }, { 0.5, 1 } }
  local ranges = world:snapshot(relief.ranges())
  local rifts = noise("rifts", { frequency = t.rift_frequency, ridged = true, dx = dx, dy = dy }) ^ 3 * t.rifts
  local edge_sea = t.edge_sea * (world.wrap and 1 or 1.6)
  world.elevation = plates - rifts + ranges * t.arcs - poles * t.polar_sea - sides * edge_sea
  local shore = world.all:quantile(world.elevation, 1 - world.settings.land / 100)
  return relief.raise(world, world.elevation - shore, ranges)
end

define.stage "elevation" {
  doc = "Fills `elevation`, on any scale. A map script usually replaces this stage.",
  run = function(world)
    world.elevation = world.heightmap and heightmap.elevation(world) or from_noise(world)
  end,
}
