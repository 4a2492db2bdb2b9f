-- Trade follows the routes. It is worth most between large towns whose resources differ, and war stops it.
local routes = require "routes.route"

local trade = {}

---Brings the town's `goods` up to date.
---@param world World
---@param town Town
---@return table<string, integer> hexes by the name of their resource
local function resources_of(world, town)
  local around, goods = world:cells(world:disk(town.cell, tuning.routes.hinterland)), {}
  local found = around:where(world.resource.historical):tally(world.resource)
  for name in pairs(found) do goods[#goods + 1] = name end
  town.goods = goods
  return found
end

---@param world World
---@param from Town
---@param to Town
---@return string[] goods that only one of the two has: those of `from` first
function trade.goods(world, from, to)
  if not defined("layer", "resource") then return {} end
  local ours, theirs, goods = resources_of(world, from), resources_of(world, to), {}
  for _, name in ipairs(from.goods) do goods[#goods + 1] = not theirs[name] and name or nil end
  for _, name in ipairs(to.goods) do goods[#goods + 1] = not ours[name] and name or nil end
  return goods
end

---@param route Route
---@param from Town
---@param to Town
---@param t table the tuning
---@return number trade in peace
function trade.worth(route, from, to, t)
  local size = math.sqrt(math.min(from.population, to.population) / t.people_per_route)
  return size * (1 + #route.goods * t.goods) * (route.kind == "sea" and t.by_sea or 1)
end

---Sets the trade of every route and town.
---@param world World
---@param standing Town[]
function trade.count(world, standing)
  local t, towns, blocked, layer, sums = tuning.routes, world.towns, {}, world.trade, {}
  for _, route in world.routes:each() do
    if not (route.closed or route.beyond) then
      local from, to = towns[route.from], towns[route.to]
      local ours, theirs = from.empire, to.empire
      local war = ours ~= theirs and ours and theirs and t.blockade > 0 and world:at_war(ours, theirs)
      if war and not route.blocked then blocked[#blocked + 1] = { route = route, lost = route.trade * t.blockade } end
      if war or route.blocked then route.blocked = war and (route.blocked or world.turn) or nil end
      local worth = trade.worth(route, from, to, t) * (war and 1 - t.blockade or 1)
      route.trade, sums[from], sums[to] = worth, (sums[from] or 0) + worth, (sums[to] or 0) + worth
    end
  end
  for _, town in ipairs(standing) do town.trade, layer[town.cell] = sums[town] or 0, sums[town] or 0 end
  for _, case in ipairs(blocked) do
    routes.announce(world, "route_blocked", case.route, {
      cause = "war", rival = towns[case.route.to].empire, lost = case.lost,
    })
  end
end

return trade
