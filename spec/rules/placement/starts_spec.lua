local fixture = require("spec.rules.placement.fixture")
local support = require("spec.support")

describe("regions", function()
  local function regions(options)
    local world = fixture.world(options)
    fixture.run(world, "regions", "region_types")
    return world.regions, world
  end

  for ground, fertility in pairs {
    grassland = 3, plains = 4, tundra = 2, desert = 1, ["hills plains"] = 5, ["plains jungle"] = 3,
    ["grassland marsh"] = 1,
    ["plains river"] = 6, ["desert flood_plains river"] = 5, ["hills grassland forest"] = 4,
  } do
    it(("count %s as %d fertility"):format(ground, fertility), function()
      assert.equal(100 * fertility, regions { size = "10x10", ground = ground, set = { players = 1 } }[1].fertility)
    end)
  end

  it("add 2 on the coast, and count snow and mountains as -1 whatever is beside them", function()
    local rows = { [0] = "coast", "plains", [8] = "snow river", [9] = "mountain plains river" }
    local list = regions {
      size = "10x10", ground = function(_, y) return rows[y] or "plains" end, set = { players = 1 },
    }
    assert.equal(60 + 6 * 40 - 20, list[1].fertility)
  end)

  local function rectangles(list)
    local found = {}
    for i, r in ipairs(list) do found[i] = ("%d,%d %dx%d"):format(r.west, r.north, r.width, r.height) end
    return found
  end

  it("are cut across the longer side, at the origin's shares", function()
    local function cut(size, players)
      return rectangles(regions { size = size, ground = "plains", set = { players = players } })
    end
    assert.same({ "0,0 50x12", "50,0 50x12" }, cut("100x12", 2))
    assert.same({ "0,0 12x33", "0,33 12x33", "0,66 12x34" }, cut("12x100", 3))
    assert.same({ "0,0 20x20", "0,20 20x20", "20,0 20x20", "20,20 20x20" }, cut("40x40", 4))
    assert.same({ "0,0 20x12", "20,0 19x12", "39,0 20x12", "59,0 21x12", "80,0 20x12" }, cut("100x12", 5))
  end)

  it("run across the seam", function()
    assert.same({ "50,0 15x12", "5,0 15x12" }, rectangles(regions {
      size = "60x12", set = { players = 2, wrap = true },
      ground = function(x) return (x >= 50 or x < 20) and "plains" or "ocean" end,
    }))
  end)

  local function three_islands(x)
    return (x < 40 or x >= 45 and x < 70 or x >= 75 and x < 80) and "plains" or "ocean"
  end

  it("skip a landmass under a quarter of the largest, and leave nobody alone", function()
    local function players_by_landmass(players, mode)
      local counts = { 0, 0, 0 }
      local set = { players = players, regions = mode }
      for _, region in ipairs((regions { size = "85x20", ground = three_islands, set = set })) do
        counts[region.landmass] = counts[region.landmass] + 1
      end
      return counts
    end
    assert.same({ 4, 2, 0 }, players_by_landmass(6))
    assert.same({ 3, 0, 0 }, players_by_landmass(3))
    assert.same({ 6, 0, 0 }, players_by_landmass(6, "largest"))
  end)

  it("cover land and sea in whole-map mode", function()
    local _, world = regions { size = "85x20", ground = three_islands, set = { players = 4, regions = "whole_map" } }
    assert.equal(0, world:count(world.region:is(0)))
  end)

  for _, case in ipairs {
    { "desert", { desert = 2, grassland = 8 } }, { "tundra", { desert = 2, tundra = 3, plains = 5 } },
    { "jungle", { ["plains jungle"] = 3, plains = 7 } }, { "forest", { ["plains forest"] = 3, plains = 7 } },
    { "tundra", { ["plains forest"] = 5, tundra = 3, plains = 2 } }, { "hills", { ["hills desert"] = 4, plains = 6 } },
    { "plains", { plains = 6, grassland = 4 } }, { "grassland", { plains = 4, grassland = 6 } },
    { "hybrid", { plains = 5, grassland = 5 } },
  } do
    it("can be of type " .. case[1], function()
      local rows = {}
      for ground, count in pairs(case[2]) do
        for _ = 1, count do rows[#rows + 1] = ground end
      end
      local list = regions { size = "10x10", ground = function(_, y) return rows[y + 1] end, set = { players = 1 } }
      assert.equal(case[1], list[1].type.name)
    end)
  end
end)

describe("a site's score", function()
  local function score(ground, region_type)
    local world, env = fixture.world { ground = ground }
    local cell = fixture.start(world, env, region_type)
    local scores = env.require("placement.lib.score").layers(world)
    scores.add(world:cells { cell })
    return { scores.points[cell], scores.passes[cell] }
  end

  it("adds up the three rows", function()
    assert.same({ (14 + 12) + (35 + 36) + (36 + 36), false }, score("grassland", "grassland")) -- no production
    assert.same({ (14 + 25 + 12) + (35 + 35 + 36) + 36 * 3, true }, score("plains forest", "forest"))
    assert.same({ (25 + 12) + 36 + 36 * 2, false }, score("hills plains", "hills")) -- no food, so no production
    assert.same({ -18 - 54 - 72, false }, score("desert", "plains"))
    assert.same({ 0, false }, score("desert", "desert"))
  end)

  it("counts all 60 plots when there is a fourth ring", function()
    local world, env = fixture.world { ground = "hills plains", script = [[
      local silent = { food = 0, production = 0, good = 0, junk = 99, good_points = 0, junk_points = 0,
        food_points = { 0 }, production_points = { 0 } }
      local fourth = { food = 0, production = 0, good = 60, junk = 0, good_points = 1, junk_points = 0,
        food_points = { 0 }, production_points = { 0 } }
      patch.tuning "starts" { rings = { silent, silent, silent, fourth } }
    ]] }
    local cell = fixture.start(world, env)
    local scores = env.require("placement.lib.score").layers(world)
    scores.add(world:cells { cell })
    assert.same({ 60, true }, { scores.points[cell], scores.passes[cell] })
  end)

  it("counts the rivers of every ring", function()
    assert.equal(169 + 6 + 18 + 36, score("grassland river", "grassland")[1])
  end)
end)

describe("starts", function()
  local function starts(options)
    local world = fixture.world(options)
    fixture.run(world, "regions", "region_types", "starts")
    return world
  end

  it("stamp the impact layers with the source's radii", function()
    local world = starts { size = "31x31", ground = "plains forest", set = { players = 1 } }
    local cell = world.starts[1].cell
    for name, radius in pairs { strategic = 0, luxury = 3, bonus = 3, fish = 3, wonder = 4, city_state = 6 } do
      local layer = world[name .. "_impact"]
      assert.equal(99, layer[cell])
      assert.equal(1 + 3 * radius * (radius + 1), world:count(layer:gt(0)), name)
      if radius > 0 then assert.equal(1, layer[world:ring(cell, radius)[1]]) end
    end
  end)

  it("prefer a river in the centre to a better site outside it, without balance", function()
    local world = starts { size = "31x31", set = { players = 1, balance = false }, ground = function(x, y)
      return (x == 17 and y == 14 or x < 8) and "plains forest river" or "plains forest"
    end }
    assert.equal(world:cell(17, 14), world.starts[1].cell)
  end)

  it("keep out of each other's eight rings when there is room", function()
    for _, balance in ipairs { true, false } do
      local world = starts { size = "24x12", ground = "plains forest", set = { players = 2, balance = balance } }
      assert.is_true(world:distance(world.starts[1].cell, world.starts[2].cell) > 8)
    end
  end)

  it("leave a region with nothing but desert, with balance", function()
    local function in_desert(balance)
      local world = starts { size = "100x24", set = { players = 2, balance = balance }, ground = function(x)
        return x < 88 and "desert" or "plains forest river"
      end }
      return world:count { site = "start", terrain = "desert" }
    end
    assert.same({ 0, 1 }, { in_desert(true), in_desert(false) })
  end)

  it("are refused when they cannot fit, with a number that does", function()
    local message = support.failure { size = "16x16", seed = 3, set = { players = 30, land = 90 } }
    local fit = tonumber(message:match("at most (%d+) would fit"))
    assert.is_true(fit > 0)
    assert.equal(fit, #fixture.generated { size = "16x16", seed = 3, set = { players = fit, land = 90 } }.starts)
    assert.truthy(support.failure { size = "16x16", seed = 3, set = { players = fit + 1, land = 90 } })
  end)

  it("are fewer when the default does not fit", function()
    local world = fixture.generated { size = "standard", set = { land = 0 } }
    assert.same({ 0, 0, 0 }, { #world.starts, world.settings.players, world.settings.city_states })
  end)
end)

describe("start support", function()
  -- `rings` gives the ground of each ring from the first; the last goes on outwards.
  local function supported(rings, options)
    options = options or {}
    options.ground = rings[#rings]
    local world, env = fixture.world(options)
    local start = fixture.start(world, env)
    for radius, ground in ipairs(rings) do
      for i, cell in ipairs(world:ring(start, radius)) do
        fixture.paint(world, cell, options.first and radius == 1 and options.first[i] or ground)
      end
    end
    fixture.run(world, "start_support")
    return world, start
  end

  local function by_ring(world, start, on)
    local counts = {}
    for radius = 1, 3 do counts[radius] = world:cells(world:ring(start, radius)):count(on) end
    return counts
  end

  local FOOD = { resource = { "wheat", "cattle", "bison", "sheep", "deer", "banana", "fish" } }

  it("clears the ice from the first ring", function()
    local world, start = supported { "coast ice" }
    assert.same({ 0, 12, 18 }, by_ring(world, start, { feature = "ice" }))
  end)

  it("raises one hill where there is no production, but not on a river", function()
    assert.equal(1, supported { "grassland" }:count { plot = "hills" })
    assert.equal(0, supported { "plains" }:count { plot = "hills" })
    assert.equal(0, supported { "grassland river" }:count { plot = "hills" })
  end)

  it("adds minor horses or iron to the second ring when early production is short", function()
    local horses = 0
    for seed = 1, 60 do
      local world, start = supported({ "grassland river" }, { seed = seed, size = "9x9" })
      assert.same({ 0, 1, 0 }, by_ring(world, start, { resource = { "horses", "iron" }, amount = 2 }))
      horses = horses + fixture.resources(world).horses
    end
    assert.is_true(fixture.near_share(horses, 60, 0.75))
    assert.equal(1, fixture.resources((supported { "tundra river" })).iron)
  end)

  it("gives food by the table, two in the first ring and the rest in the second", function()
    local function food(rings, options)
      local world, start = supported(rings, options)
      return by_ring(world, start, FOOD)
    end
    assert.same({ 2, 3, 0 }, food { "hills plains" }) -- T = 0
    assert.same({ 2, 2, 0 }, food({ "hills plains" }, { first = { "grassland river" } })) -- T = 4
    assert.same({ 2, 1, 0 }, food({ "hills plains" }, { first = { "grassland river", "grassland" } })) -- T = 6
    assert.same({ 2, 0, 0 }, food { "plains" }) -- N = 0, and a plot becomes grassland
    assert.same({ 0, 0, 0 }, food { "grassland river" })
    assert.same({ 3, 2, 2 }, food({ "hills plains" }, { set = { legendary_start = true } }))
  end)

  it("turns one plains into grassland when no plot gives two food, and bars strategics from it", function()
    local world = supported { "plains" }
    assert.equal(1, world:count { terrain = "grassland", strategic_impact = 99 })
  end)

  it("makes at most one oasis, and wheat beside it", function()
    local world = supported { "desert" }
    assert.equal(1, world:count { feature = "oasis" })
    assert.equal(0, world:count { resource = "wheat", fresh = false })
  end)

  it("adds stone to grassland", function()
    local function stone(first, rest)
      local world, start = supported({ rest }, { first = first })
      return by_ring(world, start, { resource = "stone" })
    end
    assert.same({ 2, 0, 0 }, stone({ "hills grassland" }, "grassland"))
    assert.same({ 1, 0, 0 }, stone({ "hills plains" }, "grassland"))
    assert.same({ 0, 0, 0 }, stone({ "plains", "plains", "plains", "plains", "plains" }, "grassland"))
  end)

  it("puts iron and horses 4 to 6 away with strategic balance, nearer first and by the terrain rules", function()
    local forest = "plains forest"
    local world, start = supported({ forest, forest, forest, forest, "plains" }, { set = { strategic_balance = true } })
    for name, distance in pairs { iron = 4, horses = 5 } do
      local cells = world:cells { resource = name }
      assert.same({ 1, distance, 2 }, { #cells, world:distance(start, cells[1]), world.amount[cells[1]] })
    end
  end)

  it("places strategic balance before the food, so that it has first choice of the plots", function()
    local world = supported({ "snow", "hills plains", "snow" }, { set = { strategic_balance = true }, script = [[
      patch.tuning "start_support" {
        balance_rings = { 2, 2 }, ring_limits = { 0, 12 }, food_due = { { total = 99, due = 12 } },
      }
    ]] })
    local counts = fixture.resources(world)
    assert.same({ 1, 11 }, { counts.iron, counts.sheep })
  end)

  it("says why strategic balance does nothing when no resource has that use", function()
    local warnings = {}
    support.world {
      size = "duel", set = { strategic_balance = true }, script = fixture.only("resource", "wheat"),
      warn = function(text) warnings[#warnings + 1] = text end,
    }
    assert.matches("strategic_balance does nothing.*balance = 1", table.concat(warnings))
  end)

  it("ends with three plots of two food, even on snowy hills", function()
    local world, start = supported { "hills snow" }
    fixture.run(world, "start_food")
    local grass = by_ring(world, start, { plot = "flat", terrain = "grassland" })
    assert.is_true(grass[1] >= 1)
    assert.equal(3, grass[1] + grass[2])
  end)
end)

describe("the fairness stage", function()
  local function two_starts(balance)
    local world, env = fixture.world { size = "30x11", ground = "plains", set = { balance = balance } }
    local rich = fixture.start(world, env, "hybrid", 5, 5)
    fixture.start(world, env, "hybrid", 20, 5)
    local grounds = { "plains forest river", "desert oasis", "lake", "mountain plains", "desert flood_plains river" }
    for i, words in ipairs(grounds) do
      fixture.paint(world, world:ring(rich, 3)[i], words)
    end
    world.resource[rich + 1], world.resource[rich + 2], world.resource[rich - 1] = "wine", "wine", "iron"
    fixture.run(world, "fairness")
    return world.starts[1], world.starts[2]
  end

  it("measures worth within three hexes", function()
    local rich, poor = two_starts(false)
    assert.same({ 84, 81, 74, 74 }, { rich.worth, rich.land_worth, poor.worth, poor.land_worth })
  end)

  it("tops the weakest up to 95% with balance", function()
    local rich, poor = two_starts(true)
    assert.same({ 84, 0, 80, 6 }, { rich.worth, rich.topped_up, poor.worth, poor.topped_up })
  end)
end)
