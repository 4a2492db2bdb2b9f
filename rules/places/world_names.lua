-- It is coined with the world, so that it holds from turn to turn and drawing changes nothing.
define.stage "map_names" {
  doc = "Names the world.",
  after = "culture_spread",
  run = function(world, rng)
    world.state.map_names = { world = world:coin_name(world.all:best(world.population), rng) }
  end,
}
