-- What a start's region can mostly be made of.
require "placement.kinds"

local passable = { "flat", "hills" }

define.region_type "desert" { counts = { plot = "flat", terrain = "desert" }, threshold = 0.2, draws = 4 }
define.region_type "tundra" { counts = { plot = "flat", terrain = "tundra" }, threshold = 0.2, draws = 1 }
define.region_type "jungle" { counts = { plot = passable, feature = "jungle" }, threshold = 0.28, draws = 2 }
define.region_type "forest" {
  counts = { plot = passable, feature = "forest" }, threshold = 0.28, draws = 3,
  needs = function(shares, margin) return (shares.tundra or 0) < (0.2 + margin) / 2 end,
}
define.region_type "hills" {
  counts = { plot = "hills" }, threshold = 0.37, draws = 5, third_ring = 2, infertile = true,
}
define.region_type "plains" {
  counts = { plot = "flat", terrain = "plains" }, threshold = 0.3, priority = 1, draws = 6,
  needs = function(shares) return (shares.grassland or 0) < 0.8 * shares.plains end,
}
define.region_type "grassland" {
  counts = { plot = "flat", terrain = "grassland" }, threshold = 0.3, priority = 1, draws = 7,
  needs = function(shares) return (shares.plains or 0) < 0.8 * shares.grassland end,
}
define.region_type "hybrid" { priority = 0, draws = 8 }
