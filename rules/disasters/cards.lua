-- The three ability cards.
require "disasters.kinds"

define.card "heatwave" {
  land = { green = -1, water = -1 },
  against = {
    drought = { starts = "drought", at = "neighbor" },
    flood = { ends = true },
    wildfire = { starts = "wildfire", at = "neighbor" },
    thunderstorm = { prolongs = 2 },
    blaze = { starts = { "blaze", "wildfire" }, at = "untried_neighbor" },
  },
}

define.card "bonfire" {
  land = { green = -2 },
  village = { starts = "blaze" },
  against = {
    drought = { starts = "wildfire" },
    wildfire = { starts = "wildfire", at = "neighbor" },
  },
}

define.card "cold_front" {
  land = { green = 1, water = 1 },
  against = {
    drought = { ends = true },
    flood = { starts = "flood", at = "neighbor" },
    wildfire = { ends = true },
    thunderstorm = { prolongs = -2 },
    blaze = { ends = true },
  },
}
