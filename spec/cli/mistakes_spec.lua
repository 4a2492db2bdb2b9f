local support = require("spec.support")

local function in_stage(code)
  return 'define.stage "mine" { after = "biomes", run = function(world, rng)\n' .. code .. "\nend }"
end

local BOG = 'define.biome "bog" { color = "#445533",\n'

-- Each is on line 2 of its mod, and the message must hold the fix.
local MISTAKES = {
  { "a misspelt field", BOG .. "habitabilty = 10, on = {} }", 'Did you mean "habitability"?' },
  { "a misspelt name", '\npatch.culture_type "nomad" { expansionism = 3 }', 'Did you mean "nomadic"?' },
  { "a misspelt kind", '\ndefine.resorce "jet" { class = "bonus" }', 'Did you mean "resource"?' },
  { "half a kind's name", '\ndefine.culture "polar" { on = {} }', 'Did you mean "culture_type"?' },
  { "a class for a kind", '\ndefine.luxury "honey" {}', 'a resource with class = "luxury"' },
  { "a kind like no other", '\ndefine.spaceship "ark" {}', "wgsim rules lists the kinds" },
  { "where for on", BOG .. "where = {} }", 'Did you mean "on"?' },
  { "duration for lifespan", 'patch.disaster "drought" {\nduration = 9 }', 'Did you mean "lifespan"?' },
  { "a field too far out", 'patch.disaster "drought" {\nchance = 0.1 }', "It belongs in causes.NAME or effects.NAME" },
  { "entries in a list", 'define.disaster "quake" {\neffects = { { houses = -5 } } }', "as in { NAME = ... }" },
  { "an unnamed entry", 'define.disaster "a" {\ncauses = { chance = 1, on = {} } }', "NAME = { chance = ... }" },
  { "a name from another layer", BOG .. 'on = { terrain = "jungle" } }', "There is a feature of that name" },
  { "a misspelt tuning", 'patch.tuning "climate" {\nrain_nose = 3 }', 'Did you mean "rain_noise"?' },
  { "a misspelt layer in a condition", BOG .. "on = { temprature = 3 } }", 'Did you mean "temperature"?' },
  { "a misspelt layer", in_stage "print(world.hieght)", 'Did you mean "height"?' },
  { "a misspelt value", in_stage 'world.biome = "tiaga"', 'Did you mean "taiga"?' },
  { "a misspelt dependency", '\nuse "standrd"', 'Did you mean "standard"?' },
  { "a wrong type", 'patch.culture_type "nomadic" {\nexpansionism = "3" }', "must be a number" },
  { "a colour by name", '\ndefine.biome "bog" { color = "green", on = {} }', '"#2b7a3c"' },
  { "a colour without quotes", '\ndefine.biome "bog" { color = #445533, on = {} }', 'need quotes: "#445533"' },
  { "a name without quotes", BOG .. "on = { biome = taiga } }", "put it in quotes" },
  { "a missing field", '\ndefine.biome "bog" { color = "#445533" }', 'the field "on" is missing' },
  { "a missing comma", 'define.biome "bog" { color = "#445533"\nwhere = {} }', "Is a comma missing" },
  { "a missing end", 'define.stage "a" { run = function()\nif true then print(1) end }', "Is an end missing" },
  { "JSON's colon", 'define.biome "bog" {\ncolor: "#445533" }', "color = value" },
  { "C's comment", "\n// a note", "Comments start with --" },
  { "C's !=", in_stage "if 1 != 2 then end", "~=" },
  { "C's +=", in_stage "local sum = 1; sum += 1", "sum = ... + ..." },
  { "curly quotes", "\nuse \u{201C}standard\u{201D}", "retype them" },
  { "defining twice", '\ndefine.biome "taiga" { color = "#445533", on = {} }', "change that one with patch" },
  { "< on a layer", in_stage "local t = world.temperature; print(t < 0)", ":lt()" },
  { "== in an expression", in_stage 'local b = world.biome; world.height = where(b == "taiga", 1, 2)', ":is()" },
  { "math on a layer", in_stage "world.height = math.floor(world.height / 2)", ":floor()" },
  { "math.max on a layer", in_stage "world.height = math.max(world.height, 3)", "a:max(b)" },
  { "a dot for a colon", in_stage "print(world.height.gt(3))", "world.height:gt(...)" },
  { "a dot for a colon on a stream", in_stage "print(rng.number())", "rng:number(...)" },
  { "a nil result", in_stage "tabulate(function(b) if b.forest then return 1 end end, world.biome)", "in every case" },
  { "a condition without return", BOG .. "on = function(world) world.height:gt(3) end }", "must return a mask" },
  { "a summary of plain text", '\ndefine.summary "a" { lines = function() return "hi" end }', '{ { "Label"' },
  { "an undeclared global", in_stage "total = 3", "write local total" },
  { "an undeclared layer", in_stage "world.snow = 3", 'define.layer "snow"' },
  { "a forgotten argument", 'define.stage "a" { run = function()\nprint(world.turn) end }', "first argument" },
  { "math.random", in_stage "print(math.random())", "world:rng" },
  { "a loop over a cell list", in_stage "for cell in world.all do end", ":each()" },
  { "writing a rule", in_stage "rules.biome.taiga.cost = 3", "patch" },
  { "reading rules too early", "\nprint(rules.biome.taiga)", "inside a function" },
  { "a cycle of stages", 'define.stage "a" { after = "rivers", run = print,\nbefore = "coasts" }', "Drop one" },
}

