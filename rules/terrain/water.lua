-- Seas, lakes, coasts and rivers.
define.tuning "water" {
  sea_size = 50,    -- a body of water this large is sea, and so is the largest
  lake_depth = 2,   -- a hollow this deep holds a lake; a shallower one silts up
  lake_share = 0.012, -- but at most this share of the land drowns, so that `land` is still met
  river_flux = 30,  -- where a river starts
  most_rivers = 0.21, -- of the land: the smooth slopes of a large map would have more, so its flux is scaled down
  runoff = 0.47,    -- flux for each unit of rainfall
  usual_rain = 10,  -- runoff is scaled halfway towards this mean, so that wet and dry regions both get rivers
}

local SHORE = 20
-- The fall of filled ground from one hex to the next. It varies, so that rivers wander across it.
local LEAST_FALL, UNEVEN_FALL = 0.0001, 0.002
local FARTHEST_COAST, SAMPLES = 101, 12000

define.stage "water_bodies" {
  doc = "Tells seas from lakes.",
  after = "sea_level",
  run = function(world)
    local land = world.height:ge(SHORE)
    local size = world:components(~land).size
    local least_sea = math.min(tuning.water.sea_size, world.all:max(size))
    world.surface = where(land, "land", where(size:ge(least_sea), "sea", "lake"))
  end,
}

define.stage "hollows" {
  doc = "Floods the land from its shores upwards. That fills each hollow, and shows every hex its way down.",
  after = "water_bodies",
  run = function(world)
    local t, elevation, land = tuning.water, world.elevation, world.surface.land
    local all_dry = world:count(land) == world.cell_count
    if all_dry then world.surface[(world.all:best(-elevation))] = "lake" end
    local dry = world:cells(land)
    local flood = world:spread {
      from = world.surface.water & world.water_neighbors:lt(world.disk_size - 1),
      through = land,
      floor = elevation,
      cost = LEAST_FALL + random("wander") ^ 3 * UNEVEN_FALL,
    }
    if #dry == 0 then return end
    local depth = flood.cost - elevation
    local hollows = dry:where(depth:gt(t.lake_depth))
    local drowned = math.floor(#dry * t.lake_share) - (all_dry and 1 or 0)
    hollows:sort(-depth):slice(1, drowned):set(world.surface, "lake")
    dry:set(elevation, flood.cost, world.height, flood.cost:floor(), world.downstream, flood.parent)
  end,
}

define.stage "coasts" {
  doc = "Measures the landmasses, seas and lakes, and each hex's distance from a shore.",
  after = "hollows",
  run = function(world)
    local land, water_around = world.surface.land, world.water_neighbors
    local shore = where(land, water_around:gt(0), water_around:lt(world.disk_size - 1))
    local steps = (world:spread { from = shore, budget = FARTHEST_COAST - 2 }.cost + 1):min(FARTHEST_COAST)
    world.coast_distance = where(land, steps, -steps)
    world.landmass = world:components(land).id
    world.body_size = world:components(world.surface).size
  end,
}

define.stage "rivers" {
  doc = "Adds up the rain along each hex's way down.",
  after = "rainfall",
  run = function(world, rng)
    local t = tuning.water
    local mean = world.all:sum(world.rainfall) / math.max(world:count(~world.surface.sea), 1)
    local runoff = t.runoff * math.sqrt(t.usual_rain / math.max(mean, 1))
    world.flux = world:accumulate(world.rainfall * runoff, world.downstream)
    local sample = world.all:sample(SAMPLES / world.cell_count, rng):where(world.surface.land)
    local least_river = sample:quantile(world.flux, 1 - t.most_rivers) or 0
    if least_river > t.river_flux then world.flux = world.flux * (t.river_flux / least_river) end
    world.river = where(world.surface.land & world.flux:ge(t.river_flux), world.flux:floor(), 0)
  end,
}
