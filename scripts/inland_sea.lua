-- A temperate sea with land on every side, and deserts to its south.
use "standard"
defaults { land = 68, latitude = "58:18", wrap = false }

patch.stage "elevation" { run = function(world)
  local bend = { frequency = 5, octaves = 3 }
  local dx = (world.u - 0.5 + noise("bend_x", bend) * 0.1) / 0.42
  local dy = (world.v - 0.5 + noise("bend_y", bend) * 0.16) / 0.32
  local bowl = (dx * dx + dy * dy):sqrt():clamp(0.45, 1.6) * 1.5
  local rim = (world.u - 0.5):abs():max((world.v - 0.5):abs()):curve { { 0.42, 0 }, { 0.5, 0.8 } }
  local coast = noise("coast", { frequency = 8, octaves = 3, gain = 0.55 })
  world.elevation = world:add_relief(bowl + coast * 0.75 + rim, { ragged = true })
end }
