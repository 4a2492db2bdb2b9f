-- A dark sheet, a glowing sea and other trees.
patch.tuning "map_sheet" { paper = "#120d26", ink = "#f3dfc1", faint_ink = "#b39bc8" }
patch.tuning "map_ground" { coast = "#120a2b", surf = "#4de8dc", river = "#7ff5e6", graticule_opacity = 0 }
patch.tuning "map_labels" { ink = "#fff6e6", halo = "#1c1238" }

patch.paint "sea" { ramp = { { 0, "#0c0a2a" }, { 12, "#161650" }, { 20, "#1e3f7d" } } }
patch.paint "lakes" { color = "#1e3f7d" }
patch.paint "plants" { legend = "Biomes" }
for _, name in ipairs { "tiles", "cold_tiles", "hot_tiles", "biome_tints" } do remove.paint(name) end
patch.paint "rock" { ramp = { { 60, "#5d3a63" }, { 72, "#3d2a52" }, { 90, "#e8d5f2" } } }
patch.paint "parchment" { color = "#2a1d4a", opacity = 0.7 }
patch.paint "ice_floes" { color = "#3d3570" }
patch.paint "pack_ice" { color = "#3d3570" }
remove.paint "ice_caps"

define.symbol "sail" { shapes = {
  { path = "M -8 46 L -8 -50 Q 46 -14 30 22 Z", fill = "tint", opacity = 0.9 },
  { path = "M -8 48 L -8 -50", stroke = "#2b0f33", width = 8 },
} }
define.symbol "toadstool" { shapes = {
  { path = "M 0 0 L 0 46", stroke = "#e9dcff", width = 12, opacity = 0.8 },
  { path = "M -44 4 C -40 -52 40 -52 44 4 Z", fill = "tint", opacity = 0.9 },
} }
define.symbol "shard" { shapes = { { path = "M -8 -48 L 26 -6 10 44 -24 14 Z", fill = "tint", opacity = 0.8 } } }

for _, name in ipairs { "conifers", "trees", "palms", "living_conifers", "living_trees", "living_palms" } do
  remove.mark(name)
end
remove.mark "reeds"
remove.mark "dunes"
patch.mark "mountains" { color = "#b79ad0" }

local SCENERY = {
  { "glass_plain", "shard", "#e0a04a" }, { "sulphur_dunes", "dune", "#c9742b" }, { "sail_forest", "sail", "#ff8fa8" },
  { "spore_forest", "toadstool", "#62f0dc" }, { "night_ice", "shard", "#8fa6e0" },
}
for _, row in ipairs(SCENERY) do
  define.mark(row[1]) {
    views = { "terrain", "empires", "cultures" }, before = "hills",
    on = { biome = row[1], height = { max = 47 }, river = 0 },
    symbol = row[2], color = row[3], size = 0.6, min_pixels = 10, scatter = 0.6,
  }
end
