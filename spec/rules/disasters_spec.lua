local Board = require("spec.rules.board")
local support = require("spec.support")

local SOIL = { "desert", "steppe", "grassland", "forest", "swamp" }

-- What a disaster makes of each tile in one turn: a tile, or false where it cannot stand.
local function changes_tiles(disaster, outcomes)
  it("changes each tile as its table says", function()
    local board = Board.new { size = "30x9", fill = "mountain" }
    local cells, spots = board:lattice(3), {}
    for tile in pairs(outcomes) do
      spots[tile] = table.remove(cells)
      board:lay(tile, spots[tile]):start(disaster, spots[tile])
      assert.equal(outcomes[tile] and disaster or "none", board:disaster(spots[tile]), tile)
    end
    board:run("disasters")
    for tile, cell in pairs(spots) do assert.equal(outcomes[tile] or tile, board:tile(cell), tile) end
  end)
end

-- How many turns a lone disaster lasts amid mountains.
local function lifetime(disaster, tile, mod)
  local board, turns = Board.new { fill = "mountain", mod = mod }, 0
  board:lay(tile, board.middle):start(disaster)
  while board:count { disaster = disaster } > 0 and turns < 50 do
    board:run("disasters")
    turns = turns + 1
  end
  return turns
end

describe("chance", function()
  for _, case in ipairs {
    { "drought", "forest", 1e-4 }, { "flood", "swamp", 1e-4 }, { "wildfire", "grassland", 1e-4 },
    { "thunderstorm", "mountain", 2e-4 }, { "drought", "swamp", 0 }, { "flood", "forest", 0 },
    { "wildfire", "swamp", 0 },
  } do
    it(("starts a %s on %s at a rate of %g"):format(table.unpack(case)), function()
      local board, hits = Board.new { size = "400x250", fill = case[2], causes = true }, 0
      for _ = 1, 12 do
        hits = hits + board:run("disasters"):count { disaster = case[1] }
        board.world.disaster = "none"
      end
      Board.assert_rate(case[3], hits, 12 * 400 * 250)
    end)
  end

  it("starts a blaze more often where there are more houses", function()
    local board = Board.new { size = "200x200", causes = true, mod = [[
      patch.disaster "blaze" { causes = { accident = { chance = 0.02 } } }]] }
    board.world.houses = board.env.where(board.world.y:lt(100), 2, 20)
    board:run("disasters")
    Board.assert_rate(0.04, board:count { disaster = "blaze", houses = 2 }, 20000)
    Board.assert_rate(0.4, board:count { disaster = "blaze", houses = 20 }, 20000)
  end)
end)

