-- What tales measure importance by.
local roll = require "empires.roll"

---@param world World
---@param hexes integer
---@return number percent of the land
return function(world, hexes)
  return 100 * hexes / math.max(roll.state(world).land, hexes, 1)
end
