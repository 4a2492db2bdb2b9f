-- The families, in the order in which they load. Each is a folder, whose files load by name.
-- A folder that is not named here loads after them, and one that is missing is passed over.
return {
  "common", "terrain", "cultures", "places", "placement", "ecology", "disasters", "villages", "towns", "routes",
  "empires", "rulers", "faiths", "import", "chronicle",

  -- A family is also passed over when the one that it builds on is.
  needs = {
    places = "cultures", disasters = "ecology", villages = "ecology", towns = "villages", routes = "towns",
    rulers = "empires", faiths = "towns",
  },
}
