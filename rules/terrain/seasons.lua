-- What the year and the lie of the continents add to the climate of a latitude. The numbers are fitted to Earth.
local globe = require("terrain.globe")
local kilometres = require("terrain.heights").kilometres

local seasons = {}

define.tuning "seasons" {
  doc = "Curves run over latitude, north or south, except `thirst`.",
  swing = { { 0, 0.5 }, { 60, 7.4 } }, -- degrees C from the mean to the warmest month, by the sea
  inland_swing = 1.9, -- so many times more, far from it
  warm_current = { { 36, 0 }, { 56, 6.3 }, { 70, 6.3 }, { 90, 0 } }, -- degrees C, east of an ocean
  cold_current = { { 8, 0 }, { 25, 4 }, { 42, 0 } }, -- on west coasts

  belt_shift = 5, -- degrees by which the belts of rain follow the sun
  belt_tilt = { { 5, 0 }, { 18, 11 }, { 32, 6 }, { 55, -7 } }, -- and by which east coasts have those nearer the pole
  monsoon_belt = { { 11, 0 }, { 30, 1 }, { 45, 0 } },
  eastern_rain = 7.7,      -- summer rain from a sea to the east
  monsoon = 14,          -- from a sea towards the equator, drawn in by land towards the pole
  highland_monsoon = 14, -- more for each kilometre of that land's height

  -- These add up to the logarithm of a factor on all rain.
  subtropics = { { 7.8, 0 }, { 24, 1 }, { 32, 1 }, { 37, 0 } },
  sinking_air = 2.8, -- in the subtropics, west of a continent
  steering = 1,      -- in the subtropics, for each kilometre of a range to the west, which turns moist air poleward
  highland_shadow = 0.65, -- for each kilometre of highlands that keep the equator's air out
  western_ocean = { { 4, 0.97 }, { 19, 0 } }, -- its air is drawn along the equator

  thirst = { { 0, 1.6 }, { 12, 1.2 }, { 25, 0.84 } }, -- by temperature: what a unit of rain is worth to plants
}

define.layer "_terrain_swing" {
  doc = "From the yearly mean to the warmest month, in degrees C. 0 where the temperature came without seasons.",
  type = "integer", min = 0, max = 100, export = false,
}

---@param world World
---@return Expr currents degrees C that they add to the mean
---@return Expr swing from the mean to the warmest month
function seasons.warmth(world)
  local t, degree, latitude = tuning.seasons, globe.degree(world), world.latitude:abs()
  local sea = globe.broad(world, world.surface.sea, 10)
  local function sea_at(east) return sea:shift(east * degree, 0) end
  local ocean, west_coast = (sea_at(-8) + sea_at(-20) + sea_at(-32)) / 3, (sea_at(-6) - sea_at(6)):max(0)
  local inland = 1 - globe.broad(world, sea, 20) + (1 - ocean) / 2
  return latitude:curve(t.warm_current) * (ocean - 0.5) - latitude:curve(t.cold_current) * west_coast,
    latitude:curve(t.swing) * (1 + inland * t.inland_swing)
end

---The rain of a summer and a winter, from air that is full of water.
---@param world World
---@param belt Expr latitude, north or south, bent by noise
---@param least Expr what falls even in a dry belt
---@return Expr
function seasons.rain(world, belt, least)
  local t, degree, poleward = tuning.seasons, globe.degree(world)
  local land, heights = globe.broad(world, ~world.surface.sea, 12), globe.broad(world, kilometres(world), 10)
  local function land_at(east) return land:shift(east * degree, 0) end
  local latitude = world.latitude:abs()
  local to_pole = poleward * latitude:min(10)

  local tilted = belt + (land_at(-9) - land_at(9)) * latitude:curve(t.belt_tilt)
  local draw = land:shift(0, to_pole) * t.monsoon + heights:shift(0, to_pole) * t.highland_monsoon
  local monsoon = (1 - land:shift(-8 * degree, to_pole * -1.3)) * draw + (1 - land_at(9)) ^ 2 * t.eastern_rain
  local summer = (tilted - t.belt_shift):abs():curve(tuning.climate.rain) + monsoon * latitude:curve(t.monsoon_belt)
  local winter = (tilted + t.belt_shift):curve(tuning.climate.rain)

  local highs = heights:shift(-12 * degree, 0) * t.steering - (land_at(9) + land_at(28)) / 2 * t.sinking_air
  local wetness = highs * belt:curve(t.subtropics) - heights:shift(0, -to_pole) * t.highland_shadow
    + (1 - land_at(-22)) * latitude:curve(t.western_ocean)
  return ((summer + winter) / 2):max(least) * wetness:exp()
end

return seasons
