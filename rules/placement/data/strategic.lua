-- The strategic resources and their major deposits.
require "placement.kinds"
local p = require "placement.data.plots"
local flat, hills, green = p.flat, p.hills, p.green

---A use from rows of { condition, weight }.
---@param rows table[]
---@return table[]
local function odds(rows)
  local use = {}
  for i, row in ipairs(rows) do use[i] = { on = row[1], weight = row[2] } end
  return use
end

local grass_hills, plains_hills = hills "grassland", hills "plains"
local poor_hills = hills { "desert", "tundra", "snow" }
local fresh_grass, dry_grass = flat("grassland", true), flat("grassland", false)
local fresh_desert, dry_desert = flat("desert", true), flat("desert", false)
local plains, tundra, desert, snow = flat "plains", flat "tundra", flat "desert", flat "snow"
local grass, pasture = flat "grassland", flat(green)
local swampy = { plot = "flat", feature = { "marsh", "jungle" } }

define.resource "horses" {
  class = "strategic", color = "#a9713c", major = 4, minor = 2, minimum = 4,
  on = { { pasture, p.flood_plains }, { fresh_desert, tundra } },
  uses = {
    balance = 1,
    production = odds { { pasture, 75 } },
    minor = odds { { fresh_grass, 70 }, { dry_grass, 40 }, { plains, 20 }, { fresh_desert, 100 }, { tundra, 20 } },
    minimum = odds { { grass }, { plains }, { p.watered_desert }, { tundra } },
  },
}
define.resource "iron" {
  class = "strategic", color = "#6f7b88", letters = "Fe", major = 4, minor = 2, minimum = 4,
  on = { { { plot = "hills", feature = { except = "jungle" } }, p.flat_forest, snow }, flat() },
  uses = {
    balance = 1,
    production = odds { { flat(), 25 } },
    minor = odds {
      { p.forest, 80 }, { grass_hills, 50 }, { plains_hills, 30 }, { poor_hills, 40 }, { fresh_grass, 20 },
      { dry_grass, 30 }, { plains, 20 }, { dry_desert, 20 }, { tundra, 30 }, { snow, 30 },
    },
    minimum = odds { { desert }, { p.bare_hills }, { p.forest } },
  },
}
define.resource "coal" {
  class = "strategic", color = "#3a3a3e", letters = "C", major = 7, minor = 2, minimum = 4,
  on = { hills(green), grass, plains },
  uses = {
    city_state = odds { { hills(green), 20 }, { pasture } },
    minor = odds { { grass_hills, 40 }, { plains_hills, 30 }, { dry_grass, 20 }, { plains, 20 }, { tundra, 30 } },
  },
}
define.resource "oil" {
  class = "strategic", color = "#3d2b52", major = 6, minor = 2, minimum = 4,
  on = { desert, p.marsh, p.flat_jungle, tundra, p.open_coast },
  uses = {
    city_state = 20,
    minor = odds { { swampy, 80 }, { dry_desert, 30 }, { tundra, 10 }, { snow, 40 } },
    minimum = odds { { desert }, { tundra }, { p.flat_jungle } },
  },
}
define.resource "aluminum" {
  class = "strategic", color = "#c3cfd9", major = 7, minor = 2, minimum = 5,
  on = { hills { "desert", "tundra", "plains" }, flat { "desert", "tundra" }, plains },
  uses = {
    city_state = 20,
    minor = odds { { plains_hills, 30 }, { poor_hills, 50 }, { plains, 30 }, { dry_desert, 40 } },
  },
}
define.resource "uranium" {
  class = "strategic", color = "#8fdc3c", letters = "U", major = 2, minor = 1, minimum = 2, minimum_radius = { 2, 4 },
  on = { plot = { "flat", "hills" } },
  uses = {
    minor = odds {
      { swampy, 20 }, { p.jungle_hills, 100 }, { p.forest, 20 }, { hills(), 10 },
      { flat { "grassland", "plains", "tundra" }, 10 }, { dry_desert, 10 }, { snow, 30 },
    },
  },
}

