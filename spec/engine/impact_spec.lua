local support = require("spec.support")

describe("an impact layer", function()
  local function row(width)
    local world = support.world { size = width .. "x1", rules = false, generate = false, set = { wrap = false } }
    return world, world:impact()
  end

  it("ripples down from a stamp, and adds two where ripples meet", function()
    local world, impact = row(12)
    impact:stamp(3, 3)
    impact:stamp(6, 3)
    assert.same({ 1, 2, 3, 99, 5, 5, 99, 3, 2, 1, 0, 0 }, world.all:values(impact.layer))
  end)

  it("takes a given ripple and overlap, and bans", function()
    local world = row(9)
    local impact = world:impact(nil, function(larger) return larger * 1.2 end)
    impact:stamp(0, { 97, 69, 24 })
    impact:stamp(4, { 15, 15, 15 })
    impact:ban(8, 1)
    assert.same({ 99, 97, 82, 28, 99, 15, 15, 99, 99 }, world.all:values(impact.layer))
  end)

  it("gives free cells first, and crowded ones only when asked", function()
    local world, impact = row(7)
    assert.same({ 0, 3, 6 }, impact:take(world.all, { radius = 2, in_order = true }):array())
    assert.same({}, impact:take(world.all, { in_order = true }):array())
    assert.same({ 1, 2 }, impact:take(world.all, { count = 2, in_order = true, crowd = true }):array())
  end)

  it("takes from several lists, and passes over hexes that a layer marks", function()
    local world, impact = row(7)
    local lists, unless = { world:cells { 5, 4 }, world:cells { 1 } }, world:snapshot(world.x:is(4))
    assert.same({ 5, 1 }, impact:take(lists, { in_order = true, unless = unless }):array())
  end)

  it("says what is wrong with a call", function()
    for call, complaint in pairs {
      ['world:impact(world:layer { type = "number" })'] = "integers from 0 to 99",
      ["world:impact():take(world.all, { count = 2 })"] = "needs an `rng`",
      ["world:impact():take({ 1, 2 }, { rng = rng })"] = "needs a cell list",
      ["world:impact():take(world.all, { rng = rng, radious = 1 })"] = 'Did you mean "radius"',
      ["world:impact():take(world.all, { rng = rng, unless = world.x })"] = "stored layer",
      ["world:impact():stamp(0, { -1 })"] = "0 or more",
    } do
      local script = ('define.stage "s" { run = function(world, rng) %s end }'):format(call)
      local message = support.failure { size = "4x4", rules = false, script = script }
      assert.matches(complaint, message, 1, true)
      assert.matches("script.lua:1", message, 1, true)
    end
  end)
end)

describe("cells:group", function()
  it("splits a list by a key, and keeps its order", function()
    local world = support.world { size = "6x1", rules = false, generate = false }
    local groups = world:cells { 5, 0, 3, 2 }:group(world.x % 3 - 1)
    assert.same({ { 0, 3 }, { 5, 2 } }, { groups[-1]:array(), groups[1]:array() })
    assert.is_nil(groups[0])
  end)
end)
