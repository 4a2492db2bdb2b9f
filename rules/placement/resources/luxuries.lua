-- The luxuries, in four families that share their plots, weights and changes to the hex.
-- steps/luxury_roles.lua and steps/luxuries.lua draw some of them for each world, by these weights.
require "placement.kinds"

local function flat(terrain) return { plot = "flat", terrain = terrain, feature = "none" } end
local function hills(terrain) return { plot = "hills", terrain = terrain, feature = "none" } end
local function bare(terrain) return { plot = { "flat", "hills" }, terrain = terrain, feature = "none" } end
local function woods(plot, terrain) return { plot = plot, terrain = terrain, feature = "forest" } end

local green, not_snow = { "grassland", "plains" }, { except = "snow" }
local trees, treeless, marsh = { "forest", "jungle" }, { "none", "flood_plains" }, { feature = "marsh" }

---@param shared table fields for every member
---@return fun(name: string): fun(fields: table)
local function family(shared)
  return function(name)
    return function(fields)
      fields.class = "luxury"
      for field, value in pairs(shared) do fields[field] = fields[field] or value end
      define.resource(name)(fields)
    end
  end
end

local flat_wooded, wooded_hills = { plot = "flat", feature = trees }, { plot = "hills", feature = trees }

local sea = family {
  on = { terrain = "coast", feature = "none", coastal = true }, weight = 30, uses = { city_state = 10 },
  regions = { tundra = 10, jungle = 10, forest = 8, desert = 10, hills = 6, plains = 11, grassland = 14, hybrid = 20 },
}
sea "whales" { color = "#46698c" }
sea "pearls" { color = "#f6ecef" }
sea "crab" { color = "#dd5a3c" }
sea "coral" { color = "#f58f9a", letters = "Cl" }

---@param terrain table
---@return table[]
local function seams(terrain)
  local flats = { plot = "flat", terrain = terrain, feature = treeless }
  return { hills(terrain), flats, { terrain = terrain, feature = trees } }
end

local drained = { on = { feature = { "marsh", "oasis" } }, feature = "none" }
local salty = { "plains", "desert", "tundra" }
local mined = family { on = seams(not_snow), becomes = drained, weight = 10, uses = { city_state = 10 } }
mined "gold" {
  color = "#f2c230", letters = "Au", on = seams { "grassland", "plains", "desert" },
  regions = { desert = 20, hills = 20, grassland = 10, hybrid = 30 },
}
mined "silver" {
  color = "#d5dae0", letters = "Ag", on = seams { "tundra", "desert" }, weight = 0, uses = { city_state = 5 },
  regions = { tundra = 30, desert = 20 },
}
mined "copper" { color = "#c8733a", letters = "Cu", regions = { tundra = 20, desert = 10, hills = 20, hybrid = 30 } }
mined "gems" { color = "#d6336c", regions = { tundra = 10, jungle = 10, desert = 10, hills = 20, hybrid = 30 } }
mined "salt" {
  color = "#fbfbf7", on = { flat(salty), hills(salty), { terrain = salty, feature = trees } },
  regions = { tundra = 15, desert = 15, hills = 10, plains = 15, hybrid = 30 },
}
mined "jade" { color = "#35a97a", regions = { tundra = 10, desert = 15, hills = 20, hybrid = 30 } }
mined "amber" { color = "#f0961f", regions = { tundra = 35, desert = 10, hills = 10, hybrid = 30 } }
mined "lapis" { color = "#2c4fb5", regions = { tundra = 10, desert = 35, hills = 10, hybrid = 30 } }

mined "marble" { color = "#ebe6f0", on = { { bare(not_snow), wooded_hills } }, weight = 0, uses = {} }
define.deposit "marble" { resource = "marble", step = "rare", impact = "marble", radius = 9 }

---@param features string[]
---@return table[]
local function planted(features)
  return {
    { on = { feature = features, tropical = true }, feature = "jungle" },
    { on = { feature = features, tropical = false }, feature = "forest" },
  }
end

local keeps_marsh = planted { "none" }
local wooded = family {
  on = { flat_wooded, wooded_hills, bare(green), marsh }, becomes = planted { "none", "marsh" },
  weight = 5, uses = { city_state = 5 },
}
wooded "citrus" { color = "#ffa733", regions = { jungle = 35, forest = 15, hybrid = 5 } }
wooded "cocoa" { color = "#6b3a26", letters = "Cc", regions = { jungle = 35, forest = 15, hybrid = 5 } }
wooded "spices" { color = "#b8431f", becomes = keeps_marsh, regions = { jungle = 35, forest = 15, hybrid = 5 } }
wooded "silk" { color = "#e9b7dc", letters = "Sk", regions = { jungle = 10, forest = 35, hybrid = 5 } }
wooded "dyes" { color = "#7b3fb0", becomes = keeps_marsh, regions = { jungle = 10, forest = 35, hybrid = 5 } }
wooded "truffles" { color = "#54463c", regions = { jungle = 15, forest = 40, hybrid = 5 } }
wooded "sugar" {
  color = "#d7ecb4", on = { marsh, { feature = "flood_plains" }, flat_wooded, bare(green) }, becomes = keeps_marsh,
  weight = 0, regions = { jungle = 35, desert = 10, grassland = 10 },
}
wooded "furs" {
  color = "#8a6a52", on = { woods("flat", "tundra"), bare "tundra", woods "flat", woods "hills" }, weight = 0,
  becomes = { plot = "flat", feature = "forest" }, regions = { tundra = 60 },
}

local cleared = { on = { feature = { "forest", "jungle", "marsh" } }, feature = "none" }
local green_wooded = { plot = "flat", terrain = green, feature = trees }
local sand = { plot = "flat", terrain = "desert", feature = treeless }
local field = family {
  on = { flat(green), green_wooded, hills(green) }, becomes = cleared, weight = 5, uses = { city_state = 5 },
}
field "wine" { color = "#8c1f45", regions = { plains = 40, grassland = 20, hybrid = 5 } }
field "olives" { color = "#76822f", regions = { plains = 40, grassland = 20, hybrid = 5 } }
field "coffee" { color = "#4a2e20", letters = "Cf", regions = { plains = 40, grassland = 20, hybrid = 5 } }
field "tobacco" { color = "#b08a3e", regions = { plains = 15, grassland = 50, hybrid = 5 } }
field "tea" { color = "#4c9a3f", regions = { plains = 15, grassland = 50, hybrid = 5 } }
field "perfume" { color = "#c98be0", letters = "Pf", regions = { plains = 15, grassland = 50, hybrid = 5 } }
field "cotton" {
  color = "#f3f6fb", letters = "Ct", on = { { flat(green), sand }, green_wooded, hills(green) },
  regions = { desert = 10, plains = 20, grassland = 35, hybrid = 5 },
}
field "incense" {
  color = "#b49ac2", on = { sand, flat(green), green_wooded, hills { "desert", "plains", "grassland" } },
  becomes = { cleared, { on = { terrain = "grassland" }, terrain = "plains" } }, regions = { desert = 35, plains = 20 },
}
field "ivory" {
  color = "#f5ead0", on = { flat "plains", flat "grassland", green_wooded, hills(green) },
  becomes = { cleared, { plot = "flat" } }, regions = { plains = 35, hybrid = 5 },
}
