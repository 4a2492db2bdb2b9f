-- A wgsim map script: one round continent. Rivers, biomes, cultures and history follow from the land.
use "standard"
defaults { size = "96x64", land = 35, wrap = false }

-- Elevation may be on any scale: the `land` setting decides where the sea comes up to.
patch.stage "elevation" {
  run = function(world)
    local dx, dy = world.u - 0.5, world.v - 0.5
    local from_middle = (dx * dx + dy * dy):sqrt()
    local coast = noise("coast", { frequency = 5, octaves = 5 })
    world.elevation = world:add_relief(coast * 0.5 - from_middle * 4)
  end,
}
