-- The strategic resources and their deposits, which steps/strategics.lua places.
--
-- A deposit takes the plots that fit its `on`, and puts the resource on one in every `frequency`, at random, with the
-- resource's `major` units. Each then keeps other strategics `radius` hexes away. `uses` adds minor deposits:
--   production   beside a start that lacks it      minor     strewn over all the land, by these odds on each plot
--   balance      4 to 6 hexes from every start     minimum   here, until the map has `minimum` units for each player
--   city_state   near this percent of them
-- `balance` counts only with the setting strategic_balance.
require "placement.kinds"

local function flat(terrain, fresh) return { plot = "flat", terrain = terrain, feature = "none", fresh = fresh } end
local function hills(terrain) return { plot = "hills", terrain = terrain, feature = "none" } end
local function woods(plot, terrain) return { plot = plot, terrain = terrain, feature = "forest" } end

---@param rows table[] of { condition, weight }
---@return table[] use
local function odds(rows)
  local use = {}
  for i, row in ipairs(rows) do use[i] = { on = row[1], weight = row[2] } end
  return use
end

local green = { "grassland", "plains" }
local grass, plains, pasture = flat "grassland", flat "plains", flat(green)
local tundra, desert, snow = flat "tundra", flat "desert", flat "snow"
local fresh_grass, dry_grass = flat("grassland", true), flat("grassland", false)
local fresh_desert, dry_desert = flat("desert", true), flat("desert", false)
local watered_desert = { plot = "flat", terrain = "desert", feature = { "none", "flood_plains" }, fresh = true }
local grass_hills, plains_hills = hills "grassland", hills "plains"
local bare_hills, poor_hills = hills { except = "snow" }, hills { "desert", "tundra", "snow" }
local flat_jungle, jungle_hills = { plot = "flat", feature = "jungle" }, { plot = "hills", feature = "jungle" }
local forest, marsh, swampy = woods(), { feature = "marsh" }, { plot = "flat", feature = { "marsh", "jungle" } }
local open_coast = { terrain = "coast", feature = "none" }

local deposit, near, wide, far = define.deposit, { 1, 2 }, { 1, 3 }, { 2, 4 }

define.resource "horses" {
  class = "strategic", color = "#a9713c", major = 4, minor = 2, minimum = 4,
  on = { { pasture, { feature = "flood_plains" } }, { fresh_desert, tundra } },
  uses = {
    balance = 1,
    production = odds { { pasture, 75 } },
    minor = odds { { fresh_grass, 70 }, { dry_grass, 40 }, { plains, 20 }, { fresh_desert, 100 }, { tundra, 20 } },
    minimum = odds { { grass }, { plains }, { watered_desert }, { tundra } },
  },
}
deposit "horses_on_grassland" { resource = "horses", on = grass, frequency = 20, radius = near }
deposit "horses_on_plains" { resource = "horses", on = plains, frequency = 34, radius = near }
deposit "horses_in_desert" {
  resource = "horses", on = watered_desert, frequency = 40, radius = { 2, 3 }, scale = 0.7,
}
deposit "horses_on_tundra" { resource = "horses", on = tundra, frequency = 60, radius = { 2, 3 }, scale = 0.7 }

define.resource "iron" {
  class = "strategic", color = "#6f7b88", letters = "Fe", major = 4, minor = 2, minimum = 4,
  on = { { { plot = "hills", feature = { except = "jungle" } }, woods "flat", snow }, flat() },
  uses = {
    balance = 1,
    production = odds { { flat(), 25 } },
    minor = odds {
      { forest, 80 }, { grass_hills, 50 }, { plains_hills, 30 }, { poor_hills, 40 }, { fresh_grass, 20 },
      { dry_grass, 30 }, { plains, 20 }, { dry_desert, 20 }, { tundra, 30 }, { snow, 30 },
    },
    minimum = odds { { desert }, { bare_hills }, { forest } },
  },
}
deposit "iron_in_hills" { resource = "iron", on = bare_hills, frequency = 80, radius = wide }
deposit "iron_on_pasture" { resource = "iron", on = pasture, frequency = 100, radius = wide }
deposit "iron_in_desert" { resource = "iron", on = desert, frequency = 55, radius = wide }
deposit "iron_on_tundra" { resource = "iron", on = tundra, frequency = 90, radius = near }

