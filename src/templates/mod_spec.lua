-- `wgsim test FOLDER` runs this with busted. `sim.world` is the world that rules are handed.
local wgsim = require("wgsim")

describe("the mod", function()
  it("grows heath, and only on uplands", function()
    local found = 0
    for seed = 1, 3 do
      local sim <close> = wgsim.new { script = "standard", mods = { wgsim.this_mod() }, seed = seed, size = "small" }
      local heath = sim.world:cells { biome = "NAME_heath" }
      assert.are.equal(0, heath:count(sim.world.height:lt(32)))
      found = found + #heath
    end
    assert.is_true(found > 0)
  end)
end)
