-- Earth's biomes. A hex takes the one of highest priority whose condition it meets.
define.biome "marine" {
  color = "#466eab", tints = false, habitability = 0, cost = 10, green = 1,
  priority = 1000, on = { surface = { "sea", "lake" } },
}
define.biome "hot_desert" {
  color = "#ecd9a0", tints = false, habitability = 4, cost = 200, green = -2.5,
  priority = 80, on = { temperature = { min = 18 }, moisture = { max = 5 } },
}
define.biome "cold_desert" {
  color = "#c9c19a", tints = false, habitability = 10, cost = 150, green = -1.6,
  priority = 50, on = { temperature = { min = 1 }, moisture = { max = 4 } },
}
define.biome "savanna" {
  color = "#d0c878", tints = false, habitability = 22, cost = 60, green = -0.9,
  priority = 45, on = { coldest_month = { min = 15 }, moisture = { min = 8, max = 11 } },
}
define.biome "grassland" {
  color = "#b5c57e", tints = false, habitability = 30, cost = 50, green = -0.2,
  priority = 40, on = {
    { temperature = { min = 6 }, moisture = { max = 8 } },
    { temperature = { min = -3 }, moisture = { max = 5 } },
  },
}
define.biome "tropical_seasonal_forest" {
  color = "#93b458", tints = false, habitability = 50, cost = 70, forest = true, green = 0.3,
  priority = 35, on = { coldest_month = { min = 15 }, moisture = { max = 19 } },
}
define.biome "temperate_deciduous_forest" {
  color = "#74a65f", tints = false, habitability = 100, cost = 70, forest = true, green = 0.45,
  priority = 30, on = {
    { temperature = { min = 2 }, warmest_month = { min = 14 }, moisture = { max = 18 } },
    { temperature = { min = 14 }, moisture = { max = 19 } },
  },
}
define.biome "tropical_rainforest" {
  color = "#43904b", tints = false, habitability = 80, cost = 80, forest = true, green = 1.3,
  priority = 32, on = { coldest_month = { min = 15 } },
}
define.biome "temperate_rainforest" {
  color = "#528d63", tints = false, habitability = 90, cost = 90, forest = true, green = 1,
  priority = 20, on = { temperature = { min = 3 }, warmest_month = { min = 11 } },
}
define.biome "taiga" {
  color = "#5f8169", tints = false, habitability = 12, cost = 200, forest = true, green = 0.75,
  priority = 10, on = { warmest_month = { min = 11 } },
}
define.biome "tundra" {
  color = "#a9a88e", tints = false, habitability = 4, cost = 1000, green = -0.9,
  priority = 0, on = {},
}
define.biome "glacier" {
  color = "#edf2f4", tints = false, habitability = 0, cost = 5000, green = -1, frozen = true,
  priority = 90, on = { warmest_month = { max = 0 } },
}
define.biome "wetland" {
  color = "#5c9a85", tints = false, habitability = 12, cost = 150, green = 2.3,
  priority = 70, on = {
    { temperature = { min = -1 }, moisture = { min = 15 }, height = { max = 59 }, _terrain_fall = { max = 0.01 } },
    { temperature = { min = -1 }, moisture = { min = 20 }, height = { max = 22 }, river = { min = 1 } },
  },
}
