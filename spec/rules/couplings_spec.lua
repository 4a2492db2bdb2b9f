local empires = require("spec.support.empires")
local support = require("spec.support")

local plain, strengths = empires.plain, empires.strengths

local function weight(name, value)
  return value and ('patch.tuning "couplings" { %s = %s }\n'):format(name, value) or ""
end

-- Calls `measure` with a script that leaves the coupling on, then with one that sets it to 0.
local function on_and_off(name, measure)
  return measure(""), (measure(weight(name, 0)))
end

local function add_cultures(world, env, ...)
  for id, kind in ipairs { ... } do
    local language = { starts = { "b", "d", "k" }, vowels = { "a", "o" }, middles = { "r", "l" }, places = { "ia" } }
    world.cultures:add { name = "People " .. id, type = env.rules.culture_type[kind], cell = 0, _language = language }
  end
end

describe("the couplings", function()
  it("are all 0 in the classic mod", function()
    local world, env = support.world { size = "duel", mods = { "mods/classic" }, turns = 30 }
    local count = 0
    for name, value in env.pairs(env.tuning.couplings) do
      if type(value) == "number" and name ~= "id" then count = count + 1 assert.equal(0, value, name) end
    end
    assert.equal(19, count)
    for _, empire in ipairs(world.empires) do assert.is_nil(empire.city_state) end
  end)

  it("give the first empires villages", function()
    local on, off = on_and_off("first_villages", function(script)
      script = script .. 'patch.tuning "villages" { hexes_per_village = 0 }'
      local world = support.world { size = "duel", script = script }
      return world:count(world.houses:gt(0)) / #world.empires
    end)
    assert.same({ 1, 0 }, { on, off })
  end)

  it("make city states seldom expand, and slow to fall", function()
    local world = plain("60x30", "spread_chance = 0.15")
    local city = world:found_empire { cell = world:cell(10, 15), city_state = true }
    local realm = world:found_empire { cell = world:cell(45, 15) }
    support.advance(world, 70)
    assert.is_true(city.size <= 4 and realm.size > 30)

    world = plain("40x40", "spread_chance = 0.15, siege_turns = 4", strengths("1, 0"))
    world:found_empire { cells = world.all }
    city = world:found_empire { cells = (world.x % 4):is(1) & (world.y % 4):is(1), city_state = true }
    support.advance(world, 20)
    assert.is_true(city.size > 50 and city.size < 90)
  end)

  it("slow an advance by the land's resistance", function()
    local on, off = on_and_off("terrain", function(script)
      local world = plain("100x100", "spread_chance = 1", script)
      world.resistance = 75
      local empire = world:found_empire { cells = (world.x % 4):is(1) & (world.y % 4):is(1) }
      support.advance(world, 1)
      return empire.size / 625 - 1
    end)
    assert.near(0.25, on, 0.06)
    assert.equal(1, off)
  end)

  it("find resistance in mountains, deserts, ice and large rivers", function()
    local world = support.world { size = "standard" }
    for _, condition in ipairs {
      { height = { min = 67 } }, { biome = { "hot_desert", "cold_desert", "glacier" } }, { river = { min = 150 } },
    } do
      assert.is_true(world:cells(condition):min(world.resistance) >= 50)
    end
    assert.equal(0, world:cells { biome = "grassland", height = { max = 40 }, river = 0 }:max(world.resistance))
  end)

  it("lay borders on mountains and on culture lines #slow", function()
    local function high(world, direction) return world.height:max(world.height:neighbor(direction)):ge(55) end
    local function line(world, direction) return world.culture:ne(world.culture:neighbor(direction)) end
    -- The shares of all borders that are high, and that lie on a culture line.
    local function shares(script)
      local ruleset, chosen, all = support.load { script = empires.ALONE .. script }, { 0, 0 }, { 0, 0 }
      for seed = 1, 8 do
        local world = support.world { size = "standard", seed = seed, ruleset = ruleset, turns = 300 }
        for _ = 1, 12 do
          support.advance(world, 50)
          for place, mask in ipairs { high, line } do
            local some, total = empires.border_share(world, function(direction) return mask(world, direction) end)
            chosen[place], all[place] = chosen[place] + some, all[place] + total
          end
        end
      end
      return chosen[1] / all[1], chosen[2] / all[2]
    end
    -- Cultures meet on mountains too, so the terrain's own effect shows only without theirs.
    local no_cultures = weight("homelands", 0) .. weight("culture_splits", 0)
    local _, lines = shares("")
    local heights, blind = shares(no_cultures)
    local flat = shares(no_cultures .. weight("terrain", 0))
    assert.is_true(heights > 1.2 * flat, heights .. " against " .. flat)
    assert.is_true(lines > 1.5 * blind, lines .. " against " .. blind)
  end)

  it("let naval cultures jump further", function()
    local function farthest(kind, script)
      local world, env = plain("81x81", "spread_chance = 1, jump_share = 1", script)
      add_cultures(world, env, kind)
      local centre, most = world:cell(40, 40), 0
      world:found_empire { cell = centre, culture = 1 }
      for _ = 1, 250 do
        support.advance(world, 1)
        for cell in world:cells(world.empire:gt(0)):each() do most = math.max(most, world:distance(centre, cell)) end
        world.empire = world.here:is(centre)
      end
      return most
    end
    assert.same({ 35, 20, 20 }, { farthest("naval"), farthest("generic"), farthest("naval", weight("seafaring", 0)) })
  end)

  for name, give in pairs {
    houses = function(world, hexes) world.houses = world.here:lt(hexes) * 10 end,
    deposits = function(world, hexes) world.resource, world.amount = "iron", world.here:lt(hexes) * 3 end,
  } do
    it("scale strength by " .. name .. ", with diminishing returns", function()
      local function strength(hexes, script)
        local world = plain("10x10", nil, script)
        local empire = world:found_empire { cells = world.all }
        give(world, hexes)
        support.advance(world, 1)
        return empire.strength
      end
      local none, some, more = strength(0), strength(10), strength(20)
      assert.is_true(some > none and more > some and more - some < some - none)
      assert.equal(none, strength(20, weight(name, 0)))
    end)
  end

  it("count only strategic resources as deposits", function()
    local world, env = plain("10x10")
    local empire = world:found_empire { cells = world.all }
    world.resource, world.amount = env.where(world.here:lt(4), "horses", "fish"), 2
    support.advance(world, 1)
    assert.equal(8, empire.deposits)
  end)

  it("let the loss of its villages turn a war against an empire", function()
    local world = plain("40x10", "spread_chance = 0.15, fortune_turns = 1000000", weight("houses", 5))
    local first, second = world:found_empire { cells = world.x:lt(20) }, world:found_empire { cells = world.x:ge(20) }
    support.advance(world, 1)
    local unlucky = first.strength < second.strength and first or second
    world.houses = (world.empire:is(unlucky.id) & (world.x:lt(5) | world.x:ge(35))) * 20
    support.advance(world, 30)
    local size = unlucky.size
    world.houses = 0
    support.advance(world, 50)
    assert.is_true(size > 200 and unlucky.size < size)
  end)

  local function two_peoples(tuning, script)
    local world, env = plain("30x20", tuning, script)
    add_cultures(world, env, "generic", "generic")
    world.culture = ((world.x - 15):abs():lt(7) & (world.y - 10):abs():lt(8)) + 1
    world:found_empire { cell = 0, cells = world.all, culture = 1 }
    return world
  end

  it("break an empire along a culture border", function()
    local on, off = on_and_off("culture_splits", function(script)
      local world = two_peoples("split_factor = 100", script)
      support.advance(world, 1)
      return world:count(world.empire:ne(world.culture))
    end)
    assert.is_true(on == 0 and off > 100)
  end)

  it("break one that rules many foreigners sooner", function()
    local on, off = on_and_off("foreign_rule", function(script)
      local world = two_peoples("split_factor = 0.2, safe_share = 0", script)
      world.culture = 2
      for _ = 1, 200 do
        support.advance(world, 1)
        world.empire = 1
      end
      return #world.empires - 1
    end)
    assert.near(200 * 0.2 * 2.5, on, 21)
    assert.near(200 * 0.2, off, 17)
  end)

  it("cost a conquered village houses, but not one that is settled", function()
    local on, off = on_and_off("plunder", function(script)
      local world = plain("15x4", "spread_chance = 1", strengths("1, 0") .. script)
      world:found_empire { cells = world.x:between(5, 9) }
      world:found_empire { cells = world.x:ge(10) }
      world.houses = 10
      support.advance(world, 40)
      return world.all:tally(world.houses)
    end)
    assert.same({ { [10] = 40, [7] = 20 }, { [10] = 60 } }, { on, off })
  end)

  it("move a capital that has fallen", function()
    local on, off = on_and_off("capitals", function(script)
      local world = plain("30x9", "spread_chance = 1", strengths("1, 0") .. script)
      world:found_empire { cells = world.x:lt(5) }
      local loser = world:found_empire { cell = world:cell(5, 4), cells = world.x:ge(5), capital = "Troy" }
      repeat support.advance(world, 1) until world.empire[world:cell(5, 4)] == 1
      return { world.empire[loser.cell], loser.capital == "Troy" }
    end)
    assert.same({ { 2, false }, { 1, true } }, { on, off })
  end)

  it("do nothing when what they read is gone", function()
    local world = support.world { size = "duel", turns = 150, script = empires.ALONE .. [[
      remove.stage "first_villages" remove.action "found_village" remove.action "add_houses"
      remove.culture_type "naval" remove.obstacle "ice" remove.stage "resistance"
      remove.stage "city_states" remove.stage "culture_spread"
    ]] }
    assert.is_true(world:count(world.empire:gt(0)) > 50)
    assert.same({}, empires.list_errors(world))
  end)
end)

describe("history #slow", function()
  local function settled(world)
    return world:cells(world.surface.land):mean(world.empire:gt(0))
  end

  it("fills a large map as soon as the default one, without confetti", function()
    local function turns_to_fill(size, script)
      local world = support.world { size = size, script = empires.ALONE .. script }
      repeat support.advance(world, 10) until settled(world) >= 0.8 or world.turn >= 600
      return world.turn, world
    end
    local usual, large, world = turns_to_fill("128x80", ""), turns_to_fill("640x400", "")
    assert.near(1, large / usual, 0.3)
    support.advance(world, 500 - world.turn)
    assert.is_true(empires.confetti(world) <= 0.01)
    assert.is_true(turns_to_fill("640x400", weight("map_size", 0)) > 1.3 * usual)
  end)
end)
