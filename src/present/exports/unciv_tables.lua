-- How the game view becomes Unciv's. A mod adds its own names with patch.tuning "unciv".
define.tuning "unciv" {
  doc = "The names of the game's ruleset, to the letter: one that it lacks makes the map incompatible.",
  ruleset = "Civ V - Gods & Kings",
  terrains = {
    grassland = "Grassland", plains = "Plains", desert = "Desert", tundra = "Tundra", snow = "Snow",
    coast = "Coast", ocean = "Ocean", lake = "Lakes",
  },
  features = {
    ice = "Ice", jungle = "Jungle", marsh = "Marsh", oasis = "Oasis", flood_plains = "Flood plains",
    forest = "Forest", atoll = "Atoll",
  },
  wonders = {
    reef = "Great Barrier Reef", sea_volcano = "Krakatoa", lone_peak = "Mount Fuji", high_peak = "Mount Kailash",
    mesa = "Grand Mesa", crater = "Barringer Crater", sea_cliff = "Rock of Gibraltar", lost_city = "El Dorado",
  },
  under_wonders = { ["Great Barrier Reef"] = "Coast", ["El Dorado"] = "Plains" }, -- any other stands on a mountain
  resources = {
    iron = "Iron", horses = "Horses", coal = "Coal", oil = "Oil", aluminum = "Aluminum", uranium = "Uranium",
    wheat = "Wheat", cattle = "Cattle", sheep = "Sheep", deer = "Deer", banana = "Bananas", fish = "Fish",
    stone = "Stone", whales = "Whales", pearls = "Pearls", crab = "Crab", gold = "Gold Ore", silver = "Silver",
    copper = "Copper", gems = "Gems", salt = "Salt", marble = "Marble", ivory = "Ivory", furs = "Furs", dyes = "Dyes",
    spices = "Spices", silk = "Silk", sugar = "Sugar", cotton = "Cotton", wine = "Wine", incense = "Incense",
    truffles = "Truffles", citrus = "Citrus",
  },
  -- For resources that the game lacks. Any other becomes one of its class.
  stand_ins = {
    bison = "Cattle", cocoa = "Citrus", coral = "Pearls", jade = "Gems", amber = "Gems", lapis = "Gems",
    olives = "Wine", coffee = "Sugar", tobacco = "Cotton", tea = "Spices", perfume = "Incense",
  },
}
