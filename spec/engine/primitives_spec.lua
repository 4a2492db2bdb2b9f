-- Contests, paths, geometry and layers of ids, each against a slow and plain model.
local support = require("spec.support")

local RULES = support.load { rules = false, script = [[
  define.list "clubs" {}
  define.layer "club" { type = "integer", min = 0, max = 5000, list = "clubs" }
  define.layer "mark" { type = "integer" }
]] }
local roll, where = RULES.env.roll, RULES.env.where

-- Calls `test` with worlds of several shapes, in which `dice(name, sides)` makes a layer of random whole numbers.
local function for_worlds(test)
  for seed, size in ipairs { "1x1", "2x7", "9x1", "7x6", "20x13", "31x24" } do
    for _, wrap in ipairs { true, false } do
      local world = support.world { ruleset = RULES, seed = seed, size = size, set = { wrap = wrap } }
      test(world, function(name, sides) return world:snapshot(roll(name, sides)) end)
    end
  end
end

local function raises(text, fn)
  local ok, message = pcall(fn)
  assert.is_false(ok)
  assert.matches(text, message, 1, true)
end

describe("a contest", function()
  local function is_better(a, b)
    if a.first ~= b.first then return a.first > b.first end
    if a.second ~= b.second then return a.second > b.second end
    return a.cell < b.cell
  end

  local function model(world, bids, holder, apart)
    local best, winners, prizes = {}, {}, {}
    for _, bid in ipairs(bids) do
      local counts = bid.at >= 0 and bid.at < world.cell_count
        and (not holder or is_better(bid, { first = holder[bid.at], second = 1, cell = -1 }))
      if counts and (not best[bid.at] or is_better(bid, best[bid.at])) then best[bid.at] = bid end
    end
    for prize = 0, world.cell_count - 1 do
      local stands = best[prize]
      for other, bid in pairs(stands and best or {}) do
        if world:distance(prize, other) <= apart and is_better(bid, best[prize]) then stands = false end
      end
      if stands then winners[#winners + 1], prizes[#prizes + 1] = stands.cell, prize end
    end
    return winners, prizes
  end

  it("gives each hex to its best bid, in any order of the bidders", function()
    for_worlds(function(world, dice)
      local at, first, second = dice("at", world.cell_count + 3) - 1, dice("first", 3), dice("second", 3) / 2
      local bidders, bids = world:cells(dice("bids", 4):gt(0)):shuffle(world:rng("order")), {}
      for cell in bidders:each() do
        bids[#bids + 1] = { cell = cell, at = at[cell], first = first[cell], second = second[cell] }
      end
      for _, case in ipairs { { apart = 0 }, { apart = 2 }, { apart = 1, holder = dice("holder", 3) } } do
        world.mark = -1
        local winners, prizes = bidders:contest {
          at = at, by = { first, second }, apart = case.apart, against = case.holder and { case.holder, 1 },
          set = { mark = world.here },
        }
        assert.are.same({ model(world, bids, case.holder, case.apart) }, { winners:array(), prizes:array() })
        assert.are.same(winners:array(), prizes:values(world.mark))
        assert.are.equal(#prizes, world:count(world.mark:ge(0)))
      end
    end)
  end)

  it("settles bids of several sorts together, and writes only on the award", function()
    local world = support.world { ruleset = RULES, size = "9x1" }
    local bids = world:cells { 0, 1 }:bid { at = world.here + 4, by = 2, set = { mark = 7 } }
      .. world:cells {}:bid { by = 9 }
      .. world:cells { 2, 3 }:bid { at = world.here + 3, by = 3, set = { club = 1 } }
    local won = bids:settle()
    assert.are.same({ 4, { 0, 2, 3 }, { 4, 5, 6 } }, { #bids, won.winners:array(), won.prizes:array() })
    assert.are.equal(0, world:count(world.mark:gt(0)))
    won:award()
    assert.are.same({ { 7, 0, 0 }, { 0, 1, 1 } }, { won.prizes:values(world.mark), won.prizes:values(world.club) })
  end)

  it("is empty with no bidder or no target, and refuses what is no key", function()
    local world = support.world { ruleset = RULES, size = "5x5" }
    assert.are.equal(0, #world:cells {}:contest { by = world.mark, against = 0 })
    assert.are.equal(0, #world.all:contest { at = -1, by = 1, against = world.mark })
    raises('expected a number or an expression, not "strong"', function() world.all:contest { by = "strong" } end)
    raises('no option "att"', function() world.all:contest { att = 1 } end)
    raises("the same number of keys", function() world.all:contest { by = { 1, 2 }, against = 1 } end)
  end)
end)

describe("a path", function()
  it("is the cheapest way, or empty", function()
    for_worlds(function(world, dice)
      local open, rng = dice("open", 4):gt(0), world:rng("ends")
      for _, cost in ipairs { dice("free", 3), dice("dear", 5) + 2, dice("part", 9) / 4 + 0.25 } do
        local starts = world.all:shuffle(rng):slice(1, rng:integer(1, 2))
        local totals, changed = {}, true
        for cell in starts:each() do totals[cell] = 0 end
        while changed do
          changed = false
          for cell = 0, world.cell_count - 1 do
            for _, next in ipairs(totals[cell] and world:neighbors(cell) or {}) do
              local total = totals[cell] + cost[next]
              if open[next] and total < (totals[next] or math.huge) then totals[next], changed = total, true end
            end
          end
        end
        for _, budget in ipairs { math.huge, 12 } do
          local goals, least = world.all:shuffle(rng):slice(1, rng:integer(1, 2)), nil
          for goal in goals:each() do
            if totals[goal] and totals[goal] <= math.min(budget, least or budget) then least = totals[goal] end
          end
          local way, total = starts:path_to(goals, { cost = cost, through = open, budget = budget })
          assert.are.equal(least, total)
          assert.are.equal(least or 0, way:slice(2):sum(cost))
          assert.are.equal(least and 1 or 0, way:slice(1, 1):count(world.here:is(starts:array())))
          assert.are.equal(least and 1 or 0, way:slice(#way):count(world.here:is(goals:array())))
          for step = 2, #way do assert.is_true(world:distance(way[step - 1], way[step]) == 1 and open[way[step]]) end
        end
      end
    end)
  end)

  it("is empty with no start or no goal, and refuses a cost below 0", function()
    local world = support.world { ruleset = RULES, size = "5x5" }
    assert.are.same({ 0, 0, 0 }, { #world:cells {}:path_to(3), #world.all:path_to {}, #world.all:path_to(-1) })
    raises("less than 0", function() world:cells { 0 }:path_to(12, { cost = -1 }) end)
    raises("a cell is a whole number from 0 to 24", function() world:cells { 0 }:path_to(25) end)
  end)
end)

describe("geometry", function()
  it("measures distances, and lists the hexes at a range", function()
    for_worlds(function(world, dice)
      local other, centres = dice("other", world.cell_count), world.all:shuffle(world:rng("centres")):slice(1, 2)
      local steps, expected, last = world.here:distance(other), {}, 0
      local range = world.here:distance(centres[1]):min(world.here:distance(centres[#centres]))
      for cell in world.all:each() do
        assert.are.equal(world:distance(cell, other[cell]), steps[cell])
        if range[cell] >= 2 and range[cell] <= 4 then expected[#expected + 1] = cell end
      end
      assert.are.same(expected, centres:within(2, 4):sort(world.here):array())
      for cell in centres:within(0, 99):each() do
        assert.is_true(range[cell] >= last)
        last = range[cell]
      end
      assert.are.equal(-1, world.here:distance(-1)[0])
    end)
  end)

  it("goes through each neighbour once, and counts those alike", function()
    for_worlds(function(world, dice)
      local kind = dice("kind", 2)
      for cell in world.all:each() do
        local expected, found, alike = {}, {}, 0
        for direction = 0, 5 do
          local next = world:neighbor(cell, direction)
          expected[direction + 1] = next or -1
          found[direction + 1] = world.here:nth_neighbor("way", direction, 5)[cell]
          alike = alike + (next and kind[next] == kind[cell] and 1 or 0)
        end
        table.sort(expected)
        table.sort(found)
        assert.are.same({ expected, alike }, { found, kind:same_neighbors()[cell] })
      end
    end)
  end)

  it("draws every hex that it may about as often, and no other", function()
    local world = support.world { ruleset = RULES, size = "200x150" }
    local centre, even = world:cell(1, 70), (world.here % 2):is(0)
    local from = world.here * 0 + centre
    local function check(drawn, cells)
      local counts = world.all:tally(drawn)
      for _, cell in ipairs(cells:array()) do
        assert.is_near(1, counts[cell] * #cells / world.cell_count, 0.2)
        counts[cell] = nil
      end
      assert.are.same({}, counts)
    end
    local middle = world:cells { centre }
    check(from:random_within("far", 2, 4), middle:within(2, 4))
    check(from:random_within("near", 0, 1), middle:within(0, 1))
    check(from:random_neighbor("any"), middle:within(1))
    check(from:random_neighbor("even", even), middle:within(1):where(even))
    local drawn = world.here:random_neighbor("even", even)
    assert.are.equal(world.cell_count, world:count(even:at(drawn) & world.here:distance(drawn):is(1)))
    assert.are.equal(-1, world.all:max(world.here:random_neighbor("none", world.here:lt(0))))
    assert.are.equal(-1, world.all:max(world.here:random_within("none", 3, 2)))
  end)
end)

describe("a layer of ids", function()
  it("reads its entries' fields as they are when it runs, from short lists and long", function()
    for _, length in ipairs { 4, 3000 } do
      for_worlds(function(world, dice)
        for id = 1, length do world.clubs:add { fame = id % 5 > 0 and id / 2 or nil, open = id % 2 == 0 } end
        world.club = dice("club", length + 2)
        local next = world.here:neighbor(0)
        local value = where(world.club.open, world.club.fame, -world.club:at(next).fame)
        for round = 1, 2 do
          local expected = {}
          for cell in world.all:each() do
            local own, other = world.clubs[world.club[cell]] or {}, world.clubs[world.club[next[cell]]] or {}
            expected[cell + 1] = own.open and (own.fame or 0) or -(other.fame or 0)
            assert.are.equal(expected[cell + 1], value[cell])
          end
          assert.are.same(expected, world.all:values(value))
          for _, club in ipairs(world.clubs) do club.fame = club.id + round end
          world.clubs:add { fame = 1 }
        end
      end)
    end
  end)

  it("names a field that holds no number", function()
    local world = support.world { ruleset = RULES, size = "3x3" }
    world.club = world.clubs:add { fame = "wide" }.id
    raises('the fame of entry 1 of clubs must be a number or a boolean, not "wide"', function()
      world.all:sum(world.club.fame)
    end)
    raises('no method "gtt"', function() world.club:gtt(0) end)
  end)

  it("counts transfers and borders", function()
    for_worlds(function(world, dice)
      local before, after, list = dice("before", 3), dice("after", 3), world:cells(dice("some", 4):gt(0))
      local transfers, borders = {}, {}
      for from = 0, 2 do
        for to = 0, 2 do
          local transfer, border = { from = from, to = to, hexes = 0 }, { from = from, to = to, sides = 0 }
          for cell in list:where(before:is(from) & before:ne(to)):each() do
            if after[cell] == to then transfer.hexes, transfer.cell = transfer.hexes + 1, transfer.cell or cell end
            for direction = 0, 5 do
              local next = world:neighbor(cell, direction)
              if next and before[next] == to then border.sides, border.cell = border.sides + 1, border.cell or cell end
            end
          end
          transfers[#transfers + 1], borders[#borders + 1] = transfer.cell and transfer, border.cell and border
        end
      end
      assert.are.same({ transfers, borders }, { list:transfers(before, after), list:borders(before) })
    end)
  end)
end)

describe("building again", function()
  it("gives the same expression, but sees a table that has changed", function()
    local world, condition = support.world { ruleset = RULES, size = "5x2" }, { mark = { min = 3 } }
    world.mark = world.here
    assert.are.equal(world:matches(condition), world:matches { mark = { min = 3 } })
    assert.are.equal(3, world.all:first(condition))
    condition.mark.min = 8
    assert.are.equal(2, world:count(condition))
    local least = 1
    local asking = { function() return world.mark:ge(least) end }
    assert.are.equal(9, world:count(asking))
    least = 20
    assert.is_nil(world.all:first(asking))
  end)

  it("takes a rule's empty condition for every hex, and a literal {} for none", function()
    local world, env = support.world { rules = false, size = "3x2", script = [[
      define.kind "zone" { fields = {
        on = { type = "condition", default = {} }, any = { type = "list", of = "condition" },
      } }
      define.zone "all" { any = {} }
    ]] }
    local zone = env.rules.zone.all
    assert.are.same({ 6, 6, 6 }, { #world:cells(zone.on), #world:cells(zone.any), world:count(zone.on) })
    assert.are.equal(0, #world:cells {})
  end)
end)

describe("a ranged tuning", function()
  local TIDES = 'define.tuning "tides" { reach = ranged(2, 0, 9, "whole"), moon = { pull = ranged(0.5, 0, 1) } }\n'

  it("reads as its number", function()
    local _, env = support.world { rules = false, script = TIDES .. 'patch.tuning "tides" { reach = 9 }' }
    assert.are.same({ 9, 0.5 }, { env.tuning.tides.reach, env.tuning.tides.moon.pull })
  end)

  it("names the line of a value out of range", function()
    local message = support.failure {
      rules = false, script = TIDES .. 'patch.tuning "tides" {\nreach = 1.5,\nmoon = { pull = 2 } }',
    }
    assert.matches('script.lua:3: tuning "tides": reach must be a whole number from 0 to 9, not 1.5', message, 1, true)
    assert.matches('script.lua:4: tuning "tides": moon.pull must be a number from 0 to 1, not 2', message, 1, true)
  end)
end)
