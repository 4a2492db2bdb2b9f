-- The named features of the land, and the layers that tie them to their hexes.

define.list "places" { doc = "The named features of the land.", recorded = true, fields = {
  kind = "string", name = "string", title = "string", cell = "cell", size = { type = "integer", doc = "Its hexes." },
  vanished = { type = "integer", doc = "The turn when an edit took its last hex." },
} }
define.layer "place" {
  doc = "The continent, island, sea or lake that the hex is part of: an id from `places`, or 0.",
  type = "integer", min = 0, max = 65535, list = "places",
}
define.layer "landmark" {
  doc = "The river in the hex, or else the mountain range: an id from `places`, or 0.",
  type = "integer", min = 0, max = 65535, list = "places",
}

define.tuning "places" {
  doc = "For each kind of place: the fewest hexes that earn a name, the most that are named, and their titles.",
  continent = { hexes = 40, most = 12, titles = { "{name}" } },
  island = { hexes = 3, most = 30, titles = { "{name}", "Isle of {name}", "{name} Island" } },
  sea = { hexes = 12, most = 24, titles = { "Sea of {name}", "{name} Sea" } },
  lake = { hexes = 2, most = 16, titles = { "Lake {name}" } },
  river = { hexes = 6, most = 40, titles = { "River {name}" } },
  range = { hexes = 5, most = 24, titles = { "{name} Mountains", "{name} Mountains", "{name} Range" } },
  continent_share = 0.08, -- of the land: a smaller landmass is an island
  ocean_share = 0.065, ocean_title = "{name} Ocean", -- of the map: a sea this large is an ocean
  seas_apart = 0.16, -- of the map's longer side: the least between the middles of two seas
  range_height = 54, peak_height = 67, -- a range is ground above the first that reaches the second
}
