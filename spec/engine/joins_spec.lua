local support = require("spec.support")

describe("a chain of joins that moves Lua's stack", function()
  local MOD = support.ROOT .. "/tests/joins.lua"

  it("works in the program", function()
    local result = support.cli { MOD, "--rules", MOD, "--size", "8x8", "--turns", "0", "--export", "none", "--quiet" }
    assert.same({ 0, "" }, { result.status, result.stderr })
  end)

  it("works in the library", function()
    local sim <close> = require("wgsim").new { script = MOD, rules = MOD, size = "8x8" }
    assert.equal(8, sim.world.columns)
  end)

  it("works in the specs", function()
    assert.equal(8, support.world { rules = false, mods = { MOD }, size = "8x8" }.columns)
  end)
end)
