local empires = require("spec.support.empires")
local support = require("spec.support")

local plain, strengths = empires.plain, empires.strengths

local function halves(world)
  local middle = world.columns // 2
  return world:found_empire { cells = world.x:lt(middle) }, world:found_empire { cells = world.x:ge(middle) }
end

describe("the first empires", function()
  local function first(set)
    local world, seats = support.world { size = "duel", set = set }, {}
    for _, empire in ipairs(world.empires) do seats[#seats + 1] = not empire.city_state and empire.cell or nil end
    return world, seats
  end

  local function cells_of(list)
    local cells = {}
    for place, entry in ipairs(list) do cells[place] = entry.cell end
    return cells
  end

  it("begin at the starts, with a village and the culture there", function()
    local world, seats = first {}
    assert.same(cells_of(world.starts), seats)
    assert.equal(#world.starts + #world.city_states, #world.empires)
    for _, empire in ipairs(world.empires) do
      assert.same({ empire.id, 1, 0 }, { world.empire[empire.cell], empire.size, empire.founded })
      assert.is_true(world.houses[empire.cell] > 0)
      assert.is_true(world.culture[empire.cell] == 0 or world.culture[empire.cell] == empire.culture)
    end
  end)

  it("begin at the culture centres when there are no starts", function()
    local world, seats = first { players = 0 }
    assert.is_true(#seats > 0)
    assert.same(cells_of(world.cultures), seats)
  end)

  it("do not begin without either, or without land", function()
    for _, set in ipairs { { players = 0, cultures = 0 }, { players = 0, land = 0 } } do
      local world = first(set)
      support.advance(world, 12)
      assert.same({ 0, 0 }, { #world.empires, #world.events })
    end
  end)
end)

describe("spreading", function()
  it("gives each owned hex its chance at one random neighbour", function()
    local world = plain("100x100", "spread_chance = 0.3")
    local empire = world:found_empire { cells = (world.x % 4):is(1) & (world.y % 4):is(1) }
    support.advance(world, 1)
    assert.near(625 * 0.3, empire.size - 625, 35)
    assert.equal(0, world:count(world.empire:gt(0) & world.empire:disk_sum(1):is(1) & (world.y % 4):ne(1)))
  end)

  it("never takes water", function()
    local world, env = plain("20x20", "spread_chance = 1, jump_share = 0.3")
    world.surface = env.where((world.x % 5):is(2), "lake", "land")
    world:found_empire { cell = 0 }
    support.advance(world, 150)
    assert.equal(0, world:count(world.empire:gt(0) ~ world.surface.land))
  end)

  it("founds a splinter on that share of newly settled hexes, and never on conquest", function()
    local world = plain("60x60", "spread_chance = 1, splinter_chance = 0.2")
    local parent = world:found_empire { cells = (world.x % 3):is(1) & (world.y % 3):is(1) }
    support.advance(world, 1)
    assert.near(0.2, (#world.empires - 1) / (world:count(world.empire:gt(0)) - 400), 0.06)
    assert.same({ parent.id, 1, 1 }, { world.empires[2].parent, world.empires[2].founded, world.empires[2].size })

    world = plain("20x20", "spread_chance = 1, splinter_chance = 1")
    halves(world)
    support.advance(world, 10)
    assert.equal(2, #world.empires)
  end)

  it("jumps to every hex from 2 to 20 steps away, and no other", function()
    local world = plain("61x61", "spread_chance = 1, jump_share = 1")
    local centre, distances = world:cell(30, 30), {}
    world:found_empire { cell = centre }
    for _ = 1, 300 do
      support.advance(world, 1)
      for cell in world:cells(world.empire:gt(0)):each() do distances[world:distance(centre, cell)] = true end
      world.empire = world.here:is(centre)
    end
    for distance = 1, 45 do assert.equal(distance >= 2 and distance <= 20 or nil, distances[distance]) end
  end)

  it("invades only a weaker empire's coast on another landmass", function()
    local function run(chance, overseas)
      local tuning = "spread_chance = 1, jump_share = 1, invasion_chance = " .. chance
      local world, env = plain("21x8", tuning, strengths("1, 0"))
      world.surface = env.where(world.x:is(10), "sea", "land")
      world.landmass, world.coast_distance = world.x:gt(10) * overseas + 1, (world.x - 10):abs()
      halves(world)
      support.advance(world, 30)
      assert.equal(0, world:count(world.empire:is(2) & world.x:lt(10) | world.empire:is(1) & world.x:gt(11)))
      return world:count(world.empire:is(1) & world.x:gt(10))
    end
    assert.is_true(run(1, 1) > 0)
    assert.same({ 0, 0 }, { run(0, 1), run(1, 0) })
  end)
end)

describe("fights", function()
  it("go by Perlin noise over id and time", function()
    local world = plain("10x10", nil, 'patch.tuning "rulers" { strength = 0 }')
    halves(world)
    support.advance(world, 37)
    for id, empire in ipairs(world.empires) do
      assert.equal(world:perlin("empire strength", 7.31 * id + 0.5, 37 / 200 + 0.618 * id), empire.strength)
    end
  end)

  it("give the stronger side one hex, whichever side tried", function()
    local world = plain("10x1000", "spread_chance = 0.3", strengths("0, 1"))
    local weak = halves(world)
    support.advance(world, 1)
    -- Border hexes face one or three rivals. Each rival may try for it, and it may try for any of them.
    local function lost(rivals) return 1 - (1 - 0.05) ^ rivals * (1 - 0.05 * rivals) end
    assert.near(500 * (lost(1) + lost(3)), 5000 - weak.size, 35)
    assert.equal(0, world:count(world.empire:is(1) & world.x:ge(5) | world.empire:is(2) & world.x:lt(4)))
  end)

  it("give a contested hex to the strongest claimant, in whatever order they come", function()
    for _, case in ipairs { { "1, 0", 1 }, { "0, 1", 2 } } do
      -- Every third hex is empty, between two islets of different empires.
      local world, env = plain("4000x1", "spread_chance = 1", strengths(case[1]))
      world.surface = env.where((world.x % 4):is(3), "sea", "land")
      world:found_empire { cells = (world.x % 4):is(0) }
      world:found_empire { cells = (world.x % 4):is(2) }
      local gaps, wins, losses = world:cells((world.x % 4):is(1)), 0, 0
      for _ = 1, 20 do
        support.advance(world, 1)
        wins, losses = wins + gaps:count(world.empire:is(case[2])), losses + gaps:count(world.empire:is(3 - case[2]))
        gaps:set(world.empire, 0)
      end
      assert.near(1 / 6, wins / 20000, 0.008)
      assert.near(5 / 36, losses / 20000, 0.008)
    end
  end)

  it("end with the loser listed as fallen, and its id never used again", function()
    local world = plain("8x8", "spread_chance = 1", strengths("0, 1"))
    local weak, strong = halves(world)
    repeat support.advance(world, 1) until weak.size == 0
    assert.same({ world.turn, 64 }, { weak.fell, strong.size })
    assert.equal(3, world:found_empire { cell = 0 }.id)
  end)

  it("take a cut-off hex whatever the terrain, but not from the stronger side", function()
    for _, case in ipairs { { "1, 0", 1 }, { "0, 1", 2 } } do
      local world = plain("20x9", "siege_turns = 1", strengths(case[1]))
      halves(world)
      world.resistance, world.empire[world:cell(3, 4)] = 100, 2
      support.advance(world, 1)
      assert.equal(case[2], world.empire[world:cell(3, 4)])
    end
  end)
end)

describe("splits", function()
  it("cut an empire into two whole parts, and leave it its capital", function()
    for seed = 1, 6 do
      local world = plain("30x20", "split_factor = 100", 'patch.tuning "rulers" { disputes = 0 }', seed)
      local parent = world:found_empire { cell = 0, cells = world.all }
      support.advance(world, 1)
      local child = world.empires[2]
      assert.same({ 600, 1, 0 }, { parent.size + child.size, child.parent, parent.cell })
      assert.same({ 1, 2, 2 }, { world.empire[0], world.empire[child.cell], world:components(world.empire).count })
    end
  end)

  it("come with a chance that grows with the share of the land above the safe one", function()
    local world = plain("10x10", "split_factor = 0.5, safe_share = 0.2")
    world:found_empire { cells = world.x:lt(8) }
    world:found_empire { cells = world.x:ge(8) }
    for _ = 1, 400 do
      support.advance(world, 1)
      world.empire = world.x:ge(8) + 1
    end
    assert.near(400 * 0.5 * (0.8 - 0.2), #world.empires - 2, 28)
    for id = 3, #world.empires do assert.equal(1, world.empires[id].parent) end
  end)
end)

describe("the list of empires", function()
  it("follows what scripts write to the layer", function()
    local world = plain("10x10")
    local west, east = halves(world)
    world.empire = 2
    support.run_system(world, "empire_census")
    assert.same({ 0, 1, 100 }, { west.size, west.fell, east.size })
    world.empire[55] = 1
    support.advance(world, 1)
    assert.same({ 1, 55, 99 }, { west.size, west.cell, east.size })
    assert.is_nil(west.fell)
  end)

  it("fills in an entry that a script added, and keeps it off the water", function()
    local world = plain("10x10", "spread_chance = 1")
    world.surface[0] = "sea"
    local rome = world.empires:add { name = "Rome" }
    world.empire = world.x:lt(2) * rome.id
    support.advance(world, 3)
    assert.same({ "Rome Empire", 0, 1 }, { rome.title, world.empire[0], world.empire[rome.cell] })
    assert.is_true(rome.size > 19)
    assert.same({}, empires.list_errors(world))
  end)

  it("loses land that sinks", function()
    local world, env = plain("10x10", "survey_turns = 5")
    local west = halves(world)
    support.advance(world, 1)
    world.surface = env.where(world.x:lt(5), "sea", "land")
    support.advance(world, 5)
    assert.same({ 0, 50 }, { west.size, world:count(world.empire:gt(0)) })
  end)

  it("is true in world.json after a write in the last turn, and a resumed run goes on as a straight one", function()
    local folder = support.temp_dir()
    local mod = support.write(folder .. "/purge.lua", [[
      define.hook "purge" { on = "turn", turn = 40, run = function(world)
        world.empire = where(world.empire:is(1), 2, world.empire)
      end }
    ]])
    local function run(out, ...)
      local result = support.cli { ... }
      assert.equal(0, result.status, result.stderr)
      return support.read(folder .. out .. "/world.json")
    end
    local function straight(out, turns)
      return run(out, "standard", "--seed", "3", "--size", "duel", "--mod", mod, "--turns", turns,
        "--export", "json,save", "--out", folder .. out)
    end
    assert.matches('"fell":40,[^}]*"id":1,', straight("/a", "40"))
    local resumed = run("/b", "resume", folder .. "/a/world.wgs", "--turns", "90",
      "--export", "json", "--out", folder .. "/b")
    assert.is_true(resumed == straight("/c", "130"))
  end)

  it("refuses what cannot be", function()
    for code, message in pairs {
      ["world.empire = 999"] = "holds 999 at cell %d+, but there is no such empire",
      ["world:found_empire { cel = 1 }"] = '^script.lua:1: .*no field "cel"',
      ["world:found_empire {}"] = "needs a cell",
      ["world:found_empire { cell = world:cells(world.surface.sea)[1] }"] = "one hex of land",
      ["world:found_empire { cells = world.surface.sea }"] = "at least one hex of land",
      ["world:found_empire { cell = world.starts[1].cell, name = 5 }"] = "name of world.empires%[%d+%] must be text",
      ["world:found_empire { cell = world.starts[1].cell, culture = 99 }"] = "must be an id of world.cultures",
    } do
      local script = ('define.hook "h" { on = "generated", run = function(world) %s end }'):format(code)
      assert.matches(message, support.failure { size = "20x14", turns = 1, script = script })
    end
  end)

  it("is summed up, largest first", function()
    local result = support.cli { "standard", "--seed", "2", "--size", "duel", "--turns", "100", "--export", "none" }
    local world, largest = support.world { size = "duel", seed = 2, turns = 100 }, { size = 0 }
    for _, empire in ipairs(world.empires) do largest = empire.size > largest.size and empire or largest end
    assert.matches("Empires +%d+ living, %d+ fallen; most land: " .. largest.name .. " %d+%%", result.stdout)
  end)
end)