-- Lua raises no error for these.
local HIDDEN = {
  { "if world.height == 3 then end", ":is(...)" },
  { 'local wet = world.surface ~= "land"', ":ne(...)" },
  { "local high = world.surface.land and world.height:gt(40)", "write &" },
  { "local odd = world.height:gt(40) or world.river:gt(0)", "write |" },
  { "local wet = not world.surface.land", "write ~" },
  { "if world.height:between(1, math.max(2, 3)) then end", "where(mask, a, b)" },
  { 'if world.biome[world:cell(1, 1)] == "taiga" then end', ".name" },
}

local SOUND = [==[
if world.height[0] == 3 or world.biome[0] == rules.biome.taiga or world.biome[0].name == "taiga" then end
if world.heightmap and not world.wrap and world.turn == 0 and #world.cultures > 0 then end
if world:count(world.height:gt(3)) > 0 and world.all:max(world.height) == 3 then end
local either = rng:chance(0.5) and world.height or world.elevation
if either == world.height or world.height == either then end
-- world.height == 3
print("\" world.height == 3", [[
world.height == 3]]) --[=[
world.height == 3 ]=]
]==]

local function run(text, ...)
  local folder = support.temp_dir()
  support.write(folder .. "/mod.lua", text)
  if ... then return support.cli { cwd = folder, ... } end
  return support.cli {
    "standard", "--mod", "mod.lua", "--size", "16x12", "--seed", "1", "--turns", "3", "--set", "players=0",
    "--export", "none", cwd = folder,
  }
end

-- Most of the time of a check that finds no error goes on the base rules, so this one has none.
local function check_alone(text, ...)
  return run(text, "check", "mod.lua", "--rules", support.write(support.temp_dir() .. "/none.lua", ""), ...)
end

