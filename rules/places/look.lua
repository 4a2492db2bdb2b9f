-- How places are lettered. Earlier rules get room first.

local PALE, HALO, WATER, ROCK = "#e9f3f2", "#faf4e4", "#0f416b", "#452c1c"
local OPEN_SEA = { surface = "sea", temperature = { min = -4 } } -- pale letters would be lost on the ice

define.label "seas" {
  list = "places", layer = "place", kind = "sea", fit = "inside", on = OPEN_SEA,
  color = PALE, opacity = 0.75, italic = true, spacing = 0.22, smallest = 19, largest = 40,
}
define.label "continents" {
  list = "places", layer = "place", kind = "continent", fit = "inside", most = 12,
  color = ROCK, halo = HALO, opacity = 0.85, capitals = true, spacing = 0.5, smallest = 24, largest = 56,
}
define.label "ranges" {
  list = "places", layer = "landmark", kind = "range", fit = "axis", most = 4,
  color = ROCK, halo = HALO, italic = true, spacing = 0.08, smallest = 21, largest = 42,
}
define.label "rivers" {
  list = "places", layer = "landmark", kind = "river", fit = "course", along = "downstream", most = 5,
  color = WATER, halo = HALO, italic = true, spacing = 0.04, smallest = 20, largest = 28,
}
define.label "lakes" {
  list = "places", layer = "place", kind = "lake", fit = "beside", most = 3,
  color = WATER, halo = HALO, italic = true, smallest = 20, largest = 28,
}
define.label "islands" {
  list = "places", layer = "place", kind = "island", fit = "beside", on = OPEN_SEA, most = 6,
  color = PALE, opacity = 0.9, spacing = 0.06, smallest = 19, largest = 28,
}
