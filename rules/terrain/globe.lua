-- Where the map lies on its planet. Climate measures in degrees, so a regional map has the weather of a whole world.
local globe = {}

local SAMPLE_DEGREES = 2
local DEGREES_PER_KM = math.sqrt(3) / 2 / 111.2 -- of a row, for each kilometre between neighbours
local USUAL_KM = 10 -- for a map whose edges have one latitude, which says nothing of its size
local USUAL_MIDDLE, USUAL_EDGE = 45, 80 -- a map is centred on the first, unless that takes it past the second
local LEAST_WRAPPED_SPAN, AGREEMENT = 60, 0.01
-- On a map of a few degrees, a distance of this many would still cross only this share of it.
local NEAR_DEGREES, NEAR_SHARE = 3.5, 1 / 12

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

---@param degrees number from the top edge to the bottom
---@param rows integer
---@return number hex_km
local function km_of(degrees, rows)
  return tonumber(("%g"):format(math.abs(degrees) / rows / DEGREES_PER_KM)) --[[@as number]]
end

---@param km number
---@param rows integer
---@param top? number with `bottom`, edges whose middle and direction are kept
---@param bottom? number
---@return string latitude
local function latitude_of(km, rows, top, bottom)
  local half = math.min(km * rows * DEGREES_PER_KM / 2, 90)
  local middle = top and clamp((top + bottom) / 2, half - 90, 90 - half) or clamp(USUAL_EDGE - half, 0, USUAL_MIDDLE)
  if top and top < bottom then half = -half end
  return ("%g:%g"):format(middle + half, middle - half)
end

---@param asked { latitude: string?, hex_km: number? }
---@param rows integer
---@return string? problem
local function conflict(asked, rows)
  local km, top, bottom = asked.hex_km, edges(asked.latitude or "")
  if not km then return nil end
  if top and top ~= bottom and math.abs(km / km_of(top - bottom, rows) - 1) > AGREEMENT then
    return ("hex_km=%g and latitude=%s disagree on a map of %d rows. Give only one, or hex_km=%g with that latitude")
      :format(km, asked.latitude, rows, km_of(top - bottom, rows))
  elseif km > km_of(180, rows) * (1 + AGREEMENT) then
    return ("with hex_km=%g, %d rows reach past the poles. The most is hex_km=%g"):format(km, rows, km_of(180, rows))
  end
end

---Settles the scale of a new world. The user's word comes first, then the file's, and then the script's.
---@param plan SettingsPlan
---@return table? implied, string? problem
local function settle(plan)
  local given, typed, rows, file = plan.given, plan.typed, plan.rows, plan.ground
  local file_km = file.km and tonumber(("%g"):format(file.km / rows / (math.sqrt(3) / 2)))
  -- An imported map's latitudes only place its climate, and need not fit its scale.
  if plan.imported and file_km then return { hex_km = typed.hex_km or file_km } end
  local top, bottom = edges(given.latitude or "")
  if file.latitude then top, bottom = file.latitude, file.latitude end
  local asked = (typed.latitude or typed.hex_km) and typed or file_km and {} or given
  local problem = conflict(asked, rows)
  if problem then return nil, problem end
  local km = asked.hex_km or not asked.latitude and file_km or nil
  local latitude = asked.latitude or km and latitude_of(km, rows, top, bottom)
  top, bottom = edges(latitude or "")
  if top and not km then km = top == bottom and USUAL_KM or km_of(top - bottom, rows) end
  local implied = { latitude = latitude, hex_km = km }
  if top and math.abs(top - bottom) < LEAST_WRAPPED_SPAN and given.wrap == nil then implied.wrap = false end
  return implied
end

define.setting "latitude" {
  doc = "The top and bottom edges in degrees, such as 70:30. By `hex_km` or the file; else 80:-80, or 60:30 for a "
    .. "heightmap.",
  type = "text",
  default = function(world) return world.heightmap and "60:30" or "80:-80" end,
  parse = function(text)
    local top, bottom = edges(text)
    if top then return ("%g:%g"):format(top, bottom) end
    return nil, "TOP:BOTTOM in degrees from -90 to 90, such as 70:30"
  end,
}

define.setting "hex_km" {
  doc = "Kilometres between the centres of neighbours. It and `latitude` follow from each other.",
  type = "number", min = 0.001, max = 25000,
  default = function(world)
    local top, bottom = edges(world.settings.latitude)
    return top == bottom and USUAL_KM or km_of(top - bottom, world.rows)
  end,
  _settle = settle,
}

define.layer "latitude" {
  doc = "In degrees; south is negative.",
  type = "number", export = false,
  value = function(world)
    local top, bottom = edges(world.settings.latitude)
    return world.v * (bottom - top) + top
  end,
}

---Hexes to a degree, and how a step of one degree towards the pole changes the row.
---@param world World
---@return number hexes, Expr poleward
function globe.degree(world)
  local top, bottom = edges(world.settings.latitude)
  local most = (world.columns * NEAR_SHARE + 1) / NEAR_DEGREES
  local hexes = clamp(world.rows / math.max(math.abs(top - bottom), 1), 1 / NEAR_DEGREES, most)
  return hexes, where(world.latitude:ge(0), -hexes, hexes) * (top >= bottom and 1 or -1)
end

---A layer of a value that changes little within two degrees, so that a large map need not compute it in every hex.
---@param world World
---@param value any an expression
---@param degrees? number the radius of a blur
---@return Expr
function globe.broad(world, value, degrees)
  local hexes = globe.degree(world)
  local every = math.min(hexes * SAMPLE_DEGREES, world.columns / 100)
  return world:blur(value, hexes * (degrees or 0), { every = math.max(every, hexes * (degrees or 0) / 5) })
end

return globe
