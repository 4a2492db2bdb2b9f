-- Two teams, each on a continent that is the other's exact image. Try --set symmetry=mirror.
use "standard"
defaults { teams = 2, symmetry = "turn", players = 8, size = "standard", land = 40 }

patch.stage "elevation" { run = function(world)
  local dx, dy = ((world.u * 2) % 1 - 0.5) / 0.42, (world.v - 0.5) / 0.42
  local land = 1 - (dx * dx + dy * dy):sqrt() + noise("coast", { frequency = 7, octaves = 5 }) * 0.8
  local straits = dx:abs():curve { { 0.9, 0 }, { 1.15, 2 } }
  world.elevation = world:add_relief(land - straits)
end }
