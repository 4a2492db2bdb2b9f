-- The living tiles: in full in the terrain view, and faded beneath the territories of the others.
local define_trees = require "common.look.trees"

local WITH_SCENERY = { "empires", "cultures", "faiths", "trade" }
local SCENIC = { "terrain", table.unpack(WITH_SCENERY) }

define.paint "tiles" {
  after = "plants", before = "rock", views = "terrain", layer = "tile", legend = "Land",
  on = function(world) return world.surface.land | world.tile:ne("sea", "water") end,
}

-- The same tile looks different in the cold and in the heat.
local CLIMATES = {
  cold = { temperature = { max = 1 }, colors = {
    swamp = "#5f7f74", forest = "#5f8169", grassland = "#94a783", steppe = "#a9a88e", desert = "#c3beac",
  } },
  hot = { temperature = { min = 23 }, colors = { forest = "#4a9448", grassland = "#a9c063", steppe = "#d6c777" } },
}
for name, climate in pairs(CLIMATES) do
  define.paint(name .. "_tiles") {
    after = "tiles", before = "rock", views = "terrain", layer = "tile", colors = climate.colors,
    on = { temperature = climate.temperature, ground = "soil" },
  }
end

-- Earth's biomes look like their tiles. Any other would vanish beneath them.
define.paint "biome_tints" {
  after = { "cold_tiles", "hot_tiles" }, before = "rock", views = "terrain", layer = "biome", opacity = 0.7,
  on = function(world) return world.biome.tints & world.ground:is("soil") end, legend = "Biomes",
}

define.paint "faded_tiles" {
  doc = "The tiles beneath the parchment. A little of the biome shows through, so that tundra is not a meadow.",
  after = "plants", before = "rock", views = { "provinces", "wars", table.unpack(WITH_SCENERY) }, layer = "tile",
  on = function(world) return world.surface.land & ~world.biome.tints end, opacity = 0.8,
}

define_trees("living_", "terrain", function(world) return world.tile:is("forest") end)

define.mark "reeds" {
  views = SCENIC, symbol = "reeds", color = "#24483c", size = 0.5, min_pixels = 9, scatter = 0.8, legend = "Swamp",
  on = function(world) return world.tile:is("swamp") & world.river:is(0) end,
}
define.mark "dunes" {
  views = SCENIC, symbol = "dune", color = "#b89a5c", size = 0.7, min_pixels = 11, scatter = 0.35, legend = "Desert",
  on = function(world) return world.tile:is("desert") & world.temperature:ge(10) & world.river:is(0) end,
}
