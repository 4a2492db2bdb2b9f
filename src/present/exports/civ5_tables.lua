-- How the game view becomes Civilization V's. A mod adds its own names with patch.tuning "civ5".
define.tuning "civ5" {
  doc = "The game's names, without their TERRAIN_, FEATURE_ or RESOURCE_.",
  plots = { hills = 1, mountain = 2 },
  terrains = {
    grassland = "GRASS", plains = "PLAINS", desert = "DESERT", tundra = "TUNDRA", snow = "SNOW",
    coast = "COAST", ocean = "OCEAN", lake = "COAST",
  },
  features = {
    ice = "ICE", jungle = "JUNGLE", marsh = "MARSH", oasis = "OASIS", flood_plains = "FLOOD_PLAINS",
    forest = "FOREST", atoll = "ATOLL",
  },
  wonders = {
    reef = "REEF", sea_volcano = "VOLCANO", lone_peak = "FUJI", high_peak = "KILIMANJARO", mesa = "MESA",
    crater = "CRATER", sea_cliff = "GIBRALTAR", lost_city = "EL_DORADO",
  },
  resources = {
    iron = "IRON", horses = "HORSE", coal = "COAL", oil = "OIL", aluminum = "ALUMINUM", uranium = "URANIUM",
    wheat = "WHEAT", cattle = "COW", sheep = "SHEEP", deer = "DEER", banana = "BANANA", fish = "FISH", stone = "STONE",
    bison = "BISON", whales = "WHALE", pearls = "PEARLS", crab = "CRAB", gold = "GOLD", silver = "SILVER",
    copper = "COPPER", gems = "GEMS", salt = "SALT", marble = "MARBLE", ivory = "IVORY", furs = "FUR", dyes = "DYE",
    spices = "SPICES", silk = "SILK", sugar = "SUGAR", cotton = "COTTON", wine = "WINE", incense = "INCENSE",
    truffles = "TRUFFLES", citrus = "CITRUS", cocoa = "COCOA",
  },
  -- For resources that the game lacks. Any other becomes one of its class.
  stand_ins = {
    coral = "PEARLS", jade = "GEMS", amber = "GEMS", lapis = "GEMS", olives = "WINE", coffee = "COCOA",
    tobacco = "COTTON", tea = "SPICES", perfume = "INCENSE",
  },
}
