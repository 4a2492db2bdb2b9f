-- `wgsim test FOLDER` runs this with busted. `sim.world` is the world that rules are handed.
local wgsim = require("wgsim")

describe("the script", function()
  it("has land in the middle, and sea in the corners", function()
    local sim <close> = wgsim.new { script = wgsim.this_mod() .. FILE, seed = 1 }
    local world = sim.world
    assert.is_true(world:cells(world:disk(world:cell(48, 32), 5)):count { surface = "land" } > 0)
    assert.are.equal(0, world:cells { 0, world.cell_count - 1 }:count { surface = "land" })
  end)
end)
