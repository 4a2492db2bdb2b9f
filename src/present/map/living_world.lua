-- The living tiles, villages and disasters of the terrain view.

local INK = "#33291f"

define.symbol "flame" { shapes = {
  { path = "M 2 -50 C 10 -26 36 -14 36 14 C 36 36 18 46 0 46 C -20 46 -36 34 -36 12 C -36 -2 -28 -14 -20 -22"
    .. " C -18 -12 -14 -8 -10 -6 C -12 -22 -8 -38 2 -50 Z", fill = "tint", stroke = INK, width = 6 },
  { path = "M 1 2 C 6 14 16 18 16 28 C 16 38 8 42 0 42 C -8 42 -16 38 -16 28 C -16 18 -4 14 1 2 Z", fill = "#ffe27a" },
} }
define.symbol "sun" { shapes = {
  { path = "M 0 -50 L 11 -27 35 -35 27 -11 50 0 27 11 35 35 11 27 0 50 -11 27 -35 35 -27 11 -50 0 -27 -11 -35 -35"
    .. " -11 -27 Z", fill = "tint", stroke = INK, width = 5 },
  { path = "M 18 0 C 18 24 -18 24 -18 0 C -18 -24 18 -24 18 0 Z", fill = "#fff0b0" },
} }
define.symbol "storm" { shapes = {
  { path = "M -30 8 C -56 8 -54 -26 -28 -22 C -24 -50 16 -52 22 -26 C 54 -32 58 8 30 8 Z",
    fill = "tint", stroke = INK, width = 5 },
  { path = "M -2 -8 L 16 -8 7 12 20 12 -12 52 -4 24 -16 24 Z", fill = "#ffe27a", stroke = INK, width = 4 },
} }
local WAVES = "M -42 -14 Q -28 -34 -14 -14 Q 0 4 14 -14 Q 28 -34 42 -14"
  .. " M -42 20 Q -28 0 -14 20 Q 0 38 14 20 Q 28 0 42 20"
define.symbol "waves" { shapes = {
  { path = WAVES, stroke = "#ffffff", width = 22 },
  { path = WAVES, stroke = "tint", width = 11 },
} }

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
patch.kind "biome" { fields = {
  tints = { type = "boolean", default = true, doc = "Its colour shows through the living tiles, in the terrain view." },
} }
for _, name in ipairs(defined("biome")) do patch.biome(name) { tints = false } end
define.paint "biome_tints" {
  after = { "cold_tiles", "hot_tiles" }, before = "rock", views = "terrain", layer = "biome", opacity = 0.7,
  on = function(world) return world.biome.tints & world.ground:is("soil") end, legend = "Biomes",
}

define.mark "reeds" {
  views = "terrain", symbol = "reeds", color = "#24483c", size = 0.5, min_pixels = 9, scatter = 0.8, legend = "Swamp",
  on = function(world) return world.tile:is("swamp") & world.river:is(0) end,
}
define.mark "dunes" {
  views = "terrain", symbol = "dune", color = "#b89a5c", size = 0.7, min_pixels = 11, scatter = 0.35, legend = "Desert",
  on = function(world) return world.tile:is("desert") & world.temperature:ge(10) & world.river:is(0) end,
}

local VILLAGES = {
  { from = 15, size = 0.78, color = "#c9553a", legend = "Large village" },
  { from = 8, size = 0.6, color = "#e0a070", legend = "Middling village" },
  { from = 1, size = 0.45, color = "#f6efdc", legend = "Small village" },
}
define.mark "villages" {
  views = "terrain", layer = "houses", symbol = "house", size = 0.6,
  style = function(houses)
    for _, look in ipairs(VILLAGES) do
      if houses >= look.from then return look end
    end
  end,
}

define.mark "disasters" {
  views = "terrain", layer = "disaster", symbol = "diamond", size = 0.8, min_pixels = 22,
  style = function(disaster)
    local title = disaster.title or disaster.name:gsub("_", " "):gsub("^%l", string.upper)
    return { symbol = disaster.symbol and disaster.symbol.name, color = disaster.color, legend = title }
  end,
}
