-- How the game view becomes Wesnoth's terrain codes. A mod adds its own names with patch.tuning "wesnoth".
define.tuning "wesnoth" {
  doc = "In a table of codes by terrain, `other` stands for the rest. A code that starts with ^ lies over the ground.",
  terrains = {
    grassland = "Gg", plains = "Gs", desert = "Dd", tundra = "Gd", snow = "Aa", coast = "Ww", ocean = "Wo", lake = "Ww",
  },
  plots = {
    hills = { other = "Hh", plains = "Hhd", tundra = "Hhd", desert = "Hd", snow = "Ha" },
    mountain = { other = "Mm", desert = "Md", tundra = "Ms", snow = "Ms" },
  },
  features = {
    forest = { other = "^Fds", tundra = "^Fp", snow = "^Fpa" }, jungle = { other = "^Ftr" }, oasis = { other = "^Do" },
    marsh = { other = "Ss" }, flood_plains = { other = "Gs" }, ice = { other = "Ai" }, atoll = { other = "Wwr" },
  },
  villages = { other = "^Vh", desert = "^Vda", snow = "^Vha", coast = "^Vm", lake = "^Vm" },
  keep = "Ke", castle = "Ce", ford = "Wwf", river = "Ww",
  great_river = 200,     -- a river of more flux is a ford only in every third hex
  land_per_village = 25, -- hexes
  most_villages = 16,    -- for each side
}
