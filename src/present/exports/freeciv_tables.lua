-- How the game view becomes Freeciv's classic ruleset. A mod adds its own names with patch.tuning "freeciv".
define.tuning "freeciv" {
  doc = "A hex takes the first terrain that its plot, feature or terrain has here.",
  plots = { hills = "Hills", mountain = "Mountains" },
  features = { forest = "Forest", jungle = "Jungle", marsh = "Swamp" },
  terrains = {
    grassland = "Grassland", plains = "Plains", tundra = "Tundra", desert = "Desert", snow = "Glacier",
    coast = "Ocean", ocean = "Deep Ocean", lake = "Lake",
  },
  other_land = "Plains", other_water = "Ocean",
  -- Freeciv drops a resource that its terrain does not allow. Each of ours lists its likenesses, best first;
  -- where none is allowed, the terrain's first resource stands in, or its last for a luxury.
  resources = {
    iron = { "Iron", "Coal" }, coal = { "Coal" }, oil = { "Oil" }, aluminum = { "Iron", "Coal" },
    uranium = { "Iron", "Coal" }, horses = { "Buffalo" }, wheat = { "Wheat" }, banana = { "Fruit" },
    deer = { "Game", "Pheasant" }, cattle = { "Buffalo" }, bison = { "Buffalo" }, fish = { "Fish" },
    whales = { "Whales" }, crab = { "Fish" }, gold = { "Gold", "Gems" }, silver = { "Gold", "Gems" },
    gems = { "Gems" }, furs = { "Furs", "Pheasant" }, ivory = { "Ivory" }, silk = { "Silk" }, wine = { "Wine" },
    spices = { "Spice", "Fruit" }, citrus = { "Fruit" }, cocoa = { "Fruit" }, sugar = { "Spice", "Fruit" },
  },
  -- Each terrain's letter in the file, then the resources that it allows.
  ruleset = {
    Lake = { "+", "Fish" }, Ocean = { " ", "Fish", "Whales" }, ["Deep Ocean"] = { ":" },
    Glacier = { "a", "Oil", "Ivory" }, Desert = { "d", "Oil", "Oasis" }, Forest = { "f", "Pheasant", "Silk" },
    Grassland = { "g", "Resources" }, Hills = { "h", "Coal", "Wine" }, Jungle = { "j", "Fruit", "Gems" },
    Mountains = { "m", "Iron", "Gold" }, Plains = { "p", "Wheat", "Buffalo" }, Swamp = { "s", "Peat", "Spice" },
    Tundra = { "t", "Game", "Furs" },
  },
}
