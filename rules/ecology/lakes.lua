-- Water levels: lakes evaporate by their green level, dry out, and fill again.
local remember = require "ecology.remember"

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

---@param disaster table?
---@return boolean
local function evaporates_under(disaster)
  return not disaster or disaster.evaporates
end

local masks = remember(function(world)
  local wet = world.here:lt(0)
  -- Comparisons scan a whole map faster than a table would.
  for _, tile in ipairs(rules.tile) do
    if tile.dries_to then wet = wet | world.tile:is(tile) end
  end
  return { wet = wet, basin = tabulate(takes_water, world.tile), exposed = tabulate(evaporates_under, world.disaster) }
end)

local raised = remember(function(world, amount)
  local level = world.water_level + amount
  return { level = level, tile = tabulate(bed, world.tile, level:gt(0)) }
end)

local evaporated = remember(function(world)
  local water, loss = tuning.water_level, 0
  for band = #water.evaporation, 1, -1 do
    local above, amount = water.evaporation[band].above, water.evaporation[band].loss
    loss = above and where(world.green_level:gt(above), amount, loss) or amount
  end
  local left = world.water_level - loss
  local level = (left + water.inflow):min(water.capacity):max(left):round()
  return { level = level, tile = tabulate(bed, world.tile, level:gt(0)) }
end)

---Fills every lake to the brim.
---@param world World
function lakes.fill(world)
  local capacity = tuning.water_level.capacity
  if capacity < 1 or capacity >= DEEPEST then
    fail(('tuning "water_level": capacity must be from 1 to %d, not %s'):format(DEEPEST - 1, capacity))
  end
  world.water_level = masks(world).wet * capacity
end

---Adds to the level of the lakes and dry beds among `cells`, which may fill or dry out.
---@param world World
---@param cells Cells
---@param amount integer
function lakes.add_water(world, cells, amount)
  local basins = cells:where(masks(world).basin)
  if #basins == 0 then return end
  local after = raised(world, amount)
  basins:set(world.water_level, after.level, world.tile, after.tile)
end

define.system "lakes" {
  doc = "Lakes evaporate and take in water.",
  before = "disasters",
  run = function(world)
    local is, after = masks(world), evaporated(world)
    world:cells(is.wet):where(is.exposed):set(world.water_level, after.level, world.tile, after.tile)
  end,
}

return lakes
