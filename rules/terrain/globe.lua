-- Where the map lies on its planet. Climate measures in degrees, so a regional map has the weather of a whole world.
local globe = {}

local ZERO_METRES, SAMPLE_DEGREES = 18, 2
local DEGREES_PER_KM = math.sqrt(3) / 2 / 111.2 -- of a row, for each kilometre between neighbours
local USUAL_KM = 10 -- for a map whose edges have one latitude, which says nothing of its size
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

define.setting "hex_km" {
  doc = "Kilometres between the centres of neighbours. It and `latitude` follow from each other.",
  type = "number", min = 0.001, max = 25000,
  default = function(world)
    local top, bottom = edges(world.settings.latitude)
    return top == bottom and USUAL_KM or tonumber(("%g"):format(math.abs(top - bottom) / world.rows / DEGREES_PER_KM))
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

---Height above the sea.
---@param world World
---@return Expr
function globe.kilometres(world)
  return where(world.surface.sea, 0, (world.elevation - ZERO_METRES):max(0) ^ 2 / 1000)
end

return globe
