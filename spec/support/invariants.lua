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
  for _, empire in ipairs(world.empires) do
    check((sizes[empire.id] == nil) == (empire.fell ~= nil), "the living empires are not those on the map", world, 0)
  end
  check(world:count(world.empire:gt(0) & world.surface.sea) == 0, "an empire owns sea", world, 0)
end

return invariants
