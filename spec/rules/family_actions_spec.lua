-- The actions through which families meet, as a mod calls them.
local empires = require("spec.support.empires")
local support = require("spec.support")

describe("split_empire", function()
  it("gives the hexes to a new empire, and refuses the impossible", function()
    local world = empires.plain("30x10", "spread_chance = 0", "")
    local old = world:found_empire { cell = 0, cells = world.x:lt(10) }
    assert.same({ nil, "the empire holds none of these hexes" }, { world:split_empire(old, world.x:gt(20)) })
    assert.same({ nil, "the empire would have no hex left" }, { world:split_empire(old, world.all) })
    local new = world:split_empire(old.id, world.x:lt(4))
    assert.same({ 40, 60, old.id, old.id }, { new.size, old.size, new.parent, world.empire[old.cell] })
    assert.equal(2, #world:empires_living())
    assert.same({}, empires.list_errors(world))
    assert.error_matches(function() world:split_empire("Ur") end, "an entry of `empires`")
  end)
end)

describe("found_town", function()
  it("founds one with its village, and refuses the impossible", function()
    local world = support.world { size = "duel", turns = 0 }
    local cell = world:cells(world.tile.attracts_settlers & world.houses:is(0))[1]
    local town = world:found_town(cell, { name = "Ur", population = 900 })
    assert.same({ "Ur", 900, town.id }, { town.name, town.population, world.town[cell] })
    assert.is_true(world.houses[cell] > 0)
    assert.same({}, world:routes_of(town))
    assert.same({ nil, "a town stands there already" }, { world:found_town(cell) })
    assert.same({ nil, "no village can stand there" }, { world:found_town(world:cells(world.surface.sea)[1]) })
    assert.error_matches(function() world:found_town(cell, { people = 3 }) end, 'no field "people"')
    assert.error_matches(function() world:found_town(-1) end, "expected a cell")
  end)
end)
