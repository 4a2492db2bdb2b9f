-- The views of the land, and the ground beneath every other view.
local define_trees = require "common.look.trees"

local LAND = { surface = "land" }
local WITH_SCENERY = { "empires", "cultures", "faiths", "trade" }
local POLITICAL = { "provinces", "wars", table.unpack(WITH_SCENERY) }
local PHYSICAL, SCENIC = { "terrain", table.unpack(POLITICAL) }, { "terrain", table.unpack(WITH_SCENERY) }

define.view "terrain" { title = "Terrain" }
define.view "biomes" { title = "Biomes", relief = 0.6, blend = 0 }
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

define_trees("", WITH_SCENERY, function(world)
  return defined("family", "ecology") and world.tile:is("forest") or world.surface.land & world.biome.forest
end)

local HILLS, MOUNTAINS, SUMMITS = 48, 67, 82

define.mark "hills" {
  views = SCENIC, symbol = "hill", size = 0.85, min_pixels = 13, scatter = 0.5, legend = "Hills",
  on = { surface = "land", height = { min = HILLS, max = MOUNTAINS - 1 }, river = 0 },
}
define.mark "mountains" {
  views = SCENIC, symbol = "peak", color = "#e4dac2",
  size = 1.5, min_pixels = 19, scatter = 0.8, legend = "Mountains",
  on = { surface = "land", height = { min = MOUNTAINS } }, layer = "height",
  style = function(height) return height >= SUMMITS and { size = 2, color = "#fbfaf5" } or {} end,
}
