-- Living tiles: the one view of the land that changes from turn to turn.

define.kind "tile" { doc = "What covers a hex at present.", fields = {
  title = { type = "string", optional = true, doc = "Its name in legends." },
  color = { type = "color", default = "#808080", doc = "Its colour on the map." },
  ground = {
    type = "choice", values = { "soil", "basin", "rock", "inert" }, default = "rock",
    doc = "Its family. Soil follows the green level; the others keep their type.",
  },
  green = { type = "integer", min = -9, max = 9, default = 0, doc = "What it adds to the averages around it." },
  above = {
    type = "number", optional = true,
    doc = "Soil heads for the greenest tile whose `above` its level exceeds, or else for the driest.",
  },
  starts = {
    type = "condition", optional = true,
    doc = "Where it lies at first, whatever the climate. Of two that match, the later definition wins.",
  },
  dries_to = { type = "rule", of = "tile", optional = true, doc = "It holds water, and becomes this with none left." },
  fills_to = { type = "rule", of = "tile", optional = true, doc = "What it becomes when it is given water." },
  overflows = { type = "rule", of = "disaster", weak = true, optional = true, doc = "What too much water starts." },
  houses = { type = "integer", default = 0, doc = "Houses that a village here gains each turn." },
  harvest = { type = "number", min = 0, default = 1, doc = "The food that it gives a town in or beside it." },
  attracts_settlers = { type = "boolean", default = false, doc = "A village may be founded here." },
  sends_settlers = { type = "boolean", default = false, doc = "A village here may found others." },
  destroys_villages = { type = "boolean", default = false, doc = "No village can stand here." },
} }

define.tile "swamp" { color = "#4f7d63", ground = "soil", green = 2, above = 1.5, houses = -3, harvest = 0.5 }
define.tile "forest" {
  color = "#4e8a45", ground = "soil", green = 1, above = 0.5,
  houses = 2, attracts_settlers = true, sends_settlers = true,
}
define.tile "grassland" {
  color = "#9bbb62", ground = "soil", green = 0, above = -0.5,
  houses = 1, harvest = 1.4, attracts_settlers = true, sends_settlers = true,
}
define.tile "steppe" {
  color = "#c9c47f", ground = "soil", green = -1, above = -1.5, harvest = 0.6, sends_settlers = true,
}
define.tile "desert" { color = "#e9d6a0", ground = "soil", green = -2, houses = -3, harvest = 0.1 }

define.tile "ice" {
  color = "#eef3f5", ground = "inert", harvest = 0, destroys_villages = true,
  starts = function(world) return world.biome.frozen & world.surface.land end,
}
define.tile "mountain" {
  color = "#94887a", starts = { surface = "land", height = { min = 67 } }, houses = -2, harvest = 0.2,
}

define.tile "water" {
  title = "Lake", color = "#6fa8cf", ground = "basin", green = 3, starts = { surface = "lake" },
  dries_to = "playa", overflows = "flood", destroys_villages = true,
}
define.tile "playa" {
  color = "#e6dccb", ground = "basin", green = -3, fills_to = "water", harvest = 0, destroys_villages = true,
}
define.tile "sea" { color = "#4a7fae", ground = "inert", starts = { surface = "sea" }, destroys_villages = true }

define.layer "tile" { of = "tile", changes = true, doc = "The living tile." }
-- `houses` is defined here, and not with the villages, so that disasters can name it in a world without villages.
define.layer "houses" { zoom = "point", type = "integer", min = 0, max = 100, changes = true, doc = "0 is no village." }

---@param tile table
---@return string
local function ground_of(tile)
  return tile.ground
end

define.layer "ground" {
  doc = "The family of the tile: soil, basin, rock or inert.", export = false,
  names = { "soil", "basin", "rock", "inert" },
  value = function(world) return tabulate(ground_of, world.tile) end,
}
