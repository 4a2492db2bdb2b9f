-- A town that wants a route picks a large, near partner, and takes the cheapest way there.
-- Hexes that a route already crosses are cheap, so new routes join old ones and trunks form.
local routes = require "routes.route"
local trade = require "routes.trade"

local FARTHEST_OUT = 4 -- steps from the coast, beyond which the sea is no worse
local LEAST_LAKE = 3   -- hexes; people walk round a smaller one

---@param world World
---@param from integer a cell
---@param to integer
---@return integer[] path empty if there is none
local function road(world, from, to)
  local t = tuning.routes
  local rough = t.land + world.height:curve(t.slope) + world.river:gt(0) * t.bridge + world.tile.houses:lt(0) * t.waste
  return world:cells { from }:path_to(to, {
    cost = where(world.traffic:gt(0) | world.townsfolk:gt(0), 1, rough),
    through = world.surface.land & ~world.tile.destroys_villages,
    budget = world:distance(from, to) * t.land * t.detour,
  }):array()
end

---@param world World
---@param from integer the cell of a port
---@param to integer
---@param water "sea"|"lake"
---@return integer[] path empty if there is none
local function lane(world, from, to, water)
  local t, sea = tuning.routes, world.surface[water]
  local path = world:cells(world:neighbors(from)):where(sea):path_to(world:cells(world:neighbors(to)):where(sea), {
    cost = where(world.traffic:gt(0), 1, t.sea + (-world.coast_distance - 1):clamp(0, FARTHEST_OUT) * t.open_sea),
    through = sea,
    budget = world:distance(from, to) * t.sea * t.detour,
  })
  return #path > 0 and (world:cells { from } .. path .. world:cells { to }):array() or {}
end

---The town that draws this one most, of those in range that it has no route to.
---@param world World
---@param town Town
---@param others Cells
---@param range number
---@param falloff number the power of the distance that divides a town's people
---@return Town?
local function partner_of(world, town, others, range, falloff)
  local known, partner, best = { [town] = true }, nil, 0
  for _, id in ipairs(town._routes or {}) do known[routes.far_end(world, town, id)] = true end
  range = range * math.sqrt(math.max(world.cell_count / tuning.towns.spacing_hexes, 1))
  others = others:where(world.here:distance(town.cell):le(range))
  local cells = others:array()
  for place, id in ipairs(others:values(world.town)) do
    local other = world.towns[id]
    local pull = not known[other] and other.population / world:distance(town.cell, cells[place]) ^ falloff or 0
    if pull > best then partner, best = other, pull end
  end
  return partner
end

---@param world World
---@param town Town
---@param partner Town?
---@param water? "sea"|"lake" none for a road
---@return boolean opened
local function link(world, town, partner, water)
  if not partner then return false end
  local path = water and lane(world, town.cell, partner.cell, water) or road(world, town.cell, partner.cell)
  if #path == 0 then return false end
  local route = routes.open(world, {
    kind = water and "sea" or "road", from = town.id, to = partner.id, path = path, opened = world.turn,
    goods = trade.goods(world, town, partner),
  })
  route.trade = trade.worth(route, town, partner, tuning.routes)
  routes.announce(world, "route_opened", route, { cause = "trade" })
  return true
end

---Lakes have no ids, so the town's own is known by its size, and by how far it can reach.
---@param world World
---@param town Town
---@return boolean opened
local function seek_on_lake(world, town)
  local size = 0
  for _, cell in ipairs(world.coast_distance[town.cell] == 1 and world:neighbors(town.cell) or {}) do
    if world.surface[cell].lake then size = math.max(size, world.body_size[cell]) end
  end
  if size < LEAST_LAKE then return false end
  local lake = world:cells(world.surface.lake & world.body_size:is(size))
  local ports = lake:expand():where(world.townsfolk:gt(0))
  return link(world, town, partner_of(world, town, ports, math.min(tuning.routes.sea_range, size + 1), 1), "lake")
end

---A port tries the water first half of the time. Distance counts for less there.
---@param world World
---@param town Town
---@param cells Cells of all the towns
---@param rng Rng
---@return boolean opened
local function seek(world, town, cells, rng)
  local t = tuning.routes
  local function by_road()
    local others = cells:where(world.landmass:is(world.landmass[town.cell]))
    return link(world, town, partner_of(world, town, others, t.road_range, 3))
  end
  local function by_sea()
    return world.by_sea[town.cell] and link(world, town,
      partner_of(world, town, cells:where(world.by_sea), t.sea_range, 1), "sea") or seek_on_lake(world, town)
  end
  if rng:chance(0.5) then return by_sea() or by_road() end
  return by_road() or by_sea()
end

---Each further route takes twice the people.
---@param town Town
---@return boolean
local function wants_route(town)
  local has = town._routes and #town._routes or 0
  return has == 0 or town.population >= tuning.routes.people_per_route * 2 ^ (has - 1)
end

define.system "route_survey" {
  doc = "The largest towns that want a road or a sea lane seek one, and the trade of all is counted.",
  every = 14, after = "town_census",
  run = function(world, rng)
    local t, cells = tuning.routes, world:cells(world.townsfolk:gt(0)):sort(-world.townsfolk)
    local surveys = math.ceil(#cells * t.surveys) * 2 -- the share is for seven turns
    local standing, towns = cells:values(world.town), world.towns
    for place = 1, #standing do standing[place] = towns[standing[place]] end
    for _, town in ipairs(standing) do
      if surveys <= 0 then break end
      if (town._next_survey or 0) <= world.turn and wants_route(town) then
        surveys = surveys - 1
        town._next_survey = not seek(world, town, cells, rng) and world.turn + t.patience or nil
      end
    end
    trade.count(world, standing)
  end,
}
