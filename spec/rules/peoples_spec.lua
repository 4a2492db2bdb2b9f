-- Towns, routes, rulers and faiths, and how each bears on the rest.
local empires = require("spec.support.empires")
local invariants = require("spec.support.invariants")
local support = require("spec.support")

local function history(script, turns, seed)
  return support.world { script = script, size = "small", seed = seed or 3, turns = turns or 300 }
end

local usual = support.once(function() return history(nil, 400) end)

-- The turns that a history needs for `shows(world)` to hold, which must be 300 at most.
local function turns_until(script, shows)
  local world = history(script, 0)
  repeat
    assert(world.turn < 300, "it never happened with: " .. script)
    support.advance(world, 10)
  until shows(world)
  return world.turn
end

local function count(list, test)
  local found = 0
  for _, entry in ipairs(list) do found = found + (test(entry) and 1 or 0) end
  return found
end

local function events(world, kind, cause)
  return count(world.events, function(event) return event.kind == kind and (not cause or event.cause == cause) end)
end

local function zero(tuning, field)
  return ("patch.tuning %q { %s = 0 }\n"):format(tuning, field)
end

describe("a history", function()
  it("keeps towns, routes, rulers and faiths true to the map", function()
    local world = usual()
    invariants.peoples(world)
    assert.is_true(#world.towns > 20 and #world.routes > 10 and #world.rulers > 100 and #world.faiths > 3)
  end)

  it("sizes a town by its houses, food, water, trade and rule", function()
    for _, town in ipairs(usual().towns) do
      local f = town.factors
      if f then assert.near(town._houses * 42 * f.food * f.water * f.trade * f.capital, town._natural, 1) end
    end
  end)

  it("runs and is told with no sea, land, players or cultures", function()
    for _, set in ipairs { { land = 100 }, { land = 0 }, { players = 0 }, { cultures = 0 } } do
      local bare = support.world { size = "duel", set = set, turns = 120 }
      invariants.peoples(bare)
      assert.matches("^# The Chronicle", support.read(support.export(bare, "chronicle,gazetteer") .. "/chronicle.md"))
    end
  end)

  local with_full_lists = support.once(function()
    return support.world { size = "small", seed = 3, turns = 900, set = { picture_size = 900 }, script = [[
      patch.tuning "rulers" { most_listed = 60 } patch.tuning "routes" { most_listed = 10 }
      patch.tuning "empires" { most_listed = 20, split_factor = 0.3 } patch.tuning "chronicle" { most_recorded = 100 }
      patch.tuning "chronicle_words" { numbers = unset, tens = unset }
      patch.tuning "chronicle_words" { numbers = {}, tens = {}, settled = { "LEADER {last} {leader}." },
        unsettled = { "LEADER {last} {leader}." } }
      define.hook "count" { on = { "empire_founded", "empire_split" }, run = function(world)
        world.state.founded = (world.state.founded or 0) + 1
      end }
      define.hook "sizes" { on = "turn", every = 10, run = function(world)
        local most, names = 0, {}
        for _, empire in world.empires:each() do most = math.max(most, empire.size) end
        for _, empire in world.empires:each() do names[empire.name] = empire.size == most end
        world.state["leaders " .. world.turn] = names
      end }
    ]] }
  end)

  it("forgets entries of the past once its lists are full, and never gives their ids again #slow", function()
    local full = with_full_lists()
    invariants.peoples(full)
    invariants.empires(full)
    local function is_remembered(entry) return not entry.forgotten end
    assert.is_true(count(full.rulers, is_remembered) <= 70 and count(full.events, is_remembered) <= 100)
    assert.is_true(#full.events > 300 and count(full.empires, is_remembered) < #full.empires / 2)
    for _, event in full.events:each() do
      local ruler = full.rulers[event.ruler]
      local turn = ruler and (event.kind == "treaty_signed" and ruler.began or ruler.ended) -- a marriage names the heir
      assert.is_true(not ruler or ruler.forgotten or turn == event.turn)
    end
    local book = support.read(support.export(full, "chronicle,html,png,gazetteer") .. "/chronicle.md")
    assert.matches("The World in 900", book)
  end)

  it("still tells the truth of realms that are forgotten #slow", function()
    local full = with_full_lists()
    local book, eras = support.read(support.export(full, "chronicle") .. "/chronicle.md"), 0
    assert.matches(("held %d realms"):format(#full.starts), book)
    assert.matches(("Of %d realms"):format(full.state.founded), book)
    for turn, name in book:gmatch("LEADER (%d+) ([^.]+)") do
      eras = eras + 1
      assert.is_true(full.state["leaders " .. turn][name], turn .. " " .. name)
    end
    local cell, save = full.starts[1].cell, support.export(full, "save") .. "/world.wgs"
    local owners = support.cli { "explain", save, ("%d,%d"):format(full:xy(cell)), "history" }.stdout
    assert.matches(full.empires[1].forgotten and "a forgotten realm 0" or full.empires[1].name .. " 0", owners)
    local living = count(full.empires, function(empire) return (empire.size or 0) > 0 end)
    local summary = support.cli { "resume", save, "--turns", "0", "--export", "none" }.stdout
    assert.matches(("%d living, %d fallen"):format(living, full.state.founded - living), summary)
    assert.is_true(eras > 5 and full.state.founded == #full.empires)
  end)

  it("draws a ruined city for 500 turns", function()
    local function is_drawn(age)
      local ruined = history(([[
        define.hook "ruin" { on = "turn", turn = 30, run = function(world)
          local town = world.towns[1]
          town.peak, town.abandoned, town.rank = tuning.towns.city, world.turn - %d, "ruin"
        end }
      ]]):format(age), 30)
      return support.read(support.export(ruined, "svg") .. "/map.svg"):find("Ruined city", 1, true) ~= nil
    end
    assert.is_true(is_drawn(500))
    assert.is_false(is_drawn(501))
  end)
end)

describe("against a weight of 0,", function()
  local function mean_factor(world, name)
    local sum, towns = 0, 0
    for _, town in ipairs(world.towns) do
      if town.factors then sum, towns = sum + math.abs(town.factors[name] - 1), towns + 1 end
    end
    return sum / towns
  end

  it("food, water, trade and being a capital each move a town's size", function()
    local flat = history('patch.tuning "towns" { food = 0, water = 0, trade = 0, capital = 0 }', 100)
    for _, name in ipairs { "food", "water", "trade", "capital" } do
      assert.is_true(mean_factor(usual(), name) > 0.05 and mean_factor(flat, name) == 0, name)
    end
  end)

  -- Two equal empires on a plain, where only `edge` tells them apart. Returns the land of the first.
  local function duel(script, edge)
    local world = empires.plain("30x10", "spread_chance = 0.3", 'remove.advantage "fortune"\n' .. script)
    local first = world:found_empire { cells = world.x:lt(15) }
    local second = world:found_empire { cells = world.x:ge(15) }
    world.rulers[1].traits, world.rulers[2].traits = {}, {}
    world.rulers[1]._reign.last_turn, world.rulers[2]._reign.last_turn = 999, 999
    edge(world, first, second)
    support.advance(world, 25)
    return second.size, world
  end

  -- Of two that are equally strong the older wins, so each edge goes to the second.
  for cause, case in pairs {
    ruler = { zero("rulers", "strength"), function(world)
      world.rulers[2].traits = { world._ruleset.lists.trait.warlike }
    end },
    trade = { zero("couplings", "trade"), function(world) world.trade[29] = 30 end },
    unrest = { zero("couplings", "unrest"), function(_, first) first._dissent = 0.5 end },
  } do
    it(cause .. " wins a war, and is named as its cause", function()
      local won, world = duel("", case[2])
      local lost = duel(case[1], case[2])
      assert.is_true(won > 180 and lost < 120, won .. " against " .. lost)
      assert.equal(cause, world.empires[2]._wars[1].cause)
    end)
  end

  it("a road takes an army over mountains", function()
    local function pass(world)
      world.resistance, world.traffic = world.x:ge(15) * 100, 1
    end
    assert.is_true(duel("", pass) < 130)
    assert.equal(150, (duel(zero("couplings", "roads"), pass)))
  end)

  local UNREST = { zero("couplings", "hardship"), zero("couplings", "foreign_unrest"), zero("faiths", "unrest") }
  local CALM = 'patch.tuning "rulers" { disputes = 0, overthrow = 0, no_heir = 0 }'
  local PROPHETS = 'patch.tuning "faiths" { after_catastrophe = %s, usual_number = 50 }'
  local PLAGUE = 'patch.disaster "plague" { towns = { crowding = 0.02, travels = %s } }'
  local BLOCKADES = [[define.hook "h" { on = "route_blocked", run = function(world) world.state.blocked = true end }]]

  local function unrest(world)
    local sum = 0
    for _, empire in ipairs(world.empires) do sum = sum + (empire._unrest or 0) end
    return sum
  end

  local function revolts(world)
    return events(world, "empire_split", "hardship") + events(world, "empire_split", "faith")
  end

  local function fates(world, fate)
    return count(world.rulers, function(ruler) return ruler.fate == fate end)
  end

  it("ruined villages, foreign peoples and other faiths each breed unrest", function()
    local turns = 0
    for kept = 1, 3 do
      local script = UNREST[kept % 3 + 1] .. UNREST[(kept + 1) % 3 + 1]
      turns = math.max(turns, turns_until(script, function(world) return unrest(world) > 0.1 end))
    end
    assert.equal(0, unrest(history(table.concat(UNREST), turns)))
  end)

  it("unrest revolts", function()
    local turns = turns_until('patch.tuning "couplings" { revolts = 0.4 }', function(world)
      return revolts(world) > 0
    end)
    assert.equal(0, revolts(history(zero("couplings", "revolts"), turns)))
  end)

  it("successions split empires and end dynasties", function()
    local calm = history(CALM)
    for _, fate in ipairs { "overthrow", "no_heir" } do
      assert.is_true(fates(usual(), fate) > 0 and fates(calm, fate) == 0, fate)
    end
    assert.equal(0, events(calm, "empire_split", "succession"))
    turns_until('patch.tuning "rulers" { disputes = 9 }', function(world)
      return events(world, "empire_split", "succession") > 0
    end)
  end)

  it("faiths spread by neighbours, by routes and from courts #slow", function()
    local ways = { "neighbors", "routes", "court" }
    -- A lone new faith is given to the court with the most towns, of those on a route. Only towns that stand
    -- throughout count, since a new or resettled one takes the faith of its country.
    local function towns_won(kept, seed)
      local script = zero("faiths", "schism") .. zero("faiths", "founding") .. zero("faiths", "after_catastrophe")
      for _, way in ipairs(ways) do script = script .. (way == kept and "" or zero("faiths", way)) end
      local world = history(script .. zero("routes", "blockade"), 200, seed)
      local towns, largest = world:cells(world.townsfolk:gt(0)), nil
      local held = towns:tally(world.empire)
      for _, empire in ipairs(world:empires_living()) do
        local trades = world.town[empire.cell] > 0 and world:routes_of(world.town[empire.cell])[1]
        if trades and (not largest or held[empire.id] > held[largest.id]) then largest = empire end
      end
      local faith = world.faiths:add {
        name = "Ur", title = "Way of Ur", cell = largest.cell, founded = world.turn, zeal = 4, peak = 1,
      }
      world:cells { largest.cell }:within(0, 3):where(world.townsfolk:is(0) & world.surface.land):set(world.faith, 1)
      world.faith[largest.cell] = faith.id
      for _ = 1, 70 do
        support.advance(world, 1)
        towns = towns:where(world.townsfolk:gt(0))
      end
      return towns:count(world.faith:is(faith.id))
    end
    assert.is_true(towns_won(nil, 1) <= 1)
    for _, way in ipairs(ways) do
      assert.is_true((towns_won(way, 1) + towns_won(way, 2) + towns_won(way, 3)) / 3 > 3, way)
    end
  end)

  it("faiths begin after catastrophes", function()
    local function has_prophets(world) return events(world, "faith_founded", "catastrophe") > 0 end
    assert.is_false(has_prophets(history(PROPHETS:format(0), turns_until(PROPHETS:format(1), has_prophets))))
  end)

  it("plague travels along routes", function()
    local function has_travelled(world) return events(world, "outbreak_ended", "plague") > 0 end
    assert.is_false(has_travelled(history(PLAGUE:format(0), turns_until(PLAGUE:format(0.5), has_travelled))))
  end)

  it("war blocks routes", function()
    local turns = turns_until(BLOCKADES, function(world) return world.state.blocked end)
    assert.is_nil(history(BLOCKADES .. zero("routes", "blockade"), turns).state.blocked)
  end)

  it("a blockade is not put down to a war that is over #slow", function()
    local function blocked(world)
      for _, route in world.routes:each() do
        local from, to = world.towns[route.from].empire, world.towns[route.to].empire
        if route.blocked and from and to and world:at_war(from, to) then return route, from, to end
      end
    end
    local world = history(nil, turns_until("", blocked))
    local route, from, to = blocked(world)
    local function told()
      local cell = ("%d,%d"):format(world:xy(route.path[2]))
      return support.cli { "explain", support.export(world, "save") .. "/world.wgs", cell, "routes" }.stdout
    end
    assert.matches("blocked by war since " .. route.blocked, told())
    world:make_peace(world.wars[world.empires[from]._enemies[to]])
    assert.matches("not yet reopened after the blockade of " .. route.blocked, told())
  end)

  it("none of these comes late in a history either #slow", function()
    assert.equal(0, unrest(history(table.concat(UNREST), 250)))
    assert.equal(0, revolts(history(zero("couplings", "revolts"))))
    assert.equal(0, events(history(PROPHETS:format(0)), "faith_founded", "catastrophe"))
    assert.equal(0, events(history(PLAGUE:format(0)), "outbreak_ended", "plague"))
    assert.is_nil(history(BLOCKADES .. zero("routes", "blockade")).state.blocked)
  end)

  it("an empire held at desert for forty years keeps under half of its land #slow", function()
    local kept, otherwise = 0, 0
    local function land(world, dry)
      local victim = world.empires[1]
      for _, empire in ipairs(world.empires) do victim = empire.size > victim.size and empire or victim end
      local cells, climate = world:cells(world.empire:is(victim.id)), world:snapshot(world.climate_baseline)
      for _ = 300, 339 do
        if dry then cells:where({ ground = "soil" }):set(world.tile, "desert", world.climate_baseline, -2.5) end
        support.advance(world, 1)
      end
      world.climate_baseline = climate
      support.advance(world, 40)
      return victim.size
    end
    for seed = 201, 210 do
      local world = support.world { seed = seed, turns = 300 }
      local save = support.export(world, "save") .. "/world.wgs"
      kept = kept + land(world, true)
      otherwise = otherwise + land(require("wgsim.save.save").open(save), false)
    end
    assert.is_true(kept < otherwise / 2, kept .. " of " .. otherwise)
  end)
end)

describe("wgsim explain", function()
  it("says why a town is as large as it is, and why a war went as it did", function()
    local world = usual()
    local town = world.towns[world.town[world.all:best(world.townsfolk)]]
    local text = support.cli { "explain", support.export(world, "save"), ("%d,%d"):format(world:xy(town.cell)) }.stdout
    assert.matches(("x %.2f for trade"):format(town.factors.trade), text, 1, true)
    assert.matches("Strength .*fortune.*took %d+ hexes from .* above all by %l+", text)
  end)
end)
