local empires = require("spec.support.empires")
local support = require("spec.support")

describe("a long history #slow", function()
  local early, late = {}, {}

  for seed = 1, 8 do
    it("stays within its bounds to turn 5000 on seed " .. seed, function()
      local world = support.world { seed = seed, turns = 400 }
      local land, changes = world:cells(world.surface.land), {}
      while world.turn < 5000 do
        local before = world:snapshot(world.empire)
        support.advance(world, 100)
        if world.turn == 500 then table.insert(early, support.export(world, "json") .. "/world.json") end
        local living, largest = 0, 0
        for _, size in pairs(empires.sizes(land:values(world.empire))) do
          living, largest = living + 1, math.max(largest, size)
        end
        assert.is_true(living >= 8 and living <= 60, living .. " empires")
        assert.is_true(largest < 0.45 * #land)
        assert.is_true(empires.confetti(world) <= 0.03)
        assert.same({}, empires.list_errors(world))
        changes[#changes + 1] = land:mean(before:ne(world.empire))
        assert.is_true(changes[#changes] > 0.05)
        local basic = world:count { tile = { "swamp", "forest", "grassland", "steppe", "desert" } }
        local villages = world:count(world.houses:gt(0)) / basic
        assert.is_true(world.turn < 1000 or villages >= 0.01 and villages <= 0.11)
      end
      table.insert(late, support.export(world, "json") .. "/world.json")
      local total = 0
      for _, change in ipairs(changes) do total = total + change end
      assert.near(0.3, total / #changes, 0.2)
    end)
  end

  it("passes the independent checker at turns 500 and 5,000", function()
    local checker = support.shared("tools/check_peoples.py")
    if not checker then return pending("../shared is absent") end
    assert(#late == 8, "this reads the histories of the tests above")
    for _, files in ipairs { early, late } do
      assert.equal("ok\n", support.shell { checker, table.unpack(files) }.stdout)
    end
  end)
end)
