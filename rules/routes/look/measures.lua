-- The columns of a sweep that tell of routes.

---@param kind string
---@return fun(world: World): integer
local function open(kind)
  return function(world)
    local count = 0
    for _, route in world.routes:each() do count = count + (route.kind == kind and not route.closed and 1 or 0) end
    return count
  end
end

define.measure "roads" { doc = "Those that are open.", value = open "road" }
define.measure "sea_lanes" { doc = "Those that are open.", value = open "sea" }
define.measure "trade" { doc = "Of all routes.", value = function(world)
  return round(world.all:sum(world.trade) / 2) -- each counts at both its ends
end }
