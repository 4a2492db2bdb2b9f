-- Empires on their own: nothing else in the world bears on them, and jumps settle only empty land.
remove.family "provinces" -- and so no wars are declared: neighbours always fight
patch.tuning "couplings" {
  first_villages = 0, city_states = 0, terrain = 0, homelands = 0, seafaring = 0, houses = 0, deposits = 0,
  culture_splits = 0, foreign_rule = 0, plunder = 0, capitals = 0, map_size = 0,
  trade = 0, unrest = 0, foreign_unrest = 0, hardship = 0, revolts = 0, roads = 0, wastes = 0,
}
patch.tuning "empires" { invasion_chance = 0, fight_chance = 1, siege_turns = 0 }
