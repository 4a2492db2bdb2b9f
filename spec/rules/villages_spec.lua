local Board = require("spec.rules.board")

local EAGER = [[patch.tuning "villages" { settlers_chance = 1 }]]

describe("a village", function()
  it("gains or loses houses by its tile", function()
    local board = Board.new()
    for tile, change in pairs { swamp = -3, forest = 2, grassland = 1, steppe = 0, desert = -3, mountain = -2 } do
      board:lay("water", board.middle):lay(tile, board.middle):village(10)
      assert.equal(10 + change, board:run("villages"):houses(), tile)
    end
  end)

  it("has a tunable growth, up to 20 houses", function()
    local board = Board.new { mod = [[patch.tile "grassland" { houses = 7 }
      patch.tuning "villages" { settlers_chance = 0 }]] }:village(10)
    assert.same({ 17, 20 }, { board:run("villages"):houses(), board:run("villages"):houses() })
  end)

  it("is gone with its last house", function()
    local board = Board.new { fill = "desert" }:village(3):run("villages")
    assert.equal(81, board:count { houses = 0, village_type = "none" })
  end)

  it("is destroyed when its tile becomes water or playa, however that comes about", function()
    local board = Board.new()
    for _, tile in ipairs { "water", "playa" } do
      assert.equal(0, board:lay("forest", board.middle):village(20):lay(tile, board.middle):houses())
      board:lay("forest", board.middle):village(20).world.tile[board.middle] = tile
      assert.equal(0, board:run("villages"):houses())
      assert.equal(0, board:village(20):houses())
    end
  end)

  it("founds another only on forest or grassland", function()
    for tile, founds in pairs {
      forest = true, grassland = true, swamp = false, steppe = false, desert = false, water = false, playa = false,
      mountain = false,
    } do
      local board = Board.new { fill = tile, mod = EAGER }
      board:lay("steppe", board.middle):village(15):run("villages")
      assert.equal(founds and 10 or 15, board:houses(), tile)
      assert.equal(founds and 1 or 0, board.world:cells(board.world:neighbors(board.middle)):count { houses = 5 }, tile)
    end
  end)

  it("sends settlers only from forest, grassland or steppe", function()
    for tile, sends in pairs {
      forest = true, grassland = true, steppe = true, swamp = false, desert = false, mountain = false,
    } do
      local board = Board.new { mod = EAGER }
      board:lay(tile, board.middle):village(20):run("villages")
      assert.equal(sends and 2 or 1, board:count { houses = { min = 1 } }, tile)
    end
  end)

  it("sends settlers one turn in twenty, if it has 15 houses and no disaster", function()
    for _, case in ipairs { { 14, 0.05 }, { 13, 0 }, { 14, 0, "drought" } } do
      local board = Board.new { size = "160x160" }
      local cells = board:lattice(4)
      board:village(case[1], cells)
      if case[3] then board:start(case[3], cells) end
      Board.assert_rate(case[2], board:run("villages"):count { houses = 5 }, #cells)
    end
  end)

  it("neither makes nor loses houses when settlers compete for a hex", function()
    local board = Board.new { size = "40x40", mod = EAGER }
    local cells = board:lattice(2)
    board:village(20, cells):run("villages")
    assert.equal(20 * #cells, board.world.all:sum(board.world.houses))
    assert.equal(board:count { houses = 15 }, board:count { houses = 5 })
    assert.is_true(board:count { houses = 5 } > #cells / 2)
  end)

  it("sends settlers 3 to 5 steps outside classic, across the seam too", function()
    local board, seen = Board.new { size = "21x21", classic = false, wrap = true, mod = EAGER }, {}
    for turn = 1, 200 do
      local home = board.world:cell(0, 9 + turn % 2)
      board.world.houses = 0
      local steps = board.world:distance(home, board:village(20, home):run("villages"):find { houses = 5 }[1])
      seen[steps] = true
    end
    assert.same({ [3] = true, [4] = true, [5] = true }, seen)
  end)

  it("keeps two hexes clear around it outside classic", function()
    local board = Board.new { size = "40x40", classic = false, mod = EAGER }:village(20):run("villages", 80)
    local villages = board:find { houses = { min = 1 } }
    assert.is_true(#villages > 60)
    for _, cell in ipairs(villages) do
      assert.equal(1, board.world:cells(board.world:disk(cell, 2)):count { houses = { min = 1 } })
    end
  end)

  it("is announced when founded and destroyed", function()
    local board = Board.new { mod = [[
      define.hook "log" { on = { "village_founded", "village_destroyed" }, run = function(world, event)
        world.state[event.kind] = { event.cell, event.cause }
      end }]] }:village(2):start("flood"):run("disasters")
    assert.same({ board.middle }, board.world.state.village_founded)
    assert.same({ board.middle, "flood" }, board.world.state.village_destroyed)
  end)
end)

describe("a village type", function()
  local QUIET = [[patch.tuning "villages" { settlers_chance = 0 } ]]

  it("plays its card on a neighbour when its gauge is full", function()
    for kind, tile in pairs { farming = "forest", industrial = "desert" } do
      local board = Board.new { mod = QUIET }:village(5, nil, kind)
      assert.equal(0, board:run("villages", 133):count { tile = tile }) -- 3 a turn towards 400
      local changed = board:run("villages", 2):find { tile = tile }
      assert.same({ 1, 1 }, { #changed, board.world:distance(changed[1], board.middle) })
    end
  end)

  it("from a mod calls its ability, sooner on greener land", function()
    local board = Board.new { mod = QUIET .. [[
      define.village_type "monastic" { gauge = 12, ability = function(world, cell)
        world.state[cell] = (world.state[cell] or 0) + 1
      end }]] }
    board:lay("forest", 1):lay("steppe", 5):village(5, { 1, 5 }, "monastic"):run("villages", 12)
    assert.same({ 4, 2 }, { board.world.state[1], board.world.state[5] })
  end)

  it("is drawn by weight", function()
    local board = Board.new { size = "60x60" }
    board.world:found_village(board.world.all)
    for kind, rate in pairs { plain = 0.6, farming = 0.3, industrial = 0.1 } do
      Board.assert_rate(rate, board:count { village_type = kind }, 3600)
    end
  end)
end)
