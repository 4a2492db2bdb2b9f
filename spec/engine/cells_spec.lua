-- Cell lists and whole-map operations, against plain Lua.
local support = require("spec.support")

local SCRIPT = [[
  define.layer "level" { type = "integer", min = 0, max = 9 }
  define.layer "total" { type = "integer", min = 0, max = 9999 }
  define.stage "fill" { run = function(world) world.level = roll("level", 10) end }
]]

describe("cell lists", function()
  local world, levels
  before_each(function()
    world = support.world { rules = false, script = SCRIPT, size = "31x19" }
    levels = world.all:values(world.level)
  end)

  it("filter, join, slice and drop repeats", function()
    local expected = {}
    for place, level in ipairs(levels) do expected[#expected + 1] = level > 7 and place - 1 or nil end
    local high = world:cells(world.level:gt(7))
    assert.same(expected, high:array())
    assert.same(expected, (high .. high):unique():array())
    assert.same({ expected[2], expected[3] }, high:slice(2, 3):array())
    assert.same({}, high:slice(#high + 5):array())
    assert.is_nil(high[#high + 1])
  end)

  it("read cells that follow each other, in any order", function()
    for _, cells in ipairs { { 40, 41, 42, 43 }, { 40, 42, 41, 43 }, { 40, 40, 43, 43 }, { 588 } } do
      local expected = {}
      for place, cell in ipairs(cells) do expected[place] = levels[cell + 1] end
      assert.are.same(expected, world:cells(cells):values(world.level))
    end
  end)

  it("list a stored mask after each write to it", function()
    local mask = world:layer { type = "boolean" }
    for _, written in ipairs { world.level:gt(7), world.here:between(60, 300), world.here:is(588) } do
      world:cells(mask):set(mask, 0)
      world:cells(written):set(mask, 1)
      local expected = {}
      for cell = 0, world.cell_count - 1 do expected[#expected + 1] = written[cell] and cell or nil end
      assert.are.same(expected, world:cells(mask):array())
    end
  end)

  it("count transfers among a great many pairs", function()
    local from, to = world.here % 20, 20 + (world.here // 20) % 20
    local transfers = world.all:transfers(from, to)
    assert.are.equal(400, #transfers)
    for place, transfer in ipairs(transfers) do
      local first, second = (place - 1) // 20, (place - 1) % 20
      local cell = 20 * second + first
      assert.are.same({ from = first, to = 20 + second, cell = cell, hexes = cell + 400 < 589 and 2 or 1 }, transfer)
    end
  end)

  it("expand to their neighbours, at edges and across the seam too", function()
    for _, size in ipairs { "1x1", "2x9", "31x19", "64x5", "130x4" } do
      for _, wrap in ipairs { true, false } do
        local sized = support.world { rules = false, script = SCRIPT, size = size, set = { wrap = wrap } }
        local chosen, near, expected = sized:cells { level = 9 } .. sized:cells { 0 }, {}, {}
        for cell in chosen:each() do
          near[cell] = true
          for _, other in ipairs(sized:neighbors(cell)) do near[other] = true end
        end
        for cell = 0, sized.cell_count - 1 do expected[#expected + 1] = near[cell] and cell or nil end
        assert.same(expected, chosen:expand():array())
      end
    end
  end)

  it("filter a long list as they do the whole map, by a mask that reads around", function()
    local large = support.world { rules = false, script = SCRIPT, size = "200x150" }
    local high, crowded = large.level:gt(6), large.level:lt(5):neighbor_sum():ge(4)
    local list = large.all:sample(0.02, large:rng("test"))
    for _, mask in ipairs { high & crowded, crowded & high, large.level:gt(9) & crowded } do
      local holds, expected = large.all:values(mask), {}
      for cell in list:each() do expected[#expected + 1] = holds[cell + 1] and cell or nil end
      assert.same(expected, list:where(mask):array())
    end
  end)

  it("compute every value before storing any, in lists of any length and order", function()
    local set_threads = require("wgsim.core").set_threads
    finally(function() set_threads(1) end)
    for _, threads in ipairs { 1, 3 } do
      local large = support.world { rules = false, script = SCRIPT, size = "200x150" }
      set_threads(threads)
      local rising, level, total = large:cells(large.level:gt(2)), large.level, large.total
      for _, list in ipairs { rising:slice(1, 90), rising, rising .. rising, rising:sort(level), large.all } do
        for _, value in ipairs { total + level, (total:neighbor(3) + level) % 100 } do
          local expected, values = large.all:values(total), list:values(value)
          for place, cell in ipairs(list:array()) do expected[cell + 1] = values[place] end
          list:set(total, value)
          assert.same(expected, large.all:values(total))
        end
      end
    end
  end)

  it("read a computed neighbourhood as the whole map does, however short they are", function()
    local odd = world.level % 2 + world.x
    for _, expr in ipairs {
      odd:neighbor_sum(), odd:disk_max(2) + odd:ring_sum(1), odd:neighbor_min():neighbor_sum(),
      odd:neighbor_sum() + odd:neighbor_sum():at(7), (world.level / 3):disk_sum(3),
    } do
      local whole = world.all:values(expr)
      for cell = 0, world.cell_count - 1, 5 do
        world.all:sum(world.y:neighbor_sum() * (world.y / 7):disk_max(1)) -- other values pass through the work space
        assert.same({ whole[cell + 1], whole[1] }, world:cells({ cell, 0 }):values(expr))
      end
    end
  end)

  it("sort with ties in their order", function()
    local sorted = world.all:sort(world.level)
    for place = 2, #sorted do
      local a, b = sorted[place - 1], sorted[place]
      assert.is_true(levels[a + 1] < levels[b + 1] or levels[a + 1] == levels[b + 1] and a < b)
    end
  end)

  it("reduce", function()
    local sum, counts = 0, {}
    for _, level in ipairs(levels) do sum, counts[level] = sum + level, (counts[level] or 0) + 1 end
    assert.equal(sum, world.all:sum(world.level))
    assert.same(counts, world.all:tally(world.level))
    assert.equal(world:cells({ level = 9 })[1], (world.all:best(world.level)))
    table.sort(levels)
    assert.same({ 0, levels[#levels // 2 + 1], 9 }, { world.all:quantile(world.level, 0, 0.5, 1) })
    assert.is_nil(world:cells({}):mean(world.level))
  end)

  it("send values to other hexes", function()
    world.all:send(world.total, world.here:neighbor(0), world.level, "add")
    for cell = 0, world.cell_count - 1 do assert.equal(levels[cell + 1], world.total[world:neighbor(cell, 0)]) end
  end)

  it("spread as a textbook search does", function()
    local sources = { { cell = 3, pace = 1 }, { cell = 300, pace = 2 }, { cell = 450, pace = 0.5 } }
    local function step(pace, from, to) return to + (from == to and 0 or pace) end
    local reach = world:spread {
      from = sources, divide_by = "pace", budget = 30, through = world.level:lt(9),
      terms = { { reads = { "source.pace", "from.level", "to.level" }, cost = step } },
      cost = 1,
    }
    local holder, offers = {}, { { 0, 1, 3 }, { 0, 2, 300 }, { 0, 3, 450 } }
    while #offers > 0 do
      table.sort(offers, function(a, b) return a[1] > b[1] or a[1] == b[1] and a[2] > b[2] end)
      local total, owner, cell = table.unpack(table.remove(offers))
      if not holder[cell] then
        holder[cell] = owner
        local pace = sources[owner].pace
        for _, other in ipairs(world:neighbors(cell)) do
          local offer = total + (1 + step(pace, levels[cell + 1], levels[other + 1])) / pace
          if offer <= 30 and levels[other + 1] < 9 then offers[#offers + 1] = { offer, owner, other } end
        end
      end
    end
    for cell = 0, world.cell_count - 1 do assert.equal(holder[cell] or 0, reach.owner[cell]) end
  end)

  it("measure distance with an even spread, and accumulate along its parents", function()
    local reach = world:spread { from = { 40 } }
    for cell = 0, world.cell_count - 1 do assert.equal(world:distance(40, cell), reach.cost[cell]) end
    assert.equal(world.cell_count, world:accumulate(1, reach.parent)[40])
  end)

  it("find connected bodies, across the seam too", function()
    local bodies = world:components(world.y:is(2) & world.x:ne(5) | world.here:is(400))
    assert.equal(2, bodies.count)
    assert.same({ 30, 1, 0 }, world:cells({ world:cell(0, 2), 400, 0 }):values(bodies.size))
  end)

  it("blur without changing a level field", function()
    assert.near(4, world.all:min(world:blur(4, 3)), 1e-5)
    assert.is_true(world.all:max(world:blur(world.level, 4)) < 6.5)
    assert.near(4, world.all:min(world:blur(4, 6, { every = 3 })), 1e-5)
  end)
end)
