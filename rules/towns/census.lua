-- At each census a town moves towards its natural size: the people of its houses, times four factors.
local founding = require "towns.founding"
local hardship = require "towns.hardship"
local towns = require "towns.town"

---@param resource table?
---@return boolean
local function is_bonus(resource)
  return resource ~= nil and resource.class == "bonus"
end

---@param world World
---@param spoilt? Expr a mask of the hexes that give none
---@return Expr mean of the hex and its neighbours
local function harvest(world, spoilt)
  local own = spoilt and world.tile.harvest * ~spoilt or world.tile.harvest
  if defined("layer", "resource") then
    own = own * (1 + tabulate(is_bonus, world.resource) * tuning.towns.bonus_harvest)
  end
  return own:disk_sum(1) / world.disk_size
end

---@param factors table<string, number>
---@return string name
local function greatest(factors)
  local best = "food"
  for name, factor in pairs(factors) do best = factor > factors[best] and name or best end
  return best
end

---An established town has shown that its site can feed it, so it grows or shrinks only by what changes.
---@param came Established
---@param natural number the size that the rules give to its houses
---@param houses integer
---@return number
local function established_size(came, natural, houses)
  if natural <= 0 then return natural end
  came.usual = came.usual or natural / houses
  -- People beyond the rules' are added, since a factor would make a great city of a desert town after one wet year.
  local own = came.people / came.houses
  local per_house = natural / houses * math.min(own / came.usual, 1) + math.max(own - came.usual, 0)
  return per_house * math.min(houses, came.houses)
end

---@param world World
---@param cells Cells of the towns that stand
local function grow(world, cells)
  local t = tuning.towns
  local ids, houses = cells:values(world.town), cells:values(world.houses)
  local food = cells:values((harvest(world):max(0.01) * towns.climate(world)) ^ t.food)
  local water = cells:values(1 + ((world.river / t.great_river_flux):min(1):sqrt() + world.by_sea / 2) * t.water)
  local trade = defined("layer", "trade") and cells:values(1 + world.trade * t.trade) or {}
  local owners = defined("family", "empires") and cells:values(world.empire) or {}
  local risen, all, empires, growth = {}, world.towns, owners[1] and world.empires, towns.per_census(t.growth)
  for place = 1, #ids do
    local town, empire = all[ids[place]], empires and empires[owners[place]]
    local is_capital = empire and empire.cell == town.cell and not empire.beyond
    local factors = town.factors or {}
    factors.food, factors.water, factors.trade = food[place], water[place], trade[place] or 1
    factors.capital = is_capital and 1 + t.capital * math.sqrt(math.min(empire.size / t.great_empire_hexes, 1)) or 1.0
    local natural = houses[place] * t.people_per_house * factors.food * factors.water * factors.trade * factors.capital
    if town._imported then natural = established_size(town._imported, natural, houses[place]) end
    local people, peak, owner = town.population, town.peak, empire and owners[place]
    if not town.factors or town.empire ~= owner then town.factors, town.empire = factors, owner end
    town._houses, town._natural = houses[place], round(natural)
    towns.resize(world, town, round(clamp(people + (natural - people) * growth, 1, towns.MOST_PEOPLE)))
    if town.peak > peak and town.rank ~= towns.rank(peak) then risen[#risen + 1] = town end
  end
  for _, town in ipairs(risen) do
    if not town.abandoned then
      towns.announce(world, "town_grew", town, { rank = town.rank, cause = greatest(town.factors) })
    end
  end
end

define.system "_town_harvests" {
  doc = "Towns bring in their harvests, and may starve or sicken.",
  every = towns.HARVEST_TURNS, after = "villages", before = "town_census",
  run = function(world)
    local cells, usual = towns.standing(world), world._town_harvest
    if defined("layer", "disaster") then
      hardship.harvest(world, cells, (1 - harvest(world, world.disaster.spoils_harvest) / usual:max(0.01)):max(0))
    end
    cells:set(usual, where(usual:gt(0), (usual + harvest(world)) / 2, harvest(world)))
  end,
}

define.system "town_census" {
  doc = "Villages become towns, and towns grow or shrink.",
  every = towns.CENSUS_TURNS, after = "villages",
  run = function(world, rng)
    founding.abandon(world, towns.restore_layers(world), "script")
    founding.villages(world, rng)
    grow(world, towns.standing(world))
  end,
}