local near, wide, far = { 1, 2 }, { 1, 3 }, { 2, 4 }
local deposit = define.deposit

deposit "horses_on_grassland" { resource = "horses", on = grass, frequency = 20, radius = near }
deposit "horses_on_plains" { resource = "horses", on = plains, frequency = 34, radius = near }
deposit "horses_in_desert" {
  resource = "horses", on = p.watered_desert, frequency = 40, radius = { 2, 3 }, scale = 0.7,
}
deposit "horses_on_tundra" { resource = "horses", on = tundra, frequency = 60, radius = { 2, 3 }, scale = 0.7 }

deposit "iron_in_hills" { resource = "iron", on = p.bare_hills, frequency = 80, radius = wide }
deposit "iron_on_pasture" { resource = "iron", on = pasture, frequency = 100, radius = wide }
deposit "iron_in_desert" { resource = "iron", on = desert, frequency = 55, radius = wide }
deposit "iron_on_tundra" { resource = "iron", on = tundra, frequency = 90, radius = near }

deposit "coal_in_hills" { resource = "coal", on = hills(green), frequency = 65, radius = near }
deposit "coal_on_grassland" { resource = "coal", on = grass, frequency = 170, radius = near }
deposit "coal_on_plains" { resource = "coal", on = plains, frequency = 120, radius = near }

deposit "oil_in_desert" { resource = "oil", on = desert, frequency = 35, radius = wide }
deposit "oil_on_tundra" { resource = "oil", on = tundra, frequency = 75, radius = wide }

deposit "aluminum_in_hills" {
  resource = "aluminum", on = hills { "plains", "desert", "tundra" }, frequency = 38, radius = wide,
}
deposit "aluminum_in_wastes" { resource = "aluminum", on = flat { "desert", "tundra" }, frequency = 25, radius = wide }
deposit "aluminum_on_plains" { resource = "aluminum", on = plains, frequency = 50, radius = wide }

deposit "uranium_in_jungle_hills" { resource = "uranium", on = p.jungle_hills, frequency = 50, radius = far }
deposit "uranium_in_hills" { resource = "uranium", on = p.bare_hills, frequency = 200, radius = far }
deposit "uranium_on_tundra" { resource = "uranium", on = tundra, frequency = 90, radius = far }
deposit "uranium_in_desert" { resource = "uranium", on = desert, frequency = 150, radius = far }
deposit "uranium_on_pasture" { resource = "uranium", on = pasture, frequency = 300, radius = far }

local rarely, often = { resource = "uranium", chance = 0.1 }, { resource = "uranium", chance = 0.4 }

deposit "iron_in_forest_hills" {
  resource = "iron", on = p.forest_hills, frequency = 50, radius = wide, instead = rarely,
}
deposit "iron_in_forest" { resource = "iron", on = p.warm_flat_forest, frequency = 55, radius = wide, instead = rarely }
deposit "iron_in_taiga" {
  resource = "iron", on = p.tundra_flat_forest, frequency = 65, radius = wide, instead = rarely,
}
deposit "oil_in_marsh" { resource = "oil", on = p.marsh, frequency = 15, radius = wide, instead = often }
deposit "oil_in_jungle" { resource = "oil", on = p.flat_jungle, frequency = 60, radius = wide, instead = often }
deposit "oil_under_snow" {
  resource = "oil", on = snow, frequency = 7, radius = near,
  instead = { { resource = "iron", chance = 0.4 }, { resource = "uranium", chance = 0.2 } },
}

deposit "small_sea_oil" { resource = "oil", step = "sea", on = p.open_coast, share = 0.25, units = 2, radius = far }
deposit "large_sea_oil" {
  resource = "oil", step = "sea", on = p.open_coast, share = 0.25, units = 3, radius = { 4, 7 },
}
