local support = require("spec.support")

local rulesets = {}

local function rules_with(mod)
  rulesets[mod] = rulesets[mod] or support.load { mods = { mod } }
  return rulesets[mod]
end

local function world_of(mod, seed, size)
  return support.world { ruleset = rules_with(mod), seed = seed, size = size or "80x52", set = { players = 4 } }
end

local function largest_share(world)
  return world:cells(world.surface.land):max(world.body_size) / world:count(world.surface.land)
end

describe("the map scripts", function()
  it("make one continent for pangaea", function()
    for seed = 1, 4 do assert.is_true(largest_share(world_of("pangaea", seed)) > 0.85) end
  end)

  it("make many islands for archipelago", function()
    for seed = 1, 4 do
      local world = world_of("archipelago", seed)
      assert.is_true(largest_share(world) < 0.4 and world.all:max(world.landmass) > 15)
    end
  end)

  it("close the inland sea in with land", function()
    for seed = 1, 4 do
      local world = world_of("inland_sea", seed)
      assert.are.equal(0, world:count(world.surface.sea & world.disk_size:lt(7) & world.body_size:gt(200)))
      assert.is_true(world:cells(world.surface.sea):max(world.body_size) > world.cell_count / 5)
    end
  end)

  it("give every hex a plate in tectonic, and raise the land where plates meet", function()
    local world = world_of("tectonic", 1)
    local land, border = world:cells(world.surface.land), world.plate:disk_max(1):ne(world.plate:disk_min(1))
    assert.are.same({ 1, 30 }, { world.all:min(world.plate), world.all:max(world.plate) })
    assert.is_true(land:where(border):mean(world.height) > land:where(~border):mean(world.height) + 5)
  end)

  it("meet any share of land, on any size", function()
    for _, script in ipairs { "pangaea", "archipelago", "inland_sea", "tectonic" } do
      local ruleset = rules_with(script)
      for _, case in ipairs { { "1x1", 0 }, { "40x24", 0 }, { "40x24", 70 }, { "40x24", 100 }, { "9x90", 30 } } do
        local world = support.world { ruleset = ruleset, size = case[1], set = { land = case[2], players = 0 } }
        assert.near(case[2], 100 * world:count(world.surface.land) / world.cell_count, 2)
      end
    end
  end)

  it("all take their land from a heightmap", function()
    local slope = support.export(support.world { size = "1x1", generate = false, script = [[
      define.export "slope" { write = function(_, out)
        out:picture("slope.png", 200, 100, function(canvas)
          for x = 0, 199 do
            canvas:path { path = ("M %d 0 L 200 0 L 200 100 L %d 100 Z"):format(x, x), fill = (200 - x) * 0x010101 }
          end
        end)
      end }
    ]] }, "slope") .. "/slope.png"
    for _, script in ipairs(require("wgsim.rules.mod").shipped_names("scripts")) do
      local world = support.world {
        ruleset = rules_with(script), heightmap = slope, size = "40x24", set = { land = 30, symmetry = "none" },
      }
      local land = world.surface.land
      assert.near(0.3, world.all:mean(land), 0.02, script)
      assert.are.equal(0, world:count(land & world.u:gt(0.35) | world.surface.sea & world.u:lt(0.25)), script)
    end
  end)
end)

describe("the example mods", function()
  it("let classic follow a mod that removed disasters", function()
    local world, env = support.world {
      script = 'remove.disaster "wildfire"\nremove.disaster "flood"', mods = { "classic" }, size = "duel", turns = 5,
    }
    assert.are.same({ 5, 0.25 }, { world.turn, env.rules.disaster.drought.causes.dry_land.chance })
    assert.is_false(env.defined("disaster", "wildfire"))
  end)

  local function appears(mod, count)
    for seed = 1, 6 do
      if count((world_of(mod, seed))) > 0 then return true end
    end
    return false
  end

  it("place saffron", function()
    assert.is_true(appears("saffron", function(world) return world:count { resource = "saffron" } end))
  end)

  it("grow mangroves, by the sea only", function()
    assert.is_true(appears("mangroves", function(world)
      assert.are.equal(0, world:count { biome = "mangroves", by_sea = false })
      return world:count { biome = "mangroves" }
    end))
  end)

  it("found woodland cultures, in forests only", function()
    assert.is_true(appears("woodlanders", function(world)
      local count = 0
      for _, culture in ipairs(world.cultures) do
        if culture.type.name == "woodland" then count = count + 1 end
        assert.is_true(culture.type.name ~= "woodland" or world.biome[culture.cell].forest)
      end
      return count
    end))
  end)

  it("make a planet with all its own biomes and none of Earth's, which has a history and exports #slow", function()
    local earth, world, env = support.load {}, world_of("twilight", 1, "128x80")
    for _, kind in ipairs { "biome", "resource" } do
      for _, rule in ipairs(earth.lists[kind]) do assert.is_false(env.defined(kind, rule.name)) end
    end
    for _, biome in ipairs(env.rules.biome) do assert.is_true(world:count { biome = biome.name } > 0, biome.name) end
    assert.is_true(world:count(world.resource:ne("none")) > 100)
    world = support.world {
      mods = { "twilight" }, size = "duel", turns = 30, set = { picture_size = 800 },
      script = 'patch.tuning "map_animation" { size = 200, frames = 3 }',
    }
    assert.is_true(world:count(world.empire:gt(0)) > 0)
    support.export(world, table.concat(world._ruleset.domains.export.names, ","))
  end)
end)