define.resource "coal" {
  historical = false,
  class = "strategic", color = "#3a3a3e", letters = "C", major = 7, minor = 2, minimum = 4,
  on = { hills(green), grass, plains },
  uses = {
    city_state = odds { { hills(green), 20 }, { pasture } },
    minor = odds { { grass_hills, 40 }, { plains_hills, 30 }, { dry_grass, 20 }, { plains, 20 }, { tundra, 30 } },
  },
}
deposit "coal_in_hills" { resource = "coal", on = hills(green), frequency = 65, radius = near }
deposit "coal_on_grassland" { resource = "coal", on = grass, frequency = 170, radius = near }
deposit "coal_on_plains" { resource = "coal", on = plains, frequency = 120, radius = near }

define.resource "oil" {
  historical = false,
  class = "strategic", color = "#3d2b52", major = 6, minor = 2, minimum = 4,
  on = { desert, marsh, flat_jungle, tundra, open_coast },
  uses = {
    city_state = 20,
    minor = odds { { swampy, 80 }, { dry_desert, 30 }, { tundra, 10 }, { snow, 40 } },
    minimum = odds { { desert }, { tundra }, { flat_jungle } },
  },
}
deposit "oil_in_desert" { resource = "oil", on = desert, frequency = 35, radius = wide }
deposit "oil_on_tundra" { resource = "oil", on = tundra, frequency = 75, radius = wide }

define.resource "aluminum" {
  historical = false,
  class = "strategic", color = "#c3cfd9", major = 7, minor = 2, minimum = 5,
  on = { hills { "desert", "tundra", "plains" }, flat { "desert", "tundra" }, plains },
  uses = {
    city_state = 20,
    minor = odds { { plains_hills, 30 }, { poor_hills, 50 }, { plains, 30 }, { dry_desert, 40 } },
  },
}
deposit "aluminum_in_hills" {
  resource = "aluminum", on = hills { "plains", "desert", "tundra" }, frequency = 38, radius = wide,
}
deposit "aluminum_in_wastes" { resource = "aluminum", on = flat { "desert", "tundra" }, frequency = 25, radius = wide }
deposit "aluminum_on_plains" { resource = "aluminum", on = plains, frequency = 50, radius = wide }

define.resource "uranium" {
  historical = false,
  class = "strategic", color = "#8fdc3c", letters = "U", major = 2, minor = 1, minimum = 2, minimum_radius = { 2, 4 },
  on = { plot = { "flat", "hills" } },
  uses = {
    minor = odds {
      { swampy, 20 }, { jungle_hills, 100 }, { forest, 20 }, { hills(), 10 },
      { flat { "grassland", "plains", "tundra" }, 10 }, { dry_desert, 10 }, { snow, 30 },
    },
  },
}
deposit "uranium_in_jungle_hills" { resource = "uranium", on = jungle_hills, frequency = 50, radius = far }
deposit "uranium_in_hills" { resource = "uranium", on = bare_hills, frequency = 200, radius = far }
deposit "uranium_on_tundra" { resource = "uranium", on = tundra, frequency = 90, radius = far }
deposit "uranium_in_desert" { resource = "uranium", on = desert, frequency = 150, radius = far }
deposit "uranium_on_pasture" { resource = "uranium", on = pasture, frequency = 300, radius = far }

-- Land where either of two resources may turn up: `instead` gives the chance of the other.
local rarely, often = { resource = "uranium", chance = 0.1 }, { resource = "uranium", chance = 0.4 }

deposit "iron_in_forest_hills" {
  resource = "iron", on = woods "hills", frequency = 50, radius = wide, instead = rarely,
}
deposit "iron_in_forest" {
  resource = "iron", on = woods("flat", { except = "tundra" }), frequency = 55, radius = wide, instead = rarely,
}
deposit "iron_in_taiga" {
  resource = "iron", on = woods("flat", "tundra"), frequency = 65, radius = wide, instead = rarely,
}
deposit "oil_in_marsh" { resource = "oil", on = marsh, frequency = 15, radius = wide, instead = often }
deposit "oil_in_jungle" { resource = "oil", on = flat_jungle, frequency = 60, radius = wide, instead = often }
deposit "oil_under_snow" {
  resource = "oil", on = snow, frequency = 7, radius = near,
  instead = { { resource = "iron", chance = 0.4 }, { resource = "uranium", chance = 0.2 } },
}

deposit "small_sea_oil" { resource = "oil", step = "sea", on = open_coast, share = 0.25, units = 2, radius = far }
deposit "large_sea_oil" {
  resource = "oil", step = "sea", on = open_coast, share = 0.25, units = 3, radius = { 4, 7 },
}
