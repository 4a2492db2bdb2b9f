-- Removing a resource takes its deposits with it.
for _, name in ipairs(defined "resource") do remove.resource(name) end

local GROUND = { "flat", "hills" }
local SHALLOWS = { terrain = "coast", feature = "none" }

---@param ... string biomes
---@return table condition
local function ground_in(...)
  return { plot = GROUND, biome = { ... } }
end

local LIVING = ground_in("ember_scrub", "red_prairie", "sail_forest", "spore_forest", "dusk_heath", "glow_moss")

define.resource "sunmetal" {
  class = "strategic", color = "#ffd84d", minimum = 3, on = ground_in("glass_plain", "sulphur_dunes", "ember_scrub"),
}
define.resource "helium_ice" {
  class = "strategic", color = "#c9f1ff", minimum = 3, on = ground_in("night_ice", "glow_moss"),
}
define.resource "lodestone" {
  class = "strategic", color = "#4b4b5e", minimum = 3, on = LIVING, uses = { balance = 1, production = 1, minor = 1 },
}
define.deposit "sunmetal" { resource = "sunmetal", frequency = 25 }
define.deposit "helium_ice" { resource = "helium_ice", frequency = 60 }
define.deposit "lodestone" { resource = "lodestone", on = { plot = "hills" }, frequency = 30 }

define.resource "fire_opal" {
  class = "luxury", color = "#ff7a45", on = ground_in("sulphur_dunes", "ember_scrub", "red_prairie"),
}
define.resource "sail_silk" { class = "luxury", color = "#ff9ad1", on = ground_in("sail_forest", "red_prairie") }
define.resource "dream_spores" { class = "luxury", color = "#c79bff", on = ground_in("spore_forest", "dusk_heath") }
define.resource "cold_light" { class = "luxury", color = "#7dfff0", on = ground_in("glow_moss", "dusk_heath") }
define.resource "singing_shells" { class = "luxury", color = "#f4ecff", on = SHALLOWS, uses = { city_state = 10 } }

define.resource "striders" { class = "bonus", color = "#e9c9a0", on = LIVING, uses = { food = 1, third_ring = 1 } }
define.resource "sugar_reef" { class = "bonus", color = "#8fe3c4", on = SHALLOWS, uses = { food = 1 } }
define.deposit "striders" { resource = "striders", frequency = 16 }
define.deposit "sugar_reef" { resource = "sugar_reef", step = "fish", frequency = 12 }
