-- Finds the features of the land that could bear a name.

local shapes = {}

---@class PlaceShape
---@field kind string
---@field cell integer its peak, deep or mouth
---@field cells Cells

local LAND, LAKE, SEA = 1, 2, 3
local WEST, NORTH_WEST, NORTH_EAST = 3, 4, 5
local LEAST_OFFING = 2

---@param world World
---@return Expr steps from a hex of water to land or to the map's edge
local function offing(world)
  local steps = (-world.coast_distance):min(world.y + 1):min(world.rows - world.y)
  return world.wrap and steps or steps:min(world.x + 1):min(world.columns - world.x)
end

---The middles of the seas that have names, and then of the widest other waters.
---@param world World
---@param open Expr the offing
---@return integer[]
local function sea_middles(world, open)
  local t, sea, middles = tuning.places, world.surface.sea, {}
  for _, place in world.places:each() do
    if place.kind == "sea" and not place.vanished then
      local kept = sea[place.cell] and place.cell or world:cells(sea & world.place:is(place.id)):best(open)
      middles[#middles + 1] = kept
    end
  end
  local apart = t.seas_apart * math.max(world.columns, world.rows)
  local first = open:gt(open:neighbor(WEST):max(open:neighbor(NORTH_WEST)):max(open:neighbor(NORTH_EAST))) -- of equals
  local widest = world:cells(open:ge(open:neighbor_max():max(LEAST_OFFING))):where(sea & first):sort(-open)
  local widths = widest:values(open)
  for index, cell in ipairs(widest:array()) do
    local free = #middles < t.sea.most
    for _, other in ipairs(middles) do
      free = free and world:distance(cell, other) >= math.max(apart, 2 * widths[index])
      if not free then break end
    end
    middles[#middles + 1] = free and cell or nil
  end
  return middles
end

---@param world World
---@return PlaceShape[] bodies the landmasses, lakes and seas: each hex is in one
function shapes.bodies(world)
  local t, surface, found = tuning.places, world.surface, {}
  local open = world:snapshot(offing(world))
  local middles = sea_middles(world, open)
  local basin = #middles > 0 and world:spread { from = middles, through = surface.sea }.owner or 0
  local parts = world:components(where(surface.land, LAND, where(surface.lake, LAKE, SEA + basin)))
  local continent = math.max(t.continent_share * world:count(surface.land), t.continent.hexes)
  local middle_of = {}
  for _, cell in ipairs(middles) do middle_of[parts.id[cell]] = cell end
  local depth = where(surface.land, world.height, open)
  for id, cells in pairs(world.all:group(parts.id)) do
    local cover = surface[cells[1]]
    local kind = cover.sea and "sea" or cover.lake and "lake" or #cells >= continent and "continent" or "island"
    local cell = middle_of[id] or #cells > 1 and cells:best(depth) or cells[1]
    found[#found + 1] = { kind = kind, cell = cell, cells = cells }
  end
  return found
end

---@param world World
---@return PlaceShape[] ranges without the rivers that cross them
function shapes.ranges(world)
  local t, found = tuning.places, {}
  local high = world.surface.land & world.height:ge(t.range_height)
  for _, cells in pairs(world:cells(high & world.river:is(0)):group(world:components(high).id)) do
    local cell, height = cells:best(world.height)
    if height >= t.peak_height then found[#found + 1] = { kind = "range", cell = cell, cells = cells } end
  end
  return found
end

---A river keeps its name up the greater stream at each fork, and through lakes.
---@param world World
---@return PlaceShape[] rivers the greatest, tributaries included
function shapes.rivers(world)
  local downstream, found = world.downstream, {}
  local flux = world.flux:max(world.river) -- `river` is 0 in lakes
  local channels = world:cells((world.river:gt(0) | world.surface.lake) & downstream:ge(0))
  local greatest, upstream = world:layer { type = "number" }, world:layer { type = "cell" }
  channels:send(greatest, downstream, flux, "max")
  channels:where(flux:ge(greatest:at(downstream))):send(upstream, downstream, world.here, "max")
  local goes_on = upstream:at(downstream):is(world.here) & downstream:at(downstream):ge(0)
    & (world.river:gt(0) | world.surface.lake):at(downstream)
  for mouth in channels:where(~goes_on):sort(-flux):slice(1, 2 * tuning.places.river.most):each() do
    local course, cell = {}, mouth
    while cell >= 0 and #course < #channels do
      course[#course + 1], cell = cell, upstream[cell]
    end
    local cells = world:cells(course):where(world.river:gt(0))
    if #cells > 0 then found[#found + 1] = { kind = "river", cell = cells[1], cells = cells } end
  end
  return found
end

return shapes
