-- The living world on generated maps.
local support = require("spec.support")

local SOIL = { "desert", "steppe", "grassland", "forest", "swamp" }

local standard = support.load {}

local function share_changed(world, before)
  local land = world:cells { surface = "land" }
  return land:count(world.tile:ne(before)) / #land
end

describe("a generated world", function()
  it("has sea, lakes and ice where the map has them, and a village for every 533 hexes", function()
    local world = support.world { ruleset = standard, size = "128x80", seed = 3 }
    support.run_stage(world, "tiles")
    assert.same(world:cells { surface = "sea" }:array(), world:cells { tile = "sea" }:array())
    assert.same(world:cells { surface = "lake" }:array(), world:cells { tile = "water", water_level = 12 }:array())
    assert.equal(0, world:count { tile = "ice", biome = { except = "glacier" } })
    world.houses = 0
    support.run_stage(world, "first_villages")
    assert.equal(19, world:count { houses = 5, tile = { "forest", "grassland" } })
  end)

  it("looks the same after ten turns", function()
    for seed = 1, 3 do
      local world = support.world { ruleset = standard, size = "128x80", seed = seed }
      local before = world:snapshot(world.tile)
      support.advance(world, 10)
      assert.is_true(share_changed(world, before) < 0.05)
    end
  end)

  it("keeps the hot deserts of a real heightmap for 1,000 turns #slow", function()
    local path = support.shared("data/heightmaps/world.png")
    if not path then return pending("the heightmap of the world is absent") end
    local world = support.world { heightmap = path, size = "160x80", seed = 1, set = { latitude = "90:-90" } }
    local desert = world:cells { biome = "hot_desert", ground = "soil" }
    assert.is_true(#desert > 50)
    local mean = 0
    for _ = 1, 4 do
      support.advance(world, 250)
      local share = desert:count { tile = "desert" } / #desert
      assert.is_true(share > 0.5) -- a wet age turns the margins to steppe
      mean = mean + share / 4
    end
    assert.is_true(mean > 0.7)
  end)

  it("gives a biome without a green level the tiles that its moisture calls for", function()
    local world = support.world { size = "20x10", generate = false, script = [[
      patch.biome "grassland" { green = unset }]] }
    world.biome, world.surface, world.height = "grassland", "land", 30
    for moisture, tile in pairs { [1] = "desert", [15] = "forest", [50] = "swamp" } do
      world.moisture = moisture
      support.run_stage(world, "climate_baseline")
      support.run_stage(world, "tiles")
      assert.equal(200, world:count { tile = tile })
    end
  end)

  it("lives under a mod that replaces every biome", function()
    local script = { [[define.biome "dust" {
      color = "#aa5533", habitability = 20, cost = 50, priority = 0, on = {} }]] }
    local _, env = support.world { ruleset = standard, size = "9x9", generate = false }
    for _, biome in ipairs(env.rules.biome) do script[#script + 1] = ("remove.biome %q"):format(biome.name) end
    local world = support.world { size = "56x36", turns = 50, script = table.concat(script, "\n") }
    assert.equal(0, world:count { tile = "ice" })
    assert.is_true(world:count { tile = "forest" } > 0 and world:count { houses = { min = 1 } } > 0)
  end)

  it("names a tuned number that makes no sense", function()
    for script, complaint in pairs {
      ['patch.tuning "villages" { spacing = 1.5 }'] = "spacing must be a whole number from 0 to 32, not 1.5",
      ['patch.tuning "villages" { nearest = 6 }'] = "nearest must be a whole number from 1 to 5, not 6",
      ['patch.tuning "green_climate" { weight = 7 }'] = "weight must be a number from 0 to 1, not 7",
      ['patch.tuning "water_level" { capacity = 0 }'] = "capacity must be a whole number from 1 to 254, not 0",
      ['patch.tuning "water_level" { evaporation = { { above = 1 } } }'] = "evaporation band 1 must be like",
    } do
      assert.matches(complaint, support.failure { size = "16x12", turns = 1, script = script }, 1, true)
    end
  end)

  it("runs in the terrarium", function()
    local run = support.cli { "terrarium", "--seed", "1", "--export", "none" }
    assert.same({ 0, "" }, { run.status, run.stderr })
  end)

  for _, mods in ipairs { {}, { "mods/classic" }, { "mods/volcano" } } do
    it("passes the outside checker as it ages, with " .. (mods[1] and mods[1] .. " #slow" or "no mod"), function()
      local checker = support.shared("tools/check_world.py")
      if not checker then return pending("the outside checker is absent") end
      local world, files = support.world { size = "66x42", seed = 5, mods = mods }, {}
      for place, turns in ipairs { 0, 1, 20, 280 } do
        support.advance(world, turns)
        files[place] = support.export(world, "json") .. "/world.json"
      end
      local checking = assert(io.popen(("python3 '%s' '%s'"):format(checker, table.concat(files, "' '"))))
      local report = checking:read("a")
      checking:close()
      assert.equal(#files, select(2, report:gsub("living_world: ok", "")), report)
    end)
  end
end)

describe("the default map #slow", function()
  local function within(what, value, low, high)
    assert(value >= low and value <= high, ("%s is %.4f, not from %g to %g"):format(what, value, low, high))
  end

  local function unseen(seen)
    for _, sight in ipairs { "drought", "flood", "wildfire", "thunderstorm", "blaze", "ruin" } do
      if not seen[sight] then return sight end
    end
  end

  -- Runs 100 turns, and notes the disasters and lost villages. A script's hook would double the time.
  local function watch(world, seen)
    for _ = 1, 100 do
      local villages = unseen(seen) and world:cells { houses = { min = 1 } }
      support.advance(world, 1)
      if villages then
        for name in pairs(world.all:tally(world.disaster)) do seen[name] = true end
        seen.ruin = seen.ruin or villages:count { houses = 0 } > 0
      end
    end
  end

  for seed = 1, 8 do
    it("stays healthy to turn 5000 on seed " .. seed, function()
      local world, seen = support.world { ruleset = standard, size = "128x80", seed = seed }, {}
      watch(world, seen)
      local land, sea = world:cells { surface = "land" }, world:cells { surface = "sea" }
      local lakes, wet, changed = world:cells { surface = "lake" }, 0, 0
      for _ = 1, 49 do
        local before = world:snapshot(world.tile)
        watch(world, seen)
        local soil = world:count { ground = "soil" }
        for _, tile in ipairs(SOIL) do within(tile, world:count { tile = tile } / soil, 0.02, 0.5) end
        assert.equal(#sea, sea:count { tile = "sea" })
        within("land struck", land:count { disaster = { except = { "none", "thunderstorm" } } } / #land, 0, 0.05)
        if world.turn >= 1000 then within("villages", world:count { houses = { min = 1 } } / soil, 0.01, 0.11) end
        wet, changed = wet + lakes:count { tile = "water" }, changed + share_changed(world, before)
      end
      if #lakes > 0 then within("lakes with water", wet / 49 / #lakes, 0.4, 1) end
      within("land changed in 100 turns", changed / 49, 0.04, 0.3)
      assert.is_nil(unseen(seen))
    end)
  end
end)
