-- The natural wonders.
require "placement.kinds"

local passable = { "flat", "hills" }
local green = { plot = passable, terrain = { "grassland", "plains" } }
local open_sea = { terrain = "ocean", feature = "none" }
local coast, mountain, hills = { terrain = "coast" }, { plot = "mountain" }, { plot = "hills" }
local coast_or_grass = { terrain = { "coast", "grassland" } }
local peak = { plot = "mountain", feature = "none" }

define.wonder "reef" {
  title = "Reef", on = open_sea, second = { terrain = { "coast", "ocean" }, feature = "none" },
  neighbors = { { on = { plot = "water" }, min = 6 }, { on = coast, min = 1 } }, becomes = { terrain = "coast" },
}
define.wonder "sea_volcano" {
  title = "Volcano", on = open_sea, neighbors = { { on = coast, min = 1 }, { on = { feature = "ice" }, max = 0 } },
  becomes = { terrain = "coast" }, around = { on = { terrain = "ocean" }, terrain = "coast" },
}
define.wonder "lone_peak" {
  title = "Peak", on = green, mainland = false, becomes = peak,
  neighbors = {
    { on = { { terrain = { "coast", "desert", "tundra" } }, mountain, { feature = "marsh" } }, max = 0 },
    { on = hills, max = 2 },
  },
}
define.wonder "high_peak" {
  title = "Summit", on = { terrain = { "grassland", "plains" } }, becomes = peak,
  neighbors = {
    { on = { plot = { "hills", "mountain" } }, min = 4 },
    { on = { coast, { feature = "marsh" } }, max = 0 },
    { on = { terrain = "desert" }, max = 1 },
  },
}
define.wonder "mesa" {
  title = "Mesa", on = { terrain = { "plains", "desert", "tundra" } }, becomes = peak,
  neighbors = { { on = hills, min = 2 }, { on = mountain, max = 2 }, { on = coast_or_grass, max = 0 } },
}
define.wonder "crater" {
  title = "Crater", on = { terrain = { "desert", "tundra" } }, becomes = peak,
  neighbors = { { on = coast_or_grass, max = 0 }, { on = mountain, max = 2 } },
}
define.wonder "sea_cliff" {
  title = "Rock", on = { terrain = "grassland", coastal = true }, becomes = peak,
  neighbors = { { on = coast, min = 1, max = 5 }, { on = mountain, min = 1, max = 1 } },
}
define.wonder "lost_city" {
  title = "Lost City", weight = 2, on = { plot = passable, terrain = "plains" },
  neighbors = { { on = { feature = "jungle" }, min = 1 }, { on = coast, max = 0 } },
  becomes = { plot = "flat", feature = "none" },
}
