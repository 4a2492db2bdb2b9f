-- What the land is made of, for every other rule to read.
define.kind "surface" { doc = "What covers a hex.", fields = {
  land = { type = "boolean", default = false, doc = "Dry ground." },
  water = { type = "boolean", default = false, doc = "Sea or lake." },
  sea = { type = "boolean", default = false, doc = "Salt water." },
  lake = { type = "boolean", default = false, doc = "Fresh water." },
} }
define.surface "land" { land = true }
define.surface "sea" { water = true, sea = true }
define.surface "lake" { water = true, lake = true }

define.layer "elevation" {
  doc = "Height before rounding. The elevation stage may use any scale: sea_level turns it into that of `height`.",
  type = "number", export = false,
}
define.layer "height" { doc = "From 0 to 100. Land begins at 20.", type = "integer", min = 0, max = 100 }
define.layer "surface" { doc = "Land, sea or lake.", of = "surface" }
define.layer "landmass" { doc = "Which body of land, from 1; 0 on water.", type = "integer", min = 0 }
define.layer "body_size" {
  doc = "The hexes in this landmass, sea or lake.", type = "integer", min = 0, export = false,
}
define.layer "coast_distance" {
  doc = "1 on land beside water and rising inland; -1 and falling on water. It stops at 101.",
  type = "integer", min = -101, max = 101,
}
define.layer "water_neighbors" {
  doc = "How many neighbours are sea or lake.", type = "integer", min = 0, max = 6, export = false,
  value = function(world) return world.surface.water:neighbor_sum() end,
}
define.layer "by_sea" {
  doc = "Whether a neighbour is sea.", type = "boolean", export = false,
  value = function(world) return world.surface.sea:neighbor_sum():gt(0) end,
}
define.layer "temperature" { doc = "The yearly mean, in degrees C.", type = "integer", min = -100, max = 100 }
define.layer "rainfall" { doc = "On land; about 8 in a temperate forest.", type = "number", export = false }
define.layer "moisture" { doc = "What plants get, from rain and rivers.", type = "integer", min = 0, max = 100 }
define.layer "downstream" { doc = "The neighbour that this hex drains to, or -1.", type = "cell" }
define.layer "_terrain_fall" {
  doc = "How far water drops from this hex to the next. Where it is next to nothing, the ground is sodden.",
  export = false,
  value = function(world) return world.elevation - world.elevation:at(world.downstream) end,
}
define.layer "flux" { doc = "The water that passes through, river or not.", type = "number", export = false }
define.layer "river" { doc = "The flux where a river runs, else 0.", type = "integer", min = 0, max = 65535 }
define.layer "biome" { doc = "What grows here, as the world was made.", of = "biome" }
define.layer "population" { doc = "How many could live here.", type = "integer", min = 0, max = 255 }

define.event "land_changed" {
  doc = "After `reshape_land`. Arrays of cells: `cells` (any of these layers changed), `sunk` and `risen`.",
}
