-- What the chronicle asks about empires. A world may have none.
local realms = {}

---@param world World
---@return Empire[]
function realms.all(world)
  return defined("list", "empires") and world.empires or {}
end

---@param world World
---@return Empire[] living the largest first
function realms.by_size(world)
  local living = defined("action", "_living_empires") and world:_living_empires() or {}
  table.sort(living, function(a, b) return a.size > b.size end)
  return living
end

---What tales measure importance by.
---@param world World
---@param hexes integer
---@return number percent of the land
function realms.percent(world, hexes)
  return defined("action", "_share_of_land") and 100 * world:_share_of_land { size = hexes } or 0
end

---@param world World
---@param id integer?
---@return number percent of the land that the empire holds, up to 8
function realms.standing(world, id)
  local empire = realms.all(world)[id]
  return empire and math.min(realms.percent(world, empire.size), 8) or 0
end

return realms
