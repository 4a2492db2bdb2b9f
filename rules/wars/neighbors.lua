-- Whom an empire can reach: the owners of the provinces beside its own, and of the ports that its sea lanes lead to.

---@class Frontier
---@field empire Empire
---@field provinces Entry.provinces[] where the two meet
---@field overseas boolean? they meet only by sea

---@param world World
---@param empire Empire
---@return Frontier[]
return function(world, empire)
  local frontiers, by_id, seen, provinces = {}, {}, {}, world.provinces
  local function meet(id, province, overseas)
    local other = id ~= empire.id and world.empires[id]
    if not other or other.fell or other.forgotten or overseas and by_id[id] and not by_id[id].overseas then return end
    if not by_id[id] then
      by_id[id] = { empire = other, provinces = {}, overseas = overseas }
      table.insert(frontiers, by_id[id])
    end
    table.insert(by_id[id].provinces, province)
  end
  local own = world:provinces_of(empire)
  for _, province in ipairs(own) do
    for _, id in ipairs(province._others or {}) do meet(id, province) end
    for _, id in ipairs(province.neighbors) do
      if not seen[id] then meet(provinces[id].empire, provinces[id]) end
      seen[id] = true
    end
  end
  for _, province in ipairs(defined("family", "routes") and own or {}) do
    local town = world.towns[world.town[province.cell]]
    for _, id in ipairs(town and world:routes_of(town) or {}) do
      local route = world.routes[id]
      local far = route.kind == "sea" and provinces[world.province[world.towns[route.from == town.id and route.to or route.from].cell]]
      if far and not seen[far.id] then meet(far.empire, far, true) end
    end
  end
  return frontiers
end
