-- Wonders, city states and luxuries.
local fixture = require("spec.rules.placement.fixture")

describe("wonders", function()
  local peaks = fixture.only("wonder") .. [[
    define.wonder "a" { weight = 30, on = { terrain = "plains" }, becomes = { plot = "mountain" } }
    define.wonder "b" { weight = 10, on = { terrain = "plains" } }
  ]]

  it("ban their neighbours to all but fish, and stamp a fifth of the rows", function()
    local world = fixture.world { size = "30x30", ground = "plains", script = peaks .. 'remove.wonder "b"' }
    fixture.run(world, "wonders")
    local cell = world.wonders[1].cell
    assert.equal("mountain", world.plot[cell].name)
    for _, name in ipairs { "strategic", "luxury", "bonus", "city_state", "marble" } do
      assert.equal(7, world:count(world[name .. "_impact"]:is(99)))
    end
    assert.equal(1, world:count(world.fish_impact:gt(0)))
    assert.equal(#world:disk(cell, 6), world:count(world.wonder_impact:gt(0)))
  end)

  it("are drawn by weight", function()
    local world, env = fixture.world { size = "8x8", ground = "plains", script = peaks }
    local entries, first = {}, 0
    for i, wonder in ipairs(env.rules.wonder) do entries[i] = { rule = wonder, weight = wonder.weight } end
    for key = 1, 4000 do
      local winner = env.require("placement.lib.choose").race(world, "wonder", key, entries)[1]
      first = first + (winner.rule.name == "a" and 1 or 0)
    end
    assert.is_true(fixture.near_share(first, 4000, 0.75))
  end)

  it("need a richness of 28, and are reported when there is none", function()
    local world = fixture.world { ground = "tundra", script = peaks:gsub("plains", "tundra") } -- 18 x 1
    fixture.run(world, "wonders")
    assert.same({ 2, 0 }, { fixture.shortfall(world, "wonders").wanted, #world.wonders })
  end)

  it("heed their neighbours", function()
    local world = fixture.world { script = fixture.only("wonder", "lost_city"), ground = function(x, y)
      return x == 10 and y == 10 and "grassland jungle" or x == 11 and "coast" or "plains"
    end }
    fixture.run(world, "wonders")
    assert.equal(1, world:distance(world.wonders[1].cell, world:cell(10, 10)))
    assert.equal(9, (world:xy(world.wonders[1].cell)))
  end)
end)

describe("city states", function()
  local function placed(wanted, ground, size)
    local world = fixture.world {
      size = size or "120x30", ground = ground, set = { players = 2, city_states = wanted },
    }
    fixture.run(world, "regions", "region_types", "starts", "city_states")
    local by_region = { [0] = 0, 0, 0 }
    for _, state in ipairs(world.city_states) do by_region[state.region] = by_region[state.region] + 1 end
    return world, by_region
  end

  it("are dealt evenly, to the outer sixths of the regions", function()
    local world, by_region = placed(6, "plains")
    assert.same({ [0] = 0, 3, 3 }, by_region)
    for _, state in ipairs(world.city_states) do
      local x = world:xy(state.cell) % 60
      assert.is_true(x < 10 or x >= 50)
    end
  end)

  it("give the odd one to the poorest region", function()
    local _, by_region = placed(3, function(x) return x < 40 and "plains" or "tundra" end)
    assert.same({ [0] = 0, 1, 2 }, by_region)
  end)

  it("go to landmasses without a start, a quarter at most when one holds all the players", function()
    local _, by_region = placed(8, function(x) return (x < 90 or x >= 100 and x < 118) and "plains" or "ocean" end)
    assert.same({ [0] = 2, 3, 3 }, by_region)
  end)

  it("leave the richest land to the players", function()
    local world = placed(4, function(x) return x % 60 < 20 and "plains" or "plains forest" end) -- 24 against 36
    for _, state in ipairs(world.city_states) do assert.is_true(world:xy(state.cell) % 60 <= 20) end
  end)

  it("stamp the source's radii", function()
    local world, env = fixture.world { size = "31x31", ground = "plains" }
    env.require("placement.lib.put").site(world, "city_state", world:cell(15, 15))
    for name, radius in pairs { strategic = 0, luxury = 3, bonus = 3, fish = 3, marble = 3, city_state = 4 } do
      assert.equal(1 + 3 * radius * (radius + 1), world:count(world[name .. "_impact"]:gt(0)), name)
    end
  end)

  it("add up, with those reported, to what was asked", function()
    local world = placed(100, "plains", "30x20")
    local short = fixture.shortfall(world, "city_states")
    assert.same({ 100, #world.city_states }, { short.wanted, short.placed })
    assert.is_true(#world.city_states > 5)
  end)

  it("get hills and up to two food bonuses", function()
    for ground, expected in pairs { tundra = { 1, 2 }, plains = { 0, 0 }, grassland = { 1, 0 } } do
      local world = fixture.world { ground = ground }
      world.city_states:add { cell = world:cell(10, 10) }
      fixture.run(world, "city_state_support")
      assert.same(expected, { world:count { plot = "hills" }, (select(2, fixture.resources(world))) }, ground)
    end
  end)
end)

describe("luxuries", function()
  local function placed(set, seed)
    local world = fixture.world { size = "80x52", seed = seed, set = set, ground = function(x, y)
      return ({ [0] = "plains", "grassland", "hills plains", "plains forest" })[(x + y * 2) % 4]
    end }
    fixture.run(world, "regions", "region_types", "starts", "luxury_roles", "city_states", "luxuries")
    return world
  end

  local function roles(world)
    local counts = { region = 0, city_state = 0, random = 0 }
    for _, role in pairs(world.state.luxury_roles) do counts[role] = counts[role] + 1 end
    return counts
  end

  it("go one type to each region, three to the city states and five at random", function()
    assert.same({ region = 8, city_state = 3, random = 5 }, roles(placed {}))
  end)

  it("serve two regions each above 16 players, with 16 types at most", function()
    local world, served = placed { players = 20 }, {}
    for _, region in ipairs(world.regions) do
      served[region.luxury.name] = (served[region.luxury.name] or 0) + 1
      assert.is_true(served[region.luxury.name] <= 2)
    end
    assert.is_true(roles(world).region <= 16)
  end)

  for _, case in ipairs {
    { {}, own = 2, second = 1, regional = 6, marble = 6 },
    { { legendary_start = true }, own = 3, second = 1, regional = 6, marble = 6 },
    { { resources = "scarce" }, own = 2, second = 0, regional = 4, marble = 4 },
    { { resources = "abundant" }, own = 2, second = 1, regional = 8, marble = 8 },
  } do
    local title = "are %d and %d at a start, %d over its region, and %d marble"
    it(title:format(case.own, case.second, case.regional, case.marble), function()
      case[1].city_states = 0
      local world = placed(case[1])
      for _, start in ipairs(world.starts) do
        local name = world.regions[start.region].luxury.name
        local counts, total = fixture.resources(world, world:disk(start.cell, 3))
        assert.same({ case.own, case.second }, { counts[name], total - counts[name] })
        assert.equal(case.own + case.regional, world:count { resource = name, region = start.region })
      end
      local marble = world:cells { resource = "marble" }
      assert.equal(case.marble, #marble)
      for i = 2, #marble do assert.is_true(world:distance(marble[1], marble[i]) > 9) end
    end)
  end

  it("give every city state one, three times in four of a type that only they have", function()
    local own, all = 0, 0
    for seed = 1, 6 do
      local world = placed({ city_states = 40 }, seed)
      local near_them = 0
      for _, state in ipairs(world.city_states) do
        local counts, total = fixture.resources(world, world:disk(state.cell, 2))
        assert.equal(1, total)
        near_them, all = near_them + (world.state.luxury_roles[next(counts)] == "city_state" and 1 or 0), all + 1
      end
      local anywhere = 0
      for name, count in pairs((fixture.resources(world))) do
        anywhere = anywhere + (world.state.luxury_roles[name] == "city_state" and count or 0)
      end
      assert.equal(near_them, anywhere)
      own = own + near_them
    end
    assert.is_true(fixture.near_share(own, all, 0.75))
  end)

  it("split the world's 60 among five random types, 25/25/20/15/15", function()
    local world = placed { players = 0 }
    local counts = {}
    for name, count in pairs((fixture.resources(world))) do counts[#counts + 1] = name ~= "marble" and count or nil end
    table.sort(counts)
    assert.same({ 9, 9, 12, 15, 15 }, counts)
  end)

  it("come from the region type's pool, and from the sea only to a coastal start", function()
    local pool = { furs = 60, amber = 35, silver = 30, copper = 20, salt = 15, gems = 10, jade = 10, lapis = 10 }
    local furs = 0
    for seed = 1, 60 do
      local world, env = fixture.world {
        size = "12x12", seed = seed, ground = function(x) return x < 4 and "coast" or "tundra" end,
      }
      fixture.start(world, env, "tundra", 8, 6)
      fixture.run(world, "luxury_roles")
      assert.truthy(pool[world.regions[1].luxury.name])
      furs = furs + (world.regions[1].luxury.name == "furs" and 1 or 0)
    end
    assert.is_true(fixture.near_share(furs, 60, 60 / 190))
  end)
end)
