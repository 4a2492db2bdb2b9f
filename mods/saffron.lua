-- A new luxury. It joins the draws for regions and city states, and the legend of `--set view=resources`.
define.resource "saffron" {
  class = "luxury", color = "#e8a013",
  on = { -- best first
    { plot = "flat", terrain = "plains", feature = "none" },
    { plot = { "flat", "hills" }, terrain = { "plains", "grassland" } },
  },
  weight = 40, regions = { plains = 40, hybrid = 20, grassland = 10 }, uses = { city_state = 10 },
  becomes = { feature = "none" },
}
