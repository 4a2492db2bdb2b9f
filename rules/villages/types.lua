-- Village types. Each has a gauge that the land fills, and may use an ability whenever it is full.
local FULLEST = 60000

define.kind "village_type" { doc = "A way of life for a village.", fields = {
  title = { type = "string", optional = true, doc = "Its name in legends." },
  weight = { type = "number", min = 0, default = 1, doc = "How often a new village is of this type." },
  gauge = { type = "integer", min = 1, max = FULLEST, default = 400, doc = "The charge that its ability needs." },
  card = { type = "rule", of = "card", weak = true, optional = true, doc = "Its ability: played on a neighbour." },
  ability = { type = "function", optional = true, doc = "Its ability: called as ability(world, cell, rng)." },
} }

define.village_type "plain" { weight = 6 }
define.village_type "farming" { weight = 3, card = "cold_front" }
define.village_type "industrial" { weight = 1, card = "bonfire" }

define.layer "village_type" {
  zoom = "point", of = "village_type", optional = true, changes = true, doc = "The village's type.",
}
define.layer "village_charge" {
  doc = "How full the village's gauge is.",
  zoom = "point", type = "integer", min = 0, max = FULLEST, changes = true, export = false,
}
