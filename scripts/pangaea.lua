-- One great continent with gulfs and peninsulas, ringed by a single ocean.
use "standard"
defaults { land = 42, latitude = "75:-50" }

-- Or else the far interior would be all desert.
patch.tuning "climate" { land_loss = 0.02 }
patch.tuning "seasons" { sinking_air = 1.2 }

patch.stage "elevation" { run = function(world)
  local bend = { frequency = 4, octaves = 3 }
  local dx = (world.u - 0.5 + noise("bend_x", bend) * 0.11) / 0.42
  local dy = (world.v - 0.5 + noise("bend_y", bend) * 0.15) / 0.44
  local dome = 1 - (dx * dx + dy * dy):sqrt():max(0.4)
  local rim = (world.u - 0.5):abs():max((world.v - 0.5):abs()):curve { { 0.44, 0 }, { 0.5, 0.6 } }
  local coast = noise("coast", { frequency = 6, octaves = 3, gain = 0.6 })
  world.elevation = world:add_relief(dome * 1.6 + coast * 0.6 - rim, { ragged = true })
end }
