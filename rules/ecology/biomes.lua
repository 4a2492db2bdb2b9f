-- What each biome means to the living tiles.
require "terrain.biomes"
require "terrain.life"

patch.kind "biome" { fields = {
  green = {
    type = "number", optional = true,
    doc = "The green level of its climate: -2 is desert, 2 is swamp. Without one, moisture alone decides.",
  },
  frozen = { type = "boolean", default = false, doc = "Its land lies under ice." },
} }

patch.biome "hot_desert" { green = -2.5 }
patch.biome "cold_desert" { green = -1.6 }
patch.biome "glacier" { green = -1, frozen = true }
patch.biome "savanna" { green = -0.9 }
patch.biome "tundra" { green = -0.9 }
patch.biome "grassland" { green = -0.2 }
patch.biome "tropical_seasonal_forest" { green = 0.4 }
patch.biome "temperate_deciduous_forest" { green = 0.6 }
patch.biome "taiga" { green = 0.9 }
patch.biome "temperate_rainforest" { green = 1 }
patch.biome "marine" { green = 1 }
patch.biome "tropical_rainforest" { green = 1.3 }
patch.biome "wetland" { green = 2.3 }
