local support = require("spec.support")

local SCRIPT = [[
define.export "draws" { write = function(world, out) out:file("draw"):write(world:rng("dice"):number()) end }
define.export "fails" { write = function(world) error(world:rng("dice"):number() .. " is unlucky") end }]]

describe("an export in the middle of a turn", function()
  it("neither rewinds nor advances the world's random streams, even if it fails", function()
    local function world() return (support.world { rules = false, script = SCRIPT, size = "8x8", turns = 1 }) end
    local plain, exported, files = world(), world(), {}
    for round = 1, 3 do
      assert.are.equal(plain:rng("dice"):number(), exported:rng("dice"):number())
      files[round] = support.read(support.export(exported, "draws") .. "/draw")
      assert.has_error(function() support.export(exported, "fails") end)
    end
    assert.are.equal(files[1], files[3])
  end)
end)
