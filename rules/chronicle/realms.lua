-- What the chronicle asks about empires. A world may have none.
local realms = {}

---@param world World
---@return Empire[]
function realms.all(world)
  return defined("family", "empires") and world.empires or {}
end

---@param world World
---@param id integer?
---@param turn integer
---@return Empire? empire unless it is forgotten, or was not yet founded
function realms.in_year(world, id, turn)
  local empire = realms.all(world)[id]
  return empire and empire.founded and empire.founded <= turn and empire or nil
end

---@param world World
---@return Empire[] living the largest first
function realms.by_size(world)
  local living = defined("family", "empires") and world:empires_living() or {}
  table.sort(living, function(a, b) return a.size > b.size end)
  return living
end

---What tales measure importance by.
---@param world World
---@param hexes integer
---@return number percent of the land
function realms.percent(world, hexes)
  return defined("family", "empires") and 100 * world:empire_share(hexes) or 0
end

---@param world World
---@param id integer?
---@return number percent of the land that the empire holds, up to 8
function realms.standing(world, id)
  local empire = realms.all(world)[id]
  return empire and math.min(realms.percent(world, empire.size or 0), 8) or 0
end

return realms
