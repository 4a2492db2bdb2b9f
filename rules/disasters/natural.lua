-- The disasters. kinds.lua says what each field means, and turn.lua in what order things happen.

local SOIL, WET = { ground = "soil" }, { tile = { "water", "swamp" } }

define.disaster "drought" {
  color = "#f0b030", symbol = "sun", priority = 10, lifespan = 3, reach = 3, evaporates = true,
  occupies = { ground = { except = "inert" } },
  causes = {
    weather = { chance = 1e-4, on = { tile = { "forest", "grassland", "steppe", "desert" } } },
    dry_land = { chance = 0.002, on = { dry_neighbors = { min = 4 } } },
  },
  effects = {
    wither = { once = true, green = -1 },
    drain = { water = -1 },
    spread = { every = 2, chance = 0.5, starts = "drought", at = "neighbor", onto = { disaster = "none" } },
  },
  cards = {
    heatwave = { starts = "drought", at = "neighbor" },
    bonfire = { starts = "wildfire" },
    cold_front = { ends = true },
  },
}

define.disaster "flood" {
  color = "#2f8fd8", symbol = "waves", priority = 50, lifespan = 1, reach = 2, green = 3,
  occupies = { ground = { "soil", "basin" } },
  causes = {
    weather = { chance = 1e-4, on = WET },
  },
  effects = {
    fill = { water = 6 },
    level = { on = { tile = { "forest", "steppe" } }, becomes = "grassland" },
    soak = { on = { tile = "desert" }, becomes = "steppe" },
    drown = { houses = -2 },
    spread = { on = WET, starts = "flood", at = "neighbors" },
  },
  cards = {
    heatwave = { ends = true },
    cold_front = { starts = "flood", at = "neighbor" },
  },
}

define.disaster "wildfire" {
  color = "#f0641e", symbol = "flame", priority = 20, moves = true, or_else = "blaze",
  occupies = { ground = "soil", houses = 0 },
  causes = {
    weather = { chance = 1e-4, on = { tile = { "forest", "grassland", "steppe" } } },
  },
  effects = {
    burn = { green = -2 },
    burn_out = { chance = 0.2, ends = true },
  },
  cards = {
    heatwave = { starts = "wildfire", at = "neighbor" },
    bonfire = { starts = "wildfire", at = "neighbor" },
    cold_front = { ends = true },
  },
}

define.disaster "thunderstorm" {
  color = "#4b4f6b", symbol = "storm", priority = 40, lifespan = 3, moves = true, spoils_harvest = false,
  causes = {
    weather = { chance = 2e-4 },
  },
  effects = {
    rain = { water = 9 },
    downpour = { on = SOIL, weight = 34, starts = "flood" },
    lightning = { on = SOIL, weight = 34, starts = { "wildfire", "blaze" } },
    cold_front = { on = SOIL, weight = 32, card = "cold_front" },
  },
  cards = {
    heatwave = { prolongs = 2 },
    cold_front = { prolongs = -2 },
  },
}

define.disaster "blaze" {
  color = "#c81e1e", symbol = "flame", priority = 30,
  occupies = { ground = "soil", houses = { min = 1 } },
  towns = { kills = 0.08, put_out = 0.6 },
  causes = {
    accident = { chance = 1e-5, per = "houses" },
  },
  effects = {
    burn = { houses = -4 },
    spread = { chance = 0.25, starts = { "blaze", "wildfire" }, at = "untried_neighbor" },
  },
  cards = {
    heatwave = { starts = { "blaze", "wildfire" }, at = "untried_neighbor" },
    cold_front = { ends = true },
  },
}

define.disaster "famine" {
  color = "#8a6a2f", priority = 55, lifespan = 3, holds_soil = false, spoils_harvest = false,
  occupies = { houses = { min = 1 } },
  towns = { hunger = 0.25, kills = 0.1, respite = 20 },
  effects = {
    flight = { houses = -2 },
  },
}

define.disaster "plague" {
  color = "#6a2a7a", priority = 58, lifespan = 4, holds_soil = false, spoils_harvest = false,
  occupies = { houses = { min = 1 } },
  towns = { crowding = 0.002, kills = 0.09, travels = 0.17, respite = 60 },
  effects = {
    deaths = { houses = -1 },
  },
}
