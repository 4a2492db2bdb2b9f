-- What a province is.

define.list "provinces" { doc = "Districts, drawn on turn 1. They outlast their owners.", recorded = true, fields = {
  name = "string", cell = { type = "cell", required = true, doc = "Of its chief town, or else of its best site." },
  empire = { list = "empires", doc = "Its owner. An enemy may hold its hexes until the peace." },
  former = { list = "empires", doc = "The owner before that." },
  taken = { type = "integer", doc = "The turn when it passed from that one." },
  culture = { list = "cultures", doc = "Of most of its hexes." },
  neighbors = { type = "table", list = "provinces", doc = "Those that it touches." },
} }
define.layer "province" {
  doc = "An id from `provinces`, or 0.", type = "integer", min = 0, max = 65535, list = "provinces",
}

define.tuning "provinces" {
  doc = "How the land is divided. Distances are those of the default map.",
  spacing = ranged(3, 1, 30),         -- no two seats lie within this many steps
  least_island = ranged(8, 1, 1e6),   -- hexes; a smaller one joins a province across the water
  obstacles = ranged(0.2, 0, 10),     -- times a hex's resistance: its added cost, as on a ridge or a river
  culture_lines = ranged(15, 0, 1e4), -- the added cost where two peoples meet
  water = ranged(5, 1, 1000),         -- the cost of a hex of water
}
