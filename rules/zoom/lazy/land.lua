-- A zoom's coast, relief and climate: the parent's, with detail that follows from the place.
local drain = require "zoom.lazy.rivers"
local heights = require "terrain.heights"
local run_stage = require "terrain.lazy.run_stage"

local SHORE, HIGHEST, kilometres = heights.SHORE, heights.HIGHEST, heights.kilometres
-- The coast never strays so far as to cross the line between two of the parent's middles, so a strait or an isthmus
-- stays what it was.
local MOST_STRAY = 0.45

---@param world World
---@param zoom table
local function place_on_globe(world, zoom)
  local parent = zoom.parent
  local top, bottom = parent.settings.latitude:match("^(.*):(.*)$")
  local function latitude(row)
    return clamp(top + (bottom - top) * ((zoom.top + row - 0.5) / zoom.factor + 0.5) / parent.rows, -90, 90)
  end
  world.settings.latitude = ("%g:%g"):format(latitude(0), latitude(world.rows))
  world.settings.hex_km = parent.settings.hex_km / zoom.factor
end

---@param world World
---@param zoom table
---@return Expr source the parent's cell that each hex is part of
local function draw_coast(world, zoom)
  local theirs = zoom.parent.surface
  local stray = (zoom.detail("zoom_coast", 1.3) * tuning.zoom.coves):clamp(-MOST_STRAY, MOST_STRAY)
  local land = world:snapshot((zoom.smooth(theirs.land) + stray):gt(0.5))
  local waters = world:components(~land).id
  local open = (zoom.middles .. world:cells(world.disk_size:lt(7))):tally(waters)
  world:cells(~land & lookup(open, waters, 0):is(0)):set(land, true) -- pools that the noise has cut off
  local source = zoom.divide(theirs.land, land)
  world.surface = zoom.sample(theirs)
  world.settings.land = 100 * world:count(land) / world.cell_count
  return source
end

---@param world World
---@param zoom table
---@return Expr ridges from 0 in the valleys to 1 on the crests
local function raise_ground(world, zoom)
  local t, parent, surface = tuning.zoom, zoom.parent, world.surface
  local ridges = world:snapshot(zoom.detail("zoom_ridges", 1.2, true))
  local inland = (1 - zoom.smooth(parent.surface.sea) * 1.3):clamp(0.15, 1)
  local above = (zoom.smooth(parent.elevation, ~parent.surface.sea) - SHORE):max(0)
  local hills = zoom.detail("zoom_hills", 0.8):curve { { -0.5, 0 }, { 0.1, 0.2 }, { 0.8, 1.5 } } * t.hills
  local ground = SHORE + 0.1 + (above * (1 + (ridges - 0.5) * t.ridges) + hills) * inland
  local sea_bed = zoom.smooth(parent.elevation:min(SHORE)):min(SHORE - 0.5)
  world.elevation = where(surface.land, ground:min(HIGHEST), where(surface.sea, sea_bed, zoom.sample(parent.elevation)))
  return ridges
end

---What stood by the water stays there.
---@param world World
---@param zoom table
---@param great Expr the mask of the parent's rivers
---@return Expr worth as a site
local function site_worth(world, zoom, great)
  local parent = zoom.parent
  local settled = defined("layer", "houses") and parent.houses:gt(0) or parent.here:lt(0)
  if defined("family", "towns") then settled = settled | parent.town:gt(0) end
  local port = zoom.sample(settled & parent.water_neighbors:gt(0)) & world.water_neighbors:gt(0)
  local harbor = zoom.sample(settled & parent.by_sea) & world.by_sea
  local bank = zoom.sample(settled & parent.river:gt(0)) & great
  local inshore = zoom.sample(parent.coast_distance:is(-1)) & world.surface.land:neighbor_max():gt(0)
  local worth = port * 2 + harbor * 2 + bank + inshore + 0
  if not defined("family", "routes") then return worth end
  -- A port between two seas takes the shore that its ships use.
  local by_lane = zoom.sample(parent.traffic:gt(0) & parent.surface.water):neighbor_max():gt(0)
  return worth + (port & by_lane) * 1.5
end

---A biome that the rules would not give its hex was put there by a mod, an edit or an import, and stays.
---@param world World
---@param zoom table
local function follow_climate(world, zoom)
  local parent, lapse = zoom.parent, tuning.climate.cooling_per_km
  world.temperature = zoom.smooth(parent.temperature + kilometres(parent) * lapse) - kilometres(world) * lapse
  run_stage(world, "coasts")
  run_stage(world, "moisture")
  run_stage(world, "biomes")
  local held = parent:snapshot(parent.biome)
  run_stage(parent, "biomes")
  world:cells(zoom.sample(held:ne(parent.biome))):set(world.biome, zoom.sample(held))
  parent.biome = held
  run_stage(world, "population")
end

---A river's name follows its course, and a range's keeps to the high ground.
---@param world World
---@param zoom table
---@param course Expr the parent's cell whose river runs here, or -1
local function keep_landmarks(world, zoom, course)
  local parent = zoom.parent
  local is_range = zoom.sample(parent.river:is(0)) & world.height:ge(tuning.places.range_height - 10)
  local named = zoom.sample(parent.landmark * parent.river:gt(0), course:max(0))
  world.landmark = where(course:ge(0), named, world.landmark * is_range)
  world:cells(world.landmark:gt(0) & world.landmark:field("forgotten"):gt(0)):set(world.landmark, 0)
  local bodies, landmarks = world.all:tally(world.place), world.all:tally(world.landmark)
  for id, place in world.places:each() do
    place.size = bodies[id] or landmarks[id] or 0
    if landmarks[id] then
      place.cell = world:cells(world.landmark:is(id)):best(world.elevation * (place.kind == "river" and -1 or 1))
    end
  end
end

---@param world World
---@param zoom table
return function(world, zoom)
  local parent = zoom.parent
  place_on_globe(world, zoom)
  local source = draw_coast(world, zoom)
  local ridges = raise_ground(world, zoom)
  local patches = (1 + zoom.detail("zoom_rain", 1) * tuning.zoom.rain_patches):max(0)
  world.rainfall = zoom.smooth(parent.rainfall, ~parent.surface.sea) * patches * ~world.surface.sea
  local course = drain(world, zoom, source, ridges)
  zoom.bring_the_rest(site_worth(world, zoom, course:ge(0)))
  follow_climate(world, zoom)
  if defined("family", "places") then keep_landmarks(world, zoom, course) end
end
