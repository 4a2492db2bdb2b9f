-- The layers that keep things apart, and how far starts, city states and wonders reach on each.
require "placement.kinds"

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
