local fixture = require("spec.rules.placement.fixture")

local function only(...) return fixture.only("deposit", ...) end

local function amounts(world, resource)
  return world:cells { resource = resource }:tally(world.amount)
end

describe("major deposits", function()
  local horses = only("horses_on_plains")

  local function count_horses(setting, seed)
    local world = fixture.world {
      size = "20x15", ground = "plains", script = horses, set = { resources = setting }, seed = seed,
    }
    fixture.run(world, "major_deposits")
    return fixture.resources(world).horses, world
  end

  it("gives 9 for 300 plots at frequency 34, and records the rule", function()
    local count, world = count_horses("standard")
    assert.equal(9, count)
    assert.equal(9, world:count { deposit = "horses_on_plains", _placed_by = "major_deposits" })
  end)

  it("gives 2/3 when scarce and 3/2 when abundant", function()
    assert.equal(6, (count_horses("scarce")))
    assert.equal(14, (count_horses("abundant")))
  end)

  it("rolls the random density on a log scale, apart for strategics and bonuses", function()
    local world, env = fixture.world { size = "8x8", ground = "plains", set = { resources = "random" } }
    local scatter, below = env.require("placement.lib.scatter"), 0
    assert.not_equal(scatter.sparseness(world, "strategic"), scatter.sparseness(world, "bonus"))
    for i = 1, 3000 do
      local factor = scatter.sparseness(world, "class " .. i)
      assert.is_true(factor >= 2 / 3 and factor <= 3 / 2)
      below = below + (factor < 1 and 1 or 0)
    end
    assert.is_true(fixture.near_share(below, 3000, 0.5))
  end)

  it("rolls 3, 4 or 5 horses at 20/60/20, and keeps them apart", function()
    local world = fixture.world { size = "200x170", ground = "plains", script = horses }
    fixture.run(world, "major_deposits")
    local sizes = amounts(world, "horses")
    assert.equal(1000, sizes[3] + sizes[4] + sizes[5])
    assert.is_true(fixture.near_share(sizes[3], 1000, 0.2))
    assert.is_true(fixture.near_share(sizes[5], 1000, 0.2))
    assert.equal(0, world:count(world.amount:gt(0) & world.amount:neighbor_max():gt(0)))
  end)

  it("makes tundra herds 0.7 as large", function()
    local world = fixture.world { size = "100x60", ground = "tundra", script = only("horses_on_tundra") }
    fixture.run(world, "major_deposits")
    local sizes = amounts(world, "horses")
    assert.equal(100, sizes[2] + sizes[3]) -- 2.24, 2.8 and 3.36
  end)

  it("shares snow 40/40/20 among oil, iron and uranium, on crowded plots too", function()
    local world = fixture.world { size = "100x70", ground = "snow" }
    fixture.run(world, "major_deposits")
    local counts, total = fixture.resources(world)
    assert.equal(1000, total)
    assert.is_true(fixture.near_share(counts.iron, 1000, 0.4))
    assert.is_true(fixture.near_share(counts.uranium, 1000, 0.2))
  end)

  it("heeds a condition on any layer", function()
    local world = fixture.world { size = "20x10", ground = "plains", script = only() .. [[
      define.deposit "high" { resource = "iron", on = { terrain = "plains", height = { min = 30 } }, frequency = 10 }
    ]] }
    world.height = world.y * 5
    fixture.run(world, "major_deposits")
    assert.equal(8, world:count { resource = "iron", height = { min = 30 } })
    assert.equal(8, fixture.resources(world).iron)
  end)
end)

describe("on plots that are all crowded, the `resources` setting", function()
  for _, case in ipairs {
    { "major_deposits", "snow", "strategic", 7 }, { "minor_deposits", "plains", "strategic", 20 },
    { "fish", "coast", "fish", 10 }, { "bonuses", "snow", "bonus", 8 },
  } do
    local stage, ground, impact, frequency = table.unpack(case)
    it("still gives 2/3, 1 and 3/2 of the " .. stage, function()
      for setting, sixths in pairs { scarce = 4, standard = 6, abundant = 9 } do
        local world = fixture.world { size = "12x" .. 2 * frequency, ground = ground, set = { resources = setting } }
        world[impact .. "_impact"] = 1
        fixture.run(world, stage)
        assert.equal(4 * sixths, (select(2, fixture.resources(world))), setting)
      end
    end)
  end
end)