describe("a drought", function()
  changes_tiles("drought", {
    swamp = "forest", forest = "grassland", grassland = "steppe", steppe = "desert", desert = "desert",
    water = "water", playa = "playa", mountain = "mountain",
  })

  it("starts on a quarter of the hexes with four dry neighbours, and on none with three", function()
    for dry, rate in pairs { [3] = 0, [4] = 0.25, [6] = 0.25 } do
      local board = Board.new { size = "120x120", fill = "mountain", causes = true }
      local cells, around = board:lattice(4), {}
      for _, cell in ipairs(cells) do table.move(board.world:neighbors(cell), 1, dry, #around + 1, around) end
      board:lay("playa", around):run("disasters")
      Board.assert_rate(rate, board.world:cells(cells):count { disaster = "drought" }, #cells)
    end
  end)

  it("stays put, copies itself next door after two turns, and ends after three", function()
    local board = Board.new():start("drought")
    assert.same({ board.middle }, board:run("disasters"):find { disaster = "drought" })
    assert.equal(2, board:run("disasters"):count { disaster = "drought" })
    assert.equal("drought", board:disaster())
    local left = board:run("disasters"):find { disaster = "drought" }
    assert.same({ 1, 1 }, { #left, board.world:distance(left[1], board.middle) })
  end)

  it("dries its tile only once, and holds it against the average", function()
    local board = Board.new { fill = "swamp" }:start("drought")
    for _ = 1, 3 do assert.equal("forest", board:settle():run("disasters"):tile()) end
    assert.equal("swamp", board:settle():tile())
  end)

  it("takes one level from a lake each turn, on top of evaporation", function()
    local board = Board.new { fill = "mountain" }
    board:lay("water", board.middle):start("drought")
    assert.equal(8, board:settle():run("disasters"):level())
    assert.equal(4, board:settle():run("disasters"):level())
    assert.equal("playa", board:settle():run("disasters"):tile())
  end)

  it("leaves villages alone", function()
    assert.equal(9, Board.new():village(9):start("drought"):run("disasters", 3):houses())
  end)
end)

describe("a flood", function()
  changes_tiles("flood", {
    swamp = "swamp", forest = "grassland", grassland = "grassland", steppe = "grassland", desert = "steppe",
    water = "water", playa = "water", mountain = false,
  })

  it("lasts one turn and does not move", function()
    assert.equal(0, Board.new():start("flood"):run("disasters"):count { disaster = "flood" })
    assert.equal(4, lifetime("flood", "grassland", [[patch.disaster "flood" { lifespan = 4 }]]))
  end)

  it("spreads from water and swamp to every neighbour but mountains", function()
    for _, tile in ipairs { "water", "swamp" } do
      local board = Board.new():surround { "mountain", "desert", "playa", "forest", "steppe", "swamp" }
      board:lay(tile, board.middle, tile == "water" and 1 or 0):start("flood"):run("disasters")
      local wanted = { table.unpack(board.world:neighbors(board.middle), 2) }
      table.sort(wanted)
      assert.same(wanted, board:find { disaster = "flood" })
    end
  end)

  it("counts as +3 for its neighbours, and keeps its own tile out of the averaging", function()
    local board = Board.new { fill = "desert" }
    board:start("flood", board.world:neighbors(board.middle)):settle()
    assert.near((6 * 3 - 2) / 7, board.world:cells { board.middle }:sum(board.world.green_level), 1e-6)
    assert.equal("steppe", board:tile())
    assert.equal(6, board:count { disaster = "flood", tile = "desert" })
  end)

  it("adds 6 to a lake or a playa, and starts another above the capacity", function()
    for level, next in pairs { [0] = "none", [6] = "none", [7] = "flood" } do
      local board = Board.new { fill = "mountain" }
      board:lay(level == 0 and "playa" or "water", board.middle, level):start("flood"):run("disasters")
      assert.same({ "water", level + 6, next }, { board:tile(), board:level(), board:disaster() })
    end
  end)

  it("destroys two houses a turn, and stops that turn's growth", function()
    local board = Board.new { mod = [[patch.disaster "flood" { lifespan = 2 }]] }:village(9):start("flood")
    for _, houses in ipairs { 7, 5, 6 } do assert.equal(houses, board:run("disasters"):run("villages"):houses()) end
  end)

  it("goes two hexes and ends, outside classic", function()
    local board = Board.new { size = "15x15", classic = false, fill = "water" }:start("flood")
    for _, reach in ipairs { 1, 2 } do
      local farthest = 0
      for _, cell in ipairs(board:run("disasters"):find { disaster = "flood" }) do
        farthest = math.max(farthest, board.world:distance(cell, board.middle))
      end
      assert.equal(reach, farthest)
    end
    assert.equal(0, board:run("disasters"):count { disaster = "flood" })
    assert.equal(225, board:count { water_level = 12 })
  end)
end)

describe("a wildfire", function()
  changes_tiles("wildfire", {
    swamp = "grassland", forest = "steppe", grassland = "desert", steppe = "desert", desert = "desert",
    water = false, playa = false, mountain = false,
  })

  it("moves one hex every turn for as long as it can", function()
    local board = Board.new():start("wildfire")
    local at = board.middle
    for _ = 1, 60 do
      local fires = board:run("disasters"):find { disaster = "wildfire" }
      assert.same({ 1, 1 }, { #fires, board.world:distance(at, fires[1]) })
      at = fires[1]
    end
  end)

  it("picks evenly among the neighbours that it can enter", function()
    local board = Board.new { size = "120x120" }
    local cells, sides = board:lattice(4), {}
    for side, tile in ipairs { "water", "desert", "playa", "swamp", "mountain", "forest" } do
      sides[side] = board.world:cells(cells):follow(board.world.here:neighbor(side - 1))
      board:lay(tile, sides[side])
    end
    board:start("wildfire", cells):run("disasters")
    assert.equal(#cells, board:count { disaster = "wildfire" })
    for side, rate in ipairs { 0, 1 / 3, 0, 1 / 3, 0, 1 / 3 } do
      Board.assert_rate(rate, sides[side]:count { disaster = "wildfire" }, #cells)
    end
  end)

  it("ends when it cannot move", function()
    assert.equal(1, lifetime("wildfire", "forest"))
  end)

  it("becomes a blaze on reaching a village", function()
    local board = Board.new { fill = "mountain" }
    board:lay("grassland", { board.middle, board.middle + 1 }):village(9):start("wildfire", board.middle + 1)
    assert.equal("blaze", board:run("disasters"):disaster())
    assert.equal(0, board:count { disaster = "wildfire" })
  end)

  it("burns out one turn in five, outside classic", function()
    local board = Board.new { size = "120x120", classic = false }
    local cells = board:lattice(4)
    Board.assert_rate(0.8, board:start("wildfire", cells):run("disasters"):count { disaster = "wildfire" }, #cells)
  end)
end)

describe("a blaze", function()
  it("burns four houses a turn until none are left", function()
    local board = Board.new { fill = "mountain" }
    board:lay("forest", board.middle):village(10):start("blaze")
    for _, houses in ipairs { 6, 2, 0 } do
      assert.equal("blaze", board:disaster())
      assert.equal(houses, board:run("disasters"):run("villages"):houses())
    end
    assert.same({ "none", "forest" }, { board:disaster(), board:tile() })
  end)

  it("lights a neighbour one turn in four: a blaze in a village, a wildfire elsewhere", function()
    local board = Board.new { size = "120x120" }
    local cells = board:lattice(4)
    board:village(20, cells):village(1, board.world:cells(cells):follow(board.world.here + 1))
    board:start("blaze", cells):run("disasters")
    Board.assert_rate(0.25 / 6, board:count { disaster = "blaze", houses = 1 }, #cells)
    Board.assert_rate(0.25 * 5 / 6, board:count { disaster = "wildfire" }, #cells)
  end)

  it("never tries the same neighbour twice", function()
    local board = Board.new { mod = [[
      patch.disaster "blaze" { effects = { spread = { chance = 1 } } }
      patch.disaster "wildfire" { moves = false, lifespan = 1 }]] }:village(40):start("blaze")
    for turn = 1, 8 do
      assert.equal(turn <= 6 and 1 or 0, board:run("disasters"):count { disaster = "wildfire" })
    end
    assert.equal(6, board:count { tile = "desert" })
  end)
end)

describe("a thunderstorm", function()
  it("moves one hex a turn, never copies itself, and lasts three turns", function()
    local board = Board.new { fill = "mountain" }:start("thunderstorm")
    local at = board.middle
    for _ = 1, 2 do
      local storms = board:run("disasters"):find { disaster = { except = "none" } }
      assert.same({ 1, 1 }, { #storms, board.world:distance(at, storms[1]) })
      at = storms[1]
    end
    assert.equal(81, board:run("disasters"):count { disaster = "none", tile = "mountain" })
  end)

  it("adds 9 to a lake or a playa before it moves, and starts a flood above the capacity", function()
    for level, next in pairs { [0] = "none", [3] = "none", [4] = "flood" } do
      local board = Board.new { fill = "mountain" }
      board:lay(level == 0 and "playa" or "water", board.middle, level):start("thunderstorm"):run("disasters")
      assert.same({ "water", level + 9, next }, { board:tile(), board:level(), board:disaster() })
    end
  end)

  for rung, tile in ipairs(SOIL) do
    it("brings exactly one of flood, fire and cold front to " .. tile .. ", in its last turn too", function()
      local mod = [[patch.disaster "thunderstorm" { lifespan = 1 }]]
      local board = Board.new { size = "200x200", fill = tile, mod = mod }
      board:start("thunderstorm", board.world.all):run("disasters")
      Board.assert_rate(0.34, board:count { disaster = "flood", tile = tile }, 40000)
      Board.assert_rate(0.34, board:count { disaster = "wildfire", tile = tile }, 40000)
      Board.assert_rate(0.32, board:count { disaster = "none", tile = SOIL[rung + 1] or tile }, 40000)
      assert.equal(board:count { disaster = "none" }, board:count { disaster = "none", tile = SOIL[rung + 1] or tile })
    end)
  end

  it("starts a blaze instead of a wildfire in a village, and takes no houses itself", function()
    local board = Board.new { size = "120x120" }
    local cells = board:lattice(4)
    board:village(9, cells):start("thunderstorm", cells):run("disasters")
    Board.assert_rate(0.34, board:count { disaster = "blaze" }, #cells)
    assert.same({ 0, #cells }, { board:count { disaster = "wildfire" }, board:count { houses = 9 } })
  end)
end)

describe("two disasters in one hex", function()
  it("leave the one of higher priority, whichever came first", function()
    local order = { "drought", "wildfire", "thunderstorm", "flood" }
    local board = Board.new()
    for first = 1, #order do
      for second = 1, #order do
        local cell = first * 9 + second
        board:start(order[first], cell):start(order[second], cell)
        assert.equal(order[math.max(first, second)], board:disaster(cell))
      end
    end
  end)

  it("merge into the longer life", function()
    local board = Board.new():start("drought"):run("disasters", 2):start("drought")
    assert.equal("drought", board:run("disasters", 2):disaster())
  end)

  it("give a mirrored result on a mirrored map, so no order of visiting shows", function()
    local function play(flip)
      local board = Board.new { size = "15x11" }
      local function at(cell) return board.world:cell(cell % 15, flip and 10 - cell // 15 or cell // 15) end
      math.randomseed(7)
      for cell = 0, 164 do
        board:lay(({ "swamp", "water", "playa", "mountain", "mountain", "forest", "desert" })[math.random(7)], at(cell))
        if math.random() < 0.1 then board:start("flood", at(cell)) end
      end
      local seen = {}
      for _ = 1, 6 do
        board:settle():run("disasters")
        for cell = 0, 164 do
          seen[#seen + 1] = board:tile(at(cell)) .. board:level(at(cell)) .. board:disaster(at(cell))
        end
      end
      return seen
    end
    assert.same(play(false), play(true))
  end)
end)

describe("a disaster mod", function()
  it("can lengthen thunderstorms", function()
    assert.equal(6, lifetime("thunderstorm", "mountain", [[patch.disaster "thunderstorm" { lifespan = 6 }]]))
  end)

  for _, name in ipairs { "drought", "flood", "wildfire", "thunderstorm", "blaze" } do
    it("can remove " .. name .. ", and what would have started one starts nothing", function()
      local board = Board.new { size = "30x30", mod = ("remove.disaster %q"):format(name) }
      local cells = board:lattice(3)
      board:village(20, board:lattice(6)):lay("water", 0, 20):start(name, 40):start("thunderstorm", cells)
      board.world:play_card("bonfire", board:lattice(6))
      local seen = {}
      for _ = 1, 4 do
        for other in pairs(board.world.all:tally(board:run("disasters").world.disaster)) do seen[other] = true end
      end
      assert.is_nil(seen[name])
      assert.is_true(seen[name == "flood" and "wildfire" or "flood"])
    end)
  end

  it("is told of an unknown tile", function()
    for _, part in ipairs { 'occupies = { tile = "forrest" }', 'effects = { eat = { becomes = "forrest" } }' } do
      local message = support.failure { size = "9x9", script = ('define.disaster "locusts" { %s }'):format(part) }
      assert.matches("forrest", message)
      assert.matches("locusts", message)
    end
  end)

  it("that spawns without bound fills the map and no more", function()
    local board = Board.new { size = "20x20", mod = [[define.disaster "mould" {
      causes = { always = { chance = 1 } }, effects = { grow = { starts = { "mould", "mould" }, at = "neighbors" } },
    }]] }
    assert.equal(400, board:run("disasters", 30):count { disaster = "mould" })
  end)

  it("hears what started and what struck", function()
    local board = Board.new { mod = [[
      define.hook "log" { on = { "disaster_started", "disaster_struck" }, run = function(world, event)
        world.state[event.kind] = { event.disaster.name, #event.cells, event.cell, event.houses }
      end }]] }
    board:village(1, 10):village(9, 20):start("flood", { 0, 10, 20 })
    assert.same({ "flood", 3, 0 }, board.world.state.disaster_started)
    assert.same({ "flood", 3, 20, 3 }, board:run("disasters").world.state.disaster_struck)
  end)

  it("adds a volcano in under 40 lines", function()
    local text = support.read("mods/volcano/volcano.lua")
    assert.is_true(select(2, text:gsub("\n", "")) < 40)
    local board = Board.new { mod = text .. [[patch.disaster "volcano" { causes = unset }
      patch.disaster "wildfire" { moves = false, lifespan = 1 }]] }
    board:lay("mountain", board.middle):village(10, board.middle + 2):start("volcano", board.world.all)
    assert.same({ board.middle }, board:find { disaster = "volcano" })
    assert.equal(2, board:run("disasters"):houses(board.middle + 2))
    assert.equal(12, board:run("disasters", 3):count { tile = "forest" })
    assert.equal("none", board:disaster())
    assert.is_true(board:count { tile = "desert" } > 0)
  end)
end)
