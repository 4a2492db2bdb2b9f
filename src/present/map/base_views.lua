-- The views that ship, and their paints and marks.

local LAND = { surface = "land" }
local POLITICAL = { "empires", "cultures" }
local PHYSICAL = { "empires", "cultures", "terrain" }

define.view "empires" { title = "Empires", territories = { layer = "empire", list = "empires" } }
define.view "terrain" { title = "Terrain" }
define.view "biomes" { title = "Biomes", relief = 0.6, blend = 0 }
define.view "cultures" { title = "Cultures", territories = { layer = "culture", list = "cultures" } }
define.view "height" { title = "Height", relief = 1.2 }

define.paint "sea" {
  layer = "height",
  ramp = { { 0, "#2f5877" }, { 8, "#3a6a8a" }, { 14, "#4d83a0" }, { 18, "#68a0b4" }, { 20, "#7db3bf" } },
}
define.paint "lakes" { after = "sea", on = { surface = "lake" }, color = "#74aac0" }
define.paint "land" { after = "lakes", on = LAND, color = "#d9d0ab" }
define.paint "plants" { after = "land", views = PHYSICAL, on = LAND, layer = "biome" }
define.paint "biomes" { after = "land", views = "biomes", on = LAND, layer = "biome", legend = "Biomes" }
define.paint "rock" {
  after = "plants", views = PHYSICAL, on = { surface = "land", height = { min = 60 } },
  layer = "height", opacity = 0.6, ramp = { { 60, "#aaa283" }, { 72, "#a89a88" }, { 90, "#f2f0ec" } },
}
define.paint "parchment" {
  doc = "Fades the land, so that the territories' tints stay clean.",
  after = "rock", views = POLITICAL, on = LAND, color = "#f6eed8", opacity = 0.64,
}
define.paint "haze" {
  doc = "Lightens the land, so that trees and rivers show on the darkest greens.",
  after = "rock", views = "terrain", on = LAND, color = "#f1ecc4", opacity = 0.24,
}
define.paint "height" {
  after = "land", views = "height", on = LAND, layer = "height", legend = "Height",
  ramp = { { 20, "#6f9f6c" }, { 28, "#9dba7b" }, { 36, "#d5d398" }, { 44, "#dfc184" }, { 56, "#c29462" },
    { 67, "#9c7358" }, { 82, "#b5a7a2" }, { 100, "#ffffff" } },
}

-- Trees by the temperature that they grow in, so that they suit any mod's biomes.
local TREES = {
  { symbol = "conifer", color = "#3b6350", legend = "Cold forest", from = -1000, below = 6 },
  { symbol = "tree", color = "#4d7a40", legend = "Forest", from = 6, below = 23 },
  { symbol = "palm", color = "#31683d", legend = "Tropical forest", from = 23, below = 1000 },
}
local HILLS, MOUNTAINS, SUMMITS = 48, 67, 82

local WOODS = {
  { prefix = "", views = POLITICAL, on = function(world) return world.surface.land & world.biome.forest end },
  { prefix = "living_", views = "terrain", on = function(world) return world.tile:is("forest") end },
}

for _, wood in ipairs(WOODS) do
  for _, tree in ipairs(TREES) do
    define.mark(wood.prefix .. tree.symbol .. "s") {
      views = wood.views, symbol = tree.symbol, color = tree.color, legend = tree.legend,
      size = 0.58, min_pixels = 10, scatter = 0.9,
      on = function(world)
        local climate = world.temperature:ge(tree.from) & world.temperature:lt(tree.below)
        return wood.on(world) & climate & world.height:lt(HILLS) & world.river:is(0)
      end,
    }
  end
end

define.mark "hills" {
  views = PHYSICAL, symbol = "hill", size = 0.85, min_pixels = 13, scatter = 0.5, legend = "Hills",
  on = { surface = "land", height = { min = HILLS, max = MOUNTAINS - 1 }, river = 0 },
}
define.mark "mountains" {
  views = PHYSICAL, symbol = "peak", color = "#e4dac2",
  size = 1.5, min_pixels = 19, scatter = 0.8, legend = "Mountains",
  on = { surface = "land", height = { min = MOUNTAINS } }, layer = "height",
  style = function(height) return height >= SUMMITS and { size = 2, color = "#fbfaf5" } or {} end,
}
define.mark "capitals" {
  views = "empires", list = "empires", symbol = "star", size = 0.72, min_pixels = 12, legend = "Capital",
  style = function(empire, world)
    return not empire.fell and world.empire[empire.cell] == empire.id and empire.size >= world.cell_count / 1000 and {}
  end,
}
define.mark "homelands" {
  views = "cultures", list = "cultures", symbol = "ring", size = 0.62, min_pixels = 11, legend = "Homeland",
}
