-- Declared players, teams, symmetry, room and yields.
local fixture = require("spec.rules.placement.fixture")
local support = require("spec.support")

local CONTRACT = [[
  define.player "ur" { title = "Ur", capital = "Eridu", color = "#123456", at = { u = 0.3, v = 0.5 } }
  define.player "tyre" { prefers = { coastal = true } }
  define.player "thule" { on = { latitude = { min = 30 } } }
]]

local function spread_of(values)
  return math.max(table.unpack(values)) / math.min(table.unpack(values))
end

-- The land nearest each start, counted hex by hex.
local function rooms(world)
  local counts = {}
  for cell in world:cells(world.surface.land):each() do
    local best = world.starts[1]
    for _, start in ipairs(world.starts) do
      if world:distance(cell, start.cell) < world:distance(cell, best.cell) then best = start end
    end
    counts[best.id] = (counts[best.id] or 0) + 1
  end
  return counts
end

local function land_per_player(world)
  local players, shares = {}, {}
  for _, start in ipairs(world.starts) do
    players[world.landmass[start.cell]] = (players[world.landmass[start.cell]] or 0) + 1
  end
  for landmass, count in pairs(players) do shares[#shares + 1] = world:count(world.landmass:is(landmass)) / count end
  return shares
end

describe("declared players", function()
  it("take the first places, with their hexes, wishes, names and colours", function()
    local world = fixture.generated { script = 'use "pangaea"\n' .. CONTRACT, size = "standard", seed = 2 }
    local ur, tyre, thule = table.unpack(world.starts)
    assert.same({ "ur", "tyre", "thule", 8 }, { ur.player, tyre.player, thule.player, #world.starts })
    assert.same({ world:cell(24, 26), true, true }, {
      ur.cell, world.coastal[tyre.cell], world.latitude[thule.cell] >= 30,
    })
    local empire = world.empires[1]
    assert.same({ "Ur", "Eridu", 0x123456, "Tyre" }, {
      empire.title, empire.capital, empire.color, world.empires[2].name,
    })
  end)

  it("raise the default number of players", function()
    assert.equal(3, #fixture.generated { script = 'use "pangaea"\n' .. CONTRACT, size = "duel", seed = 2 }.starts)
  end)

  for what, case in pairs {
    ["a start in the sea"] = {
      'define.player "a" { at = { 0, 0 } }', "^script.lua:1: .*sea at 0,0: the nearest land is at %d",
    },
    ["two on one hex"] = {
      'define.player "a" { at = { 5, 5 } }\ndefine.player "b" { at = { 5, 5 } }', "^script.lua:2: .*both at 5,5",
    },
    ["a hex off the map"] = { 'define.player "a" { at = { 500, 5 } }', "^script.lua:1: .*ends at 39,23" },
    ["a demand that nothing meets"] = {
      'define.player "a" { on = { height = { min = 101 } } }', "^script.lua:1: .*Loosen",
    },
    ["teams that do not divide"] = { "defaults { players = 5, teams = 2 }", "4 or 6 would" },
    ["an odd height for a half turn"] = { 'defaults { symmetry = "turn" }', "40x24 would do", "40x23" },
    ["a script's own start in the sea"] = {
      '\npatch.stage "starts" { run = function(world) world.starts:add { cell = 0, name = "Atlantis" } end }',
      '^script.lua:2: the start "Atlantis" is in the sea at 0,0: the nearest land',
    },
  } do
    it("are refused for " .. what, function()
      assert.matches(case[2], support.failure { script = case[1], size = case[3] or "duel" })
    end)
  end
end)

describe("a symmetric map", function()
  for symmetry, twin_of in pairs {
    turn = function(world, cell) return world.cell_count - 1 - cell end,
    mirror = function(world, cell)
      local x, y = world:xy(cell)
      return world:cell((world.columns - 1 - y % 2 - x) % world.columns, y)
    end,
  } do
    it("is exact in land, rivers, resources and sites: " .. symmetry, function()
      for seed, script in ipairs { "teams", "standard", "archipelago" } do
        local world = fixture.generated { script = ("use %q"):format(script), seed = seed, size = "small",
          set = { symmetry = symmetry, teams = 2, players = 4 } }
        for _, layer in ipairs { "height", "surface", "river", "biome", "terrain", "feature", "resource", "amount",
          "site" } do
          for cell = 0, world.cell_count - 1 do
            assert(world[layer][cell] == world[layer][twin_of(world, cell)], ("%s %s %d"):format(script, layer, cell))
          end
        end
        local teams = {}
        for _, start in ipairs(world.starts) do teams[start.cell] = start.team end
        for cell, team in pairs(teams) do assert.equal(3 - team, teams[twin_of(world, cell)]) end
      end
    end)
  end
end)

describe("the scripts", function()
  local function terra(seeds)
    local ruleset = support.load { script = 'use "terra"' }
    for seed = 1, seeds do
      local world = support.world { ruleset = ruleset, seed = seed, size = seed % 2 == 0 and "standard" or nil }
      local old = world.landmass[world.starts[1].cell]
      assert.equal(0, world:count(world.site:is("start", "city_state") & world.landmass:ne(old)), seed)
      local new = world:cells(world.surface.land & world.landmass:ne(old)):max(world.body_size)
      assert.is_true(new >= world:count(world.surface.land) / 5, seed)
    end
  end
  it("terra leaves a new world of a fifth of the land empty", function() terra(2) end)
  it("terra does so on many seeds #slow", function() terra(60) end)

  it("teams puts each team on a continent of its own", function()
    local world, homes = fixture.generated { script = 'use "teams"' }, {}
    for _, start in ipairs(world.starts) do
      homes[start.team] = homes[start.team] or world.landmass[start.cell]
      assert.equal(homes[start.team], world.landmass[start.cell])
    end
    assert.is_true(homes[1] ~= homes[2])
  end)

  it("can say how many players each landmass gets", function()
    local world = support.world {
      script = 'use "terra"\npatch.tuning "regions" { players = { 5, 2 } }', size = "standard",
    }
    local counts = world:cells({ site = "start" }):tally(world.body_size)
    assert.same({ 5, 7 }, { counts[world:cells(world.surface.land):max(world.body_size)], #world.starts })
  end)
end)

describe("fairness", function()
  local function room_and_worth(seeds)
    local ruleset, ratios = support.load { script = 'define.player "tyre" { prefers = { coastal = true } }' }, {}
    for place, seed in ipairs(seeds) do
      local world, worths = support.world { ruleset = ruleset, seed = seed }, {}
      for id, start in ipairs(world.starts) do worths[id] = start.worth end
      ratios[place] = spread_of(rooms(world))
      assert.is_true(ratios[place] <= 3.5 and spread_of(land_per_player(world)) <= 2, seed)
      assert.is_true(spread_of(worths) <= 1 / 0.9 and world.coastal[world.starts[1].cell], seed)
    end
    table.sort(ratios)
    return ratios[(#ratios + 1) // 2]
  end

  it("covers room and each continent's share", function() room_and_worth { 6, 15 } end)
  it("gives a median room of at most 2 to 1 #slow", function()
    local seeds = {}
    for seed = 1, 60 do seeds[seed] = seed end
    assert.is_true(room_and_worth(seeds) <= 2)
  end)

  it("holds in Freeciv's yields, by the independent checker #slow", function()
    local checker = support.shared("tools/freeciv_fairness.py")
    if not checker then return pending("../shared is absent") end
    local ruleset, command = support.load {}, { "python3", checker }
    for seed = 301, 331 do
      local world = support.world { ruleset = ruleset, seed = seed, size = "standard", set = { yields = "freeciv" } }
      table.insert(command, support.export(world, "freeciv") .. "/freeciv.sav")
    end
    local report = support.shell(command).stdout
    for part, least in pairs { all = 0.9, food = 0.8, shields = 0.7 } do
      local ratios = {}
      for ratio in report:gmatch(part .. " ([%d.]+)") do ratios[#ratios + 1] = tonumber(ratio) end
      table.sort(ratios)
      assert.is_true(#ratios == 31 and ratios[16] >= least, report)
    end
  end)

  it("is measured in a mod's yields", function()
    local world = support.world { size = "small", set = { yields = "wet" }, script = [[
      define.yields "wet" { radius = 1, parts = { water = function(world) return world.fresh + 1 end } }]] }
    for _, start in ipairs(world.starts) do
      assert.equal(7 + world:cells(world:disk(start.cell, 1)):count(world.fresh), start.worth)
    end
  end)

  it("says why strategic_balance does nothing, if no resource serves it", function()
    local warnings, script = {}, 'for _, name in ipairs { "iron", "horses", "oil" } do\n'
      .. "patch.resource(name) { uses = { balance = unset } } end"
    support.world { size = "duel", script = script, set = { strategic_balance = true },
      warn = function(text) warnings[#warnings + 1] = text end }
    assert.matches("strategic_balance", table.concat(warnings))
  end)
end)
