-- An eighth culture type: it begins in deep forest, runs through any woods, and shuns open country and the sea.
define.culture_type "woodland" {
  priority = 45, -- after highland, and before lake
  on = function(world) return world.biome.forest & world.coast_distance:ge(2) end,
  expansionism = 1.1, forest_factor = 0.3, biome_factor = 6, water_cost = 20,
}

-- So that some culture looks for such a home.
define.culture_taste "woods" {
  weight = 2,
  likes = function(world) return world.biome.forest:disk_sum(2) end,
}
