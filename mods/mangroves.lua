-- A new biome, on hot, low sea shores.
define.biome "mangroves" {
  color = "#2c7f74", habitability = 25, cost = 250, forest = true, green = 2,
  on = { by_sea = true, temperature = { min = 22 }, height = { max = 25 }, moisture = { min = 6 } },
}

-- How it looks to a strategy game, which decides the resources that it can hold.
define.landscape "mangroves" {
  biomes = "mangroves", terrains = { grassland = 1 }, features = { marsh = 50, jungle = 50 },
}
