-- Water levels: lakes evaporate by their green level, dry out, and fill again.
local lakes = {}

local DEEPEST = 255

define.tuning "water_level" {
  doc = "The water in tiles that hold it.",
  capacity = ranged(12, 1, DEEPEST - 1, "whole"),
  inflow = ranged(3, 0, DEEPEST), -- gained each turn, never beyond the capacity
  spills = true,                  -- water beyond the capacity is lost in the one overflow that it starts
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

---@param tile table
---@return boolean
local function is_lake(tile) return tile.dries_to ~= nil end

---@param tile table
---@return boolean
local function takes_water(tile) return (tile.dries_to or tile.fills_to) ~= nil end

---@param tile table
---@param wet boolean
---@return table tile
local function bed(tile, wet) return wet and tile.fills_to or not wet and tile.dries_to or tile end

---@param world World
---@param cells Cells
---@param level Expr
local function set_level(world, cells, level)
  cells:set(world.water_level, level, world.tile, tabulate(bed, world.tile, level:gt(0)))
end

---Fills the lakes among `cells` to the brim, and leaves no water in the rest.
---@param world World
---@param cells Cells
function lakes.fill(world, cells)
  cells:set(world.water_level, tabulate(is_lake, world.tile) * tuning.water_level.capacity)
end

---Lays any tile. A new lake is full.
---@param world World
---@param cells Cells
---@param tile table
function lakes.lay(world, cells, tile)
  cells:set(world.tile, tile)
  lakes.fill(world, is_lake(tile) and cells:where(world.water_level:is(0)) or cells)
end

---Only lakes and dry beds take water, and may fill or dry out.
---@param world World
---@param cells Cells
---@param amount integer
function lakes.raise(world, cells, amount)
  local beds = cells:where(tabulate(takes_water, world.tile))
  if #beds > 0 then set_level(world, beds, world.water_level + amount) end
end

---@param world World
---@return Expr|number
local function evaporation(world)
  local bands, loss = tuning.water_level.evaporation, 0 ---@type table[], Expr|number
  for place = #bands, 1, -1 do
    local band = bands[place]
    if type(band.loss) ~= "number" or type(band.above or 0) ~= "number" then
      fail(('tuning "water_level": evaporation band %d must be like { above = 0.5, loss = 2 }'):format(place))
    end
    loss = band.above and where(world.green_level:gt(band.above), band.loss, loss) or band.loss
  end
  return loss
end

---@param world World
---@return Expr mask of the lakes that evaporate
local function is_open(world)
  local lake = tabulate(is_lake, world.tile)
  return defined("layer", "disaster") and lake & (world.disaster:is("none") | world.disaster.evaporates) or lake
end

---@param world World
---@return Expr
local function next_level(world)
  local t, left = tuning.water_level, world.water_level - evaporation(world)
  return (left + t.inflow):min(t.capacity):max(left):round()
end

define.system "lakes" {
  doc = "Lakes evaporate and take in water.",
  before = "disasters",
  run = function(world)
    set_level(world, world:cells(world.water_level:gt(0)):where(world:_once(is_open)), world:_once(next_level))
  end,
}

return lakes
