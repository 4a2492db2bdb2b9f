-- What a modder may do to a copy of rules/, and what the base rules promise about themselves.
local support = require("spec.support")
local upkeep = require("wgsim.world.upkeep")

-- Returns the text of world.json.
local function run_with(change, ...)
  local folder = support.temp_dir()
  assert.equal(0, support.shell { "cp", "-r", "rules", folder }.status)
  change(folder .. "/rules/")
  local run = support.cli {
    "standard", "--rules", folder .. "/rules", "--seed", "1", "--size", "tiny", "--turns", "90", "--threads", "1",
    "--set", "picture_size=300", "--export", "png,html,save,chronicle,json,gazetteer", "--out", folder .. "/out",
    ...
  }
  assert.same({ 0, "" }, { run.status, run.stderr })
  for _, file in ipairs { "map.png", "index.html", "world.wgs", "gazetteer.md" } do
    assert.is_true(#support.read(folder .. "/out/" .. file) > 100, file)
  end
  return support.read(folder .. "/out/world.json")
end

describe("a table file, rewritten with two entries of one's own,", function()
  for file, text in pairs {
    ["terrain/biomes.lua"] = [[
      define.biome "brine" { color = "#2a1f5e", habitability = 0, on = { surface = { "sea", "lake" } } }
      define.biome "mine" { color = "#2bb5b0", green = 0.5, on = {} }]],
    ["cultures/types.lua"] = [[
      define.culture_type "sailors" { on = { by_sea = true }, water_cost = 1 }
      define.culture_type "mine" { on = {}, priority = 0 }]],
    ["disasters/natural.lua"] = [[
      define.disaster "rot" { lifespan = 2, causes = { damp = { chance = 0.01 } }, effects = { wilt = { green = -1 } } }
      define.disaster "mine" { lifespan = 9, causes = { luck = { chance = 0.01 } } }]],
  } do
    it("gives a world and the default files: " .. file, function()
      assert.matches('"mine"', run_with(function(rules) support.write(rules .. file, text) end), 1, true)
    end)
  end
end)

describe("a family", function()
  for family, list in pairs {
    places = "places", placement = "starts", ecology = "tile", disasters = "disaster", villages = "village_type",
    towns = "towns", routes = "routes", empires = "empires", rulers = "rulers", faiths = "faiths", chronicle = "events",
    provinces = "provinces", wars = "wars", import = "-",
  } do
    local function assert_lacks(json)
      local world = require("cjson").decode(json)
      assert.is_nil(world[list] or world.layers[list])
    end

    -- These three are the ones that other families use most.
    local tag = (family == "placement" or family == "empires" or family == "towns") and "" or " #slow"
    it("can be removed by a mod: " .. family .. tag, function()
      local mod = support.write(support.temp_dir() .. "/less.lua", ("remove.family %q"):format(family))
      assert_lacks(run_with(function() end, "--mod", mod))
    end)

    it("can be deleted #slow: " .. family, function()
      assert_lacks(run_with(function(rules) support.shell { "rm", "-r", rules .. family } end))
    end)
  end
end)

local function state_in(folder)
  local world = require("cjson").decode(support.read(folder .. "/world.json"))
  return require("wgsim.util.json").encode { world.layers, world.empires, world.towns, world.events }
end

describe("the base rules", function()
  it("shift no bits, and pack no keys", function()
    assert.equal("", support.shell { "grep", "-rnE", "<<|>>|string\\.pack|remember\\(", "rules" }.stdout)
  end)

  local READS = {
    "world.empire:gt(0) * 2", "world.houses:gt(0):disk_sum(2) / -2", "world.faith % 3 - 1", "world.traffic:min(1)",
    "world.water_level:neighbor_max() / 8", "(world.empire.strength * 3):round()",
  }
  local rng = require("wgsim.core").rng(12)

  for trial, case in ipairs { { "30x20" }, { "70x50", " #slow" }, { "150x140", " #slow" } } do
    local size, other_read = case[1], READS[rng:integer(4, #READS)]
    local name = "give the same world by recomputing what changed, by recomputing all, and by resuming, at "
    it(name .. size .. (case[2] or ""), function()
      local costs, folder = upkeep.costs, support.temp_dir()
      finally(function() upkeep.costs = costs end)
      local mod = support.write(folder .. "/reads.lua", ([[patch.layer "green_level" (function(old)
        return { value = function(world) return old.value(world) + %s + %s end } end)]])
        :format(READS[trial], other_read))
      local ruleset = support.load { mods = { mod } }
      local function world_with(new_costs)
        upkeep.costs = new_costs
        local world = support.world { ruleset = ruleset, size = size, seed = trial, turns = 36 }
        return state_in(support.export(world, "json"))
      end
      local whole = world_with { overhead = math.huge, listed = 1 }
      assert(whole == world_with { overhead = 0, listed = 1 }, size)

      local function run(turns, export)
        support.cli {
          "standard", "--mod", mod, "--size", size, "--seed", trial .. "", "--turns", turns, "--export", export,
          "--out", folder,
        }
      end
      run("36", "json")
      local unbroken = state_in(folder)
      run("17", "save")
      support.cli { "resume", folder .. "/world.wgs", "--turns", "19", "--export", "json", "--out", folder }
      assert(unbroken == state_in(folder), size)
    end)
  end
end)

describe("the exports", function()
  it("do not change one another's names", function()
    local world = support.world { size = "duel", script = [[
      for _, name in ipairs { "a", "b" } do
        define.export(name) {
          write = function(world, out) out:file(name):write(world:coin_name(9, world:rng("t", 9))) end,
        }
      end]] }
    assert.equal(support.read(support.export(world, "b") .. "/b"), support.read(support.export(world, "a,b") .. "/b"))
  end)
end)
