-- Two teams, each on a continent that is the other's exact image. Try --set symmetry=mirror.
use "standard"
defaults { teams = 2, symmetry = "turn", players = 8, size = "standard", land = 34, latitude = "70:-70" }

-- Or else the middle of each continent would be desert.
patch.tuning "seasons" { sinking_air = 1 }

patch.stage "elevation" { run = function(world)
  local dx, dy = ((world.u * 2) % 1 - 0.5) / 0.4, (world.v - 0.5) / 0.46
  local land = 1 - (dx * dx + dy * dy):sqrt() + noise("coast", { frequency = 8, octaves = 4 }) * 0.7
  local straits = dx:abs():curve { { 1, 0 }, { 1.2, 2 } }
  world.elevation = world:add_relief(land * 1.5 - straits, { ragged = true })
end }
