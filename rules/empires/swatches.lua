-- An empire's place in the map's palette. It is chosen once, at the founding, so that every year shows the same colour.
local PALETTE = require "common.palette"
local register = require "empires.register"

local swatches = {}

local UNLIKE = 125 -- colours this far apart, in red, green and blue, are never confused
local MOST_COMPARED = 200 -- of the living: the newest

-- What it costs to look like a neighbour, or like one that may become a neighbour; to share a colour with a realm of
-- the mean size anywhere; and to go one place down the palette.
local TOUCHING, NEAR, SHARED, LATER = 200, 14, 25, 0.01
local OVERSEAS = 0.35 -- of NEAR
local CITY_STATE = 0.1 -- of the mean size: what it may be expected to grow to

local likenesses = {} -- by colour

---@param color any
---@return number red
---@return number green
---@return number blue
local function channels(color)
  local value = type(color) == "string" and tonumber(color:sub(2), 16) or tonumber(color) or 0
  return value // 0x10000, value // 0x100 % 0x100, value % 0x100
end

---@param color string|integer
---@return { swatch: integer, likeness: number }[] alike those that it could be taken for; 1 is the same
local function alike(color)
  if likenesses[color] then return likenesses[color] end
  local found, red, green, blue = {}, channels(color)
  for swatch, other in ipairs(PALETTE) do
    local r, g, b = channels(other)
    local likeness = 1 - math.sqrt((r - red) ^ 2 + (g - green) ^ 2 + (b - blue) ^ 2) / UNLIKE
    found[#found + 1] = likeness > 0 and { swatch = swatch, likeness = likeness } or nil
  end
  likenesses[color] = found
  return found
end
swatches.alike = alike

---@param world World
---@param empire Empire
---@param land? Cells its hexes, for its neighbours
function swatches.choose(world, empire, land)
  local state, empires = register.state(world), world.empires
  local costs, living = {}, state.living
  for swatch = 1, #PALETTE do costs[swatch] = swatch * LATER end
  ---@param other Empire?
  ---@param if_alike number
  ---@param if_same number
  local function avoid(other, if_alike, if_same)
    local color = other and (other.color or PALETTE[other._swatch])
    if not color then return end
    local others = alike(color)
    for index = 1, #others do
      local swatch, likeness = others[index].swatch, others[index].likeness
      costs[swatch] = costs[swatch] + likeness * if_alike + (likeness == 1 and if_same or 0)
    end
  end

  local mean = math.max(state.land / clamp(#living, 12, MOST_COMPARED), 1)
  ---@param realm Empire
  ---@return number hexes that it has, or may be expected to have
  local function bulk(realm)
    return math.max(realm.size, realm.city_state and mean * CITY_STATE or mean)
  end
  local reach, landmass = math.sqrt(bulk(empire)), world.landmass[empire.cell]
  for place = math.max(1, #living - MOST_COMPARED), #living do
    local other = empires[living[place]]
    if other ~= empire and not (other.city_state and empire.city_state) then
      local hexes = bulk(other)
      local gap = world:distance(empire.cell, other.cell) / (reach + math.sqrt(hexes))
      local near = (other._shores and other._shores[landmass] and NEAR or NEAR * OVERSEAS) / (1 + 2 * gap * gap * gap)
      avoid(other, near, SHARED * hexes / mean)
    end
  end
  for _, border in ipairs(land and #land > 1 and land:borders(world.empire) or {}) do
    avoid(empires[border.from == empire.id and border.to or border.from], TOUCHING, 0)
  end

  local best = 1
  for swatch = 2, #costs do
    if costs[swatch] < costs[best] then best = swatch end
  end
  empire._swatch = best
end

define.action "_choose_all_swatches" { run = function(world) require("empires.lazy.all_swatches")(world) end }

return swatches
