-- Recorded lists, and past years, against a plain model.
local support = require("spec.support")
local past = require("wgsim.past.past")

local DECLARED = [[
  define.list "guilds" { recorded = true, fields = {
    name = "string", cell = "cell", rank = "integer", wealth = { type = "number", within = 0.1 },
    mood = { type = "number", recorded = false }, rival = { list = "guilds" }, seal = { type = "boolean" },
  } }
  define.layer "guild" { type = "integer", min = 0, max = 9, list = "guilds", changes = true }
]]

local function bare(script, turns)
  return support.world { rules = false, size = "6x5", script = DECLARED .. (script or ""), turns = turns }
end

local function copy(entry)
  local fields = {}
  for key, value in pairs(entry) do fields[key] = key ~= "_added" and value or nil end
  return fields
end

describe("a recorded list", function()
  for body, message in pairs {
    ["table.sort(list, function(a, b) return a.id > b.id end)"] = "cannot be sorted",
    ["list[1], list[2] = list[2], list[1]"] = "cannot be sorted", ["table.remove(list)"] = "cannot be sorted",
    ["table.insert(list, 1, {})"] = "cannot be sorted", ["list:add(list[1])"] = "takes a new, plain table",
    ["list[1].id = 2"] = "the id of an entry of world.guilds never changes",
    ["list[1].name = 7"] = "the name of world.guilds%[1%] must be text, not 7",
    ["list[1].rank = 1.5"] = "must be a whole number", ["list[1].wealth = 0 / 0"] = "must be a number",
    ["list[1].cell = 30"] = "must be a cell, from 0 to 29", ["list[2].cell = nil"] = "cannot be taken away",
    ["list[1].rival = 3"] = "must be an id of world.guilds, from 1 to 2, or 0, not 3",
    ["list:add { rival = 9 }"] = "the rival of world.guilds%[3%] must be an id", ["list[1].seal = 1"] = "true or false",
  } do
    it("stops at the line of " .. body, function()
      local failure = support.failure { rules = false, size = "6x5", turns = 1, script = DECLARED .. ([[
        define.system "s" { run = function(world)
          local list = world.guilds list:add {} list:add { cell = 1 }
          %s
        end }]]):format(body) }
      assert.matches("^script.lua:8: [^\n]*" .. message, failure)
    end)
  end

  it("reads as an array of plain tables", function()
    local world, env = bare()
    local first = { name = "a", rank = 2.0, own = { 1 }, _private = 3 }
    assert.equal(first, world.guilds:add(first))
    table.insert(world.guilds, { name = "b", rival = 1 })
    first.rival, first.name = 2, nil
    assert.same({ id = 1, rank = 2, own = { 1 }, _private = 3, rival = 2 }, copy(first))
    assert.equal("integer", math.type(first.rank))
    assert.same({ 2, "b" }, { #world.guilds, select(2, table.unpack(world.guilds)).name })
    assert.equal('[{"id":1,"own":[1],"rank":2,"rival":2},{"id":2,"name":"b","rival":1}]', env.json(world.guilds))
    world.guild[4] = 1
    assert.same({ 2, 3 }, { world.guild.rank[4], world.guild:field("_private")[4] })
  end)

  it("leaves a plain list plain", function()
    local world = bare 'define.list "notes" {}'
    world.notes:add { cell = -5 }
    world.notes:add { cell = "anywhere" }
    assert.equal(-5, table.remove(world.notes, 1).cell)
  end)

  it("gives every earlier year as a model that copies each turn has it", function()
    for seed = 1, 5 do
      local world, years = bare(), {}
      math.randomseed(seed)
      for turn = 0, 40 do
        if turn > 0 then support.advance(world, 1) end
        for _ = 1, math.random(0, 6) do
          if #world.guilds == 0 or math.random(5) == 1 then world.guilds:add { wealth = 100, mood = 0 } end
          local guild = world.guilds[math.random(#world.guilds)]
          local key = ({ "rank", "extra", "seal", "rival" })[math.random(4)]
          guild[key] = math.random(3) > 1 and (key == "seal" or math.random(#world.guilds)) or nil
          guild.wealth, guild.mood = guild.wealth * (0.93 + math.random() / 7), turn
        end
        years[turn] = {}
        for id, guild in ipairs(world.guilds) do years[turn][id] = copy(guild) end
      end
      past.visit(world, function(seek)
        for turn = 0, 39 do
          assert.same({ {}, #years[turn] }, { seek(turn), #world.guilds })
          for id, expected in ipairs(years[turn]) do
            local found = copy(world.guilds[id])
            assert.is_true(math.abs(found.wealth - expected.wealth) <= 0.1 * expected.wealth)
            expected.wealth, expected.mood = found.wealth, nil
            assert.same(expected, found)
          end
        end
        assert.error_matches(function() world.guilds[1].rank = 0 end, "a past year is read%-only")
      end)
      assert.same(years[40][1], copy(world.guilds[1]))
      for id, fields in pairs(past.timelines(world, "guilds")) do
        for _, step in ipairs(fields.rank or {}) do assert.equal(years[step.turn][id].rank, step.value) end
      end
    end
  end)

  it("forgets the least important half, and says so of a past year", function()
    local world, env = bare([[
      patch.list "guilds" { most = function() return 6 end, importance = function(guild) return guild.rank end }
      define.system "s" { run = function(world) world.guilds:add { rank = world.turn > 1 and -world.turn or nil } end }
    ]], 7)
    local ids = {}
    for id in world.guilds:each() do ids[#ids + 1] = id end
    assert.same({ { 1, 2, 3, 4 }, 7, { id = 6, forgotten = true } }, { ids, #world.guilds, copy(world.guilds[6]) })
    for _, loop in ipairs { env.ipairs, env.pairs } do
      local met = {}
      for id, guild in loop(world.guilds) do met[#met + 1] = guild.id == id and id end
      assert.same(ids, met)
    end
    assert.error_matches(function() world.guilds[6].rank = 1 end, "that entry is forgotten")
    assert.is_nil(env.json(world.guilds):find("forgotten"))
    support.advance(world, 1)
    assert.equal(8, world.guilds[8].id)
    past.visit(world, function(seek) assert.same({ {}, { "the guilds that are forgotten" } }, { seek(4), seek(5) }) end)
  end)

  it("has its layers grow with it, and keeps their past", function()
    local world = bare([[
      define.layer "twice" { value = function(world) return world.guild * 2 end }
      define.system "s" { run = function(world)
        for _ = 1, world.turn <= 2 and 100 or 22000 do world.guilds:add {} end
        world.guild[world.turn] = #world.guilds
        world.state.held = world:count { guild = { min = 1 } }
      end }
    ]], 6)
    assert.same({ 100, 200, 22200, 88200, 176400, 6 },
      { world.guild[1], world.guild[2], world.guild[3], world.guild[6], world.twice[6], world.state.held })
    past.visit(world, function(seek)
      seek(3)
      assert.same({ 22200, 0 }, { world.guild[3], world.guild[4] })
    end)
  end)
end)

describe("a layer that is not meant to change", function()
  it("is let go if it is hidden and keeps changing, so that every year is kept", function()
    local world = support.world { rules = false, size = "100x60", turns = 200, script = DECLARED .. [[
      define.layer "scratch" { type = "number", export = false }
      define.system "s" { run = function(world) world.scratch, world.guild[0] = random("s"), world.turn % 9 end }
    ]] }
    assert.same({ 199, 0 }, { past.nearest(world, 199), #world._history.scratch.frames })
  end)

  for _, write in ipairs {
    "world.rock = 7", "world.rock[3] = 7", "world.all:set(world.rock, world.rock + 6)",
    "world:cells { 0 }:send(world.rock, world.here + 3, 7, 'max')",
    "world.all:contest { set = { rock = 7 } }",
  } do
    it("keeps its past through " .. write, function()
      local world = bare(([[
        define.layer "rock" { type = "integer", min = 0, max = 9 }
        define.stage "rock" { run = function(world) world.rock = 1 end }
        define.hook "quake" { on = "turn", turn = 3, run = function(world) %s end }
      ]]):format(write), 5)
      past.visit(world, function(seek)
        for turn = 0, 4 do
          seek(turn)
          assert.equal(turn < 3 and 1 or 7, world.rock[3])
        end
      end)
    end)
  end
end)
