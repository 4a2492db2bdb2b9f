local support = require("spec.support")
local wgsim = require("wgsim")

local RIPPLES = "tests/library/ripples.lua"

local function ripples()
  return wgsim.new { script = RIPPLES, rules = RIPPLES, size = "6x4", seed = 1 }
end

describe('require "wgsim"', function()
  it("gives the command line's bytes, with ^ and with exports on the way", function()
    local mod = support.write(support.temp_dir() .. "/powers.lua", [[
      define.list "powers" {}
      define.system "powers" { run = function(world)
        for i = 1, 300 do world.powers:add { (world.turn + i / 7) ^ (i / 11 - 9.3) } end
      end }]])
    local mine, theirs = support.temp_dir(), support.temp_dir()
    local sim <close> = wgsim.new { seed = "guest", size = "duel", mods = { mod }, settings = { players = 3 } }
    sim:step(7)
    sim:export("save,chronicle", mine)
    sim:step(13)
    assert.are.same({ mine .. "/world.json" }, sim:export("json", mine))
    assert.are.equal(0, support.cli { "standard", "--seed", "guest", "--size", "duel", "--mod", mod,
      "--set", "players=3", "--turns", "20", "--export", "json", "--out", theirs }.status)
    assert.is_true(support.read(theirs .. "/world.json") == support.read(mine .. "/world.json"))

    local resumed <close> = wgsim.new { resume = mine .. "/world.wgs" }
    resumed:step(13)
    resumed:export("json", mine)
    assert.is_true(support.read(theirs .. "/world.json") == support.read(mine .. "/world.json"))
  end)

  it("feeds each of world.json's events once, and all of them from an opened save", function()
    local out, fed = support.temp_dir(), {}
    local sim <close> = wgsim.new { seed = 1, size = "duel" }
    for _ = 1, 4 do
      sim:step(30)
      for _, event in ipairs(sim:events()) do fed[#fed + 1] = { event.id, event.turn, event.kind, event.text } end
    end
    assert.are.equal(0, #sim:events())
    sim:export("json,save", out)
    local written = {}
    for place, event in ipairs(require("cjson").decode(support.read(out .. "/world.json")).events) do
      written[place] = { event.id, event.turn, event.kind, event.text }
    end
    assert.is_true(#fed > 10)
    assert.are.same(written, fed)
    local resumed <close> = wgsim.new { resume = out .. "/world.wgs" }
    assert.are.equal(#fed, #resumed:events())
  end)

  it("leaves forgotten events out of the feed", function()
    local script = support.write(support.temp_dir() .. "/brief.lua", [[
      define.list "events" { recorded = true, most = function() return 4 end,
        importance = function(event) return event.id end }
      define.system "tell" { run = function(world) world.events:add { turn = world.turn } end }]])
    local sim <close> = wgsim.new { script = script, rules = script, size = "6x4", seed = 1 }
    sim:step(30)
    local news = sim:events()
    assert.is_true(#news <= 5)
    assert.are.equal(30, news[#news].turn)
  end)

  it("gives the reason when a verb is refused", function()
    local sim <close> = wgsim.new { seed = 1, size = "duel" }
    local world = sim.world
    assert.are.equal(1, world:declare_war(world.empires[1], world.empires[2]).id)
    assert.are.same({ nil, "they are at war" }, { world:make_treaty("alliance", 1, 2) })
  end)

  it("lends the script API's world", function()
    local sim <close> = ripples()
    local world = sim.world
    world.level = -world.x * 2 + world.y
    world.tide = sim.env.where(world.level:lt(-8) & ~world.y:is(0), "high", "low")
    assert.are.equal(-7, world.level[world:cell(5, 3)])
    assert.are.equal(1, world:count { tide = "high" })
    assert.are.same({ 5, 3 }, { world:xy(23) })
    assert.are.equal("high", world:map(function(x) return x > 4 and "high" or "low" end, world.x)[5])
    local buoy = world.buoys:add { cell = 3, name = "a\0b" }
    assert.are.equal(buoy, world.buoys[1])
    local copy = {}
    for key, value in pairs(buoy) do copy[key] = value end
    assert.are.same({ { id = 1, cell = 3, name = "a\0b" }, 1 }, { copy, #world.buoys })
  end)

  it("copies tables in with their sharing", function()
    local sim <close> = ripples()
    local ring = {}
    ring.next = { ring, ring }
    sim.world.state.ring = ring
    assert.is_true(sim:eval("local ring = world.state.ring; return ring.next[1] == ring and ring.next[2] == ring"))
  end)

  it("gives back what it no longer uses, and nothing else", function()
    local sim <close> = ripples()
    local kept = sim.world:neighbors(8)
    for round = 1, 2000 do
      assert(#sim.world:neighbors(8) == #kept and sim.world.level[0] == 0)
      if round % 500 == 0 then collectgarbage() end
    end
    local tight <close> = wgsim.new { script = RIPPLES, rules = RIPPLES, size = "6x4", memory_limit = "16M" }
    for _ = 1, 40 do
      assert.is_table(tight:eval("{ ('x'):rep(1000000) }"))
      if _ % 4 == 0 then collectgarbage() end
    end
  end)

  it("raises errors, and goes on", function()
    local sim, other <close> = ripples(), ripples()
    assert.error_matches(function() return sim.world.levl end, 'mean "level"')
    assert.error_matches(function() sim.world:map(function() error("mine") end, sim.world.x) end, "mine")
    assert.error_matches(function() sim.world:map(function() sim:close() end, sim.world.x) end, "cannot be closed")
    assert.error_matches(function() sim.world.level = other.world.level end, "another world")
    assert.error_matches(function() sim:step(1.5) end, "whole number")
    assert.error_matches(function() wgsim.new { sead = 1 } end, 'no option "sead"')
    assert.error_matches(function() wgsim.new { mods = "saffron" } end, "must be a table")
    assert.error_matches(function() wgsim.new { script = "standrad" } end, "cannot find the script")
    sim:step()
    assert.are.equal(1, sim.world.turn)
    sim:close()
    assert.error_matches(function() return sim.world.turn end, "closed")
  end)
end)

describe("libwgsim.so", function()
  it("shows no symbols but its own", function()
    local listing = support.shell { "nm", "-D", "--defined-only", (support.PROGRAM:gsub("wgsim$", "libwgsim.so")) }
    assert.matches("wgsim_open", listing.stdout)
    assert.are.equal("", (listing.stdout:gsub("%x+ T wgsim_[%l_]+\n", "")))
  end)
end)

describe("wgsim test", function()
  it("passes what wgsim new writes, and fails a mod that is broken", function()
    local folder = support.temp_dir()
    local commands = { { "new", "my mod" }, { "new", "isle", "--script" }, { "test", "my mod" }, { "test", "isle" } }
    for _, words in ipairs(commands) do
      local result = support.cli { cwd = folder, table.unpack(words) }
      assert.are.equal(0, result.status, result.stdout .. result.stderr)
    end
    local path = folder .. "/my mod/my mod.lua"
    support.write(path, (support.read(path):gsub("min = 32", "min = 20")))
    local result = support.cli { "test", ".", cwd = folder .. "/my mod" }
    assert.are.equal(1, result.status)
    assert.matches("0 successes / 1 failure", result.stdout)
  end)

  it("refuses a path with no specs", function()
    assert.are.same({ 1, 1, 2 },
      { support.cli { "test", "mods" }.status, support.cli { "test", "absent" }.status, support.cli { "test" }.status })
  end)

  it("still runs a script named test", function()
    local folder = support.temp_dir()
    support.write(folder .. "/test.lua", 'use "standard"')
    local result = support.cli { "test", "--size", "8x8", "--turns", "0", "--export", "none", cwd = folder }
    assert.matches("Seed", result.stdout)
  end)
end)
