-- Water levels: lakes evaporate by their green level, dry out, and fill again.
local limits = require "common.limits"
local remember = require "common.remember"

local DEEPEST = 255

define.tuning "water_level" {
  doc = "The water in tiles that hold it.",
  capacity = 12,
  inflow = 3,    -- gained each turn, never beyond the capacity
  spills = true, -- water beyond the capacity is lost in the one overflow that it starts
  -- Lost each turn: by the first band whose `above` the green level exceeds.
  evaporation = {
    { above = 2.5, loss = 0 },
    { above = 1.5, loss = 1 },
    { above = 0.5, loss = 2 },
    { above = -0.5, loss = 3 },
    { above = -1.5, loss = 4 },
    { above = -2.5, loss = 5 },
    { loss = 6 },
  },
}

define.layer "water_level" { type = "integer", min = 0, max = DEEPEST, changes = true, doc = "The water in a lake." }

local lakes = {}

---@param tile table
---@param wet boolean
---@return table tile
local function bed(tile, wet)
  if wet then return tile.fills_to or tile end
  return tile.dries_to or tile
end

---@param tile table
---@return boolean
local function takes_water(tile)
  return (tile.dries_to or tile.fills_to) ~= nil
end

---@param tile table
---@param disaster table?
---@return boolean
local function evaporates(tile, disaster)
  return tile.dries_to ~= nil and (not disaster or disaster.evaporates)
end

---@param tile table
---@return boolean
local function holds_water(tile)
  return tile.dries_to ~= nil
end

---The mask of the hexes with water in them.
---@type fun(world: World): Expr
lakes.wet = remember(function(world)
  return world.water_level:gt(0)
end)

---A tile and its level after some water is added. Only lakes and dry beds take it, and may fill or dry out.
---@param tile Expr
---@param level Expr
---@param amount integer
---@return Expr tile, Expr level
function lakes.raised(tile, level, amount)
  local raised = where(tabulate(takes_water, tile), (level + amount):clamp(0, DEEPEST), level)
  return tabulate(bed, tile, raised:gt(0)), raised
end

local evaporated = remember(function(world)
  local water = tuning.water_level
  local loss = 0 ---@type number|Expr
  for band = #water.evaporation, 1, -1 do
    local above, amount = water.evaporation[band].above, water.evaporation[band].loss
    if type(amount) ~= "number" or type(above or 0) ~= "number" then
      fail(('tuning "water_level": evaporation band %d must be like { above = 0.5, loss = 2 }'):format(band))
    end
    loss = above and where(world.green_level:gt(above), amount, loss) or amount
  end
  local left = world.water_level - loss
  local topped_up = (left + water.inflow):min(water.capacity):max(left):round()
  local level = where(tabulate(evaporates, world.tile, world.disaster), topped_up, world.water_level)
  return { level = level, tile = tabulate(bed, world.tile, level:gt(0)) }
end)

---Fills every lake to the brim.
---@param world World
function lakes.fill(world)
  limits("water_level", { capacity = { 1, DEEPEST - 1, whole = true }, inflow = { 0, DEEPEST } })
  world.water_level = tabulate(holds_water, world.tile) * tuning.water_level.capacity
end

define.system "lakes" {
  doc = "Lakes evaporate and take in water.",
  before = "disasters",
  run = function(world)
    local after = evaporated(world)
    world:cells(lakes.wet(world)):set(world.water_level, after.level, world.tile, after.tile)
  end,
}

return lakes
