local support = require("spec.support")

describe("ports on lakes", function()
  it("get a lane over their own lake, and none to another", function()
    -- Two lakes of one size in a land with no sea. Roads are off, since they would come first half of the time.
    local world = support.world { size = "30x16", seed = 1, generate = false, set = { wrap = false }, script = [[
      patch.tuning "routes" { road_range = 0, surveys = 1 }]] }
    local lakes = world:cells(world.x:ge(4) & world.x:le(12) & (world.y:is(3, 4) | world.y:is(10, 11)))
    world:set_tile("grassland", world.all)
    world.all:set(world.surface, "land", world.landmass, 1, world.coast_distance, 2)
    lakes:expand():set(world.coast_distance, 1)
    lakes:set(world.surface, "lake", world.landmass, 0, world.coast_distance, -1, world.body_size, 18)
    local west, east = world:found_town(world:cell(3, 3)), world:found_town(world:cell(13, 3))
    world:found_town(world:cell(16, 10))
    local far = world:found_town(world:cell(13, 11), { population = 1 })
    support.run_system(world, "route_survey")
    assert.equal(1, #world.routes)
    local lane = world.routes[1]
    assert.same({ "sea", west.id + east.id, 11 }, { lane.kind, lane.from + lane.to, #lane.path })
    assert.equal(9, world:cells(lane.path):count(world.surface.lake))
    assert.same({}, world:routes_of(far))
  end)
end)
