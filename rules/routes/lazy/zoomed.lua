-- Lays a zoom's routes again, from each of the parent's hexes to the next. One that leaves the frame has no trade.

local WRONG_SURFACE = 1000

---@param world World
---@param zoom table
---@param theirs integer[] the parent's path
---@param cost Expr
---@return integer[] way
local function retrace(world, zoom, theirs, cost)
  local way, places, was_inside = {}, {}, false
  for place, cell in ipairs(theirs) do
    local stop, inside = zoom.site(cell)
    if way[1] and (inside or was_inside) or not way[1] and inside then
      local from = way[#way] or zoom.site(theirs[math.max(place - 1, 1)])
      for step in world:cells { from }:path_to(stop, { cost = cost }):each() do
        for back = #way, places[step] or math.maxinteger, -1 do places[way[back]], way[back] = nil, nil end
        way[#way + 1], places[step] = step, #way + 1
      end
    end
    was_inside = inside
  end
  return way
end

---@param world World
---@param way integer[]
---@param fits Expr a mask
---@return integer[] way its longest stretch that fits
local function longest_stretch(world, way, fits)
  local first, best, length = 1, 1, 0
  for place, fit in ipairs(world:cells(way):values(fits + 0)) do
    if fit == 0 then first = place + 1 end
    if place - first + 1 > length then best, length = first, place - first + 1 end
  end
  return table.move(way, best, best + length - 1, 1, {})
end

---@param world World
---@param zoom table
return function(world, zoom)
  local t, land, port = tuning.routes, world.surface.land, world.town:gt(0)
  local slope = (world.elevation:neighbor_max() - world.elevation:neighbor_min()) / 4
  local bends = noise("road_bends", { hexes = math.max(zoom.factor * 0.7, 3) }):abs() * 16
  local rough = world:snapshot(1 + slope + world.river:gt(0) * t.bridge + bends)
  local costs = {
    road = where(land, where(world.traffic:gt(0), 1, rough), WRONG_SURFACE),
    sea = where(land & ~port, WRONG_SURFACE, t.sea + world.coast_distance:ge(-1)),
  }
  world.traffic = 0
  for id, route in world.routes:each() do
    local way = not route.closed and retrace(world, zoom, zoom.parent.routes[id].path, costs[route.kind] or costs.road)
    if way and way[1] then
      route.path = longest_stretch(world, way, route.kind == "sea" and ~land | port or land)
      world:cells(route.path):set(world.traffic, world.traffic + 1)
    end
  end
  for _, town in world.towns:each() do
    local kept = {}
    for _, id in ipairs(town._routes or {}) do kept[#kept + 1] = not world.routes[id].beyond and id or nil end
    town._routes = kept[1] and kept
  end
end
