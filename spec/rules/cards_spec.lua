local Board = require("spec.rules.board")
local support = require("spec.support")

local CARDS = { "heatwave", "bonfire", "cold_front" }

describe("a card", function()
  local board
  setup(function() board = Board.new() end)

  local function clear(tile)
    board:lay("sea", board.world.all).world.disaster = "none"
    return board:lay(tile, board.world.all)
  end

  -- A tile and its level, then what each card makes of them.
  for _, row in ipairs {
    { "swamp 0", "forest 0", "grassland 0", "swamp 0" },
    { "forest 0", "grassland 0", "steppe 0", "swamp 0" },
    { "grassland 0", "steppe 0", "desert 0", "forest 0" },
    { "steppe 0", "desert 0", "desert 0", "grassland 0" },
    { "desert 0", "desert 0", "desert 0", "steppe 0" },
    { "water 5", "water 4", "water 5", "water 6" },
    { "water 1", "playa 0", "water 1", "water 2" },
    { "playa 0", "playa 0", "playa 0", "water 1" },
    { "mountain 0", "mountain 0", "mountain 0", "mountain 0" },
  } do
    it("changes " .. row[1] .. " as its table says", function()
      for place, card in ipairs(CARDS) do
        local tile, level = row[1]:match("(%a+) (%d+)")
        clear("grassland"):lay(tile, board.middle, tonumber(level)).world:play_card(card, board.middle)
        assert.equal(row[place + 1], board:tile() .. " " .. board:level(), card)
      end
    end)
  end

  -- A disaster, then what each card leaves in its hex and next door.
  for _, row in ipairs {
    { "drought", "drought drought", "wildfire", "none" },
    { "flood", "none", "flood", "flood flood" },
    { "wildfire", "wildfire wildfire", "wildfire wildfire", "none" },
    { "blaze", "blaze wildfire", "blaze", "none" },
  } do
    it("acts on a " .. row[1] .. " instead of the land under it", function()
      for place, card in ipairs(CARDS) do
        if clear("grassland") and row[1] == "blaze" then board:village(9) end
        board:start(row[1]).world:play_card(card, board.middle)
        local found = board:disaster()
        for _, cell in ipairs(board.world:neighbors(board.middle)) do
          if board:disaster(cell) ~= "none" then found = found .. " " .. board:disaster(cell) end
        end
        assert.same({ row[place + 1], 81 }, { found, board:count { tile = "grassland" } }, card)
      end
    end)
  end

  it("changes a thunderstorm's life by two turns", function()
    for place, turns in ipairs { 5, 3, 1 } do
      clear("mountain"):start("thunderstorm").world:play_card(CARDS[place], board.middle)
      assert.equal(1, board:run("disasters", turns - 1):count { disaster = "thunderstorm" })
      assert.equal(0, board:run("disasters"):count { disaster = "thunderstorm" })
    end
  end)

  it("sets a village ablaze with a bonfire", function()
    clear("forest"):village(9).world:play_card("bonfire", board.middle)
    assert.same({ "blaze", "forest" }, { board:disaster(), board:tile() })
  end)

  it("starts a flood on a lake that it overfills", function()
    clear("water").world:play_card("cold_front", board.middle)
    assert.same({ board.middle }, board:find { disaster = "flood" })
  end)

  it("can be played by a hook between turns", function()
    local hooked = Board.new { mod = [[define.hook "heat" { on = "turn", turn = 2, run = function(world)
      world:play_card("heatwave", { tile = "grassland" })
    end }]] }
    support.advance(hooked.world, 1)
    assert.equal(0, hooked:count { tile = "steppe" })
    support.advance(hooked.world, 1)
    assert.equal(81, hooked:count { tile = "steppe" })
  end)
end)

describe("an action", function()
  it("names what is wrong with its arguments", function()
    local world = Board.new().world
    assert.error_matches(function() world:play_card("heatwaev", 3) end, "heatwaev")
    assert.error_matches(function() world:set_tile("forrest", 3) end, "forrest")
    assert.error_matches(function() world:start_disaster(3, "flood") end, "expected the name of a disaster")
    assert.error_matches(function() world:start_disaster("flood") end, "expected a cell")
    assert.error_matches(function() world:start_disaster("flood", 81) end, "81")
    assert.error_matches(function() world:found_village(3, "plain", 0) end, "houses must be from 1")
    assert.error_matches(function() world:add_houses(3, 0.5) end, "amount must be a whole number")
  end)

  it("ends a disaster that cannot stand on the tile that it lays", function()
    local board = Board.new():start("wildfire")
    assert.equal("none", board:lay("water", board.middle):disaster())
  end)
end)
