-- The nodes that C makes: when two are one, what they know of their values, and what they cost.
local support = require("spec.support")
local core = require("wgsim.core")
local node = require("wgsim.expr.node")

describe("expression nodes", function()
  local world, env = support.world { rules = false, size = "9x7", script = [[
    define.layer "a" { type = "integer", min = -3, max = 5 }
    define.layer "later" { type = "number" }
    define.layer "mood" { names = { "calm", "wild" } }
    define.stage "fill" { run = function(world) world.a = roll("a", 9) - 3 end }]] }

  it("make no garbage when they exist already", function()
    local function build()
      return env.where(world.mood:is("wild") & env.chance("x", 0.5), (world.a + 2):clamp(0, 4), world.a:neighbor_sum())
    end
    local first = build()
    collectgarbage("stop")
    finally(function() collectgarbage("restart") end)
    local before, same = collectgarbage("count"), true
    for _ = 1, 100 do same = same and rawequal(build(), first) end
    local after = collectgarbage("count")
    assert.same({ true, before }, { same, after })
  end)

  it("are remembered by their arguments, and by nothing less", function()
    local calls = 0
    local remembered = node.remembered(function() calls = calls + 1 return calls end)
    local cases = {
      { "ab", "c" }, { "a", "bc" }, { "a\0" }, { "a" }, { 1 }, { "1" }, { true }, { false }, { { 1, 2 } }, { { 2, 1 } },
      { { { 1 }, 2 } }, { { { 1, 2 } } }, { {}, {} }, { world.a }, { world.mood }, { { x = world.a } },
    }
    for _ = 1, 2 do
      for index, case in ipairs(cases) do assert.equal(index, remembered(table.unpack(case))) end
    end
    local changing = { 1, 2 }
    changing[2] = 3
    assert.equal(#cases + 1, remembered(changing))
  end)

  it("keep no temporary layer alive", function()
    local watched = setmetatable({}, { __mode = "v" })
    local function use_one()
      local layer = world:snapshot(world.a)
      watched[1] = layer._layer
      world.all:sum(env.where(world.a:gt(layer), layer:neighbor_max(), 1))
      world.later = layer + world.later
    end
    use_one()
    collectgarbage()
    assert.is_nil(watched[1])
  end)

  it("know a range that holds all their values", function()
    local rng, made = core.rng(5), { world.a, world.x, world.u }
    local makers = {
      function(a, b) return a + b end, function(a, b) return a - b end,
      function(a, b) return (a * b):clamp(-99, 99) end,
      function(a, b) return a / (b:abs() + 1) end, function(a, b) return a:min(b) end,
      function(a, b) return a:max(b) end, function(a, b) return env.where(a:lt(b), a, -b) end,
      function(a) return a:floor() end, function(a) return a:abs():sqrt() end,
    }
    for _ = 1, 300 do
      local expr = rng:pick(makers)(rng:pick(made), rng:pick(made))
      local rounding = 1e-5 * (1 + math.max(-expr._low, expr._high))
      assert.is_true(world.all:min(expr) >= expr._low - rounding and world.all:max(expr) <= expr._high + rounding)
      assert.is_true(not expr._whole or world:count(((expr + 0.5):floor() - expr):ne(0)) == 0)
      made[#made + 1] = expr
    end
  end)

  it("and bids can be joined thousands of times, in order and in little memory", function()
    collectgarbage()
    local before, bids = collectgarbage("count"), world:cells({}):bid {}
    for index = 1, 6000 do
      bids = bids .. world:cells({ 1 }):bid { at = 5, by = index % 100, set = { later = index } }
    end
    collectgarbage()
    assert.is_true(collectgarbage("count") - before < 6000 * 3)
    bids:settle():award()
    assert.same({ 6000, 99 }, { #bids, world.later[5] })
  end)

  it("and cell lists and bids are tables to rules", function()
    assert.same({ "table", "table", "table", "userdata" },
      { env.type(world.a), env.type(world.all), env.type(world.all:bid {}), env.type(world:rng("r")) })
    assert.equal("[3,1]", env.json(world:cells { 3, 1 }))
    assert.equal(4, world:cells({ 1, 2 }):sum(env.lookup(world:cells { 3, 1 }, world.here)))
    assert.equal(3, world:rng("r"):pick(world:cells { 3 }))
  end)
end)
