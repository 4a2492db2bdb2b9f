-- The views that ship, and their paints and marks.

local LAND = { surface = "land" }
local POLITICAL = { "empires", "cultures" }
local PHYSICAL = { "empires", "cultures", "terrain" }

define.view "empires" { title = "Empires", territories = { layer = "empire", list = "empires" } }
define.view "terrain" { title = "Terrain" }
define.view "biomes" { title = "Biomes", relief = 0.6, blend = 0.15 }
define.view "cultures" { title = "Cultures", territories = { layer = "culture", list = "cultures" } }
define.view "height" { title = "Height", relief = 1.2, blend = 0.85 }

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
  after = "rock", views = POLITICAL, on = LAND, color = "#f5ecd2", opacity = 0.58,
}
define.paint "height" {
  after = "land", views = "height", on = LAND, layer = "height", legend = "Height",
  ramp = { { 20, "#6f9f6c" }, { 28, "#9dba7b" }, { 36, "#d5d398" }, { 44, "#dfc184" }, { 56, "#c29462" },
    { 67, "#9c7358" }, { 82, "#b5a7a2" }, { 100, "#ffffff" } },
}

-- Trees by the temperature that they grow above, so that they suit any mod's biomes.
local TREES = { { -math.huge, "conifer", "#4f7458" }, { 6, "tree", "#62874b" }, { 21, "palm", "#457a45" } }
local HILLS, MOUNTAINS, SUMMITS = 48, 67, 82

for index, tree in ipairs(TREES) do
  local warmest = TREES[index + 1] and TREES[index + 1][1] or math.huge
  define.mark(tree[2] .. "s") {
    views = PHYSICAL, symbol = tree[2], color = tree[3],
    size = 0.52, min_pixels = 9, scatter = 0.8,
    on = function(world)
      local climate = world.temperature:ge(math.max(tree[1], -1000)) & world.temperature:lt(math.min(warmest, 1000))
      return world.surface.land & world.biome.forest & climate & world.height:lt(HILLS) & world.river:is(0)
    end,
  }
end

define.mark "hills" {
  views = PHYSICAL, symbol = "hill", size = 0.85, min_pixels = 13, scatter = 0.5,
  on = { surface = "land", height = { min = HILLS, max = MOUNTAINS - 1 }, river = 0 },
}
define.mark "mountains" {
  views = PHYSICAL, symbol = "peak", color = "#e4dac2",
  size = 1.35, min_pixels = 19, scatter = 0.9,
  on = { surface = "land", height = { min = MOUNTAINS } }, layer = "height",
  style = function(height) return height >= SUMMITS and { size = 1.8, color = "#fbfaf5" } or {} end,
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
