-- The prevailing winds, and the water that they carry.
local globe = require("terrain.globe")

local winds = {}

local SHORE = require("terrain.heights").SHORE
local SEA_DEPTH, FIRST_HUMIDITY = 10, 0.6

---Follows the air on its way to each hex: it gains water over sea, and loses it over land and mountains.
---@param world World
---@param belt Expr latitude, north or south
---@return Expr humidity from 0 to 1
---@return Expr climb in the last step
---@return Expr ground the smoothed height, below 20 at sea
function winds.follow(world, belt)
  local t, degree, poleward = tuning.climate, globe.degree(world)
  local surface = where(world.surface.sea, SHORE - SEA_DEPTH, world.elevation:max(SHORE))
  local ground = globe.broad(world, surface, t.wind_step * 0.7)
  local dx = belt:curve(t.eastward_wind) * (degree * t.wind_step)
  local dy = (belt:curve(t.poleward_wind) + noise("wind", { frequency = 9 }) * 0.4) * poleward * t.wind_step
  local humidity, upwind = FIRST_HUMIDITY, ground ---@type number|Expr, Expr
  for steps = t.wind_steps, 1, -1 do
    upwind = ground:shift(dx * -steps, dy * -steps)
    local at_sea = ((SHORE - upwind) / SEA_DEPTH):clamp(0, 1)
    local loss = (t.land_loss + (upwind - t.foothills):max(0) * t.mountain_loss):min(0.9) * (1 - at_sea)
    humidity = humidity * (1 - loss) + (1 - humidity) * at_sea * t.sea_gain
  end
  return humidity --[[@as Expr]], ground:max(SHORE) - upwind:max(SHORE), ground
end

return winds
