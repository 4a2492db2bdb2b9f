-- Plots, terrains and features, with Vox Populi's yields, and how the biomes turn into them.
require "placement.kinds"

local fertile, junk = { "food", "good" }, { "junk" }
local wooded = { "food", "production", "good" }

define.plot "water" {}
define.plot "flat" {}
define.plot "hills" { replaces = true, yield = 2, fertility = 1, worth = 2, labels = { "production", "good" } }
define.plot "mountain" { impassable = true, fixed_fertility = -1, labels = junk, color = "#9a9189" }

define.terrain "grassland" {
  color = "#a9c47f", food = 2, yield = 2, fertility = 3, worth = 2, labels = { "good" },
  labels_in = { jungle = fertile, forest = fertile, hills = fertile, grassland = fertile, hybrid = fertile },
}
define.terrain "plains" {
  color = "#d2cc8e", food = 1, yield = 2, fertility = 4, worth = 2, labels = { "good" },
  labels_in = { tundra = fertile, desert = fertile, hills = fertile, plains = fertile, hybrid = fertile },
}
define.terrain "tundra" {
  color = "#b9b9a5", food = 1, yield = 1, fertility = 2, worth = 1, labels_in = { tundra = fertile },
}
define.terrain "desert" {
  color = "#eedfae", yield = 1, fertility = 1, worth = 1, labels = junk, labels_in = { desert = {} },
}
define.terrain "snow" { color = "#f1f4f5", fixed_fertility = -1, worth = 0, labels = junk }
define.terrain "coast" { color = "#9cc4d6", food = 2, yield = 2, fertility = 2, worth = 2 }
define.terrain "ocean" { color = "#79a6c4", food = 1, yield = 1, worth = 1 }
define.terrain "lake" { color = "#a5d0de", food = 3, yield = 5, fertility = 2, worth = 3, labels = fertile }

local passable = { "flat", "hills" }

define.feature "forest" {
  on = { plot = passable, terrain = { "grassland", "plains", "tundra" } }, color = "#6f9c62",
  replaces = true, food = 1, yield = 3, worth = 1,
  labels = { "production", "good" }, labels_in = { forest = wooded, tundra = wooded },
}
define.feature "jungle" {
  on = { plot = passable, terrain = { "grassland", "plains" } }, color = "#4f9463",
  replaces = true, food = 3, yield = 3, fertility = -1, worth = 1, labels = fertile, labels_in = { grassland = {} },
}
define.feature "marsh" {
  on = { plot = "flat", terrain = "grassland" }, color = "#7fa996", fertility = -2, labels = {},
}
define.feature "flood_plains" {
  on = { plot = "flat", terrain = "desert", riverside = true }, chance = 1, color = "#c3cf7a",
  replaces = true, food = 3, yield = 3, fixed_fertility = 5, worth = 2, labels = fertile,
}
define.feature "oasis" {
  on = { plot = "flat", terrain = "desert", riverside = false }, chance = 0.03, color = "#6fc0a0", waters = true,
  replaces = true, food = 3, yield = 5, fixed_fertility = 4, worth = 3, labels = fertile,
}
define.feature "ice" {
  on = { terrain = { "coast", "ocean" }, temperature = { max = -12 } }, chance = 1, color = "#dfebf1",
  impassable = true, fertility = -2, labels = junk,
}
define.feature "atoll" {
  on = { terrain = "coast", temperature = { min = 22 } }, chance = 0.02, color = "#aee0d8",
  food = 2, yield = 4, worth = 3,
}

define.landscape "hot_desert" { biomes = "hot_desert", terrains = { desert = 1 } }
define.landscape "cold_desert" { biomes = "cold_desert", terrains = { desert = 6, plains = 4 } }
define.landscape "savanna" { biomes = "savanna", terrains = { plains = 1 } }
define.landscape "grassland" { biomes = "grassland", terrains = { grassland = 1, plains = 1 } }
define.landscape "seasonal_jungle" {
  biomes = "tropical_seasonal_forest", terrains = { grassland = 4, plains = 6 }, features = { jungle = 30 },
}
define.landscape "woodland" {
  biomes = "temperate_deciduous_forest", terrains = { grassland = 6, plains = 4 }, features = { forest = 45 },
}
define.landscape "jungle" {
  biomes = "tropical_rainforest", terrains = { grassland = 1, plains = 1 }, features = { jungle = 100 },
}
define.landscape "rainforest" {
  biomes = "temperate_rainforest", terrains = { grassland = 1 }, features = { forest = 70 },
}
define.landscape "taiga" { biomes = "taiga", terrains = { tundra = 7, plains = 3 }, features = { forest = 70 } }
define.landscape "tundra" { biomes = "tundra", terrains = { tundra = 1 } }
define.landscape "glacier" { biomes = "glacier", terrains = { snow = 1 } }
define.landscape "wetland" { biomes = "wetland", terrains = { grassland = 1 }, features = { marsh = 65 } }
