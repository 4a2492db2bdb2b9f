-- Warm seas strewn with islands, large and small.
use "standard"
defaults { land = 25, latitude = "55:-55", regions = "whole_map" }

patch.tuning "relief" { range_frequency = 12, hill_frequency = 24 }

patch.stage "elevation" { run = function(world)
  local bend = { frequency = 8, octaves = 2 }
  local dx, dy = noise("bend_x", bend) * 0.03, noise("bend_y", bend) * 0.03
  local islands = noise("islands", { frequency = 13, octaves = 3, dx = dx, dy = dy })
  -- Straits cut whatever would grow into a continent.
  local straits = noise("straits", { frequency = 6, ridged = true, dx = dx, dy = dy }) ^ 2
  local poles = (world.v - 0.5):abs():curve { { 0.38, 0 }, { 0.5, 1 } }
  world.elevation = world:add_relief(islands - straits * 0.7 - poles, { ragged = true })
end }
