local cjson = require("cjson")
local invariants = require("spec.support.invariants")
local lfs = require("lfs")
local support = require("spec.support")

local BASE_EXPANSIONISM = {
  generic = 1, lake = 0.8, naval = 1.5, river = 0.9, nomadic = 1.5, hunting = 0.7, highland = 1.2,
}

-- Stops before the stages that cultures do not depend on, which take most of the time.
local function with_cultures(options)
  options.generate = false
  local world = support.world(options)
  for _, stage in ipairs(world._ruleset.lists.stage) do
    support.run_stage(world, stage.name)
    if stage.name == "culture_spread" then return world end
  end
end

describe("cultures", function()
  local ruleset = support.load {}
  local rules = ruleset.env.rules

  it("match the six reference cases exactly", function()
    local folder, cases = support.shared("data/cultures"), 0
    if not folder then return pending("the shared test data is absent") end
    for file in lfs.dir(folder) do
      if file:find("%.json$") then
        local case = cjson.decode(support.read(folder .. "/" .. file))
        local world = support.world {
          ruleset = ruleset, generate = false, size = ("%dx%d"):format(case.width, case.height),
          set = { wrap = case.wrap, growth_rate = case.culture_rules.budget / (case.width * case.height * 0.6) },
        }
        for _, name in ipairs { "height", "biome", "surface", "coast_distance", "river", "population" } do
          local legend = case.legends[name]
          for place, value in ipairs(case.layers[name]) do
            world[name][place - 1] = legend and legend[value + 1] or value
          end
        end
        for _, culture in ipairs(case.cultures) do
          world.cultures:add {
            cell = culture.cell, type = rules.culture_type[culture.type], expansionism = culture.expansionism,
          }
        end
        support.run_stage(world, "culture_spread")
        assert.same(case.layers.culture, world.all:values(world.culture))
        cases = cases + 1
      end
    end
    assert.equal(6, cases)
  end)

  it("come in all seven types over 20 seeds, with distinct names and expansionism in range", function()
    local seen = {}
    for seed = 1, 20 do
      local world, names = with_cultures { ruleset = ruleset, seed = seed }, {}
      assert.equal(12, #world.cultures)
      invariants.cultures(world)
      for _, culture in ipairs(world.cultures) do
        local base = BASE_EXPANSIONISM[culture.type.name]
        assert.near(2 * base, culture.expansionism, base + 0.051)
        assert.is_nil(names[culture.name])
        seen[culture.type.name], names[culture.name] = base, true
      end
    end
    assert.same(BASE_EXPANSIONISM, seen)
  end)

  it("have the formula's expansionism under classic, and that to one decimal otherwise", function()
    for format, options in pairs { ["%.17g"] = { mods = { "mods/classic" } }, ["%.1f"] = { ruleset = ruleset } } do
      options.size = "duel"
      local world = with_cultures(options)
      assert.is_true(#world.cultures > 1)
      for id, culture in ipairs(world.cultures) do
        local formula = (world:rng("culture", id):number() * 4 / 2 + 1) * BASE_EXPANSIONISM[culture.type.name]
        assert.near(tonumber(format:format(formula)), culture.expansionism, 1e-12)
      end
    end
  end)

  -- Every hex is alike, so each of the many cultures is one trial of the same site.
  local function shares_on(site, script)
    local world = support.world {
      ruleset = not script and ruleset or nil, script = script, generate = false, size = "120x100", set = {
        cultures = 300,
      },
    }
    world.surface, world.population, world.biome, world.height = "land", 10, "temperate_deciduous_forest", 30
    world.coast_distance, world.body_size = 5, 5000
    site(world)
    support.run_stage(world, "culture_centers")
    local shares = {}
    for _, culture in ipairs(world.cultures) do
      shares[culture.type.name] = (shares[culture.type.name] or 0) + 1 / #world.cultures
    end
    return shares
  end

  local function beside(surface, body_size, river)
    return function(world)
      world.coast_distance, world.river = 1, river or 0
      world:cells((world.y % 3):is(1)):set(world.surface, surface, world.population, 0, world.body_size, body_size)
      world:cells(world.water_neighbors:ne(2)):set(world.population, 0)
    end
  end

  for expected, site in pairs {
    ["nomadic below height 70"] = function(world) world.biome, world.height = "grassland", 69 end,
    ["highland at 70, even on grassland"] = function(world) world.biome, world.height = "grassland", 70 end,
    ["generic at height 50"] = function(world) world.height = 50 end,
    ["lake beside 6 hexes of it"] = beside("lake", 6),
    ["river beside a lake of 5, where no roll applies"] = beside("lake", 5, 101),
    ["generic at a flux of 100"] = function(world) world.river = 100 end,
    ["hunting three hexes inland"] = function(world) world.biome, world.coast_distance = "taiga", 3 end,
    ["generic two hexes inland"] = function(world) world.biome, world.coast_distance = "taiga", 2 end,
  } do
    it("are " .. expected, function()
      assert.near(1, shares_on(site)[expected:match("%a+")], 1e-9)
    end)
  end

  it("are naval one time in ten by the sea, and generic when the roll fails unless the switch is off", function()
    local shares = shares_on(beside("sea", 500, 200))
    assert.near(0.1, shares.naval, 0.05)
    assert.near(0.9, shares.generic, 0.05)
    shares = shares_on(beside("sea", 500, 200), 'patch.tuning "cultures" { failed_roll_is_final = false }')
    assert.near(0.9, shares.river, 0.05)
  end)

  it("are fewer where there is little room, and say so", function()
    local world = support.world { ruleset = ruleset, size = "20x14", set = { cultures = 30, players = 0 } }
    assert.equal(world:count(world.population:gt(0)) // 25, #world.cultures)
    assert.matches("instead of 30", table.concat(world._notes))
  end)

  it("leave more land empty at a lower growth rate", function()
    local function held(rate)
      local world = with_cultures { ruleset = ruleset, set = { growth_rate = rate } }
      return world:count(world.culture:gt(0))
    end
    assert.is_true(held(0.05) < held(1) / 2)
  end)

  it("coin thousands of distinct, pronounceable names", function()
    local world = with_cultures { ruleset = ruleset }
    local rng, seen = world:rng("names"), {}
    for _ = 1, 3000 do
      local name = world:coin_name(world.cultures[1].cell, rng)
      assert(not seen[name] and name:find("^%u%l+$"), name)
      assert(not name:lower():find("[^aeiouy][^aeiouy][^aeiouy][^aeiouy][^aeiouy]"), name)
      seen[name] = true
    end
  end)

  it("coin no name that sounds obscene, even in a language of little else", function()
    local world = support.world { size = "duel", set = { players = 0 }, script = [[
      for _, name in ipairs(defined "sound_family") do remove.sound_family(name) end
      define.sound_family "rude" {
        starts = "k c kh q ph sh t", vowels = "u y", middles = "nt ck c t", places = "a y", peoples = "i",
      }
      patch.tuning "names" { kept_share = 1 }
    ]] }
    local rng = world:rng("names")
    for count = 1, 600 do
      local name = world:coin_name(0, rng, count % 2 == 0 and "person" or "place"):lower()
      for _, rude in ipairs { "[ckq]h?unt", "phuc", "shyt", "tyt", "[ckq]h?uck" } do
        assert(not name:find(rude), name)
      end
    end
  end)

  it("avoid a single letter as well as a longer string", function()
    local world = support.world { size = "duel", script = 'patch.tuning "names" { avoided = { "u", "an" } }' }
    local rng = world:rng("names")
    for _ = 1, 200 do
      local name = world:coin_name(world.empires[1].cell, rng, "person"):lower()
      assert(not name:find("u") and not name:find("an"), name)
    end
  end)

  it("remember a bounded number of names, and never reuse one that something bears", function()
    local world = support.world { size = "duel", script = 'patch.tuning "names" { most_remembered = 50 }' }
    local rng, borne = world:rng("names"), { [world:name_settlement(5)] = true }
    for _, empire in ipairs(world.empires) do borne[empire.name] = true end
    for _ = 1, 3000 do assert.is_nil(borne[world:coin_name(world.empires[1].cell, rng)]) end
    local remembered = 0
    for _ in pairs(world.state.used_names) do remembered = remembered + 1 end
    assert.is_true(remembered < 200, remembered)
    assert.is_true(borne[world:name_settlement(5)])
    assert.matches('a "place" or a "person"', select(2, pcall(world.coin_name, world, 0, rng, "ship")))
  end)

  it("keep their places and names when land sinks far from them", function()
    local sinking = support.load { script = [[
      define.stage "sink" { after = "sea_level", before = "water_bodies", run = function(world)
        world.state.sunk = world:cells(world.height:between(20, 30) & world.height:lt(12):disk_max(2))[100]
        world:cells(world:disk(world.state.sunk, 1)):set(world.height, 10)
      end }
    ]] }
    local far, changed = 0, 0
    for seed = 1, 6 do
      local before = with_cultures { ruleset = ruleset, seed = seed }
      local after = with_cultures { ruleset = sinking, seed = seed }
      assert.is_true(after:count(after.height:ge(20)) < before:count(before.height:ge(20)))
      for id, culture in ipairs(before.cultures) do
        if before:distance(culture.cell, after.state.sunk) > 15 then
          local same = culture.cell == after.cultures[id].cell and culture.name == after.cultures[id].name
          far, changed = far + 1, changed + (same and 0 or 1)
        end
      end
    end
    assert.is_true(far > 40 and changed <= far / 5, changed .. " of " .. far)
  end)

  it("give a world and all default files when their types are rewritten with two of one's own", function()
    local folder = support.temp_dir()
    support.shell { "cp", "-r", "rules", folder }
    support.write(folder .. "/rules/cultures/types.lua", [[
      define.culture_type "dwarves" { on = { height = { min = 44 } }, titles = "Hold of {name}" }
      define.culture_type "men" { on = {}, priority = 0, titles = "March of {name}" }
    ]])
    local result = support.cli {
      "standard", "--rules", folder .. "/rules", "--seed", "1", "--size", "duel", "--turns", "60",
      "--set", "picture_size=300", "--out", folder .. "/out",
    }
    assert.equal(0, result.status, result.stderr)
    assert.matches("March of ", support.read(folder .. "/out/chronicle.md"))
  end)
end)
