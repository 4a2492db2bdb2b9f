-- Whole-map expressions, against plain per-hex Lua.
local support = require("spec.support")

local LAYERS = [[
  define.kind "rock" { fields = {
    hard = "boolean", weight = "number", turns_to = { type = "rule", of = "rock", optional = true },
  } }
  define.rock "chalk" { hard = false, weight = 1.5, turns_to = "marble" }
  define.rock "marble" { hard = true, weight = 2.5 }
  define.rock "slate" { hard = true, weight = 3 }
  define.rock "shale" { hard = false, weight = 2, turns_to = "slate" }
  define.layer "a" { type = "integer", min = -9, max = 9 }
  define.layer "b" { type = "integer", min = 0, max = 300 }
  define.layer "real" { type = "number" }
  define.layer "rock" { of = "rock" }
  define.layer "vein" { of = "rock", optional = true }
  define.layer "mood" { names = { "calm", "wild" } }
  define.layer "flag" { type = "boolean" }
  define.layer "link" { type = "cell" }
  define.stage "fill" { run = function(world)
    world.a, world.b, world.rock = roll("a", 19) - 9, roll("b", 301), roll("rock", 4) + 1
  end }
]]

local function new_world(size, wrap)
  return support.world { rules = false, script = LAYERS, size = size or "23x17", set = { wrap = wrap ~= false } }
end

local function assert_matches(world, expr, model)
  local expected = {}
  for cell = 0, world.cell_count - 1 do expected[cell + 1] = model(cell) end
  assert.same(expected, world.all:values(expr))
  local scattered = world.all:shuffle(world:rng("order"))
  for place, value in ipairs(scattered:values(expr)) do assert.equal(expected[scattered[place] + 1], value) end
end

local function fails_with(text, fn)
  assert.matches(text, tostring(select(2, pcall(fn))), 1, true)
end

