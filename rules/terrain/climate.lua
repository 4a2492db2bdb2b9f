-- Temperature, wind and rain. Distances are in degrees, so a regional map has the same weather as a whole world.
---@param text string
---@return number? top, number? bottom
local function edges(text)
  local degrees = {}
  for index, part in ipairs { text:upper():gsub("\u{B0}", ""):match("^([^:]*):([^:]*)$") } do
    local digits, side = part:match("^%s*([+-]?[%d.]+)%s*([NS]?)%s*$")
    local number = digits and tonumber(digits)
    if not number or math.abs(number) > 90 or number < 0 and side ~= "" then return nil, nil end
    degrees[index] = side == "S" and -number or number
  end
  return degrees[1], degrees[2]
end

define.setting "latitude" {
  doc = "The top and bottom edges in degrees, such as 70:30. Default 80:-80, and 60:30 for a heightmap.",
  type = "text",
  default = function(world) return world.heightmap and "60:30" or "80:-80" end,
  parse = function(text)
    local top, bottom = edges(text)
    if top then return ("%g:%g"):format(top, bottom) end
    return nil, "TOP:BOTTOM in degrees from -90 to 90, such as 70:30"
  end,
}

define.layer "latitude" {
  doc = "In degrees; south is negative.",
  type = "number", export = false,
  value = function(world)
    local top, bottom = edges(world.settings.latitude)
    return world.v * (bottom - top) + top
  end,
}

define.tuning "climate" {
  doc = "Curves run over latitude, north or south.",
  temperature = { { 0, 27.5 }, { 18, 26.5 }, { 30, 22 }, { 45, 13 }, { 60, 3 }, { 70, -4 }, { 80, -14 }, { 90, -25 } },
  temperature_noise = 3.5,
  cooling_per_km = 6.5,
  rain = { { 4, 26 }, { 12, 19 }, { 20, 5 }, { 29, 4.5 }, { 38, 16 }, { 52, 22 }, { 62, 17 }, { 80, 6 } },
  rain_noise = 0.75,
  belt_wander = 9, -- degrees by which noise bends the belts
  eastward_wind = { { 26, -1 }, { 34, 1 }, { 58, 1 }, { 68, -1 } },
  poleward_wind = { { 0, 0 }, { 6, -0.35 }, { 26, -0.35 }, { 34, 0.35 }, { 58, 0.35 }, { 68, -0.35 } },
  wind_steps = 7, wind_step = 3.5, -- air is followed for this many steps of this many degrees
  sea_gain = 0.55, land_loss = 0.06, -- shares of the air's water, per step
  mountain_loss = 0.011, -- more for each point of height above the foothills
  onshore_rain = 12, -- air straight from the sea brings this much even to a dry belt
  foothills = 36,
  uplift_rain = 0.035, -- more rain for each point of height that the last step climbed
  base_moisture = 3, river_moisture = 2, riverside_moisture = 1,
}

local SHORE, ZERO_METRES = 20, 18

define.stage "temperature" {
  doc = "Colder towards the poles and with height.",
  after = "coasts",
  run = function(world)
    local t = tuning.climate
    local kilometres = where(world.surface.sea, 0, (world.elevation - ZERO_METRES):max(0) ^ 2 / 1000)
    local weather = noise("temperature", { frequency = 6, octaves = 3 }) * t.temperature_noise
    world.temperature = world.latitude:abs():curve(t.temperature) - kilometres * t.cooling_per_km + weather
  end,
}

---Follows the air on its way to each hex: it gains water over sea, and loses it over land and mountains.
---@param world World
---@param belt Expr latitude, north or south
---@return Expr humidity from 0 to 1
---@return Expr climb in the last step
local function air(world, belt)
  local t, top, bottom = tuning.climate, edges(world.settings.latitude)
  local step = clamp(t.wind_step * world.rows / math.max(math.abs(top - bottom), 1), 1, world.columns / 12 + 1)
  local ground = world:blur(where(world.surface.sea, SHORE - 10, world.elevation:max(SHORE)), step * 0.7)
  local dx = belt:curve(t.eastward_wind) * step
  local towards_pole = where(world.latitude:ge(0), -step, step) * (top >= bottom and 1 or -1)
  local dy = (belt:curve(t.poleward_wind) + noise("wind", { frequency = 9 }) * 0.4) * towards_pole
  local humidity, upwind = 0.6, ground ---@type number|Expr, Expr
  for steps = t.wind_steps, 1, -1 do
    upwind = ground:shift(dx * -steps, dy * -steps)
    local at_sea = ((SHORE - upwind) / 10):clamp(0, 1)
    local loss = (t.land_loss + (upwind - t.foothills):max(0) * t.mountain_loss):min(0.9) * (1 - at_sea)
    humidity = humidity * (1 - loss) + (1 - humidity) * at_sea * t.sea_gain
  end
  return humidity --[[@as Expr]], ground:max(SHORE) - upwind:max(SHORE)
end

define.stage "rainfall" {
  doc = "Belts of wet and dry latitudes, with rain shadows behind mountains.",
  after = "temperature",
  run = function(world)
    local t = tuning.climate
    local belt = (world.latitude + noise("belts", { frequency = 7, octaves = 3 }) * t.belt_wander):abs()
    local humidity, climb = air(world, belt)
    local uplift = (1 + climb * t.uplift_rain):clamp(0.5, 1.8)
    local weather = (1 + noise("rain", { frequency = 10, octaves = 3 }) * t.rain_noise):max(0.1)
    local rain = belt:curve(t.rain):max(humidity ^ 3 * t.onshore_rain)
    world:cells(~world.surface.sea):set(world.rainfall, rain * humidity * uplift * weather)
  end,
}

define.stage "moisture" {
  doc = "Rain, and more along rivers.",
  after = "rivers",
  run = function(world)
    local t, river = tuning.climate, world.river
    local beside_river = river:neighbor_max():min(1) * t.riverside_moisture
    local banks = where(river:gt(0), t.river_moisture + (river / 100):min(4), beside_river)
    world.moisture = where(world.surface.land, t.base_moisture + world.rainfall + banks, 0)
  end,
}
