local invariants = require("spec.support.invariants")
local support = require("spec.support")

local function shaped(elevation, settings)
  settings.players = 0
  return support.world {
    size = "60x40", set = settings,
    script = ('patch.stage "elevation" { run = function(world) world.elevation = %s end }'):format(elevation),
  }
end

describe("terrain", function()
  local ruleset = support.load {}
  local function generate(seed, size, settings)
    settings = settings or {}
    settings.players = 0
    return support.world { ruleset = ruleset, seed = seed, size = size, set = settings }
  end

  it("meets the share of land within 2 points, from 0 to 100", function()
    for _, land in ipairs { 0, 1, 10, 35, 70, 99, 100 } do
      local world = generate(land, "small", { land = land .. "%", wrap = land % 2 == 0 })
      assert.near(land, 100 * world.all:mean(world.surface.land), 2)
      invariants.geography(world)
    end
  end)

  it("has every biome, ordinary heights, and rivers on 8 to 25% of land, over 20 seeds #slow", function()
    local biomes = {}
    for seed = 1, 20 do
      local world = generate(seed)
      local land = world:cells(world.surface.land)
      for name, count in pairs(land:tally(world.biome)) do biomes[name] = (biomes[name] or 0) + count / #land / 20 end
      assert.near(0.165, land:mean(world.river:gt(0)), 0.085)
      assert.near(0.20, land:mean(world.height:ge(44)), 0.03)
      assert.near(0.04, land:mean(world.height:ge(67)), 0.015)
    end
    for _, biome in ipairs(ruleset.lists.biome) do
      assert.is_true(biome.name == "marine" or biomes[biome.name] > 0.01 and biomes[biome.name] < 0.3, biome.name)
    end
  end)

  it("keeps a seed's continents, and its share of rivers, at another size", function()
    local small, large = generate(5, "128x80"), generate(5, "384x240")
    local agreeing = 0
    for cell = 0, small.cell_count - 1 do
      local x, y = small:xy(cell)
      if small.surface[cell].land == large.surface[large:cell(3 * x + 1, 3 * y + 1)].land then
        agreeing = agreeing + 1
      end
    end
    assert.is_true(agreeing > 0.92 * small.cell_count)
    assert.near(0.165, large:cells(large.surface.land):mean(large.river:gt(0)), 0.085)
  end)

  it("gives the climates of well-known places their biomes", function()
    local PLACES = { -- the yearly mean, the swing to the warmest month, moisture
      hot_desert = { 25, 10, 3 }, cold_desert = { 5, 18, 4 }, savanna = { 26, 3, 9 }, grassland = { 9, 15, 7 },
      tropical_seasonal_forest = { 25, 3, 15 }, tropical_rainforest = { 27, 1, 26 }, taiga = { -6, 23, 12 },
      temperate_deciduous_forest = { 18, 10, 14 }, temperate_rainforest = { 9, 6, 25 }, tundra = { 2, 4, 20 },
      glacier = { -20, 12, 5 },
    }
    local world = support.world { ruleset = ruleset, size = "2x1", generate = false }
    world.surface, world.height, world.elevation, world.downstream = "land", 30, 30 - world.x, 1
    for name, place in pairs(PLACES) do
      world.temperature, world._terrain_swing, world.moisture = table.unpack(place)
      support.run_stage(world, "biomes")
      assert.equal(name, world.biome[0].name)
    end
  end)

  it("drains the inside of a ring of mountains", function()
    local world = shaped("1 - (((world.u - 0.5) ^ 2 + (world.v - 0.5) ^ 2):sqrt() - 0.2):abs()", { land = 70 })
    assert.is_true(world:count(world.surface.land & (world.u - 0.5):abs():lt(0.1) & (world.v - 0.5):abs():lt(0.1)) > 20)
    invariants.geography(world)
  end)

  it("makes a world of level ground", function()
    local world = shaped("5", { land = 40 })
    assert.near(0.4, world.all:mean(world.surface.land), 0.02)
    invariants.geography(world)
  end)

  it("leaves a rain shadow behind mountains", function()
    local ridge = "where((world.u - 0.5):abs():lt(0.3), "
      .. "2 + (0.06 - (world.u - 0.5):abs()):max(0) * 100 + world.v * 0.01, 0)"
    local world = shaped(ridge, { land = 60, latitude = "55:40" })
    local function rain(from) return world:cells(world.u:between(from, from + 0.08)):mean(world.rainfall) end
    assert.is_true(rain(0.38) > 1.5 * rain(0.58))
  end)

  it("puts hot deserts in the subtropics, and cools towards the poles", function()
    local world = generate(3, "256x160")
    local degrees = world.latitude:abs()
    assert.near(25, world:cells({ biome = "hot_desert" }):mean(degrees), 5)
    assert.near(27, world:cells(world.surface.sea & degrees:lt(10)):mean(world.temperature), 2)
    assert.is_true(world:cells(degrees:gt(75)):mean(world.temperature) < -8)
  end)

  it("counts bodies of more than 65,536 hexes", function()
    local world = generate(1, "400x300", { land = 10 })
    assert.is_true(world.all:max(world.body_size) > 100000)
  end)
end)

describe("heightmaps", function()
  local folder = support.shared("data/heightmaps")
  if not folder then return pending("the shared test data is absent") end
  local ruleset = support.load {}
  local function read(name, settings, warn)
    return support.world {
      ruleset = ruleset, heightmap = ("%s/%s.png"):format(folder, name), set = settings, warn = warn,
    }
  end
  local function json(world) return support.read(support.export(world, "json") .. "/world.json") end
  local britain = read("britain")

  it("keep their proportions at about 10,000 hexes, unwrapped", function()
    assert.near(10000, britain.cell_count, 200)
    assert.is_false(britain.wrap)
    assert.equal("60:30", britain.settings.latitude)
    invariants.geography(britain)
  end)

  for _, variant in ipairs { "grey16_gdal", "grey8_adam7", "palette_shuffled", "rgb8", "rgba8_clear_sea" } do
    it("give the same world as " .. variant, function()
      assert.is_true(json(britain) == json(read("britain_" .. variant)))
    end)
  end

  it("ask for the sea level of a file in metres, and then give the same land", function()
    local message = support.failure { heightmap = folder .. "/britain_grey16_narrow_gdal.png" }
    assert.matches("0 to 2550.*sea_level=.*land=", message)
    local world = read("britain_grey16_narrow_gdal", { sea_level = 510 })
    assert.same(britain.all:values(britain.height:ge(20)), world.all:values(world.height:ge(20)))
  end)

  it("give a mask its coast and generated relief", function()
    local world, differing = read("britain_mask1"), 0
    for cell = 0, world.cell_count - 1 do
      if world.surface[cell].land ~= britain.surface[cell].land then differing = differing + 1 end
    end
    assert.is_true(differing < 0.03 * world.cell_count)
    assert.near(0.2, world:cells(world.surface.land):mean(world.height:ge(44)), 0.04)
  end)

  it("let land override the sea level, and warn of colour", function()
    local warnings = {}
    local world = read("worldengine_tinted", { land = 23 }, function(text) warnings[#warnings + 1] = text end)
    assert.near(0.23, world.all:mean(world.surface.land), 0.02)
    assert.matches("colour", warnings[1])
  end)
end)
