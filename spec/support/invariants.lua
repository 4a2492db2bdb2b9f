-- What must hold in every world made with the base rules. Each check reads the layers one hex at a time.
local invariants = {}

local function check(holds, what, world, cell)
  if not holds then error(("seed %s, cell %d: %s"):format(world.seed, cell, what), 2) end
end

function invariants.geography(world)
  local drained = {}
  for cell = 0, world.cell_count - 1 do
    local surface, height, down = world.surface[cell], world.height[cell], world.downstream[cell]
    check(surface.lake or surface.land == (height >= 20), "height disagrees with surface", world, cell)
    check(surface.water == (world.biome[cell].name == "marine"), "marine is not exactly the water", world, cell)
    check(surface.land == (world.coast_distance[cell] > 0), "coast_distance has the wrong sign", world, cell)
    check(surface.land == (world.landmass[cell] > 0), "landmass disagrees with surface", world, cell)
    if surface.land then
      check(down >= 0 and world:distance(cell, down) == 1, "land does not drain to a neighbour", world, cell)
      check(world.height[down] <= height, "water runs uphill", world, cell)
      check(world.surface[down].water or world.river[down] >= world.river[cell], "a river shrinks", world, cell)
      local here, steps = cell, 0
      while world.surface[here].land and not drained[here] do
        here, steps = world.downstream[here], steps + 1
        check(steps <= world.cell_count, "drainage loops", world, cell)
      end
      drained[cell] = true
    end
  end
end

function invariants.cultures(world)
  for _, culture in ipairs(world.cultures) do
    check(world.culture[culture.cell] == culture.id, "a culture does not hold its centre", world, culture.cell)
  end
  check(world:count(world.culture:gt(0) & world.population:is(0)) == 0, "an empty hex has a culture", world, 0)
end

function invariants.empires(world)
  local sizes = world.all:tally(world.empire)
  for _, empire in world.empires:each() do
    check((sizes[empire.id] == nil) == (empire.fell ~= nil), "the living empires are not those on the map", world, 0)
  end
  check(world:count(world.empire:gt(0) & world.surface.sea) == 0, "an empire owns sea", world, 0)
end

local function routes_hold(world, is_imported)
  for _, route in world.routes:each() do
    local path, from, to = route.path, world.towns[route.from], world.towns[route.to]
    check(path[1] == from.cell and path[#path] == to.cell, "a route does not join its towns", world, path[1])
    check(route.closed or not (from.abandoned or to.abandoned), "a route leads to a ruin", world, path[1])
    for place = 2, route.closed and 0 or #path do
      check(world:distance(path[place - 1], path[place]) == 1, "a route skips a hex", world, path[place])
      local right = place == #path or world.surface[path[place]].land == (route.kind == "road")
        or is_imported and route.kind == "sea" and world.river[path[place]] > 0
      check(right, "a road crosses water, or a sea lane land", world, path[place])
    end
  end
end

-- Only an imported world may have lanes that go up rivers.
function invariants.peoples(world, is_imported)
  if not world._ruleset.domains.list.ids.towns then return end
  for _, town in ipairs(world.towns) do
    local stands = world.houses[town.cell] > 0 and town.population > 0 and world.surface[town.cell].land
    check(town.abandoned or stands, "a town has no houses, people or land", world, town.cell)
  end
  routes_hold(world, is_imported)
  local reigning = {}
  for _, ruler in world.rulers:each() do
    reigning[ruler.empire] = (reigning[ruler.empire] or 0) + (ruler.ended and 0 or 1)
  end
  for _, empire in ipairs(world.rulers[1] and world.empires or {}) do
    local is_gone = empire.fell or empire.forgotten
    check((reigning[empire.id] or 0) == (is_gone and 0 or 1), "an empire has not one ruler", world, empire.cell)
  end
  for id in pairs(world:cells(world.faith:gt(0)):tally(world.faith)) do
    check(world.faiths[id] and not world.faiths[id].ended, "a hex has a faith that is not living", world, 0)
  end
  check(world:count(world.faith:gt(0) & world.surface.water) == 0, "water has a faith", world, 0)
end

return invariants
