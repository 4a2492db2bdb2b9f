local support = require("spec.support")

local LAYERS = { continent = "place", island = "place", sea = "place", lake = "place", river = "landmark",
  range = "landmark" }
local SURFACES = { sea = "sea", lake = "lake" }

-- The hexes that can be reached from a cell through those that `joins` accepts.
local function reach(world, cell, joins)
  local queue, seen = { cell }, { [cell] = true }
  for _, at in ipairs(queue) do
    for _, other in ipairs(world:neighbors(at)) do
      if not seen[other] and joins(other) then seen[other], queue[#queue + 1] = true, other end
    end
  end
  return queue
end

local function assert_true_to_the_land(world)
  local names = {}
  for _, place in ipairs(world.places) do
    local layer = world[LAYERS[place.kind]]
    local cells = world:cells(layer:is(place.id))
    assert.is_nil(names[place.name])
    names[place.name] = true
    assert.truthy(place.title:find(place.name, 1, true))
    assert.equal(place.size, #cells)
    assert.equal(place.vanished ~= nil, #cells == 0)
    if #cells > 0 then
      assert.equal(place.id, layer[place.cell])
      assert.equal(#cells, cells:count(world.surface:is(SURFACES[place.kind] or "land")))
    end
    if #cells > 0 and place.kind == "river" then
      for cell in cells:each() do
        for _ = 1, world.cell_count do
          if cell ~= place.cell then cell = world.downstream[cell] end
          if cell < 0 or cell == place.cell then break end
        end
        assert.equal(place.cell, cell)
      end
    elseif #cells > 0 and place.kind ~= "range" then
      local function joins(cell)
        return world.surface[cell] == world.surface[place.cell] and (place.kind ~= "sea" or layer[cell] == place.id)
      end
      assert.equal(#cells, #reach(world, place.cell, joins))
    end
  end
end

local function largest(world, kind)
  for _, place in ipairs(world.places) do
    if place.kind == kind then return place end
  end
end

describe("named places", function()
  it("are of every kind, and each is one whole feature of the land", function()
    local kinds = {}
    for seed = 1, 3 do
      local world = support.world { size = "100x64", seed = seed }
      assert_true_to_the_land(world)
      for _, place in ipairs(world.places) do kinds[place.kind] = LAYERS[place.kind] end
    end
    assert.same(LAYERS, kinds)
  end)

  it("suit any shape of map and share of land", function()
    for _, case in ipairs { { "1x1", 100 }, { "1x1", 0 }, { "2x90", 50 }, { "90x1", 50 }, { "20x10", 0 },
      { "20x10", 100 } } do
      assert_true_to_the_land((support.world { size = case[1], set = { land = case[2] } }))
    end
  end)

  it("keep their names when other land sinks, and vanish with their own", function()
    local world = support.world { size = "100x64", seed = 2 }
    local island, before = largest(world, "island"), world:snapshot(world.place)
    local count, sunk = #world.places, world:cells(world.place:is(island.id))
    sunk:set(world.surface, "sea", world.height, 10, world.river, 0, world.downstream, -1)
    support.run_stage(world, "places")
    assert.equal(0, island.vanished)
    assert.equal(#sunk, world:count(world.place:ne(before) & ~world.surface.sea | before:is(island.id)))
    assert.equal(#sunk, sunk:count(world.place:gt(0) & world.place:le(count)))
    assert.is_true(world:count(world.place:ne(before)) < #sunk + world.cell_count / 20)
    assert_true_to_the_land(world)
  end)

  it("leave a divided land's name with its greater part, and name the other", function()
    local world = support.world { size = "60x30", set = { wrap = false }, script = [[
      patch.stage "elevation" { run = function(world)
        world.elevation = where(world.x:between(5, 54) & world.y:between(10, 19), 30, 5)
      end }
      patch.stage "sea_level" { run = function(world) world.height = world.elevation end }]] }
    local whole = world.places[world.place[world:cell(30, 15)]]
    world:cells(world.x:is(20) & world.surface.land):set(world.surface, "sea", world.river, 0, world.downstream, -1)
    support.run_stage(world, "places")
    assert.equal(whole.id, world.place[world:cell(30, 15)])
    assert.equal(34 * 10, whole.size)
    assert.equal(15 * 10, world.places[world.place[world:cell(10, 15)]].size)
  end)

  it("keep the names of far seas when an island is left out of the making", function()
    local first = support.world { size = "100x64", seed = 2 }
    local cells = first:cells(first.place:is(largest(first, "island").id)):array()
    local second = support.world { size = "100x64", seed = 2, script = ([[
      define.stage "sink" { after = "sea_level", run = function(world)
        world:cells({ %s }):set(world.elevation, 12, world.height, 12)
      end }]]):format(table.concat(cells, ",")) }
    local cell_of, kept = {}, 0
    for _, place in ipairs(second.places) do cell_of[place.title] = place.cell end
    for _, place in ipairs(first.places) do
      if place.kind == "sea" and cell_of[place.title] then
        assert.equal(place.cell, cell_of[place.title])
        kept = kept + 1
      end
    end
    assert.is_true(kept >= 3)
  end)
end)
