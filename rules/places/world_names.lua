local names = require("cultures.names")

local SEAS = 16

-- They are coined with the world, so that they hold from turn to turn and drawing changes nothing.
define.stage "map_names" {
  doc = "Names the world and its seas.",
  after = "culture_spread",
  run = function(world, rng)
    local seas = {}
    for index = 1, SEAS do
      seas[index] = names.coin(world, rng:integer(0, world.cell_count - 1), rng)
    end
    world.state.map_names = { world = names.coin(world, world.all:best(world.population), rng), seas = seas }
  end,
}
