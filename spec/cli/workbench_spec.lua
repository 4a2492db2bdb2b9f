local lfs = require("lfs")
local support = require("spec.support")

local SMALL = { "--size", "20x14", "--seed", "1", "--turns", "0", "--set", "players=0" }

local function folder_with(files)
  local folder = support.temp_dir()
  for path, text in pairs(files) do
    for stop in path:gmatch("()/") do lfs.mkdir(folder .. "/" .. path:sub(1, stop - 1)) end
    support.write(folder .. "/" .. path, text)
  end
  return folder
end

-- Later options of the same name take the place of the small map's.
local function run(folder, ...)
  local words = { cwd = folder, ... }
  local typed = table.concat(words, " ")
  for index = 1, #SMALL, 2 do
    if SMALL[index] == "--set" or not typed:find(SMALL[index], 1, true) then
      table.move(SMALL, index, index + 1, #words + 1, words)
    end
  end
  if not typed:find("--export", 1, true) then table.move({ "--export", "none" }, 1, 2, #words + 1, words) end
  return support.cli(words)
end

local function world_json(folder, ...)
  local result = run(folder, "--export", "json", "--out", "made", ...)
  assert(result.status == 0, result.stderr)
  return support.read(folder .. "/made/world.json")
end

describe("wgsim rules", function()
  local folder = folder_with {
    ["a.lua"] = 'patch.biome "taiga" {\n  cost = 7,\n  habitability = 8,\n}\nremove.biome "wetland"',
    ["b.lua"] = '\n\n\npatch.biome "taiga" { cost = 9 }',
  }
  local function rules(...) return support.cli { "rules", "--mod", "a.lua", "--mod", "b.lua", cwd = folder, ... } end

  it("gives each final value, and the line that set it", function()
    local text = rules("biome", "taiga").stdout
    assert.matches("\n  cost = 9 +b.lua:4\n", text)
    assert.matches("\n  habitability = 8 +a.lua:3\n", text)
    assert.matches("\n  forest = true +rules/terrain/biomes.lua:%d+\n", text)
    assert.matches("\n  forest = false +default\n", rules("biome", "tundra").stdout)
  end)

  it("warns when two mods patch one field", function()
    assert.matches('^b.lua:4: warning: cost of biome "taiga" was also patched at a.lua:1', rules("biome").stderr)
  end)

  it("lists kinds, rules in order, removals and fields", function()
    assert.matches("\nbiome +12 ", rules().stdout)
    assert.matches("^elevation .-\nsea_level ", rules("stage").stdout)
    assert.matches("\nwetland +removed at a.lua:5", rules("biome").stdout)
    assert.matches("\n  color +color; required", rules("kind", "biome").stdout)
  end)

  it("finds a rule by its name alone, and suggests one for a misspelling", function()
    assert.matches('^culture_type "nomadic"', rules("nomadic").stdout)
    assert.matches('Did you mean "taiga"', rules("biome", "tiaga").stderr)
    assert.are.equal(1, rules("bioms").status)
  end)
end)

describe("wgsim new", function()
  it("writes a mod and a script that pass the checks and run together", function()
    local folder = support.temp_dir()
    assert.are.equal(0, support.cli { "new", "2nd Tïde", cwd = folder }.status)
    assert.are.equal(0, support.cli { "new", "isle", "--script", cwd = folder }.status)
    assert.are.equal("", support.cli { "check", "isle", "--mod", "2nd Tïde", cwd = folder }.stderr)
    assert.matches("\nHeath +%d+ hexes", run(folder, "isle", "--mod", "2nd Tïde").stdout)
    local library = support.read(folder .. "/isle/.luarc.json"):match('library": %["(.-)"')
    assert.matches("function noise", support.read(library .. "/globals.lua"))
  end)

  it("overwrites nothing", function()
    local folder = folder_with { ["mine/mine.lua"] = "-- work" }
    assert.are.equal(1, support.cli { "new", "mine", cwd = folder }.status)
    assert.are.equal("-- work", support.read(folder .. "/mine/mine.lua"))
    assert.are.equal(2, support.cli { "new", cwd = folder }.status)
  end)
end)

describe("--profile", function()
  it("gives every stage and system, and points at slow lines", function()
    local folder = folder_with { ["slow.lua"] = [[
define.system "slow" { run = function(world)
  world:map(function(height) return height end, world.height)
  for cell in world.all:each() do local _ = world.height[cell] end
  tabulate(function(height) return height end, world.height)
end }]] }
    local text = run(folder, "standard", "--mod", "slow.lua", "--turns", "50", "--profile", "--quiet").stdout
    assert.matches('\nstage "rivers" +[%d.]+ +[%d.]+%% +1  rules/terrain/', text)
    assert.matches('\nsystem "slow" +[%d.]+ +[%d.]+%% +50  slow.lua:1', text)
    assert.matches("\nslow.lua:2: slow[^\n]*world:map called this function 14000 times", text)
    assert.matches("\nslow.lua:3: slow[^\n]*one by one", text)
    assert.matches("\nslow.lua:4: slow[^\n]*again and again, in 5050 calls", text)
    assert.is_nil(text:find("\nslow.lua:2: slow[^\n]*one by one"))
  end)

  it("gives the time of a mod's function to its rule, and not to the base rule that calls it", function()
    local folder = folder_with { ["slow.lua"] = [[
local function dawdle() for _ = 1, 2e6 do end end
define.advantage "slow" { each_turn = true, value = function() dawdle() return 0 end }
define.tale "slow" { on = "empire_founded", wording = "It began.", weight = function() dawdle() return 50 end }
define.kind "chore" { fields = { steps = { type = "list", of = "function" } } }
define.chore "slow" { steps = { function() dawdle() return 1, 2, 3 end } }
define.system "chores" { run = function() assert(select(3, rules.chore.slow.steps[1]()) == 3) end }]] }
    local text = run(folder, "standard", "--mod", "slow.lua", "--turns", "10", "--profile", "--quiet").stdout
    local function time_of(title, rest)
      return tonumber((assert(text:match("\n" .. title .. " +([%d.]+) +[%d.]+%% +" .. rest), text)))
    end
    local advantage = time_of('advantage "slow"', "%d+  slow.lua:2")
    for system in text:gmatch('\nsystem "[%w_]+" +([%d.]+)') do assert.is_true(tonumber(system) < advantage, text) end
    time_of('tale "slow"', "%d+  slow.lua:3")
    assert.is_true(time_of('chore "slow"', "10  slow.lua:5") > time_of('system "chores"', "10  slow.lua:6"))
  end)
end)

describe("--watch", function()
  -- Each step waits until that many runs have ended, and then edits.
  local DRIVER = [[
"$0" standard --mod mod --size 20x14 --turns 0 --set players=0 --export json,html --out made --watch >log 2>errors &
watcher=$!
after() {
  for _ in $(seq 600); do [ "$(grep -c Watching log)" -ge "$1" ] && return; sleep 0.1; done
  kill $watcher; exit 9
}
after 1; echo 'print("mark b")' >mod/a.lua
after 2; echo 'print(' >mod/a.lua
after 3; cp made/world.json made/watch.js .; echo 'use "extra"' >mod/new && mv mod/new mod/a.lua
after 4; echo 'print("mark c")' >extra.lua
after 5; echo 'print("mark d")' >mod/b.lua
after 6; kill -INT $watcher; wait $watcher]]

  it("follows edits, new files and dependencies on one seed, and survives errors", function()
    local folder = folder_with { ["mod/a.lua"] = 'print("mark a")\n', log = "" }
    local result = support.shell { "bash", "-c", DRIVER, support.PROGRAM, cwd = folder }
    local log, marks, seeds = support.read(folder .. "/log"), "", {}
    for mark in log:gmatch("mark (%a)") do marks = marks .. mark end
    for seed in log:gmatch("Seed +(%d+)") do seeds[#seeds + 1] = seed end
    assert.are.equal(0, result.status, log)
    assert.are.equal("abccd", marks)
    assert.are.same({ seeds[1], seeds[1], seeds[1], seeds[1] }, seeds)
    assert.matches('^mod/a.lua:2: .*no script or mod "extra"', support.read(folder .. "/errors"))
    assert.matches('^wgsimWatch%({"error":"mod/a.lua:2: ', support.read(folder .. "/watch.js"))
    assert.matches('^wgsimWatch%({"stamp":', support.read(folder .. "/made/watch.js"))
    assert.are.equal(support.read(folder .. "/world.json"), support.read(folder .. "/made/world.json"))
  end)

  it("stops at once on a wrong command line", function()
    assert.are.equal(2, run(nil, "standard", "--watch", "--set", "lnad=3").status)
    assert.are.equal(1, run(nil, "no_such_script", "--watch").status)
  end)
end)

describe("a mod", function()
  it("requires its own files once, and loads what it uses first", function()
    local folder = folder_with {
      ["mods/tides/a.lua"] = 'use "moons"\nprint("tides", require("lib.depth").metres)\npatch.tuning "moons" { n = 3 }',
      ["mods/tides/lib/depth.lua"] = 'print("depth") return { metres = 4 }',
      ["mods/moons.lua"] = 'print("moons") define.tuning "moons" { n = 2 }',
    }
    local result = run(folder, "standard", "--mod", "mods/tides", "--mod", "mods/moons.lua", "--quiet")
    assert.are.same({ "moons\ndepth\ntides\t4\n", "" }, { result.stdout, result.stderr })
  end)

  it("gets no warning for patching again what a mod that it uses has patched, directly or not", function()
    local folder = folder_with {
      ["base.lua"] = 'define.tuning "taiga" { cost = 0 }',
      ["a.lua"] = 'patch.tuning "taiga" { cost = 1 }', ["b.lua"] = 'use "a"',
      ["direct.lua"] = 'use "a"\npatch.tuning "taiga" { cost = 2 }',
      ["indirect.lua"] = 'use "b"\npatch.tuning "taiga" { cost = 3 }',
    }
    local function warnings(first, second)
      return support.cli { "check", "--rules", "base.lua", "--mod", first, "--mod", second, cwd = folder }.stderr
    end
    assert.are.same({ "", "" }, { warnings("a.lua", "direct.lua"), warnings("a.lua", "indirect.lua") })
    assert.matches("^indirect.lua:2: warning: .* also patched at direct.lua:2", warnings("direct.lua", "indirect.lua"))
  end)

  it("has the choices and defaults of its settings shown by --help", function()
    local folder = folder_with { ["m.lua"] = [[
define.setting "tide" { type = "choice", values = { "low", "high" }, default = "low", doc = "The sea." }
define.setting "rings" { type = "boolean", default = false, doc = "Rings." }
define.setting "moons" { type = "integer", default = function() return 2 end, doc = "Moons." }]] }
    local help = support.cli { "--help", "--mod", "m.lua", cwd = folder }.stdout
    assert.matches("\n  tide +The sea%. One of low, high%. Default low%.\n", help)
    assert.matches("\n  rings +Rings%. Default false%.\n", help)
    assert.matches("\n  moons +Moons%.\n", help)
  end)

  it("adds a setting that --help shows and --set gives", function()
    local folder = folder_with { ["m.lua"] = [[
define.setting "moons" { type = "integer", default = 1, doc = "How many moons." }
define.stage "moons" { run = function(world) print(world.settings.moons) end }]] }
    assert.matches("\n  moons +How many moons", support.cli { "--help", "--mod", "m.lua", cwd = folder }.stdout)
    assert.are.equal("3\n", run(folder, "standard", "--mod", "m.lua", "--set", "moons=3", "--quiet").stdout)
  end)
end)

describe("files as editors save them", function()
  local TEXT = 'define.list "notes" {}\ndefine.stage "notes" { run = function(world) -- é\n'
    .. '  world.notes:add { text = [[Été\nà deux]] }\nend }\npatch.tuning "climate" { rain_noise = 0.1 }\n'
  local function utf16(order)
    local function unit(character) return string.pack(order .. "I2", utf8.codepoint(character)) end
    return (("\u{FEFF}" .. TEXT):gsub(utf8.charpattern, unit))
  end
  local plain = world_json(folder_with { ["m.lua"] = TEXT }, "standard", "--mod", "m.lua")

  for name, bytes in pairs {
    ["a BOM"] = "\u{FEFF}" .. TEXT, CRLF = TEXT:gsub("\n", "\r\n"), CR = TEXT:gsub("\n", "\r"),
    ["UTF-16LE"] = utf16("<"), ["UTF-16BE"] = utf16(">"), ["no last newline"] = TEXT:sub(1, -2),
  } do
    it("give the same world with " .. name, function()
      assert.are.equal(plain, world_json(folder_with { ["m.lua"] = bytes }, "standard", "--mod", "m.lua"))
    end)
  end

  it("give the same world from paths with spaces and accents", function()
    assert.matches("Été\\nà deux", plain, 1, true)
    local folder = folder_with { ["mes cartes/l'été 100%/Règles.LUA"] = TEXT }
    assert.are.equal(plain, world_json(folder, "standard", "--mod", "mes cartes/l'été 100%/"))
    assert.are.equal(plain, world_json(folder, "mes cartes/l'été 100%/Règles.LUA"))
  end)

  it("name the line that is not UTF-8", function()
    local result = run(folder_with { ["m.lua"] = '\nprint("\xE9t\xE9")' }, "m.lua")
    assert.matches("^m.lua:2: .*Save the file with the UTF%-8 encoding", result.stderr)
  end)
end)

describe("settings as people type them", function()
  local planner, ruleset = require("wgsim.run.planner"), support.load {}
  local function plan(request) return (planner.plan(ruleset, request)) end

  it("are understood", function()
    for _, case in ipairs {
      { "wrap=Yes", "wrap", true }, { "wrap=ON", "wrap", true }, { "Wrap = off", "wrap", false },
      { "land=35%", "land", 35 }, { "land=35 %", "land", 35 }, { "land=0.5%", "land", 0.5 },
      { "City-States=4", "city_states", 4 }, { "resources=ABUNDANT", "resources", "abundant" },
      { "latitude=70°N:30S", "latitude", "70:-30" },
    } do
      assert.are.equal(case[3], plan { set = { case[1] } }.given[case[2]], case[1])
    end
    for _, size in ipairs { "128x80", "128X80", "128×80", "128 x 80", "128*80", "Huge" } do
      assert.are.same({ 128, 80 }, { plan { size = size }.columns, plan { size = size }.rows })
    end
  end)

  it("get a message where they are ambiguous", function()
    for typed, says in pairs {
      ["land=0.35"] = "write 35% or 0.35%", ["growth_rate=1,5"] = "a point for decimals",
      ["wrap=maybe"] = "true or false",
    } do
      local result = run(nil, "standard", "--set", typed)
      assert.are.equal(2, result.status)
      assert.matches(says, result.stderr, 1, true)
    end
  end)
end)
