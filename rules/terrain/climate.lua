-- Temperature and rain, from latitude, height and the sea. Distances are in degrees.
local globe = require("terrain.globe")
local heights = require("terrain.heights")
local seasons = require("terrain.seasons")
local winds = require("terrain.winds")

define.setting "climate" {
  doc = "Where warmth and rain come from: seasons, winds and currents, or plain noise.",
  type = "choice", values = { "seasons", "noise" }, default = "seasons",
}

define.tuning "climate" {
  doc = "Curves run over latitude, north or south.",
  temperature = { { 0, 28 }, { 18, 28 }, { 30, 20 }, { 45, 11.5 }, { 60, 2.5 }, { 70, -5 }, { 80, -13 }, { 90, -25 } },
  temperature_noise = 2,
  cooling_per_km = 6.5,
  rain = {
    { 0, 23 }, { 8, 22 }, { 16, 8.6 }, { 24, 5.2 }, { 32, 5.8 }, { 40, 20 }, { 50, 25 }, { 62, 17 }, { 80, 5.3 },
  },
  rain_noise = 0.4,
  belt_wander = 8, -- degrees by which noise bends the belts
  eastward_wind = { { 28, -1 }, { 43, 1 }, { 58, 1 }, { 68, -1 } },
  poleward_wind = { { 0, 0 }, { 6, -0.6 }, { 26, -0.6 }, { 34, 0.5 }, { 58, 0.5 }, { 68, -0.35 } },
  wind_steps = 7, wind_step = 3.5, -- air is followed for this many steps of this many degrees
  sea_gain = 0.3, land_loss = 0.04, -- shares of the air's water, per step
  mountain_loss = 0.007, -- more for each point of height above the foothills
  onshore_rain = 9.7, -- air straight from the sea brings this much even to a dry belt
  foothills = 44,
  uplift_rain = 0.02, -- more rain for each point of height that the last step climbed
  base_moisture = 3, river_moisture = 1.2, riverside_moisture = 0.7,
}

define.tuning "noise_climate" {
  doc = "For climate=noise. Each curve runs over a Perlin noise of this many features across the map.",
  frequency = 6,
  temperature = { { -0.7, -12 }, { -0.35, 2 }, { 0, 16 }, { 0.3, 25 }, { 0.7, 30 } },
  rainfall = { { -0.5, 0 }, { -0.25, 3 }, { 0, 8 }, { 0.25, 16 }, { 0.7, 30 } },
}

---@param world World
---@param name "temperature"|"rainfall"
---@return Expr? nil unless the climate is plain noise
local function from_noise(world, name)
  if world.settings.climate ~= "noise" then return nil end
  local t = tuning.noise_climate
  return noise(name, { frequency = t.frequency, octaves = 3 }):curve(t[name])
end

define.stage "temperature" {
  doc = "Colder towards the poles and with height. Currents warm and chill the coasts; interiors have hard winters.",
  after = "coasts",
  run = function(world)
    local plain = from_noise(world, "temperature")
    if plain then return world.all:set(world.temperature, plain) end
    local t = tuning.climate
    local currents, swing = seasons.warmth(world)
    local weather = noise("temperature", { frequency = 6, octaves = 3 }) * t.temperature_noise
    local at_sea_level = globe.broad(world, world.latitude:abs():curve(t.temperature) + currents + weather)
    world.temperature = at_sea_level - heights.kilometres(world) * t.cooling_per_km
    world._terrain_swing = globe.broad(world, swing):max(1)
  end,
}

define.stage "rainfall" {
  doc = "Belts of rain that follow the sun, monsoons, and rain shadows behind mountains.",
  after = "temperature",
  run = function(world)
    local ashore, plain = world:cells(~world.surface.sea), from_noise(world, "rainfall")
    if plain then return ashore:set(world.rainfall, plain) end
    local t = tuning.climate
    local belt = (world.latitude + noise("belts", { frequency = 22, octaves = 3, gain = 0.6 }) * t.belt_wander):abs()
    local humidity, climb, ground = winds.follow(world, belt)
    local rain = seasons.rain(world, belt, humidity ^ 3 * t.onshore_rain)
    local uplift = (1 + climb * t.uplift_rain):clamp(0.5, 1.8)
    local weather = (1 + noise("rain", { frequency = 14, octaves = 3 }) * t.rain_noise):max(0.1)
    local hills = (1 + (world.elevation - ground:max(heights.SHORE)) * t.uplift_rain):clamp(0.7, 1.5)
    ashore:set(world.rainfall, globe.broad(world, rain * humidity * uplift * weather) * hills)
  end,
}

define.stage "moisture" {
  doc = "Rain, less what the heat takes, and more along rivers.",
  after = "rivers",
  run = function(world)
    local t, river = tuning.climate, world.river
    local beside_river = river:neighbor_max():min(1) * t.riverside_moisture
    local banks = where(river:gt(0), t.river_moisture + (river / 100):min(4), beside_river)
    local rain = world.rainfall * world.temperature:curve(tuning.seasons.thirst)
    world.moisture = where(world.surface.land, t.base_moisture + rain + banks, 0)
  end,
}
