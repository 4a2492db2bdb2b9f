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

  it("there are no towns, routes, rulers or faiths", function()
    local world = support.world { size = "duel", mods = { "mods/classic" }, turns = 60 }
    assert.same({ 0, 0, 0, 0 }, { #world.towns, #world.routes, #world.rulers, #world.faiths })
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
