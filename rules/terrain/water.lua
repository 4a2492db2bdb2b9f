-- Seas, lakes, coasts and rivers.
local drainage = require("terrain.drainage")
local globe = require("terrain.globe")
local heightmap = require("terrain.heightmap")

define.tuning "water" {
  sea_size = 50,    -- a body of water this large is sea, and so is the largest
  sea_degrees = 10, -- on a heightmap, so is one as large as a square with sides of this many degrees
  lake_depth = 2,   -- a hollow this deep holds a lake; a shallower one silts up
  lake_share = 0.012, -- but at most this share of the land drowns, so that `land` is still met
  wander = 1,       -- how far soft rock draws water from the steepest way down
  river_flux = 30,  -- where a river starts
  most_rivers = 0.21, -- of the land: the smooth slopes of a large map would have more, so its flux is scaled down
  runoff = 0.75,    -- flux for each unit of rainfall
  usual_rain = 10,  -- runoff is scaled halfway towards this mean, so that wet and dry regions both get rivers
  evaporation = 2.5, -- the flux that a desert lake loses in each hex, for each degree of warmth
  desert_rain = 4,   -- with less, a lake that loses all its inflow has no outlet
}

local SHORE = require("terrain.heights").SHORE
local FARTHEST_COAST = 101

define.stage "water_bodies" {
  doc = "Tells seas from lakes.",
  after = "sea_level",
  run = function(world)
    local land = world.height:ge(SHORE)
    local size = world:components(~land).size
    local least_sea = math.min(tuning.water.sea_size, world.all:max(size))
    if world.heightmap then
      local side = globe.degree(world) * tuning.water.sea_degrees
      least_sea = math.min(least_sea, side * side)
    end
    world.surface = where(land, "land", where(size:ge(least_sea), "sea", "lake"))
  end,
}

define.stage "hollows" {
  doc = "Fills each hollow, with silt or a lake, and shows every hex its way down to the sea.",
  after = "water_bodies",
  run = function(world)
    local t, elevation, surface = tuning.water, world.elevation, world.surface
    local outlet = surface.sea
    if world:count(outlet) == 0 then
      if world:count(surface.lake) == 0 then surface[(world.all:best(-elevation))] = "lake" end
      outlet = world:snapshot(surface.lake)
    end
    local drained, level, downstream = drainage.route(world, elevation:max(SHORE), outlet, surface.lake)
    local depth = level - elevation
    local hollows, room = drained:where(surface.land & depth:gt(t.lake_depth)), #drained * t.lake_share
    if #hollows > room then hollows = hollows:where(depth:gt(hollows:quantile(depth, 1 - room / #hollows))) end
    -- A heightmap shows its own lakes. Its hollows are basins whose gorges are narrower than a hex.
    if not heightmap.is_absolute(world) then hollows:set(surface, "lake") end
    drained:set(elevation, level, world.height, level:floor(), world.downstream, downstream)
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

---A factor in steps of 2%, so that a small edit to the land leaves far rivers as they were.
---@param factor number
---@return number
local function stepped(factor)
  return 1.02 ^ math.floor(math.log(factor, 1.02))
end

---The hexes of the lakes from which the desert sun takes all that flows in.
---@param world World
---@return Cells
local function closed_lakes(world)
  local t, lake = tuning.water, world.surface.lake
  local lakes = world:cells(lake)
  local dry = lakes:where(world.rainfall:lt(t.desert_rain))
  if #dry == 0 then return dry end
  local id = world:components(lake).id
  local feeders = lakes:expand():where(~lake & lake:at(world.downstream))
  local inflow = feeders:tally(id:at(world.downstream), world.flux)
  local loss = dry:tally(id, world.temperature:clamp(0, 30) * t.evaporation)
  return lakes:where(lookup(loss, id):gt(lookup(inflow, id)))
end

define.stage "rivers" {
  doc = "Adds up the rain along each hex's way down. A desert lake may keep all that reaches it.",
  after = "rainfall",
  run = function(world)
    local t, land = tuning.water, world:cells(world.surface.land)
    local runoff = t.runoff * stepped(math.sqrt(t.usual_rain / math.max(land:mean(world.rainfall) or 0, 1)))
    world.flux = world:accumulate(world.rainfall * runoff, world.downstream)
    local least_river = land:quantile(world.flux, 1 - t.most_rivers) or 0
    if least_river > t.river_flux then
      local cut = stepped(t.river_flux / least_river)
      runoff, world.flux = runoff * cut, world.flux * cut
    end
    local closed = closed_lakes(world)
    if #closed > 0 then
      closed:set(world.downstream, -1)
      world.flux = world:accumulate(world.rainfall * runoff, world.downstream)
    end
    world.river = where(world.surface.land & world.flux:ge(t.river_flux), world.flux:floor(), 0)
  end,
}
