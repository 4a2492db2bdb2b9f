-- Types of region, and the impact layers.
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

for _, name in ipairs { "strategic", "luxury", "bonus", "fish", "city_state", "wonder", "marble" } do
  define.layer(name .. "_impact") {
    type = "integer", min = 0, max = 99, export = false, doc = "0 where nothing of this sort is near.",
  }
end

define.impact "strategic" { layer = "strategic_impact" }
define.impact "luxury" { layer = "luxury_impact", start = 3, city_state = 3 }
define.impact "bonus" { layer = "bonus_impact", start = 3, city_state = 3 }
define.impact "fish" { layer = "fish_impact", start = 3, city_state = 3, wonder = 0 }
define.impact "city_state" { layer = "city_state_impact", start = 6, city_state = 4 }
define.impact "wonder" { layer = "wonder_impact", start = 4, wonder = 0 }
define.impact "marble" { layer = "marble_impact", city_state = 3 }
