-- Changes that disasters, cards and scripts make to the tiles of chosen hexes.
local houses = require "villages.houses"
local ladder = require "ecology.ladder"
local remember = require "ecology.remember"

local land = {}

local climbed = remember(function(world, steps)
  return tabulate(function(tile) return ladder.climb(tile, steps) end, world.tile)
end)

local level_under = remember(function(world, tile)
  return tile.dries_to and where(world.water_level:gt(0), world.water_level, tuning.water_level.capacity) or 0
end)

---Moves the soil among `cells` along the ladder.
---@param world World
---@param cells Cells
---@param steps integer drier if negative
function land.shift(world, cells, steps)
  cells:set(world.tile, climbed(world, steps))
end

---Lays a tile. A new lake is full, and a village that cannot stand there is lost.
---@param world World
---@param cells Cells
---@param tile table
---@param cause string? what to blame for lost villages
---@return integer houses lost
---@return integer? cell one of the villages that lost them
function land.replace(world, cells, tile, cause)
  cells:set(world.tile, tile, world.water_level, level_under(world, tile))
  if not tile.destroys_villages then return 0 end
  return houses.add(world, cells, -houses.MOST, cause or tile.name)
end

return land
