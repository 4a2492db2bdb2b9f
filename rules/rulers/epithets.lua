-- What a reign is remembered for. `growth` is the empire's size at its end over that at its start.

define.epithet "old" {
  earned = function(reign) return reign.years >= 48 end, words = { "the Old", "the Grey", "the Enduring" },
}
define.epithet "brief" { earned = function(reign) return reign.years <= 2 end, words = { "the Brief" } }
define.epithet "peaceful" {
  earned = function(reign)
    return reign.years >= 35 and math.abs(reign.growth - 1) < 0.02 and not reign.counts.war_ended
  end,
  words = { "the Peaceful", "the Quiet", "the Mild" },
}
define.epithet "seafarer" {
  earned = function(reign) return (reign.counts.colony_founded or 0) >= 2 end,
  words = { "the Navigator", "the Seafarer" },
}
define.epithet "convert" {
  earned = function(reign) return reign.counts.empire_converted end,
  words = { "the Pious", "the Convert", "the Blessed" },
}
define.epithet "afflicted" {
  earned = function(reign) return (reign.counts.town_stricken or 0) >= 6 end,
  words = { "the Sorrowful", "the Ill-starred" },
}
define.epithet "loser" {
  earned = function(reign) return reign.growth <= 0.65 end, words = { "the Unlucky", "the Unready", "Lackland" },
}
define.epithet "exile" {
  earned = function(reign) return reign.counts.capital_lost and reign.growth < 1 end,
  words = { "the Exile", "the Wanderer" },
}
define.epithet "conqueror" {
  earned = function(reign) return reign.growth >= 1.4 and reign.counts.war_ended end,
  words = { "the Conqueror", "the Bold", "the Victorious", "the Hammer" },
}
define.epithet "great" { earned = function(reign) return reign.counts.empire_great end, words = { "the Great" } }
define.epithet "last" { earned = function(reign) return reign.fate == "fall" end, words = { "the Last" } }
