-- Plays the game of docs/game.md. The players read the world, so they do not depend on one seed's history.
local support = require("spec.support")
local wgsim = require("wgsim")

local CODE = support.read("docs/game.md"):match("```Lua\n(.-)```")

---@param player fun(order: (fun(line: string): string), world: World, me: table) `order` returns what was printed
---@param mod? string the text of one
local function play(player, mod)
  local sim, printed = nil, ""
  local game = coroutine.create(assert(load(CODE, "=crown.lua", "t", setmetatable({
    arg = {}, io = { write = function() end, read = coroutine.yield },
    print = function(line) printed = printed .. line .. "\n" end,
    require = function() return { new = function(options)
      if mod then
        options.mods = { support.temp_dir() .. "/mod.lua" }
        support.write(options.mods[1], mod)
      end
      sim = wgsim.new(options)
      return sim
    end } end,
  }, { __index = _G }))))
  local function order(line)
    printed = ""
    assert(coroutine.resume(game, line))
    return printed
  end
  order()
  for _, empire in ipairs(sim.world:empires_living()) do
    if empire.passive then return player(order, sim.world, empire) end
  end
  error("the game has no passive empire")
end

local function weakest_neighbor(world, me)
  local weakest
  for id in pairs(world:cells(world.empire:is(me.id)):expand():tally(world.empire)) do
    local other = id ~= me.id and world.empires[id]
    if other and (not weakest or other.strength < weakest.strength) then weakest = other end
  end
  return weakest
end

describe("the game in the docs", function()
  it("has under a hundred lines", function()
    assert.is_true(select(2, CODE:gsub("\n", "")) < 100)
  end)

  it("carries out orders, and gives the reason for those that it cannot", function()
    play(function(order, world, me)
      local year, foe = world.turn, weakest_neighbor(world, me)
      assert.matches("^Orders: ", order "dance")
      assert.matches('^Refused: world.empires has nothing called "Atlantis"', order "war Atlantis")
      assert.equal("Refused: those are one empire\n", order("war " .. me.name))
      assert.matches("^Done", order "town Newton")
      assert.equal(me.id, world.empire[world:find("towns", "Newton").cell])
      order("war " .. foe.name)
      assert.is_true(world:at_war(me, foe))
      assert.equal("Refused: they are at war already\n", order("war " .. foe.name))
      assert.equal(year, world.turn)
      assert.matches("^Done", order("peace " .. foe.name))
      assert.is_false(world:at_war(me, foe))
    end)
  end)

  it("is won by conquest, and tells the player's own news", function()
    play(function(order, world, me)
      local goal, known, told = me.size + 60, #world.events, ""
      local id, texts = me.id, {}
      repeat
        for place = known + 1, #world.events do
          for _, actor in ipairs(world.events[place].actors) do
            texts[#texts + 1] = actor == id and world.events[place].text or nil
          end
        end
        known = #world.events
        -- A strong player, whatever the rules' numbers. Each turn resets its strength, so nobody may strike back.
        me.strength = 100
        for _, empire in ipairs(world:empires_living()) do empire.passive = true end
        local foe = weakest_neighbor(world, me)
        local printed = order(foe and "attack " .. foe.name or "settle")
        assert.not_matches("Refused", printed)
        told = told .. printed
      until printed:find("You %a+, with")
      assert.is_true(tonumber(told:match("You win, with (%d+) hexes")) >= goal)
      assert.is_true(#texts > 0)
      for _, text in ipairs(texts) do assert.is_truthy(told:find("* " .. text, 1, true), text) end
    end, 'patch.tuning "empires" { split_factor = 0 }')
  end)

  it("is lost after thirty years by a player who waits", function()
    play(function(order, world, me)
      local year, id = world.turn, me.id
      for _ = 1, 29 do order "wait" end
      for _, war in ipairs(world.wars) do assert.is_false(war.began > year and war.attackers[1] == id) end
      assert.matches(("Year %d. You lose"):format(year + 30), order "wait")
    end, 'patch.tuning "empires" { fight_chance = 0, siege_turns = 0 }') -- or it might be conquered sooner
  end)
end)
