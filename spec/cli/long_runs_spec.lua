-- A long run is never lost, and a mod's mistake is reported at its own line.
local lfs = require("lfs")
local support = require("spec.support")

local SMALL = { "standard", "--seed", "7", "--size", "duel", "--threads", "1" }

local function with(first, ...)
  return table.move({ ... }, 1, select("#", ...), #first + 1, { table.unpack(first) })
end

local function mod(text, name)
  return support.write(("%s/%s.lua"):format(support.temp_dir(), name or "mine"), text)
end

local function run(out, ...)
  return support.cli(with(SMALL, "--out", out, ...))
end

-- Runs the last line of a message, as a user would paste it.
local function paste(text, shell)
  local command = text:match("wgsim [^\n]*\n?$"):gsub("\n", "")
  return support.shell {
    shell or "sh", "-c", command, env = { PATH = support.PROGRAM:match("^.*/") .. ":/usr/bin:/bin" },
  }
end

local function json_in(folder)
  return support.read(folder .. "/world.json")
end

local function exists(path)
  return lfs.attributes(path, "mode") ~= nil
end

describe("a checkpoint", function()
  it("is gone after a run that succeeds, with a folder that held nothing else", function()
    local out = support.temp_dir() .. "/new"
    assert.equal(0, run(out, "--turns", "30", "--checkpoint", "0.001", "--export", "none").status)
    assert.is_false(exists(out))
  end)

  it("lets a failed run be fixed, and go on to the world of an unbroken one", function()
    local out, straight = support.temp_dir(), support.temp_dir()
    local path = mod('define.hook "late" { on = "turn", turn = 50,'
      .. ' run = function(world) return world.empires[999].name end }')
    local failed = run(out, "--turns", "60", "--checkpoint", "0.001", "--mod", path, "--export", "json")
    assert.matches("mine.lua:1: .*on turn 50\nThe world of turn %d+ is kept", failed.stderr)
    support.write(path, 'define.hook "late" { on = "turn", turn = 50, run = function() end }')
    assert.matches('"mine" replaces the copy', paste(failed.stderr).stderr)
    run(straight, "--turns", "60", "--mod", path, "--export", "json")
    assert(json_in(out) == json_in(straight))
    assert.is_false(exists(out .. "/checkpoint.wgs"))
  end)

  it("is offered with more memory to a run that had too little", function()
    local path = mod('define.hook "h" { on = "turn", turn = 30, run = function() return ("x"):rep(90e6) end }')
    local failed = run(support.temp_dir(), "--turns", "40", "--checkpoint", "0.001", "--memory-limit", "100M", "--mod",
      path, "--export", "none")
    assert.matches("--memory-limit 200M\n", failed.stderr, 1, true)
  end)

  it("comes with a caution if fixing a mod would repeat its edit", function()
    local out = support.temp_dir()
    local path = mod('define.hook "edit" { on = "resumed", run = function() end }\n'
      .. 'define.hook "late" { on = "turn", turn = 30, run = function() error("no") end }')
    run(out, "--turns", "0", "--export", "save")
    local failed = support.cli { "resume", out .. "/world.wgs", "--mod", path, "--checkpoint", "0.001", "--out", out }
    assert.matches("holds the edit of .*mine.lua: take out that hook", failed.stderr)
  end)

  it("never replaces another run's", function()
    local out = support.temp_dir()
    support.write(out .. "/checkpoint.wgs", "earlier")
    assert.matches("kept the earlier", run(out, "--turns", "30", "--checkpoint", "0.001", "--export", "json").stderr)
    assert.equal("earlier", support.read(out .. "/checkpoint-earlier.wgs"))
  end)

  it("is not written at 0, and a wrong interval is refused", function()
    local out = support.temp_dir()
    local path = mod('define.hook "h" { on = "turn", turn = 30, run = function() error("no") end }')
    local advice = run(out, "--checkpoint", "0", "--mod", path).stderr:match("To run it again:\n  wgsim standard.*")
    assert.matches(("--out %s --checkpoint 0"):format(out), advice, 1, true)
    assert.is_false(exists(out .. "/checkpoint.wgs"))
    assert.equal(2, run(out, "--checkpoint", "soon").status)
  end)

  local function kills(count)
    local straight, rng, kept = support.temp_dir(), require("wgsim.core").rng(18), 0
    run(straight, "--turns", "150", "--export", "json")
    -- Checkpoints are written back to back, so most kills land inside one.
    local script = [[out=$1 wait=$2; shift 2; "$@" & run=$!
      while [ ! -f "$out/checkpoint.wgs" ] && kill -0 $run; do sleep 0.01; done; sleep "$wait"; kill -9 $run; wait]]
    for _ = 1, count do
      local out = support.temp_dir()
      support.shell(with({ "sh", "-c", script, "sh", out, ("%.3f"):format(rng:number(0, 0.5)), support.PROGRAM },
        table.unpack(with(SMALL, "--turns", "150", "--checkpoint", "0.0001", "--export", "json", "--out", out))))
      if exists(out .. "/checkpoint.wgs") then
        support.cli { "resume", out .. "/checkpoint.wgs" }
        kept = kept + 1
      end
      assert(json_in(out) == json_in(straight))
    end
    assert.is_true(kept > 0)
  end
  it("resumes to the same bytes after a kill at any moment #slow", function() kills(3) end)
  it("does so after many #slow", function() kills(25) end)
end)

describe("a failed export", function()
  for _, list in ipairs { "save,bad", "bad" } do
    it("leaves the world under a new name, and earlier files whole: " .. list, function()
      local out, path = support.temp_dir(), mod('define.export "bad" { write = function() error("no room") end }')
      for _, name in ipairs { "world.wgs", "recovered.wgs" } do support.write(out .. "/" .. name, "earlier") end
      local failed = run(out, "--turns", "20", "--mod", path, "--export", list)
      assert.same({ 1, "earlier", "earlier" },
        { failed.status, support.read(out .. "/world.wgs"), support.read(out .. "/recovered-earlier.wgs") })
      assert.matches("recovered.wgs --turns 0", failed.stderr, 1, true)
      support.write(path, 'define.export "bad" { write = function(world) print("turn", world.turn) end }')
      assert.matches("turn\t20", paste(failed.stderr).stdout)
    end)
  end
end)

describe("a mod's mistake", function()
  local function mistake(body, on)
    local text = ('\ndefine.hook "mistake" { on = %q, turn = 40, run = function(world) %s end }')
      :format(on or "turn", body)
    return run(support.temp_dir(), "--turns", "200", "--mod", mod(text), "--export", "save")
  end
  local ORDER = "cannot be sorted, trimmed or assigned to"

  for body, message in pairs {
    ["table.sort(world.empires, function(a, b) return a.id > b.id end)"] = "world.empires .*" .. ORDER,
    ["table.remove(world.cultures)"] = "world.cultures .*" .. ORDER,
    ["world.empires[2].cell = -1"] = "cell of world.empires%[2%] must be a cell, from 0 to 959, not %-1",
    ["world.towns:add { name = 'Mine', cell = 3, peak = 1 }"] = "population of world.towns%[%d+%] must be a number",
  } do
    it("names the mod's rule: " .. body, function()
      assert.matches('^[^\n]*mine.lua:2: the [^\n]*' .. message .. '.*in hook "mistake", on turn 40',
        mistake(body).stderr)
    end)
  end

  it("in the arguments of an action is laid at the line of the call", function()
    assert.matches("^[^\n]*mine.lua:2: cell must be a whole number.*refused by rules/",
      mistake("world:move_capital(world.empires[1], nil)").stderr)
  end)

  it("names what cannot be saved within 100 turns, unless no save is asked for", function()
    local late = 'define.hook "late" { on = "turn", turn = 140, run = function() print("too late") end }'
    local path = mod('\ndefine.hook "h" { on = "turn", turn = 40, run = function(world) world.state.f = print end }'
      .. late)
    local result = run(support.temp_dir(), "--turns", "200", "--mod", path, "--quiet")
    assert.same({ 1, "" }, { result.status, result.stdout })
    assert.matches("mine.lua:2: cannot save the world: world.state.f is a function", result.stderr)
    assert.equal(0, run(support.temp_dir(), "--turns", "200", "--mod", path, "--export", "json").status)
  end)

  it("is not found in rebuilding starts or ruins", function()
    local harmless = "table.remove(world.ruins, 1); table.remove(world.starts, 1); world.starts:add { cell = 3 }"
    assert.equal(0, mistake(harmless).status)
  end)

  it("in removing a base setting names the rules that need it", function()
    local stderr = run(support.temp_dir(), "--mod", mod('remove.setting "growth_rate"')).stderr
    assert.matches('setting "growth_rate" was removed at .*mine.lua:1. '
      .. "These rules need it: rules/cultures/spread.lua:%d", stderr)
  end)
end)

describe("what is printed is true:", function()
  it("a mod that the save holds is not applied twice", function()
    local out, again = support.temp_dir(), support.temp_dir()
    local path = mod('patch.tuning "empires" (function(old) return { spread_chance = old.spread_chance * 2 } end)')
    run(out, "--turns", "30", "--mod", path, "--export", "json")
    run(again, "--turns", "10", "--mod", path, "--export", "save")
    support.cli { "resume", again .. "/world.wgs", "--turns", "20", "--mod", path, "--export", "json", "--out", again }
    assert(json_in(out) == json_in(again))
  end)

  it("a setting that generation has spent keeps the value that was used", function()
    local out = support.temp_dir()
    run(out, "--turns", "0", "--export", "save")
    local result = support.cli { "resume", out .. "/world.wgs", "--turns", "0", "--set", "land=70", "--set",
      "view=height",
      "--export", "json", "--out", out }
    assert.equal("wgsim: warning: --set land has no effect on a world that is already generated: it stays 35\n",
      result.stderr)
    local settings = require("cjson").decode(json_in(out)).settings
    assert.same({ 35, "height" }, { settings.land, settings.view })
  end)

  it("Repeat gives the same world for a seed with line breaks and tabs", function()
    for seed, shell in pairs { ["a\nb\t'c%"] = "sh", ["last\n"] = "bash" } do
      local out, again = support.temp_dir(), support.temp_dir()
      local first = support.cli {
        "standard", "--seed", seed, "--size", "8x8", "--turns", "0", "--export", "json", "--out", out,
      }
      paste(first.stdout:gsub("\n$", " --out " .. again), shell)
      assert.equal(seed, require("cjson").decode(json_in(again)).seed)
    end
  end)

  it("a sweep of 007 measures the seed 007", function()
    local out, path = support.temp_dir(), mod('define.measure "text" { value = function(world) return world.seed end }')
    local words = { "sweep", "standard", "--size", "8x8", "--turns", "0", "--mod", path, "--out", out, "--seeds" }
    support.cli(with(words, "7"))
    support.cli(with(words, "007"))
    assert.matches('\n007,.*"007"', support.read(out .. "/sweep.csv"))
    assert.matches("7 and 007 are different seeds", support.cli(with(words, "007,7")).stderr)
  end)
end)
