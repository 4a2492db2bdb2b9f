-- One great continent with gulfs and peninsulas, ringed by a single ocean.
use "standard"
defaults { land = 42, latitude = "68:-68" }

patch.stage "elevation" { run = function(world)
  local bend = { frequency = 4, octaves = 3 }
  local dx = (world.u - 0.5 + noise("bend_x", bend) * 0.11) / 0.42
  local dy = (world.v - 0.5 + noise("bend_y", bend) * 0.15) / 0.44
  local dome = (1 - dx * dx - dy * dy):min(0.8)
  local rim = (world.u - 0.5):abs():max((world.v - 0.5):abs()):curve { { 0.4, 0 }, { 0.5, 1 } }
  local coast = noise("coast", { frequency = 7, octaves = 5, gain = 0.55 })
  world.elevation = world:add_relief(dome + coast * 0.45 - rim)
end }
