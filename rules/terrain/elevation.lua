-- The shape of the land, from noise or a heightmap. Shapes are in map widths, so a seed keeps them at any size.
local heightmap = require("terrain.heightmap")
local plates = require("terrain.plates")
local relief = require("terrain.relief")
local scale = require("terrain.scale")

define.tuning "continents" {
  doc = "Frequencies are features across the map.",
  frequency = 5, gain = 0.56,
  warp = 0.055, warp_frequency = 5, -- bends round blobs into gulfs and peninsulas
  arcs = 0.5,                       -- how far mountain belts rise from the sea, as chains of islands
  rifts = 0.75, rift_frequency = 3, -- long seas that keep the continents apart
  ocean = 2,                        -- how many rifts deep the oceans between the plates are
  fewest_plates = 3, most_plates = 5,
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
  local margin = plates.margin(world, dx, dy) / (1 + width):max(0.6)
  local sideward = (world.u - 0.5):abs()
  local ocean = margin:curve { { 0.01, 1 }, { 0.035, 0.4 }, { 0.1, 0 } }
    * sideward:curve { { 0.45, 1 }, { 0.5, 0 } } -- the plates do not match across the seam
  local poleward = (world.v - 0.5):abs() + dy:abs() * 0.5 + width * 0.04
  local poles = poleward:curve { { 0.32, 0 }, { 0.43, 0.25 }, { 0.52, 1.15 } }
  local sides = (sideward + dx:abs() + (width + 0.4):max(0) * 0.05)
    :curve { { 0.37, 0 }, { 0.45, 0.55 }, { 0.485, 1.5 }, { 0.51, 3.5 } }
  return (rifts + ocean * t.ocean) * t.rifts + poles * t.polar_sea + sides * t.edge_sea
end

---@param world World
---@return Expr
local function from_noise(world)
  local t = tuning.continents
  local warp = { frequency = t.warp_frequency, octaves = 3 }
  local dx, dy = noise("warp_x", warp) * t.warp, noise("warp_y", warp) * t.warp
  local crust = noise("continents", { frequency = t.frequency, octaves = OCTAVES, gain = t.gain, dx = dx, dy = dy })
  local ranges = scale.sharp(world, relief.ranges())
  local shape = scale.broad(world, crust + ranges * t.arcs - seas(world, dx, dy))
  return relief.raise(world, shape - relief.shore(world, shape), ranges, true)
end

define.stage "elevation" {
  doc = "Fills `elevation`, on any scale. A map script usually replaces this stage.",
  run = function(world)
    world.elevation = world.heightmap and heightmap.elevation(world) or from_noise(world)
  end,
}
