local Board = require("spec.rules.board")
local support = require("spec.support")

local SOIL = { "desert", "steppe", "grassland", "forest", "swamp" }
local GREEN = { desert = -2, steppe = -1, grassland = 0, forest = 1, swamp = 2, water = 3, playa = -3, mountain = 0 }
local BY_GREEN = { [-3] = "playa", [-2] = "desert", [-1] = "steppe", [0] = "grassland", "forest", "swamp", "water" }

-- Lays `tile` in the north-east corner, which averages four hexes, so that their mean is exactly `mean`.
local function corner(board, tile, mean)
  local cell = board.world:cell(board.world.columns - 1, 0)
  local others, left = board.world:neighbors(cell), mean * 4 - GREEN[tile]
  assert(#others == 3)
  board:lay("mountain", cell):lay(tile, cell)
  for place, other in ipairs(others) do
    local green = left // (4 - place)
    board:lay(BY_GREEN[green], other)
    left = left - green
  end
  return cell
end

describe("soil", function()
  local board
  setup(function() board = Board.new() end)
  before_each(function() board:lay("grassland", board.world.all) end)

  it("averages the hex and its six neighbours", function()
    board:lay("swamp", board.middle):surround { "water", "playa", "forest", "desert", "mountain", "forest" }
    board:run("soil")
    assert.near((2 + 3 - 3 + 1 - 2 + 0 + 1) / 7, board.world:cells { board.middle }:sum(board.world.green_level), 1e-6)
  end)

  for _, case in ipairs {
    { "forest", 1.75, "swamp" }, { "forest", 1.5, "forest" }, { "swamp", 1.75, "swamp" }, { "swamp", 1.5, "forest" },
    { "grassland", 0.75, "forest" }, { "grassland", 0.5, "grassland" }, { "forest", 0.75, "forest" },
    { "forest", 0.5, "grassland" }, { "steppe", -0.25, "grassland" }, { "steppe", -0.5, "steppe" },
    { "grassland", -0.25, "grassland" }, { "grassland", -0.5, "steppe" }, { "desert", -1.25, "steppe" },
    { "desert", -1.5, "desert" }, { "steppe", -1.25, "steppe" }, { "steppe", -1.5, "desert" },
  } do
    it(("turns %s at a mean of %g into %s"):format(table.unpack(case)), function()
      local cell = corner(board, case[1], case[2])
      assert.equal(case[3], board:settle():tile(cell))
    end)
  end

  it("passes through every tile on the way to its target, one each turn, and stops at swamp", function()
    board:lay("desert", board.middle)
    for _, tile in ipairs { "steppe", "grassland", "forest", "swamp", "swamp" } do
      assert.equal(tile, board:surround("water"):settle():tile())
    end
  end)

  it("dries one step each turn, and stops at desert", function()
    board:lay("swamp", board.middle):surround("playa")
    for _, tile in ipairs { "forest", "grassland", "steppe", "desert", "desert" } do
      assert.equal(tile, board:settle():tile())
    end
  end)

  it("turns round when its target changes", function()
    assert.equal("forest", board:surround("water"):settle():tile())
    assert.equal("grassland", board:surround("playa"):settle():tile())
  end)

  it("does not change amid its own kind", function()
    for _, tile in ipairs(SOIL) do
      assert.equal(81, board:lay(tile, board.world.all):settle():count { tile = tile })
    end
  end)

  it("leaves mountain and playa as they are", function()
    for _, tile in ipairs { "mountain", "playa" } do
      for _, around in ipairs { "water", "desert" } do
        assert.equal(tile, board:lay(tile, board.middle):surround(around):settle():tile())
      end
    end
  end)

  it("never becomes mountain", function()
    assert.equal("grassland", board:surround("mountain"):settle():tile())
  end)

  it("has tunable bands", function()
    local tuned = Board.new { mod = [[patch.tile "forest" { above = 0.25 }]] }
    local cell = corner(tuned, "grassland", 0.5)
    assert.equal("forest", tuned:settle():tile(cell))
  end)

  it("takes a new rung from a mod", function()
    local modded = Board.new { fill = "water", mod = [[define.tile "bog" { ground = "soil", green = 3, above = 2.5 }]] }
    assert.equal("bog", modded:lay("swamp", modded.middle):settle():tile())
  end)

  it("names a tile whose band is out of order", function()
    local broken = Board.new { mod = [[patch.tile "swamp" { above = 0 }]] }
    assert.error_matches(function() broken:settle() end, 'tile "swamp" is greener than "forest"')
  end)
end)

describe("a lake", function()
  local board
  setup(function() board = Board.new() end)

  for _, case in ipairs {
    { 2.75, 0 }, { 2.5, 1 }, { 1.75, 1 }, { 1.5, 2 }, { 0.75, 2 }, { 0.5, 3 }, { -0.25, 3 }, { -0.5, 4 },
    { -1.25, 4 }, { -1.5, 5 },
  } do
    it(("at a mean of %g loses %d"):format(table.unpack(case)), function()
      local cell = corner(board, "water", case[1])
      assert.equal(12 - case[2], board:settle():level(cell))
      assert.equal("water", board:tile(cell))
    end)
  end

  it("loses 5 just above a mean of -2.5, and 6 from there down", function()
    -- The lake's own +3 keeps the mean above -2.5, so only a drier tile reaches the last band.
    for green, loss in pairs { [-4] = 5, [-5] = 6, [-6] = 6 } do
      local dry = Board.new { fill = "pit", mod = ([[define.tile "pit" { green = %d }]]):format(green) }
      local cell = dry.world:cell(8, 0)
      dry:lay("water", cell):lay("playa", cell - 1)
      assert.equal(12 - loss, dry:settle():level(cell))
    end
  end)

  it("becomes playa with no water left, and not before", function()
    for level, tile in pairs { [2] = "playa", [3] = "playa", [4] = "water" } do
      board:lay("grassland", board.world.all):lay("water", board.middle, level):settle()
      assert.same({ tile, math.max(level - 3, 0) }, { board:tile(), board:level() })
    end
  end)

  it("floods only above a capacity of 12, and for as long as it is above", function()
    local lake = Board.new { fill = "mountain", mod = [[patch.disaster "flood" { effects = { fill = unset } }]] }
    assert.equal("none", lake:lay("water", lake.middle, 12):run("disasters"):disaster())
    lake:lay("water", lake.middle, 13)
    for _ = 1, 4 do assert.equal("flood", lake:run("disasters"):disaster()) end
    assert.equal("none", lake:lay("water", lake.middle, 12):run("disasters"):disaster())
  end)

  it("has a tunable capacity and evaporation", function()
    local tuned = Board.new { mod = [[patch.tuning "water_level" { capacity = 30, evaporation = { { loss = 7 } } }]] }
    assert.equal(23, tuned:lay("water", tuned.middle):settle():level())
  end)

  it("takes in 3 each turn outside classic, up to its capacity", function()
    local wet = Board.new { classic = false, fill = "water" }
    wet.world._climate = 3 * 16
    wet:lay("water", wet.middle, 7)
    assert.same({ 10, 12, 12 }, { wet:settle():level(), wet:settle():level(), wet:settle():level() })
  end)
end)

describe("the bulk rules", function()
  local function band(level, edges)
    local passed = 0
    for _, edge in ipairs(edges) do passed = passed + (level > edge and 1 or 0) end
    return passed
  end

  -- One turn of the green-level and water rules, a hex at a time.
  local function model(world, old, climate, weight, inflow)
    local new = {}
    for cell = 0, world.cell_count - 1 do
      local sum, near = 0, world:disk(cell, 1)
      for _, other in ipairs(near) do sum = sum + (old[other].disaster == "flood" and 3 or GREEN[old[other].tile]) end
      local mean = sum / #near * (1 - weight) + climate[cell] * weight
      local tile, level, disaster = old[cell].tile, old[cell].level, old[cell].disaster
      if tile == "water" and (disaster == "none" or disaster == "drought") then
        level = level - (6 - band(mean, { -2.5, -1.5, -0.5, 0.5, 1.5, 2.5 }))
        level = math.max(math.min(level + inflow, 12), 0)
        if level == 0 then tile = "playa" end
      elseif SOIL[GREEN[tile] + 3] == tile and disaster == "none" then
        local green, target = GREEN[tile], band(mean, { -1.5, -0.5, 0.5, 1.5 }) - 2
        tile = BY_GREEN[green + (target > green and 1 or target < green and -1 or 0)]
      end
      new[cell] = { tile = tile, level = level, disaster = disaster }
    end
    return new
  end

  it("give the same on a large map, where they look only near changes, as when they look everywhere #slow", function()
    -- Flickering the climate of the sea changes no tile, but is too much change to list.
    local everywhere = [[patch.system "soil" (function(old) return { run = function(world)
      old.run(world)
      world._climate = where(world.tile:is("sea"), world.turn % 2, world._climate)
    end } end)]]
    local worlds = {}
    for place, script in ipairs { "", everywhere } do
      worlds[place] = support.world { size = "320x200", seed = 2, script = script .. [[
        define.hook "meddle" { on = "turn", run = function(world, _, rng)
          world:cells { ground = "soil" }:sample(0.001, rng):set(world.tile, "desert")
          world:cells { ground = "soil" }:sample(0.001, rng):set(world.climate_baseline, 2)
        end }]], set = { players = 0 }, turns = 35 }
    end
    assert.same(worlds[1].all:values(worlds[1].tile.id), worlds[2].all:values(worlds[2].tile.id))
  end)

  for seed = 1, 8 do
    it("equal a model that goes hex by hex, on random map " .. seed, function()
      local classic = seed <= 4
      local options = { size = ("%dx%d"):format(20 + seed, 17), wrap = seed % 2 == 0 }
      if not classic then options.classic = false end
      local board = Board.new(options)
      local world, state, climate = board.world, {}, {}
      local function read(cell)
        return { tile = board:tile(cell), level = board:level(cell), disaster = board:disaster(cell) }
      end
      local function scramble(cell)
        local tile = BY_GREEN[math.random(-3, 4)] or "mountain"
        board:lay(tile, cell, tile == "water" and math.random(12) or 0)
        if math.random() < 0.1 then board:start(({ "flood", "drought", "thunderstorm" })[math.random(3)], cell) end
        climate[cell] = math.random(-40, 40) / 16 -- it is kept in sixteenths
        world._climate[cell] = climate[cell] * 16
        state[cell] = read(cell)
      end
      math.randomseed(seed)
      for cell = 0, world.cell_count - 1 do scramble(cell) end
      for turn = 1, 12 do
        state = model(world, state, climate, classic and 0 or 0.5, classic and 0 or 3)
        board:settle()
        for cell = 0, world.cell_count - 1 do
          local got, wanted = read(cell), state[cell]
          if got.tile ~= wanted.tile or got.level ~= wanted.level then
            assert.same(wanted, got, ("turn %d, cell %d"):format(turn, cell))
          end
        end
        for _ = 1, 10 do scramble(math.random(world.cell_count) - 1) end
      end
    end)
  end
end)