describe("minor deposits", function()
  it("are one for 20 land plots, by the plot's table", function()
    local world = fixture.world { size = "200x100", ground = "plains" }
    fixture.run(world, "minor_deposits")
    local counts, total = fixture.resources(world)
    assert.equal(1000, total)
    for name, share in pairs { iron = 0.2, horses = 0.2, coal = 0.2, aluminum = 0.3, uranium = 0.1, oil = 0 } do
      assert.is_true(fixture.near_share(counts[name], 1000, share))
    end
    assert.same({ [1] = counts.uranium }, amounts(world, "uranium"))
    assert.same({ [2] = counts.aluminum }, amounts(world, "aluminum"))
  end)

  it("have odds that add up to 100 on every plot but flood plains", function()
    for _, ground in ipairs {
      "grassland marsh", "plains jungle", "hills plains jungle", "tundra forest", "hills grassland", "hills plains",
      "hills snow", "grassland river", "grassland", "plains", "desert river", "desert", "tundra", "snow",
    } do
      local world, env = fixture.world { size = "8x8", ground = ground }
      local sum = 0
      for _, resource in ipairs(env.rules.resource) do
        for _, place in ipairs(resource.uses.minor or {}) do sum = sum + world:count(place.on) // 64 * place.weight end
      end
      assert.equal(100, sum, ground)
    end
    local world = fixture.world { ground = "desert flood_plains river" }
    fixture.run(world, "minor_deposits")
    assert.equal(0, select(2, fixture.resources(world)))
  end)

  it("go to a fifth of the city states each as coal, oil and aluminum", function()
    local world = fixture.world {
      size = "210x140", ground = function(x) return x % 2 == 0 and "plains" or "desert" end,
    }
    for i = 0, 599 do world.city_states:add { cell = world:cell(i % 30 * 7 + 3, i // 30 * 7 + 3) } end
    fixture.run(world, "city_state_deposits")
    local counts = fixture.resources(world)
    for _, name in ipairs { "coal", "oil", "aluminum" } do
      assert.is_true(fixture.near_share(counts[name], 600, 0.2))
    end
    assert.equal(0, world:count(world.strategic_impact:gt(0)))
  end)
end)

describe("sea oil", function()
  local function with_land_oil(size, units)
    local world = fixture.world { size = size, ground = function(_, y) return y == 0 and "desert" or "coast" end }
    world.resource[0], world.amount[0] = "oil", units
    fixture.run(world, "sea_deposits")
    return world
  end

  it("is half of that on land, in twos and threes", function()
    assert.same({ [2] = 6, [3] = 4, [48] = 1 }, amounts(with_land_oil("60x60", 48), "oil"))
  end)

  it("takes crowded plots when no free one is left", function()
    assert.same({ [2] = 6, [3] = 4, [48] = 1 }, amounts(with_land_oil("8x8", 48), "oil"))
  end)

  it("reports what the coast has no room for", function()
    local world = with_land_oil("8x8", 240)
    assert.equal(50, fixture.shortfall(world, "oil").wanted)
    assert.equal(fixture.resources(world).oil - 1, fixture.shortfall(world, "oil").placed)
  end)
end)

describe("the minimums", function()
  local function with_players(ground)
    local world, env = fixture.world { size = "40x30", ground = ground }
    for i = 1, 5 do fixture.start(world, env, "hybrid", i * 6, 10) end
    fixture.run(world, "strategic_minimums")
    return world, world.all:tally(world.resource, world.amount)
  end

  it("are 4 for each player, with 5 of aluminum and 2 of uranium", function()
    local world, units = with_players(function(x) return x < 20 and "grassland" or "desert" end)
    for name, least in pairs { iron = 20, horses = 20, coal = 20, oil = 20, aluminum = 25, uranium = 10 } do
      assert.equal(name == "aluminum" and least + 1 or least, units[name], name) -- it comes in twos
    end
    assert.equal(0, #world.shortfalls)
  end)

  it("end, and report it, when there is no land for horses", function()
    local world = with_players("hills plains forest")
    local entry = fixture.shortfall(world, "horses", "units")
    assert.same({ 20, 0 }, { entry.wanted, entry.placed })
  end)
end)

describe("fish", function()
  it("are one for 10 plots of open coast", function()
    local world = fixture.world { size = "100x100", ground = function(x, y)
      return (x % 5 > 0 or y % 5 > 0) and "ocean" or y < 50 and "coast" or "coast ice"
    end }
    fixture.run(world, "fish")
    assert.equal(20, world:count { resource = "fish", terrain = "coast", feature = "none" })
    assert.equal(20, fixture.resources(world).fish)
  end)

  it("stamp radius 3 three times in seven, and 0, 1, 2 and 4 once each", function()
    local world = fixture.world {
      size = "200x200", script = [[patch.deposit "fish" { frequency = 1 }]],
      ground = function(x, y) return x % 10 == 4 and y % 10 == 4 and "coast" or "ocean" end,
    }
    fixture.run(world, "fish")
    local radii = world:cells { resource = "fish" }:tally(world.fish_impact:neighbor(0))
    for radius, sevenths in pairs { [0] = 1, 1, 1, 3, 1 } do
      assert.is_true(fixture.near_share(radii[radius], 400, sevenths / 7))
    end
  end)
end)

describe("the third ring", function()
  for _, case in ipairs {
    { "tundra", "tundra", "deer", 1 }, { "forest", "plains forest", "deer", 1 },
    { "jungle", "plains jungle", "banana", 1 },
    { "desert", "desert flood_plains river", "wheat", 1 }, { "plains", "plains", "wheat", 1 },
    { "hills", "hills tundra", "sheep", 2 }, { "grassland", "grassland", "cattle", 1 },
    { "hybrid", "grassland", "cattle", 1 }, { "jungle", "coast", "fish", 1 },
  } do
    it(("of a %s region on %s gets %s"):format(table.unpack(case)), function()
      local world, env = fixture.world { ground = case[2] }
      local start = fixture.start(world, env, case[1])
      fixture.run(world, "third_ring")
      assert.equal(case[4], fixture.resources(world, world:ring(start, 3))[case[3]])
      assert.equal(case[4], select(2, fixture.resources(world)))
    end)
  end
end)

describe("a hills region", function()
  local function sheep(region_type, hill_columns)
    local world, env = fixture.world {
      size = "40x20", ground = function(x) return x < hill_columns and "hills plains" or "plains" end,
    }
    fixture.start(world, env, region_type, 39, 0)
    fixture.run(world, "hills_bonuses")
    return fixture.resources(world).sheep
  end

  it("gets sheep at frequency 16, divided by its infertility", function()
    assert.equal(25, sheep("hills", 20)) -- 400 hills, q = 1
    assert.equal(57, sheep("hills", 30)) -- 600 hills, q = 1.5
    assert.equal(100, sheep("hills", 40)) -- 799 hills, q = 2
    assert.equal(0, sheep("plains", 30))
  end)
end)

describe("the remaining bonuses", function()
  for ground, expected in pairs {
    grassland = { cattle = 60, bison = 50, stone = 30 }, plains = { wheat = 41, bison = 50, stone = 15 },
    ["hills desert"] = { sheep = 50, stone = 15 }, tundra = { deer = 113, stone = 15 }, snow = { stone = 113 },
    ["plains forest"] = { deer = 36 }, ["tundra forest"] = { deer = 150 }, ["plains jungle"] = {},
  } do
    it("follow their frequencies on 900 plots of " .. ground, function()
      local world = fixture.world { size = "30x30", ground = ground }
      fixture.run(world, "bonuses")
      assert.same(expected, (setmetatable(fixture.resources(world), nil)))
    end)
  end

  it("put bananas in the tropics", function()
    local world = fixture.world { size = "30x30", ground = "plains jungle", latitude = -10 }
    fixture.run(world, "bonuses")
    assert.equal(60, fixture.resources(world).banana)
  end)
end)

describe("tile adjustments", function()
  for _, case in ipairs {
    { "gold", "grassland marsh", "flat grassland none" }, { "marble", "desert oasis", "flat desert none" },
    { "gems", "desert flood_plains", "flat desert flood_plains" },
    { "gems", "hills plains forest", "hills plains forest" },
    { "furs", "hills tundra", "flat tundra forest" }, { "ivory", "hills plains forest", "flat plains none" },
    { "deer", "tundra", "flat tundra forest", 0 }, { "silk", "plains", "flat plains forest" },
    { "silk", "grassland marsh", "flat grassland jungle", 0 }, { "sugar", "grassland marsh", "flat grassland marsh" },
    { "dyes", "grassland marsh", "flat grassland marsh" }, { "perfume", "grassland jungle", "flat grassland none" },
    { "incense", "grassland marsh", "flat plains none" },
  } do
    it(("turn %s on %s into %s"):format(table.unpack(case)), function()
      local world = fixture.world { size = "8x8", ground = case[2], latitude = case[4] }
      world.resource[20] = case[1]
      fixture.run(world, "tile_adjustments")
      local found = { world.plot[20].name, world.terrain[20].name, fixture.name(world.feature[20]) }
      assert.equal(case[3], table.concat(found, " "))
    end)
  end
end)

describe("ruins", function()
  it("are (n + 20) / 40 on a landmass of n, rounded up, and none on one under 3", function()
    local world, env = fixture.world { size = "60x20", ground = function(x, y)
      return (x < 20 or x >= 40 and x < 45 and y < 4 or x == 55 and y < 2) and "plains" or "ocean"
    end }
    local start = fixture.start(world, env, "hybrid", 0, 0)
    fixture.run(world, "ruins")
    local by_size = {}
    for i, ruin in ipairs(world.ruins) do
      by_size[world.body_size[ruin.cell]] = (by_size[world.body_size[ruin.cell]] or 0) + 1
      assert.is_true(world:distance(ruin.cell, start) > 3)
      for j = 1, i - 1 do assert.is_true(world:distance(ruin.cell, world.ruins[j].cell) > 3) end
    end
    assert.same({ [400] = 11, [20] = 1 }, by_size)
  end)
end)
