local invariants = require("spec.support.invariants")
local support = require("spec.support")

local LISTENER = [[define.hook "listen" { on = "land_changed", run = function(world, event)
  world.state.heard = { cells = event.cells, sunk = event.sunk, risen = event.risen }
end }]]
local LAYERS = { "surface", "height", "temperature", "downstream", "river", "moisture", "biome", "population" }

local function values(world)
  local all = {}
  for _, name in ipairs(LAYERS) do all[name] = world.all:values(world[name]) end
  return all
end

local function differing(world, before)
  local after, cells = values(world), {}
  for index = 1, world.cell_count do
    for _, name in ipairs(LAYERS) do
      if before[name][index] ~= after[name][index] and cells[#cells] ~= index - 1 then cells[#cells + 1] = index - 1 end
    end
  end
  return cells
end

describe("reshape_land", function()
  local ruleset = support.load { script = LISTENER }
  local function generate(seed, size, turns)
    return support.world { ruleset = ruleset, seed = seed, size = size, turns = turns, set = { players = 0 } }
  end

  it("keeps the geography true through random edits, and says what changed", function()
    for seed = 1, 4 do
      local world = generate(seed, "tiny", 3)
      local rng = world:rng("edits")
      for _ = 1, 6 do
        local disk = world:disk(rng:integer(0, world.cell_count - 1), rng:integer(0, 6))
        local before, height = values(world), rng:pick { 0, 19, 20, 30, 80 }
        world:reshape_land(disk, height)
        invariants.geography(world)
        local heard, told = world.state.heard, {}
        for _, cell in ipairs(heard.cells) do told[cell] = true end
        for _, cell in ipairs(differing(world, before)) do assert.is_true(told[cell]) end
        local sunk = {}
        for cell = 0, world.cell_count - 1 do
          if before.surface[cell + 1].land and world.surface[cell].water then sunk[#sunk + 1] = cell end
        end
        assert.same(sunk, heard.sunk)
        if height < 20 then assert.equal(#disk, world:cells(disk):count(world.surface.water)) end
        if height == 80 then assert.equal(#disk, world:cells(disk):count(world.height:ge(80))) end
      end
    end
  end)

  it("gives new land a climate, a biome and people", function()
    local world = generate(2, "small")
    local open_sea = world:cells(world.latitude:between(35, 45)):best(-world.coast_distance)
    local island = world:cells(world:disk(open_sea, 2))
    world:reshape_land(island, 26)
    assert.equal(19, #world.state.heard.risen)
    assert.equal(19, world.body_size[open_sea])
    assert.equal(19, island:count(world.rainfall:gt(0) & world.population:gt(0) & world.biome:ne("marine")))
  end)

  it("changes nothing far away, and keeps what a mod has painted", function()
    local world = generate(3, "128x80")
    local land = world:cells(world.surface.land)
    local islet = land:best(-world.body_size)
    local painted = land:where(world.here:distance(islet):gt(30)):slice(1, 200)
    painted:set(world.biome, "glacier", world.temperature, -30)
    local before = values(world)
    world:reshape_land(world.landmass:is(world.landmass[islet]), 10)
    assert.is_true(world.surface[islet].water)
    for _, cell in ipairs(differing(world, before)) do assert.is_true(world:distance(cell, islet) < 30) end
  end)

  it("can sink or raise everything", function()
    local world = generate(4, "duel")
    for _, height in ipairs { 5, 40, 5 } do
      world:reshape_land(world.all, height)
      invariants.geography(world)
      assert.near(height < 20 and 0 or 1, world.all:mean(world.surface.land), 0.02)
    end
  end)

  it("refuses a height off the scale, naming the line", function()
    local script = 'define.hook "edit" { on = "generated", run = function(world)\nworld:reshape_land({ 1 }, 400) end }'
    assert.matches("^script.lua:2: .*from 0 to 100", support.failure { script = script, size = "duel" })
  end)
end)
