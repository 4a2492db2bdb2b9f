-- The seven culture types, in the order in which they are tried. Fields left out are those of the generic type.
define.culture_type "nomadic" {
  priority = 60, on = { biome = { "hot_desert", "cold_desert", "grassland" }, height = { max = 69 } },
  expansionism = 1.5, forest_factor = 10, water_cost = 50, coast_cost = 60, near_coast_cost = 30,
  government = "horde",
}

define.culture_type "highland" {
  priority = 50, on = { height = { min = 51 } },
  expansionism = 1.2,
  height_costs = { { from = 0, cost = 3000 }, { from = 44, cost = 200 }, { from = 62, cost = 0 } },
  government = { "clans", "monarchy" },
}

define.culture_type "lake" {
  priority = 40, on = { by_large_lake = true },
  expansionism = 0.8, lake_cost = 10, coast_cost = 0, far_cost = 100,
  government = { "republic", "monarchy" },
}

define.culture_type "naval" {
  priority = 30, on = { coast_distance = 1 },
  rolls = {
    { chance = 0.1, on = { by_sea = true } },
    { chance = 0.6, on = { water_neighbors = 1 } },
    { chance = 0.4, on = { on_isle = true } },
  },
  expansionism = 1.5, water_cost = 2, coast_cost = 0, near_coast_cost = 30, far_cost = 100,
  government = { "republic", "monarchy" }, jump_bonus = 0.75,
}

define.culture_type "river" {
  priority = 20, on = { river = { min = 101 } },
  expansionism = 0.9, river_cost = 0, no_river_cost = 100,
}

define.culture_type "hunting" {
  priority = 10, on = {
    coast_distance = { min = 3 },
    biome = { "savanna", "tropical_rainforest", "temperate_rainforest", "taiga", "tundra", "wetland" },
  },
  expansionism = 0.7, biome_factor = 5,
  government = "confederacy",
}

define.culture_type "generic" { priority = 0, on = {} }
