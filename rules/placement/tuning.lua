-- The numbers that the steps read. Lists of { condition, points } give a plot the points of its first match.
local passable = { "flat", "hills" }

define.tuning "game_view" {
  doc = "How heights and biomes become plots, terrains and features.",
  mountain_height = 67, hills_height = 44,
  rough = 0.42, rough_height = 26, -- lower land is hills where its noise passes this
  shelf_steps = 2, shelf_height = 14, -- sea beside land is coast, and so is sea this near and this shallow
  desert_neighbors = 2, -- a river with this many runs through desert, and so makes flood plains
  tropics = 13.5, tropics_follow_jungle = false, -- in degrees; or as far from the equator as any jungle lies
  patch_hexes = 5, patchiness = 0.8, speckle = 0.45, -- the noise that mixes a landscape's terrains and features
  -- A biome that no landscape names looks like the first of these that suits it.
  unnamed = {
    { forest = false, habitability = 0, terrains = { snow = 1 }, features = {} },
    { forest = false, habitability = 9, terrains = { desert = 1 }, features = {} },
    { forest = false, habitability = 1e9, terrains = { grassland = 1, plains = 1 }, features = {} },
    { forest = true, habitability = 1e9, terrains = { grassland = 6, plains = 4 }, features = { forest = 65 } },
  },
}

define.tuning "placement_sizes" {
  doc = "What a map gets, by its hexes. Past the last row, wonders and luxuries grow with the land.",
  rows = {
    { hexes = 960, players = 2, wonders = 2, copies = 1, random_types = 4, luxuries = { 14, 18, 24 } },
    { hexes = 2016, players = 4, wonders = 3, copies = 2, random_types = 5, luxuries = { 24, 30, 40 } },
    { hexes = 2772, players = 6, wonders = 4, copies = 4, random_types = 5, luxuries = { 36, 45, 60 } },
    { hexes = 4160, players = 8, wonders = 5, copies = 6, random_types = 5, luxuries = { 48, 60, 80 } },
    { hexes = 6656, players = 10, wonders = 6, copies = 7, random_types = 7, luxuries = { 60, 75, 100 } },
    { hexes = 10240, players = 12, wonders = 7, copies = 8, random_types = 9, luxuries = { 76, 95, 128 } },
  },
  usual_land = 0.35,
}

define.tuning "regions" {
  doc = "How the land is shared out.",
  river = 1, fresh = 1, coastal = 2, -- fertility
  least_landmass = 0.25, quota = 0.7,
  players = {}, -- how many each landmass gets, from the largest down; if empty, they are dealt by fertility or size
  third = 0.33, rest_of_thirds = 0.485, half = 0.495, odd_margin = 0.1,
  odd_parts = { { 3, 2 }, { 3, 4 }, { 5, 6 }, { 5, 8 }, { 7, 10 }, { 7, 12 } },
}

define.tuning "starts" {
  doc = "How starts are scored and spaced.",
  on = { plot = passable, terrain = { except = "snow" }, feature = { except = "oasis" } },
  least_distance = 5, edge = 3, least_landmass = 20,
  most_sites = 400, -- a larger region scores a sample of about this many
  good_on_whole_map = { terrain = "coast" },
  rings = {
    { food = 1, production = 0, good = 3, junk = 6, good_points = 2, junk_points = -3,
      food_points = { 0, 8, 14, 18, 19, 18, 14 }, production_points = { 0, 10, 16, 20, 22, 24, 25 } },
    { food = 4, production = 0, good = 6, junk = 18, good_points = 2, junk_points = -3, production_per_food = 2,
      food_points = { 0, 2, 5, 10, 20, 25, 28, 30, 32, 34, 35 }, production_points = { 0, 10, 20, 25, 30, 35 } },
    { food = 4, production = 2, good = 8, junk = 9, good_points = 1, junk_points = -2 },
  },
  coastal_points = 60,
  crowding = { 97, 95, 92, 89, 69, 57, 24, 15 }, crowding_overlap = 1.2,
  zones = { 0.34, 0.67 },
}

define.tuning "fairness" {
  doc = "What the `balance` setting does.",
  radius = 3, river = 1, strategic = 1, bonus = 1, luxury = 2, -- worth
  best_share = 0.34, -- of a region's sites, by score
  land_weight = 0.5, crowding_weight = 0.6, center_weight = 0.05, -- against the gap in worth, which weighs 1
  tolerance = 0.12, most_cost = 0.5, -- a wider gap in worth, or a greater cost in all, widens the search
  most_regions = 64, -- with more, it stays in the region
  room = 1.8, most_room = 2.3, -- the most over the least: starts move within their regions, and past this beyond them
  land_share = 1.6, -- the same for each player's share of its landmass
  target = 0.95, most_bonuses = 12,
  floor = 0.92, most_in_all = 24, -- a start that is still below the floor gets any bonus that fits
  even_slack = 0.05, -- when the poorest start is this far below a part's `even` share, the leaders get no more of it
}

