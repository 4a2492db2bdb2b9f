-- Whole generated worlds: what must hold on each, and what mods may rely on.
local fixture = require("spec.rules.placement.fixture")
local support = require("spec.support")

local SIZES = { "duel", "tiny", "small", "standard", "large", "huge" }

-- Vox Populi's food.
local function food(world, cell)
  local plot, feature = world.plot[cell].name, fixture.name(world.feature[cell])
  if plot == "mountain" or feature == "ice" then return 0 end
  local terrains = { grassland = 2, plains = 1, tundra = 1, coast = 2, ocean = 1, lake = 3 }
  local features = { forest = 1, jungle = 3, flood_plains = 3, oasis = 3, atoll = 4 }
  local base = features[feature] or plot ~= "hills" and terrains[world.terrain[cell].name] or 0
  local feeds = { wheat = 1, cattle = 1, bison = 1, sheep = 1, deer = 1, banana = 1, fish = 1 }
  return base + (feeds[fixture.name(world.resource[cell])] or 0)
end

local function check_starts(world)
  assert.equal(world.settings.players, #world.starts)
  for i, start in ipairs(world.starts) do
    local x, y = world:xy(start.cell)
    assert.is_true(y > 2 and y < world.rows - 3 and (world.wrap or x > 2 and x < world.columns - 3))
    assert.is_true(world.body_size[start.cell] >= 20 and world.biome[start.cell].name ~= "glacier")
    for j = 1, i - 1 do assert.is_true(world:distance(start.cell, world.starts[j].cell) >= 5) end
    local fed = { 0, 0 }
    for radius = 1, 2 do
      for _, cell in ipairs(world:ring(start.cell, radius)) do
        fed[radius] = fed[radius] + (food(world, cell) >= 2 and 1 or 0)
      end
    end
    assert.is_true(fed[1] >= 1 and fed[1] + fed[2] >= 3)
  end
  local short = fixture.shortfall(world, "city_states")
  assert.equal(world.settings.city_states, #world.city_states + (short and short.wanted - short.placed or 0))
end

local WET, LOW = { "coast", "ocean", "lake" }, { "flat", "hills" }
local ILLEGAL = {
  { surface = "land", plot = "water" }, { surface = { except = "land" }, plot = { except = "water" } },
  { plot = "water", terrain = { except = WET } }, { plot = { except = "water" }, terrain = WET },
  { feature = { "forest", "jungle" }, plot = { except = LOW } },
  { feature = "forest", terrain = { "desert", "snow" } },
  { feature = "jungle", terrain = { "desert", "snow", "tundra" } },
  { feature = { "marsh", "oasis", "flood_plains" }, plot = { except = "flat" } },
  { feature = "marsh", terrain = { except = "grassland" } },
  { feature = { "oasis", "flood_plains" }, terrain = { except = "desert" } },
  { feature = { "ice", "atoll" }, plot = { except = "water" } },
  { resource = { except = "none" }, plot = "mountain" },
  { resource = { except = "none" }, feature = { "ice", "oasis" } },
  { resource = { except = "none" }, site = { except = "none" } },
  { resource = { "fish", "whales", "pearls", "crab", "coral" }, terrain = { except = "coast" } },
  { resource = { except = { "none", "fish", "whales", "pearls", "crab", "coral", "oil" } }, plot = "water" },
  { resource = "horses", feature = { "forest", "jungle", "marsh" } },
  { resource = { "deer", "furs" }, feature = { except = "forest" } },
  { site = { "start", "city_state", "ruin" }, plot = { except = LOW } },
}

local function check_hexes(world)
  for i, illegal in ipairs(ILLEGAL) do assert.equal(0, world:count(illegal), "illegal combination " .. i) end
  local sites = {}
  for _, what in ipairs { "start", "city_state", "wonder", "ruin" } do
    for _, entry in ipairs(world[what .. "s"]) do
      assert.is_nil(sites[entry.cell])
      sites[entry.cell] = what
      assert.equal(what, world.site[entry.cell])
    end
  end
end

local function fairness(world, field)
  local least, most = math.huge, 0
  for _, start in ipairs(world.starts) do least, most = math.min(least, start[field]), math.max(most, start[field]) end
  return least / most
end

local function median(values)
  table.sort(values)
  return values[(#values + 1) // 2]
end

local function sweep(seeds)
  local worths, land_worths, seen, env = {}, {}, {}, nil
  for seed = 1, seeds do
    local world
    world, env = fixture.generated { size = SIZES[seed % 6 + 1], seed = seed }
    check_starts(world)
    check_hexes(world)
    worths[seed], land_worths[seed] = fairness(world, "worth"), fairness(world, "land_worth")
    assert.is_true(worths[seed] >= 0.9, "seed " .. seed)
    for name in pairs(world.all:tally(world.resource)) do seen[name] = true end
    for _, wonder in ipairs(world.wonders) do seen[wonder.kind.name] = true end
  end
  assert.is_true(median(worths) >= 0.93 and median(land_worths) >= 0.75)
  return seen, env
end

local function values(world, layer)
  local numbers = {}
  for cell = 0, world.cell_count - 1 do
    local value = world[layer][cell]
    numbers[cell + 1] = type(value) == "table" and value.name or tostring(value)
  end
  return table.concat(numbers, " ")
end

local function assert_same_layers(a, b, layers)
  for _, layer in ipairs(layers) do assert.is_true(values(a, layer) == values(b, layer), layer) end
end

local LAND = { "height", "surface", "river", "biome", "population", "culture", "landmass" }
local GAME = { "plot", "terrain", "feature", "resource", "amount", "site" }

describe("generated worlds", function()
  it("are legal and fair at every named size", function() sweep(#SIZES) end)

  it("are so over hundreds of seeds, on which every resource and wonder appears #slow", function()
    local seen, env = sweep(300)
    for _, kind in ipairs { "resource", "wonder" } do
      for _, rule in ipairs(env.rules[kind]) do assert.is_true(seen[rule.name], rule.name) end
    end
  end)

  it("are legal under every setting", function()
    for seed, set in ipairs {
      { resources = "scarce", wrap = false }, { resources = "abundant", legendary_start = true },
      { resources = "random" },
      { strategic_balance = true, balance = false }, { regions = "whole_map" }, { regions = "largest" },
      { players = 1 },
      { players = 23 }, { players = 0 }, { city_states = 200 }, { land = 100 }, { land = 3 }, { latitude = "90:60" },
    } do
      local world = fixture.generated { size = "small", seed = seed, set = set }
      check_starts(world)
      check_hexes(world)
    end
  end)

  for rules, script in pairs { standard = "", classic = 'use "classic"' } do
    it("have half as many deposits again when abundant, under the " .. rules .. " rules", function()
      local function placed(resources)
        local world = fixture.generated { size = "128x80", script = script, set = { resources = resources } }
        return world.all:tally(world._placed_by)
      end
      local usual, abundant = placed("standard"), placed("abundant")
      for _, stage in ipairs { "minor_deposits", "fish" } do
        assert.near(1.5 * usual[stage], abundant[stage], 3, stage)
      end
      for _, stage in ipairs { "major_deposits", "sea_deposits", "bonuses", "luxuries" } do
        assert.is_true(abundant[stage] > usual[stage], stage)
      end
    end)
  end

  it("hold all 30 luxuries with `every_luxury`, and keep those that were drawn", function()
    local function luxuries(world)
      local cells, types = {}, 0
      for name, hexes in pairs(world.all:group(world.resource)) do
        local resource = world.resource[hexes[1]]
        if resource and resource.class == "luxury" then cells[name], types = hexes:array(), types + 1 end
      end
      return cells, types
    end
    for _, size in ipairs { "duel", "huge" } do
      local drawn, few = luxuries(fixture.generated { size = size })
      local world = fixture.generated { size = size, set = { every_luxury = true } }
      local all, count = luxuries(world)
      assert.is_true(few < 30)
      assert.equal(30, count, size)
      for name, cells in pairs(drawn) do assert.same(cells, all[name], name) end
      check_hexes(world)
    end
  end)

  it("name the luxuries that `every_luxury` finds no plot for", function()
    local world = fixture.world { ground = "plains", set = { every_luxury = true } }
    fixture.run(world, "luxuries")
    assert.equal(0, fixture.shortfall(world, "whales").placed)
    assert.is_nil(fixture.shortfall(world, "wine"))
  end)

  it("see mountains from height 67, hills from 44, and snow on glaciers", function()
    local world = support.world { size = "huge", set = { players = 0 }, script = fixture.only("wonder") }
    assert.equal(world:count { surface = "land", height = { min = 67 } }, world:count { plot = "mountain" })
    assert.equal(0, world:count { plot = "mountain", height = { max = 66 } })
    assert.equal(0, world:count { plot = "flat", height = { min = 44 }, resource = "none" })
    assert.equal(world:count { biome = "glacier" }, world:count { terrain = "snow" })
    assert.equal(0, world:count { coast_distance = -1, terrain = "ocean" })
    assert.equal(0, world:count { plot = "flat", terrain = "desert", riverside = true, feature = "none" })
  end)

  it("give every hex a continent type, the same all over a landmass", function()
    local world = fixture.generated { size = "small" }
    assert.equal(0, world:count(world.continent_type:is("ocean") ~ world.surface.water))
    for _, cells in pairs(world.all:group(world.landmass)) do
      assert.equal(#cells, cells:count { continent_type = world.continent_type[cells[1]] })
    end
  end)

  it("are seldom short of anything by default #slow", function()
    for _, size in ipairs { "duel", "small", "standard" } do
      local short = 0
      for seed = 1, 20 do short = short + math.min(1, #fixture.generated({ size = size, seed = seed }).shortfalls) end
      assert.is_true(short <= 3, size)
    end
  end)

  it("report a real shortfall against all that the world holds", function()
    local world = support.world { size = "duel", set = { city_states = 99 }, script = [[
      define.deposit "glut" { resource = "iron", on = { plot = "hills" }, frequency = 1, radius = 2, crowd = false }
    ]] }
    local iron, states = fixture.shortfall(world, "iron"), fixture.shortfall(world, "city_states")
    assert.equal(world:count { resource = "iron" }, iron.placed)
    assert.is_true(iron.wanted > iron.placed)
    assert.same({ 99, #world.city_states }, { states.wanted, states.placed })
  end)

  it("begin their empires at the starts", function()
    local world = fixture.generated { size = "small" }
    for i, start in ipairs(world.starts) do assert.equal(start.cell, world.empires[i].cell) end
  end)

  it("pass the independent checker", function()
    local checker = support.shared("tools/check_world.py")
    if not checker then return pending("the checker is absent") end
    local dir = support.export(fixture.generated { size = "standard", seed = 7 }, "json")
    local pipe = assert(io.popen(("python3 '%s' '%s/world.json'"):format(checker, dir)))
    local report = pipe:read("a")
    pipe:close()
    assert.matches("placement: ok", report)
  end)
end)

describe("a placement mod", function()
  local function world_with(script, set)
    return fixture.generated { size = "standard", seed = 5, script = script, set = set }
  end
  local plain
  lazy_setup(function() plain = world_with() end)

  it("adds jet with two lines, and leaves land and cultures untouched", function()
    local world = world_with [[
      define.resource "jet" { class = "bonus", color = "#2b2b33" }
      define.deposit "jet_in_forests" {
        resource = "jet", on = { feature = "forest" }, frequency = 40, radius = { 1, 3 },
      }
    ]]
    assert.is_true(world:count { resource = "jet" } > 0)
    assert.equal(0, world:count { resource = "jet", feature = { except = "forest" } })
    assert_same_layers(plain, world, LAND)
  end)

  it("leaves them untouched by changing `players`", function()
    assert_same_layers(plain, world_with(nil, { players = 3 }), LAND)
  end)

  it("changes no hex with definitions that are never placed", function()
    local nowhere = '{ plot = "hills", terrain = "ocean" }'
    assert_same_layers(plain, world_with((([[
      define.resource "a" { class = "bonus" }
      define.resource "b" { class = "luxury" }
      define.resource "c" { class = "strategic" }
      define.resource "d" {
        class = "luxury", on = NOWHERE, weight = 999, regions = { plains = 999 }, uses = { city_state = 999 },
      }
      define.resource "e" { class = "luxury", on = { plot = "flat" }, weight = 1e-9 }
      define.resource "f" { class = "strategic", on = NOWHERE, uses = { minor = 50, city_state = 10, food = 1 } }
      define.deposit "g" { resource = "a", on = NOWHERE, frequency = 2 }
      define.wonder "h" { on = NOWHERE, weight = 999 }
      define.feature "i" { on = NOWHERE, chance = 1 }
    ]]):gsub("NOWHERE", nowhere))), GAME)
  end)

  it("adds a luxury with one declaration, beside another such mod", function()
    local mods = {}
    for i, name in ipairs { "saffron", "indigo" } do
      mods[i] = support.temp_dir() .. "/" .. name .. ".lua"
      local text = 'define.resource %q { class = "luxury", on = { plot = "flat" }, weight = 1e6 }'
      support.write(mods[i], text:format(name))
    end
    local counts = fixture.resources((support.world { size = "duel", mods = mods }))
    assert.is_true(counts.saffron > 0 and counts.indigo > 0)
  end)

  it("may replace every resource and wonder", function()
    local world = world_with(fixture.only("resource") .. fixture.only("wonder") .. [[
      define.resource "spice" { class = "strategic", minimum = 9, on = { plot = "flat" } }
    ]])
    assert.is_true(world.all:tally(world.resource, world.amount).spice >= 72)
    assert.equal(8, #world.starts)
  end)

  it("may write its own two resources over the table's files", function()
    local copy, out = support.temp_dir() .. "/rules", support.temp_dir()
    support.shell { "cp", "-r", "rules", copy }
    for _, file in ipairs { "bonuses", "luxuries" } do
      support.write(copy .. "/placement/resources/" .. file .. ".lua", "")
    end
    support.write(copy .. "/placement/resources/strategic.lua", [[
      define.resource "mithril" { class = "strategic", on = { plot = "hills" }, minimum = 2 }
      define.resource "grain" { class = "bonus", on = { plot = "flat" }, uses = { food = 1 } }
      define.deposit "mithril" { resource = "mithril", frequency = 15 }
    ]])
    local run = support.cli { "standard", "--rules", copy, "--seed", "1", "--size", "duel", "--turns", "20",
      "--set", "picture_size=300", "--out", out }
    assert.equal(0, run.status, run.stderr)
    for _, file in ipairs { "map.png", "index.html", "world.wgs", "chronicle.md" } do
      assert.is_true(#support.read(out .. "/" .. file) > 0)
    end
    assert.matches("Placed +2 starts, .* [1-9]%d* resources", run.stdout)
  end)

  it("may replace every biome", function()
    local world = world_with(fixture.only("biome", "marine") .. [[
      define.biome "moss" { color = "#446644", habitability = 50, forest = true, on = { surface = "land" } }
      define.biome "slag" {
        color = "#444444", habitability = 5, priority = 200, on = { height = { min = 50 } },
      }
      define.landscape "slag" { biomes = "slag", terrains = { tundra = 1 } }
    ]])
    check_starts(world)
    assert.equal(world:count { biome = "slag" }, world:count { terrain = "tundra" })
    assert.is_true(world:count { biome = "moss", feature = "forest" } > world:count { biome = "moss" } / 2)
  end)

  it("may add any number of features", function()
    local world = world_with [[
      for i = 1, 40 do define.feature("crystal" .. i) { on = { plot = "flat" }, chance = i > 38 and 0.2 or 0 } end
      define.deposit "shards" { resource = "stone", on = { feature = "crystal40" }, frequency = 5 }
      patch.tuning "richness" { nothing = { feature = "crystal16" } }
    ]]
    assert.is_true(world:count { deposit = "shards" } > 0)
    assert.equal(0, world:count { deposit = "shards", feature = { except = "crystal40" } })
    assert.equal(0, world:count { resource = "horses", feature = { "crystal39", "crystal40" } })
  end)

  it("may remove any one stage #slow", function()
    local _, env = fixture.generated { size = "8x8", generate = false }
    for id = env.rules.stage.regions.id, env.rules.stage.ruins.id do
      local name = env.rules.stage[id].name
      local world = support.world { size = "duel", script = ("remove.stage %q"):format(name) }
      assert.equal(0, world:count { _placed_by = { except = "none" }, resource = "none" }, name)
    end
  end)

  it("may change the ground between two stages", function()
    local world = world_with [[
      define.stage "freeze" { after = "luxuries", run = function(world)
        world:cells { surface = "land", resource = "none" }:set(world.terrain, "snow", world.feature, "none")
      end }
    ]]
    assert.equal(0, world:count { resource = "horses", _placed_by = "major_deposits" })
    assert.is_true(world:count { deposit = "oil_under_snow" } > 0)
  end)

  it("is told what is wrong with its deposit, and where", function()
    for text, complaint in pairs {
      ['resource = "jett", frequency = 4'] = "jett", ['resource = "iron"'] = "frequency",
      ['resource = "iron", frequency = 4, radius = { 3, 1 }'] = "radius",
      ['resource = "iron", frequency = 4, on = { feature = "forrest" }'] = "forrest",
    } do
      local message = support.failure { size = "duel", script = 'define.deposit "bad" { ' .. text .. " }" }
      assert.matches(complaint, message)
      assert.matches("%.lua:1", message)
    end
  end)

  it("can be asked why a hex holds a resource, or does not", function()
    local world, env = fixture.world { ground = function(x) return x == 0 and "plains forest" or "plains" end }
    fixture.run(world, "major_deposits")
    local function explained(cell)
      local lines = {}
      for i, line in ipairs(env.rules.explanation.resource.about(world, cell, "horses")) do lines[i] = line[2] end
      return table.concat(lines, "\n")
    end
    local cell = world:cells { resource = "horses" }[1]
    assert.matches('horses was placed by the deposit "horses_on_plains"', explained(cell))
    assert.matches("does not fit: it is flat plains with forest", explained(0))
    local beside = world:cells(world:neighbors(cell)):where { feature = "none", resource = "none" }[1]
    assert.matches("strategic impact layer", explained(beside))
  end)
end)
