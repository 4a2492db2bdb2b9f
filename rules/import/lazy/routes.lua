-- With --import, towns are joined along the map's routes. The file's routes end at forks as well as at towns, so they
-- are read as one network, in which each town is joined to those next to it.

local OFF_COURSE = 4 -- the cost of a hex that the file's route does not cross, where one that it does costs 1
local SLACK = 8      -- steps off course that any route may take, to reach a town that has moved

---@param given table[] routes
---@param by_water boolean
---@return table<table, table[]> links from each site: the `site` next to it, and the `name` of that route
---@return integer[] cells that they cross
local function network(given, by_water)
  local links, cells = {}, {}
  for _, route in ipairs(given) do
    if route.by_water == by_water then
      for _, step in ipairs(route.course) do cells[#cells + 1] = step.cell end
      for place, site in ipairs(route.sites) do
        links[site] = links[site] or {}
        table.insert(links[site], { site = route.sites[place - 1] or site, name = route.name })
        table.insert(links[site], { site = route.sites[place + 1] or site, name = route.name })
      end
    end
  end
  return links, cells
end

---Each site goes to its nearest town, and two towns are a pair where their sites meet.
---@param links table<table, table[]>
---@param towns table[] each on the network
---@return table[] pairs each with the `name` of the route on which they meet
local function pairs_along(links, towns)
  local owners, queue, met, found = {}, {}, {}, {}
  for _, town in ipairs(towns) do owners[town.site], queue[#queue + 1], met[town] = town, town.site, {} end
  for _, site in ipairs(queue) do
    local town = owners[site]
    for _, link in ipairs(links[site]) do
      local other = owners[link.site]
      if not other then
        owners[link.site], queue[#queue + 1] = town, link.site
      elseif other ~= town and not met[town][other] then
        met[town][other], met[other][town], found[#found + 1] = true, true, { town, other, name = link.name }
      end
    end
  end
  return found
end

---@param world World
---@param from integer a cell
---@param to integer
---@param ground Expr mask of what may lie between them
---@param drawn Expr mask of the file's routes
---@return integer[] path empty if there is none
local function way(world, from, to, ground, drawn)
  local path = world:cells { from }:path_to(to, {
    through = ground | world.here:is(from, to), cost = where(drawn, 1, OFF_COURSE),
    budget = (3 * world:distance(from, to) + SLACK) * OFF_COURSE,
  })
  return path:array()
end

---@param world World
---@param cell integer of a port
---@return Cells? river the hexes by which ships reach it: none for one on the coast, and nil if they cannot
local function river_to(world, cell)
  if world.coast_distance[cell] <= 1 then return world:cells {} end
  local water = world.surface.water
  local path = world:cells { cell }:path_to(world:cells(water), { through = water | world.river:gt(0) })
  return #path > 0 and path or nil
end

---@param world World
---@param map table
---@param seated table[] towns
return function(world, map, seated)
  local routes, trade, lost = require "routes.route", require "routes.trade", 0
  for _, kind in ipairs { "road", "sea" } do
    local links, cells = network(map.routes, kind == "sea")
    local ends, drawn = {}, world:snapshot(world.here:lt(0))
    local ground = world:snapshot(kind == "sea" and world.surface.water or world.surface.land)
    world:cells(cells):set(drawn, true)
    for _, town in ipairs(seated) do
      local is_end = links[town.site] and world.townsfolk[town.cell] > 0
      if is_end and kind == "sea" then
        local river = river_to(world, town.cell)
        if river then river:where(world.river:gt(0)):set(ground, true) else is_end, lost = false, lost + 1 end
      end
      ends[#ends + 1] = is_end and town or nil
    end
    for _, pair in ipairs(pairs_along(links, ends)) do
      local from, to = world.towns[world.town[pair[1].cell]], world.towns[world.town[pair[2].cell]]
      local path = way(world, from.cell, to.cell, ground, drawn)
      if #path > 0 then
        routes.open(world, {
          kind = kind, name = pair.name, from = from.id, to = to.id, path = path, opened = world.turn,
          goods = trade.goods(world, from, to),
        })
      else
        lost = lost + 1
      end
    end
  end
  -- The towns' sizes already owe something to this trade, so the first census must not take it for a gain.
  if world.routes[1] then trade.count(world, table.move(world.towns, 1, #world.towns, 1, {})) end
  if lost > 0 then
    world:note(("import: %d links have no way over the hexes; a larger --size may have room for them"):format(lost))
  end
end
