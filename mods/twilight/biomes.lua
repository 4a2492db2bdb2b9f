for _, name in ipairs(defined "biome") do remove.biome(name) end

-- Their priorities are equal, so the first that fits wins. From the water, and then from noon to night:
define.biome "brine" {
  color = "#2a1f5e", habitability = 0, cost = 10, green = 1,
  on = { surface = { "sea", "lake" } },
}
define.biome "glass_plain" {
  color = "#fff0c2", habitability = 0, cost = 2000, green = -3,
  on = { temperature = { min = 52 } },
}
define.biome "sulphur_dunes" {
  color = "#ffc04d", habitability = 4, cost = 300, green = -2,
  on = { temperature = { min = 38 } },
}
define.biome "ember_scrub" {
  color = "#f4783e", habitability = 25, cost = 70, green = -1,
  on = { temperature = { min = 27 } },
}
define.biome "sail_forest" {
  color = "#b81f68", habitability = 100, forest = true, green = 1,
  on = { temperature = { min = 14 }, moisture = { min = 12 } },
}
define.biome "red_prairie" {
  color = "#e6475a", habitability = 50, cost = 50, green = 0,
  on = { temperature = { min = 14 } },
}
define.biome "spore_forest" {
  color = "#7439b8", habitability = 70, forest = true, green = 1,
  on = { temperature = { min = 0 }, moisture = { min = 11 } },
}
define.biome "dusk_heath" {
  color = "#9a62c9", habitability = 30, green = -0.3,
  on = { temperature = { min = 0 } },
}
define.biome "glow_moss" {
  color = "#2bb5b0", habitability = 10, cost = 300, green = -0.8,
  on = { temperature = { min = -14 } },
}
define.biome "night_ice" {
  color = "#4a5d9c", habitability = 0, cost = 5000, frozen = true, green = -1,
  on = {},
}

-- Types that name Earth's biomes need homes here.
patch.culture_type "nomadic" { on = { biome = { "sulphur_dunes", "ember_scrub" } } }
patch.culture_type "hunting" { on = { biome = { "spore_forest", "glow_moss" } } }

-- To a strategy game, the new biomes are its usual ground.
define.landscape "day" { biomes = { "glass_plain", "sulphur_dunes" }, terrains = { desert = 1 } }
define.landscape "gloom" { biomes = "glow_moss", terrains = { tundra = 1 } }
define.landscape "night" { biomes = "night_ice", terrains = { snow = 1 } }
