-- The bonus resources and their deposits, which steps/bonuses.lua places. strategic.lua says how to read a deposit.
require "placement.kinds"

local function flat(terrain, fresh) return { plot = "flat", terrain = terrain, feature = "none", fresh = fresh } end
local function hills(terrain, fresh) return { plot = "hills", terrain = terrain, feature = "none", fresh = fresh } end
local function woods(plot, terrain) return { plot = plot, terrain = terrain, feature = "forest" } end

local grass, plains, tundra, forest = flat "grassland", flat "plains", flat "tundra", woods()
local grazing, bare_hills = { "grassland", "plains", "tundra" }, hills { except = "snow" }
local watered_desert = { plot = "flat", terrain = "desert", feature = { "none", "flood_plains" }, fresh = true }

define.resource "banana" {
  class = "bonus", color = "#f2d94e", on = { feature = "jungle" },
  uses = { food = { on = { plot = "flat", feature = "jungle" } } }, regions = { jungle = 1 },
}
define.resource "deer" {
  class = "bonus", color = "#9c6b45", on = { { forest, tundra } }, becomes = { feature = "forest" },
  uses = { food = 1 }, regions = { tundra = 1, forest = 1 },
}
define.resource "sheep" {
  class = "bonus", color = "#f4f1e8", on = hills(grazing),
  uses = { food = { on = bare_hills } }, regions = { hills = 1 },
}
define.resource "cattle" {
  class = "bonus", color = "#c9805a", on = grass, uses = { food = 2 }, regions = { grassland = 1, hybrid = 1 },
}
define.resource "wheat" {
  class = "bonus", color = "#e3b64c", on = { { plains, watered_desert } }, regions = { desert = 1, plains = 1 },
  uses = { food = { on = { plains, flat("desert", true) }, weight = 2 } },
}
define.resource "bison" { class = "bonus", color = "#63452f", on = flat { "grassland", "plains" }, uses = { food = 1 } }
define.resource "fish" {
  class = "bonus", color = "#e2f1f7", on = { terrain = "coast", feature = "none" }, uses = { food = 1, third_ring = 1 },
}
define.resource "stone" {
  class = "bonus", color = "#a8a59e", on = { plot = { "flat", "hills" }, feature = "none" },
  uses = { building = { on = grass } },
}

local deposit = define.deposit
local close, loose, near = { 0, 1 }, { 0, 2 }, { 1, 2 }

deposit "fish" { resource = "fish", step = "fish", impact = "fish", frequency = 10, radius = { 0, 1, 2, 3, 3, 3, 4 } }

deposit "upland_sheep" {
  resource = "sheep", step = "hills", on = hills(grazing, false), frequency = 16, radius = close,
}
deposit "upland_banana" { resource = "banana", step = "hills", frequency = 14, radius = near }
deposit "upland_tundra_deer" { resource = "deer", step = "hills", on = tundra, frequency = 14, radius = close }
deposit "upland_wheat" { resource = "wheat", step = "hills", frequency = 16, radius = loose }
deposit "upland_cattle" { resource = "cattle", step = "hills", frequency = 14, radius = loose }
deposit "upland_forest_deer" { resource = "deer", step = "hills", on = forest, frequency = 24, radius = near }

deposit "deer_in_taiga" { resource = "deer", on = woods("flat", "tundra"), frequency = 6, radius = loose }
deposit "deer_on_tundra" { resource = "deer", on = tundra, frequency = 8, radius = loose }
deposit "wheat_in_desert" { resource = "wheat", on = watered_desert, frequency = 10, radius = near }
deposit "wheat_on_plains" { resource = "wheat", on = plains, frequency = 22, radius = { 2, 3 } }
deposit "banana_in_jungle" {
  resource = "banana", on = { feature = "jungle", tropical = true }, frequency = 15, radius = close,
}
deposit "banana_in_marsh" {
  resource = "banana", on = { feature = "marsh", tropical = true }, frequency = 20, radius = close,
}
deposit "cattle" { resource = "cattle", frequency = 15, radius = loose }
deposit "bison" { resource = "bison", frequency = 18, radius = loose }
deposit "sheep" { resource = "sheep", on = bare_hills, frequency = 18, radius = loose }
deposit "stone_on_grassland" { resource = "stone", on = flat("grassland", false), frequency = 30, radius = 1 }
deposit "stone_on_plains" { resource = "stone", on = flat("plains", false), frequency = 60, radius = 1 }
deposit "stone_on_tundra" { resource = "stone", on = tundra, frequency = 60, radius = near }
deposit "stone_in_desert" { resource = "stone", on = flat "desert", frequency = 13, radius = loose }
deposit "stone_in_hills" { resource = "stone", on = bare_hills, frequency = 60, radius = near }
deposit "stone_on_snow" { resource = "stone", on = flat "snow", frequency = 8, radius = loose }
deposit "deer_in_forest" {
  resource = "deer", on = woods("flat", { except = "tundra" }), frequency = 25, radius = { 3, 4 },
}
deposit "deer_in_forest_hills" { resource = "deer", on = woods "hills", frequency = 25, radius = { 3, 4 } }
