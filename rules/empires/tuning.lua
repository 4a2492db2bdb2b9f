-- The numbers behind empires. Rates and distances are those of the default map: see scale.lua.
define.tuning "empires" {
  doc = "How empires spread, fight and break.",
  spread_chance = ranged(0.15, 0, 1),    -- that an owned hex tries for another in a turn
  splinter_chance = ranged(0.005, 0, 1), -- that a newly settled hex founds an empire of its own
  jump_share = ranged(0.02, 0, 1),       -- of the tries, aim further off:
  nearest_jump = 2, farthest_jump = 20,
  invasion_chance = ranged(0.15, 0, 1),  -- that a jump onto a weaker empire's coast, on another landmass, takes it
  fight_chance = ranged(0.5, 0, 1),      -- that a try for a rival's hex comes to a fight
  takes_whole = false,       -- the winner of a fight takes the loser's every hex. Soon one or two empires are left
  siege_turns = 3,           -- this often, a hex cut off from its empire yields to a stronger neighbour; 0 for never
  cut_off = 1,               -- the most neighbours of its own empire that such a hex has
  fortune_turns = 200,       -- from one turn of fortune to the next, about
  split_factor = 0.07,       -- times the share of the land above `safe_share`: the chance of a split in a turn
  safe_share = 0.03,
  great_share = 0.12,        -- of the land, earns the great title
  peace_turns = 20,          -- without a conquest end a war
  survey_turns = 10,         -- between counts of houses, deposits, trade and unrest
  most_listed = ranged(20000, 1, 65535, "whole"), -- beyond this, the half of the fallen that fell first are forgotten
}

define.tuning "couplings" {
  doc = "How strongly the rest of the world bears on empires. At 0 each has no effect.",
  first_villages = 1, -- a first empire's capital has a village; times the houses of any new one
  city_states = 1,    -- the share of the city states that are empires
  terrain = 1,        -- times the `resistance` of a hex
  wastes = 1,         -- above 0, nobody settles the heart of a `barren` obstacle
  homelands = 0.8,    -- the share of advances that fail at the edge of a foreign culture
  seafaring = 1,      -- times the `jump_bonus` of an empire's culture type
  houses = 0.8,       -- the most that houses add to strength
  deposits = 0.65,    -- the most that strategic deposits add
  trade = 0.6,        -- the most that trade adds
  unrest = 1.3,       -- what an unrest of 1 takes away
  foreign_unrest = 0.45, -- the unrest of an empire wholly of foreign hexes
  hardship = 1.6,     -- and of one whose every village is ruined
  revolts = 0.04,     -- times the cube of unrest: the chance of a revolt in a turn
  roads = 0.7,        -- the share of a hex's resistance that a road takes away
  culture_splits = 1, -- the chance that a split follows a culture border, where there is one
  foreign_rule = 1.5, -- an empire wholly of foreign hexes splits this much more often, as a share
  plunder = 3,        -- the houses that a conquered village loses
  capitals = 1,       -- above 0, an empire moves a capital that it has lost
  map_size = 1,       -- the power of a large map's width by which its history speeds up
}

define.tuning "coupling_details" {
  doc = "The shape of each coupling.",
  half_houses = 120, half_deposits = 30, half_trade = 25, -- earn half of the most that they can add
  hardship_turns = ranged(30, 1, 1e6),       -- in which a hardship is half forgotten
  city_state_boldness = 0.04,                -- the share of a city state's advances that go ahead
  city_state_walls = 0.96,                   -- the share of attacks on one that fail
  least_rebels = 0.12, most_rebels = 0.8,    -- the share of an empire that a culture must hold to break away
  capital_depth = 3,                         -- a new capital lies this far inside the borders, if it can
  default_hexes = 10240,                     -- larger maps run faster
}
