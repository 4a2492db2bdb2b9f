-- Recomputing only what changed must equal recomputing everything.
local support = require("spec.support")
local upkeep = require("wgsim.world.upkeep")

describe("a repeated assignment", function()
  local costs = upkeep.costs
  after_each(function() upkeep.costs = costs end)

  local RULES = support.load { rules = false, script = [[
    define.list "clubs" {}
    define.layer "a" { type = "integer", min = 0, max = 9 }
    define.layer "b" { type = "number" }
    define.layer "club" { type = "integer", min = 0, max = 2, list = "clubs" }
    define.layer "out" { type = "integer", min = 0, max = 200 }
  ]] }
  local env = RULES.env

  local function random_expression(world, rng, array, depth)
    local function part() return random_expression(world, rng, array, depth - 1) end
    if depth == 0 then return rng:pick { world.a, world.b, world.out, world.out, world.x } end
    return rng:pick {
      function() return part() + part() end,
      function() return part():min(part()) end,
      function() return part():disk_max(rng:integer(1, 2)) - 1 end,
      function() return part():neighbor_sum() / 6 end,
      function() return part():neighbor(rng:integer(0, 5)) end,
      function() return part():neighbor(world.a % 6) end,
      function() return env.where(part():gt(4), part(), world.a:same_neighbors()) end,
      function()
        return part() + rng:pick { array:at(world.a), world.a:shift(5, 3), world.club.fame, env.roll("die", 2) }
      end,
    }()
  end

  it("equals a fresh one, whatever it reads and whoever writes that", function()
    upkeep.costs = { overhead = 0, listed = 1 }
    for seed = 1, 60 do
      local world = support.world { ruleset = RULES, seed = seed, size = "40x30", set = { wrap = seed % 2 == 0 } }
      local rng, array, club = world:rng("test"), world:array(10), world.clubs:add { fame = 1 }
      world.a, world.b, world.club = env.roll("a", 10), env.random("b") * 9, env.roll("club", 2)
      local value = random_expression(world, rng, array, 3):disk_min(1):round():clamp(0, 200)
      local mask = value:gt(3)
      for _ = 1, 12 do
        support.advance(world, 1)
        for _, layer in ipairs { world.a, world.b, world.out } do
          if rng:chance(0.6) then layer[rng:integer(0, world.cell_count - 1)] = rng:integer(0, 9) end
        end
        if rng:chance(0.2) then array[rng:integer(0, 9)], club.fame = rng:integer(0, 9), rng:integer(0, 9) end
        assert.are.same(world.all:slice(1):where(mask):array(), world:cells(mask):array(), seed)
        local expected = world.all:values(value)
        world.out = value
        assert.are.equal(table.concat(expected, " "), table.concat(world.out._layer:array(), " "), seed)
      end
    end
  end)

  it("is built once, unless it asks a condition that is a function", function()
    local world, builds, least = support.world { ruleset = RULES, size = "8x8" }, 0, 0
    local function fixed()
      builds = builds + 1
      return world:matches { a = 1 }
    end
    local function rising() return world:matches { function() return world.x:ge(least) end } end
    local function outer() return world:_once(rising) end
    assert.are.equal(world:_once(fixed), world:_once(fixed))
    assert.are.equal(1, builds)
    assert.are.equal(64, world:count(world:_once(outer)))
    least = 4
    assert.are.equal(32, world:count(world:_once(outer)))
  end)

  it("expands only the cells that are read from next door", function()
    local core, world = require("wgsim.core"), support.world { ruleset = RULES, size = "131x70" }
    local rng = world:rng("test")
    for _, share in ipairs { 0.001, 0.02, 0.6 } do
      local wide, narrow = world.all:sample(share, rng):shuffle(rng), world.all:sample(share, rng)
      local expected = (wide:within(0, 1) .. narrow):unique():sort(world.here)
      assert.are.same(expected:array(), core.expand(wide .. narrow, world._grid, #wide):array())
    end
  end)

  it("computes only the hexes near a change", function()
    local core, world = require("wgsim.core"), support.world { ruleset = RULES, size = "200x150" }
    local assign, computed = core.assign, nil
    for _ = 1, 3 do
      support.advance(world, 1)
      world.out = world.a:disk_sum(2)
    end
    finally(function() core.assign = assign end)
    function core.assign(space, root, cells, ...)
      computed = cells and #cells
      return assign(space, root, cells, ...)
    end
    world.a[world:cell(50, 50)] = 1
    world.out = world.a:disk_sum(2)
    assert.are.equal(19, computed)
    assert.are.equal(19, world.all:sum(world.out))
  end)
end)
