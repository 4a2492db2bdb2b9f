-- What a town is, and what it announces.

define.list "towns" { doc = "The towns, with their ruins.", recorded = true, fields = {
  name = "string", cell = { type = "cell", required = true }, founded = "integer",
  abandoned = { type = "integer", doc = "The turn since which it is a ruin." },
  cause = { type = "string", doc = "What made it a ruin, as in `town_abandoned`." },
  population = { type = "number", required = true, within = 0.1 },
  peak = { type = "number", required = true, doc = "The most people that it has had." },
  rank = { type = "string", doc = "A name of the layer `town_rank`." },
  empire = { list = "empires", doc = "That held it at the last census." },
  factors = { type = "table", recorded = false, doc = "What multiplied the people of its houses at the last census." },
  suffered = { type = "table", recorded = false, doc = "Its last famine, plague or fire." },
} }
define.layer "town" {
  doc = "An id from `towns`, of a ruin too, or 0.",
  zoom = "point", type = "integer", min = 0, list = "towns", export = false,
}
define.layer "townsfolk" {
  doc = "The population of the town in the hex, or 0.",
  zoom = "point", type = "integer", min = 0, changes = true, export = false,
}
define.layer "town_rank" {
  doc = "How large the town in the hex is.",
  zoom = "point", names = { "none", "ruin", "town", "city", "great_city" }, changes = true,
}
define.layer "_town_harvest" {
  doc = "The harvest that the town in the hex is used to.",
  zoom = "point", type = "number", changes = true, export = false,
}

define.tuning "towns" {
  doc = "Which villages become towns, and how large those grow.",
  least_houses = ranged(15, 1, 10000),    -- of a village that becomes a town, unless it is a capital
  founding_chance = ranged(0.15, 0, 1),   -- in seven turns
  spacing = ranged(3, 1, 32),             -- no town is founded within this many steps of another
  spacing_hexes = ranged(40000, 1, 1e9),  -- on a map with more hexes than this, the spacing grows with its width
  people_per_house = ranged(42, 1, 1e5),
  growth = ranged(0.25, 0, 1),            -- the share of the way to its natural size that a town goes in seven turns
  city = 10000, great_city = 25000,       -- the populations that earn these ranks

  -- What multiplies the people of the houses. At 0, each has no effect.
  food = ranged(2, 0, 10),       -- the power of the mean harvest of the hex and its neighbours
  water = ranged(2.4, 0, 100),   -- added for a great river, and half as much for a coast
  trade = ranged(0.21, 0, 100),  -- added for each point of trade
  capital = ranged(4.5, 0, 100), -- added for the capital of a great empire

  warmth = { { -8, 0.14 }, { 0, 0.4 }, { 5, 0.8 }, { 10, 1 } }, -- by degrees C: times the harvest
  great_empire_hexes = ranged(400, 1, 1e9),
  great_river_flux = ranged(1200, 1, 1e9),
  bonus_harvest = ranged(0.7, 0, 100), -- the share that a bonus resource adds to the harvest of its hex
}

define.event "town_founded" { doc = "A village became a `town`. `cause` is village, capital or resettled." }
define.event "town_grew" {
  doc = "A `town` reached a `rank` for the first time. `cause` is what did most: food, water, trade or capital.",
}
define.event "town_abandoned" { doc = "A `town` lost its last house to `cause`. It once had `peak` people." }