local function assert_says(result, start, fix)
  assert.are.equal(start, result.stderr:sub(1, #start), result.stderr)
  assert.matches(fix, result.stderr:match("[^\n]*"), 1, true)
  assert.matches("\n    2 | ", result.stderr, 1, true)
end

describe("a modder's mistake", function()
  for _, mistake in ipairs(MISTAKES) do
    it("gets its line and its fix: " .. mistake[1], function()
      local result = run(mistake[2])
      assert.are.equal(1, result.status)
      assert_says(result, "mod.lua:2: ", mistake[3])
      assert.is_nil(result.stderr:find("src/wgsim", 1, true))
    end)
  end

  for _, mistake in ipairs(HIDDEN) do
    it("gets a warning where Lua hides it: " .. mistake[1], function()
      local result = run(in_stage(mistake[1]))
      assert.are.equal(0, result.status)
      assert_says(result, "mod.lua:2: warning: ", mistake[2])
    end)
  end

  it("gets a warning where a patch misspells an entry", function()
    assert_says(run '\npatch.disaster "drought" { causes = { dryland = { chance = 0.01 } } }',
      "mod.lua:2: warning: ", 'had no causes.dryland. Did you mean "dry_land"?')
    assert_says(run '\npatch.disaster "flood" { raech = unset }', "mod.lua:2: warning: ", 'Did you mean "reach"?')
  end)

  it("is not seen in sound code, in a patch that adds entries, or in the base rules", function()
    local result = run(in_stage(SOUND) .. [[ patch.disaster "drought" { effects = {
      famine = { houses = -1 }, wither2 = { green = -1 }, wither_more = { green = -1 },
      drain = unset, drains = { water = -2 },
    } }]], "check", "mod.lua")
    assert.are.same({ 0, "" }, { result.status, result.stderr })
    assert.matches("^No errors and 0 warnings", result.stdout)
  end)

  it("in a turn names the rule, the turn and the modder's own calls", function()
    local result = run([[
local function helper(world)
  return world.state.total + 1
end
define.system "mine" { every = 2, run = function(world)
  helper(world)
end }]])
    assert_says(result, "mod.lua:2: ", "(value or 0)")
    assert.matches('\n +called from mod.lua:5\n +in system "mine", on turn 2\nTo run it again', result.stderr)
  end)
end)

describe("wgsim check", function()
  it("passes the base rules and every shipped script and mod, with no warning #slow", function()
    for _, name in ipairs(require("wgsim.rules.mod").shipped_names("scripts", "mods")) do
      local result = support.cli { "check", name }
      assert.are.same({ 0, "" }, { result.status, result.stderr })
      assert.matches("^No errors and 0 warnings", result.stdout)
    end
  end)

  it("lists all errors at once, in order, with those in functions that never ran", function()
    local result = run([[
patch.biome "tiaga" { cost = 1 }
patch.biome "taiga" { cost = "high" }
define.system "late" { every = 1000, run = function(world)
]] .. ("\n"):rep(300) .. [[
  count = wehre(world.by_sea, 1, 0)
end }]], "check", "--mod", "mod.lua")
    local lines = {}
    for line in ("\n" .. result.stderr):gmatch("\nmod%.lua:(%d+):") do lines[#lines + 1] = tonumber(line) end
    assert.are.same({ 1, 2, 304, 304 }, lines)
    assert.matches('Did you mean "where"?.*\n4 errors\n$', result.stderr)
    assert.are.equal(1, result.status)
  end)

  it("reports a global once, even if loading met it too", function()
    assert.is_nil(run("\nprint(taiga)", "check", "mod.lua").stderr:find("errors"))
  end)

  it("warns of unknown layers and tunings in functions", function()
    local declared = '\ndefine.layer "height" { type = "number" } define.tuning "climate" { rain = 1 }'
    for line, fix in pairs {
      ['define.stage "s" { run = function(world) print(world.hieght) end }'] = '"height"',
      ['define.stage "s" { run = function() print(tuning.climat) end }'] = '"climate"',
    } do
      assert_says(check_alone("\n" .. line .. declared), "mod.lua:2: warning", fix)
    end
  end)

  it("runs no stage", function()
    assert.are.equal(0, check_alone('define.stage "s" { run = function() fail("ran") end }').status)
  end)

  it("checks settings too", function()
    local setting = 'define.setting "moons" { type = "integer", default = 1 }'
    assert.are.equal(0, check_alone(setting, "--set", "moons=2").status)
    assert.are.equal(2, check_alone(setting, "--set", "moons=lots").status)
  end)
end)