define.tuning "start_support" {
  doc = "What is done for a start that lacks production or food.",
  production = {
    -- Points towards the inner, outer and early scores, from ring 1 and from ring 2.
    { on = { plot = "hills" }, inner = 4, outer = 2, early = { 0, 0 } },
    { on = { plot = "flat", feature = "forest" }, inner = 2, outer = 1, early = { 2, 1 } },
    { on = { plot = "flat", terrain = "plains" }, inner = 1, outer = 1, early = { 1, 1 } },
  },
  hills = { inner = 2, outer = 8, on = { plot = "flat", riverside = false, feature = { except = "forest" } } },
  early = { inner = 3, early = 6 },
  balance_rings = { 4, 6 },
  food_points = {
    { { feature = "flood_plains" }, 4 },
    { { feature = "oasis" }, 2 },
    { { plot = "flat", terrain = "grassland", fresh = true }, 4 },
    { { plot = "flat", terrain = "grassland" }, 2 },
    { { plot = "flat", terrain = { "plains", "tundra" }, fresh = true }, 2 },
    { { { plot = "flat", terrain = "plains" }, { terrain = "lake" }, { plot = "hills", feature = "jungle" } }, 1 },
  },
  two_food = {
    { terrain = "lake" }, { feature = { "jungle", "oasis", "flood_plains" } },
    { plot = "flat", terrain = "grassland", feature = "none" },
  },
  -- The first row whose limits all hold. Each figure must be below its limit.
  food_due = {
    { total = 4, inner = 1, due = 5 },
    { total = 6, due = 4 },
    { total = 8, due = 3 }, { total = 12, inner = 5, due = 3 },
    { total = 17, inner = 9, due = 2 }, { natural = 2, due = 2 },
    { total = 24, inner = 11, due = 1 }, { natural = 3, due = 1 },
    { inner_natural = 1, due = 1 }, { total = 20, due = 1 },
  },
  legendary_food = 2,
  meadow = { due = 3, on = { plot = "flat", terrain = "plains", feature = "none" }, terrain = "grassland" },
  ring_limits = { 2, 5 }, legendary_ring_limits = { 3, 5 },
  oasis = { on = { plot = "flat", terrain = "desert", feature = "none", fresh = false }, feature = "oasis" },
  grassy = { plot = passable, terrain = "grassland" }, dry = { plot = passable, terrain = "plains" },
  building = { { grassy = 9, dry = 0, due = 2 }, { grassy = 6, dry = 4, due = 1 } },
}

define.tuning "start_food" {
  doc = "The plots of good food that every start has in the end, in ring 1 and within two rings.",
  plots = { 1, 3 }, food = 2, bonus = 1,
  becomes = { plot = "flat", terrain = "grassland", feature = "none" },
}

define.tuning "richness" {
  doc = "What is added to a plot's yield when a site for a wonder or city state is measured.",
  nothing = { terrain = "ocean" },
  extras = {
    { { plot = "flat", fresh = true }, 0.25 }, { { terrain = "lake" }, -0.5 }, { { feature = "jungle" }, -0.5 },
    { { terrain = "coast", feature = "none" }, -1 },
  },
  bonus = 2,
}

define.tuning "wonders" {
  doc = "What every wonder's site needs.",
  radius = 3, land_richness = 28, sea_richness = 20, nearby = { plot = "flat" },
  spacing = 5, -- the map's rows are divided by this
  ocean_share = 0.25, most_sites = 5000,
}

define.tuning "city_states" {
  doc = "How city states are shared out, sited and fed.",
  per_player = 2,
  on = { surface = "land" }, -- where they may go
  per_region = { { 1.35, 1 }, { 2.7, 2 }, { 4.35, 3 }, { 5.7, 4 }, { 8, 6 }, { 11, 8 }, { 14, 10 } },
  empty_land_weight = 3, empty_land_share = { landmasses = 0.5, largest = 0.25, whole_map = 0 },
  radius = 2, most_richness = 30, wonder_distance = 4, not_beside = { feature = "ice" }, bands = 6, most_sites = 2000,
  least_production = 4,
  food_due = { { total = 12, due = 2 }, { inner = 4, due = 2 }, { total = 16, inner = 9, due = 1 } },
  ring_limits = { 2, 2 }, strategic_rings = 3,
}

define.tuning "luxuries" {
  doc = "How many luxuries go where. Triples are for scarce, standard and abundant.",
  most_regional_types = 16, second_weight = 0.5, coast_per_copy = 8, city_state_types = 3, city_state_odds = 0.75,
  at_start = 2, at_legendary_start = 3, start_ratio = 0.5,
  extra_copies = { -2, 0, 2 }, ratio = 0.25, regional_radius = { 1, 2 },
  random_shares = { 25, 25, 20, 15, 15 }, least_random = 3, random_radius = { 4, 6 },
  rare_per_player = { 0.5, 0.75, 1 }, least_rare = 2, rare_radius = 1,
}

define.tuning "deposits" {
  doc = "Deposits of every resource.",
  sparseness = 1.5, -- scarce multiplies every frequency by this, and abundant divides by it
  size_chance = 0.2, size_change = 0.2,
  minor_on = { plot = passable }, minor_frequency = 20, minor_radius = { 0, 1, 1, 2 },
  minor_per_player = false, -- one for every `minor_frequency` plots for each player
  sea_ratio = 0.2,
  rugged = { plot = { "hills", "mountain" } }, farmland = { plot = "flat", terrain = { "grassland", "plains" } },
  most_infertility = 2,
}

define.tuning "ruins" {
  doc = "A landmass of n hexes gets (n + extra) / hexes ruins, rounded up.",
  on = { plot = passable }, extra = 20, hexes = 40, least_landmass = 3, radius = 3,
}
