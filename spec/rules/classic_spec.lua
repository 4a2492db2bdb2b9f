-- Where mods/classic follows the sources of the living world and of empires to the letter.
local boards = require("spec.rules.board")
local empires = require("spec.support.empires")
local support = require("spec.support")

local function board_of(options)
  options.classic = true
  return boards.new(options)
end

describe("under classic", function()
  it("only a flood keeps soil from its step", function()
    for disaster, tile in pairs { thunderstorm = "steppe", drought = "steppe", flood = "grassland" } do
      assert.equal(tile, board_of { fill = "desert" }:lay("grassland", 40):start(disaster):run("soil"):tile(),
        disaster)
    end
  end)

  it("a desert lake of 6 under a thunderstorm loses 4 and gains 9", function()
    local board = board_of { fill = "desert" }
    assert.equal(11, board:lay("water", board.middle, 6):start("thunderstorm"):settle():run("disasters"):level())
  end)

  it("a village gains its tile's houses on every turn, with no cap", function()
    local board = board_of { fill = "forest", mod = 'patch.tuning "villages" { settlers_chance = 0 }' }:village(19)
    board.world:add_houses(board.middle, -1)
    assert.equal(18 + 2 * 60, board:run("villages", 60):houses())
  end)

  it("every thunderstorm lasts its three turns", function()
    local board = board_of { size = "160x160", fill = "swamp" }
    local storms = board:lattice(8)
    board:start("thunderstorm", storms)
    for _, left in ipairs { #storms, #storms, 0 } do
      assert.equal(left, board:run("disasters"):count { disaster = "thunderstorm" })
    end
  end)

  it("a flooded lake in the desert does not evaporate", function()
    local board = board_of { fill = "desert" }
    assert.equal(12, board:lay("water", board.middle, 12):start("flood"):settle():level())
  end)

  it("thunderstorms that meet all last their three turns", function()
    local board = board_of { fill = "mountain" }
    board:start("thunderstorm", board.world:disk(board.middle, 2))
    for _, left in ipairs { 19, 19, 0 } do
      assert.equal(left, board:run("disasters"):count { disaster = "thunderstorm" })
    end
  end)

  it("wildfires that meet all burn on", function()
    local board = board_of {}
    board:start("wildfire", board.world:disk(board.middle, 2))
    for _ = 1, 30 do assert.equal(19, board:run("disasters"):count { disaster = "wildfire" }) end
  end)

  it("a storm or a fire takes the one free hex beside it, and stays if droughts hold all six", function()
    for _, mover in ipairs { "thunderstorm", "wildfire" } do
      for droughts = 5, 6 do
        local board = board_of {}
        local around = board.world:neighbors(board.middle)
        board:start("drought", { table.unpack(around, 1, droughts) }):start(mover):run("disasters")
        assert.equal(droughts, board:count { disaster = "drought" })
        assert.equal(mover, board:disaster(around[droughts + 1]))
      end
    end
  end)

  it("thunderstorms with nowhere to go outlast the floods and fires that they would start", function()
    local board = board_of {}
    board:start("thunderstorm", board.world.all):run("disasters", 2)
    assert.equal(81, board:count { disaster = "thunderstorm" })
  end)

  it("a wildfire ends where no neighbour can burn, and becomes a blaze in a village", function()
    local board = board_of { fill = "mountain", mod = [[
      define.hook "log" { on = "disaster_started", run = function(world, event)
        world.state[event.disaster.name] = event.cells:array()
      end }]] }
    board:lay("grassland", { 10, board.middle, board.middle + 1 }):village(9)
    board:start("wildfire", { 10, board.middle + 1 }):run("disasters")
    assert.same({ board.middle }, board:find { disaster = { except = "none" } })
    assert.same({ board.middle }, board.world.state.blaze)
  end)

  it("a wildfire ends when a script has written a tile under it that cannot burn", function()
    local board = board_of {}:start("wildfire")
    board.world.tile[board.middle] = "mountain"
    assert.equal(0, board:run("disasters"):count { disaster = "wildfire" })
  end)

  it("a thunderstorm keeps no overfull lake from flooding", function()
    local board = board_of { size = "60x60", fill = "mountain" }
    local storms = board.world:cells(board:lattice(6))
    local lakes = storms:follow(board.world.here + 1)
    board:start("thunderstorm", storms):lay("water", lakes, 20):run("disasters")
    assert.equal(#lakes, lakes:count { disaster = "flood" })
    assert.equal(#storms, board:count { disaster = "thunderstorm" })
  end)

  it("a bonfire starts a wildfire on forest, grassland and steppe", function()
    for tile, disaster in pairs {
      forest = "wildfire", grassland = "wildfire", steppe = "wildfire", swamp = "none", desert = "none",
      mountain = "none", water = "none",
    } do
      local board = board_of { fill = tile }
      board.world:play_card("bonfire", board.middle)
      assert.equal(disaster, board:disaster(), tile)
    end
  end)

  it("there are no towns, routes, rulers or faiths", function()
    local lists = support.load { mods = { "mods/classic" } }.domains.list.ids
    assert.same({}, { lists.towns, lists.routes, lists.rulers, lists.faiths })
  end)
end)

describe("the standard rules depart from classic:", function()
  it("storms that meet merge", function()
    local board = boards.new { classic = false, fill = "mountain" }
    assert.is_true(board:start("thunderstorm", board.world.all):run("disasters"):count { disaster = "none" } > 0)
  end)

  it("a bonfire only dries the land", function()
    local board = boards.new { classic = false, fill = "forest" }
    board.world:play_card("bonfire", board.middle)
    assert.same({ "steppe", "none" }, { board:tile(), board:disaster() })
  end)
end)

describe("takes_whole", function()
  it("gives the winner of one fight the whole of the other empire", function()
    local world = empires.plain("20x10", "spread_chance = 1, takes_whole = true", empires.strengths("1, 0"))
    local winner = world:found_empire { cells = world.x:lt(10) }
    local loser = world:found_empire { cells = world.x:ge(10) }
    support.advance(world, 1)
    assert.same({ 200, 1 }, { winner.size, loser.fell })
  end)
end)
