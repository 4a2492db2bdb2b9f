-- Where mods/classic follows the origin to the letter, and the standard rules do not.
local fixture = require("spec.rules.placement.fixture")
local support = require("spec.support")

describe("classic placement", function()
  it("strews one minor deposit for every 160 land plots for each player", function()
    for players = 1, 3 do
      local world, env = fixture.world { size = "80x40", ground = "plains", script = 'use "classic"' }
      for i = 1, players do fixture.start(world, env, "hybrid", i * 10, 5) end
      fixture.run(world, "minor_deposits")
      assert.equal(20 * players, (select(2, fixture.resources(world))))
    end
  end)

  it("gives tree luxuries forest only beyond the latitude of jungle", function()
    local world = fixture.generated { seed = 2, size = "standard", script = 'use "classic"', generate = false }
    for _, stage in ipairs(world._ruleset.lists.stage) do
      support.run_stage(world, stage.name)
      if stage.name == "game_view" then break end
    end
    local latitude = world.latitude:abs()
    local farthest = world:cells({ feature = "jungle" }):max(latitude)
    local bare = world:cells { plot = "flat", terrain = { "plains", "grassland" }, feature = "none" }
    bare:set(world.resource, "silk")
    support.run_stage(world, "tile_adjustments")
    local within = latitude:le(farthest)
    for feature, cells in pairs { jungle = bare:where(within), forest = bare:where(~within) } do
      assert.is_true(#cells > 0)
      assert.equal(#cells, cells:count { feature = feature })
    end
  end)
end)
