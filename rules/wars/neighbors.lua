-- Whom an empire can reach: the owners of the provinces beside its own, and of the ports that its sea lanes lead to.

local TRIES = 5     -- of its provinces, since those of a large realm mostly touch each other
local BY_SEA = 0.15 -- the chance of looking along a lane

---@param world World
---@param province Entry.provinces
---@param rng Rng
---@return Entry.provinces? province at the far end of a sea lane from its chief town
local function over_the_sea(world, province, rng)
  local town = defined("family", "routes") and world.towns[world.town[province.cell]]
  local route = town and world.routes[rng:pick(world:routes_of(town))]
  if not (town and route and route.kind == "sea") then return nil end
  return world.provinces[world.province[world.towns[route.from == town.id and route.to or route.from].cell]]
end

---Draws a neighbour. One with a long border is the likelier.
---@param world World
---@param empire Empire
---@param rng Rng
---@return Empire? neighbor
---@return Entry.provinces? province where the two meet
---@return boolean? overseas
return function(world, empire, rng)
  local provinces, own = world.provinces, empire._provinces
  for _ = 1, own and math.min(#own + 1, TRIES) or 0 do
    local home = provinces[rng:pick(own)]
    local port = rng:chance(BY_SEA) and over_the_sea(world, home, rng) or nil
    local intruder = not port and home._others and rng:chance(0.5) and rng:pick(home._others)
    local there = port or intruder and home or provinces[rng:pick(home.neighbors)]
    local other = there and home.empire == empire.id and world.empires[intruder or there.empire]
    if other and other ~= empire and not (other.fell or other.forgotten) then return other, there, port ~= nil end
  end
end