describe("expressions", function()
  it("equal a per-hex model on random trees, and stay within their inferred range", function()
    local world, env = new_world()
    local rng = world:rng("trees")
    local operations = {
      { function(x, y) return x + y end },
      { function(x, y) return x - y end },
      { function(x, y) return x * 3 - y end },
      { function(x, y) return (x + y) // 4 end },
      { function(x, y) return (x - y) % 7 end },
      { function(x, y) return x:min(y) end, math.min },
      { function(x, y) return x:max(y) end, math.max },
      { function(x, y) return (x - y):abs() end, function(x, y) return math.abs(x - y) end },
      { function(x, y) return env.where(x:lt(y) | x:is(2), x, -y) end,
        function(x, y) return (x < y or x == 2) and x or -y end },
      { function(x, y) return (x:ge(y) & ~y:ne(1)) + 1 end, function(x, y) return (x >= y and y == 1) and 2 or 1 end },
    }
    local function tree(depth)
      if depth == 0 then
        local layer = rng:pick { world.a, world.b, world.x, world.y }
        return layer, function(cell) return layer[cell] end
      end
      local left, left_model = tree(depth - 1)
      if rng:chance(0.2) then
        local side = rng:integer(0, 5)
        return left:neighbor(side), function(cell) return left_model(world:neighbor(cell, side) or cell) end
      end
      local right, right_model = tree(rng:integer(0, depth - 1))
      local operation = rng:pick(operations)
      local model = operation[2] or operation[1]
      return operation[1](left, right), function(cell) return model(left_model(cell), right_model(cell)) end
    end
    for _ = 1, 40 do
      local expr, model = tree(4)
      assert_matches(world, expr, model)
      assert.is_true(world.all:min(expr) >= expr._low and world.all:max(expr) <= expr._high)
    end
  end)

  for _, shape in ipairs { { "23x17", true }, { "23x17", false }, { "300x3", true }, { "1x1", false },
    { "2x5", false } } do
    it(("sum over nearby hexes on %s, wrap %s"):format(shape[1], shape[2]), function()
      local world = new_world(shape[1], shape[2])
      local function over(cells_of, fold, start)
        return function(cell)
          local total = start
          for _, other in ipairs(cells_of(cell)) do total = fold(total, world.a[other] * 2) end
          return total
        end
      end
      local function add(x, y) return x + y end
      assert_matches(world, (world.a * 2):neighbor_sum(), over(function(c) return world:neighbors(c) end, add, 0))
      assert_matches(world, (world.a * 2):ring_sum(2), over(function(c) return world:ring(c, 2) end, add, 0))
      assert_matches(world, (world.a * 2):disk_max(3), over(function(c) return world:disk(c, 3) end, math.max, -99))
      assert_matches(world, world.disk_size, function(cell) return #world:disk(cell, 1) end)
    end)
  end

  it("shift across the seam, and stop at the poles", function()
    local world = new_world()
    assert_matches(world, world.b:shift(-30, 4), function(cell)
      local x, y = world:xy(cell)
      return world.b[world:cell(x - 30, math.min(y + 4, world.rows - 1))]
    end)
  end)

  it("read this hex for a link of -1", function()
    local world = new_world()
    world.link[5] = 9
    assert_matches(world, (world.b + 1):at(world.link), function(cell) return world.b[cell == 5 and 9 or cell] + 1 end)
  end)

  it("are assigned from the old state, at neighbours too", function()
    local world = new_world()
    local old_a, old_b = world:snapshot(world.a), world:snapshot(world.b)
    world.b = world.b:neighbor(3)
    assert_matches(world, world.b, function(cell) return old_b[world:neighbor(cell, 3)] end)
    world.all:set(world.a, 1, world.real, world.a)
    assert_matches(world, world.real, function(cell) return old_a[cell] end)
  end)

  it("round and stop at a layer's limits, on every path", function()
    local world = new_world()
    world.a = world.b * 0.5 - 20
    assert_matches(world, world.a, function(cell) return math.max(-9, math.min(9, (world.b[cell] + 1) // 2 - 20)) end)
    world:cells({ 1, 2 }):set(world.a, 100)
    world.a[3] = -100
    assert.same({ 9, 9, -9 }, world:cells({ 1, 2, 3 }):values(world.a))
    world.a = world.a:neighbor(0) + 100
    assert.equal(9, world.all:max(world.a))
  end)

  it("follow a curve, level beyond its ends", function()
    local world = new_world()
    assert_matches(world, world.a:curve { { -4, 8 }, { 0, 0 }, { 2, 1 } }, function(cell)
      local a = math.max(-4, math.min(2, world.a[cell]))
      return a < 0 and -2 * a or a / 2
    end)
  end)

  it("read fields of rules, and mix rules with names", function()
    local world, env = new_world()
    assert_matches(world, world.rock.weight, function(cell) return world.rock[cell].weight end)
    assert_matches(world, world.rock:is("chalk", "slate", "shale"),
      function(c) return world.rock[c].name ~= "marble" end)
    world.vein = env.where(world.rock.hard, "none", world.rock.turns_to)
    world.mood = env.where(world.vein:is("none"), "wild", "calm")
    for cell = 0, world.cell_count - 1 do
      assert.equal(world.rock[cell].turns_to, world.vein[cell])
      assert.equal(world.rock[cell].hard and "wild" or "calm", world.mood[cell])
    end
  end)

  it("tabulate once for each combination, and agree with world:map", function()
    local world, env = new_world()
    local calls = 0
    local function decide(rock, a, high)
      calls = calls + 1
      return high and rock.turns_to or a > 0 and "slate" or rock
    end
    local inputs = { world.rock, world.a, world.b:gt(100) }
    world.vein = env.tabulate(decide, table.unpack(inputs))
    world.vein = env.tabulate(decide, table.unpack(inputs))
    assert.equal(4 * 19 * 2, calls)
    assert.same(world.all:values(world:map(decide, table.unpack(inputs)).name), world.all:values(world.vein.name))
  end)

  it("look a table up as it is now, with a default outside it", function()
    local world, env = new_world()
    local prices = { [0] = 5, [3] = 2.5 }
    local price = env.lookup(prices, world.a, -1)
    prices[0] = 100
    assert_matches(world, price, function(cell) return ({ [0] = 5, [3] = 2.5 })[world.a[cell]] or -1 end)
  end)

  it("match conditions", function()
    local world = new_world()
    local mask = world:matches { { rock = { except = "chalk" }, a = { min = 2, max = 5 } }, { a = { -9, -7 } } }
    assert_matches(world, mask, function(cell)
      local a = world.a[cell]
      return world.rock[cell].name ~= "chalk" and a >= 2 and a <= 5 or a == -9 or a == -7
    end)
  end)

  it("match no hex with a condition that names nothing", function()
    local world = new_world()
    for _, condition in ipairs { { rock = {} }, { a = {} }, { rock = {}, a = { min = 0 } } } do
      assert.is_false(world:matches(condition)[5])
      assert_matches(world, world:matches(condition), function() return false end)
    end
  end)

  it("draw anew each turn, at the stated rate", function()
    local world, env = new_world("200x100")
    local before = world:snapshot(env.chance("coin", 0.25))
    assert.near(0.25, world.all:mean(before), 0.015)
    support.advance(world, 1)
    assert.near(0.25 * 0.25, world.all:mean(before & env.chance("coin", 0.25)), 0.01)
  end)

  it("make noise with no seam, in the same place at any size", function()
    local small, env = new_world("100x60")
    local large, other_env = new_world("300x180")
    local hills, fine = env.noise("hills", { octaves = 2 }), other_env.noise("hills", { octaves = 2 })
    local step = (hills - hills:neighbor(0)):abs()
    assert.is_true(small:cells(small.x:is(99)):max(step) <= small:cells(small.x:lt(99)):max(step))
    local coarse_values, fine_values = small:snapshot(hills), large:snapshot(fine)
    for x = 0, 99, 7 do assert.near(coarse_values[small:cell(x, 20)], fine_values[large:cell(3 * x, 61)], 0.12) end
  end)

  it("refuse what cannot work, and name the fix", function()
    local world, env = new_world()
    fails_with(":lt()", function() return world.a < 3 end)
    fails_with(":is()", function() return env.where(world.a == 3, 1, 2) end)
    fails_with("expected a mask", function() return world.a & world.flag end)
    fails_with('Did you mean "marble"', function() return world.rock:is("marbel") end)
    fails_with('Did you mean "weight"', function() return world.rock.wieght end)
    fails_with("NaN", function() world.real = world.a:sqrt() end)
    fails_with('cannot hold "none"', function() world.rock = "none" end)
    fails_with("holds numbers", function() world.a = world.rock end)
    fails_with("not a whole number", function() return env.tabulate(math.abs, world.real) end)
    fails_with("widest is input 2", function() return env.tabulate(math.max, world.b, world.b * 10) end)
    fails_with("another world", function() world.a = new_world().a end)
    fails_with("operations deep", function()
      local sum = world.a
      for _ = 1, 5000 do sum = sum + 1 end
      world.a = sum
    end)
  end)
end)
