-- The three ability cards. What each does to a disaster stands in that disaster's entry.
require "disasters.kinds"

define.card "heatwave" { land = { green = -1, water = -1 } }
define.card "bonfire" { land = { green = -2 }, village = { starts = "blaze" } }
define.card "cold_front" { land = { green = 1, water = 1 } }
