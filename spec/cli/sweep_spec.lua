local support = require("spec.support")
local cjson = require("cjson")
local held = require("spec.support.held")
local lfs = require("lfs")

local READ_CSV = "import csv, json, sys; print(json.dumps(list(csv.DictReader(open(sys.argv[1], newline='')))))"

local function rows_of(path)
  return cjson.decode(support.shell { "python3", "-c", READ_CSV, path }.stdout)
end

local function column(path, name)
  local values = {}
  for index, row in ipairs(rows_of(path)) do values[index] = row[name] end
  return table.concat(values, " ")
end

local function lua_file(text)
  return support.write(support.temp_dir() .. "/mod.lua", text)
end

describe("wgsim sweep of the base rules", function()
  local OPTIONS = { "--size", "duel", "--turns", "30", "--set", "land=45" }
  local out = support.temp_dir()
  local unplaced = lua_file 'define.resource "unplaced" { class = "bonus", color = "#000000" }'
  local result = support.cli { "sweep", "standard", "--seeds", "1-5", "--out", out, "--mod", unplaced, "--threads", "2",
    "--where", "seed % 2 == 1", "--sheet", "2", table.unpack(OPTIONS) }

  it("gives the row that a single run of the seed implies", function()
    local row, single = rows_of(out .. "/sweep.csv")[5], support.temp_dir()
    support.cli { "standard", "--seed", "5", "--export", "json", "--out", single, "--mod", unplaced,
      table.unpack(OPTIONS) }
    local world, expected = cjson.decode(support.read(single .. "/world.json")), {}
    local function add(name, amount) expected[name] = (expected[name] or 0) + amount end
    local function at(layer, cell) return world.legends[layer][world.layers[layer][cell] + 1] end
    for cell = 1, 40 * 24 do
      add("land", at("surface", cell) == "land" and 100 / (40 * 24) or 0)
      add("biome_" .. at("biome", cell), 1)
      add("river_hexes", math.min(world.layers.river[cell], 1))
      add("villages", math.min(world.layers.houses[cell], 1))
      if at("resource", cell) ~= "none" then add("resource_" .. at("resource", cell), 1) end
      if at("resource", cell) == "iron" then add("amount_iron", world.layers.amount[cell]) end
    end
    for _, culture in ipairs(world.cultures) do add("culture_type_" .. culture.type, 1) end
    for _, empire in ipairs(world.empires) do add("empires", empire.fell and 0 or 1) end
    expected.fairness, expected.starts, expected.seed = world.fairness.worth, #world.starts, 5
    for name, value in pairs(expected) do
      assert.near(value, tonumber(row[name]), name == "land" and 0.0051 or 0, name)
    end
  end)

  it("gives each seed the row that it has alone #slow", function()
    local function sweep(seeds)
      local folder = support.temp_dir()
      support.cli { "sweep", "standard", "--seeds", seeds, "--size", "tiny", "--turns", "100", "--threads", "1",
        "--out", folder }
      return rows_of(folder .. "/sweep.csv")
    end
    for seed, row in ipairs(sweep("1-8")) do
      assert.are.equal("", row.error)
      assert.are.same(sweep(tostring(seed))[1], row)
    end
  end)

  it("lists what never appeared", function()
    assert.matches("resource: [^\n]*unplaced\n", result.stdout)
    assert.not_matches("resource: [^\n]*iron", result.stdout)
  end)

  it("draws the matches", function()
    local width, height = require("wgsim.heightmap").image_size(out .. "/matches.png")
    assert.is_true(width > 2 * 400 and height > 250 and height < 2 * 250)
    assert.is_true(lfs.attributes(out .. "/matches.png", "size") > 30000)
  end)
end)

describe("wgsim sweep", function()
  local rules, script, out = lua_file [[
    define.kind "coin" {}
    define.coin "heads" {} define.coin "tails" {} define.coin "edge" {}
    define.tuning "t" { bonus = 0 }
    define.measure "square" { value = function(world) return tonumber(world.seed) ^ 2 + tuning.t.bonus end }
    define.measure "draw" { value = function(world) return world:rng("draw"):number() end }
    define.measure "turns" { summed = true, value = function(world) return world.turn end }
    define.measure "coin" { of = "coin", value = function(world)
      return { [tonumber(world.seed) % 2 == 0 and "heads" or "tails"] = 1 }
    end }]], lua_file "defaults { size = '3x3', turns = 4 }", nil

  local function words(...) return { "sweep", script, "--rules", rules, "--out", out, ... } end
  local function sweep(...) return support.cli(words(...)) end
  local function on_seed(seed, code)
    local stage = 'define.stage "s" { run = function(world) if world.seed == "%d" then\n%s end end }'
    return lua_file(stage:format(seed, code))
  end
  before_each(function() out = support.temp_dir() end)

  it("writes each seed once, in order, with the measures that rules define", function()
    local result = sweep("--seeds", "10, 1-3,2-4", "--threads", "3")
    assert.are.equal("1 2 3 4 10", column(out .. "/sweep.csv", "seed"))
    assert.are.equal("1 4 9 16 100", column(out .. "/sweep.csv", "square"))
    assert.are.equal("10 10 10 10 10", column(out .. "/sweep.csv", "turns"))
    assert.are.equal("0 1 0 1 1", column(out .. "/sweep.csv", "coin_heads"))
    assert.matches("\nsquare +1 +26 +100 +41.76 +100%%\n", result.stdout)
    assert.matches("Never appeared +coin: edge\n", result.stdout)
  end)

  it("lets rules read a layer's history", function()
    sweep("--seeds", "1", "--mod", lua_file [[
      define.layer "age" { type = "integer", changes = true }
      define.system "age" { run = function(world) world.age = world.turn end }
      define.measure "values" { value = function(world) return #world:history("age", 0) end }]])
    assert.are.equal("5", column(out .. "/sweep.csv", "values"))
  end)

  it("keeps text as text", function()
    local mod = lua_file [[define.measure "name" { value = function(world)
      return ({ "=1+1", 'a,"b"\nc', "12", "-x", "" })[tonumber(world.seed)]
    end }]]
    sweep("--seeds", "1-6", "--mod", mod, "--where", "name == '=1+1' or name == '12'")
    assert.are.equal([['=1+1 a,"b" c 12 '-x  ]], column(out .. "/sweep.csv", "name"))
    assert.are.equal("1 3", column(out .. "/matches.csv", "seed"))
  end)

  it("finds seeds, and searches again without making them again", function()
    local mod = on_seed(2, 'print("made")')
    local first = sweep("--seeds", "1-9", "--mod", mod, "--where", "square > 10 and coin_heads == 1")
    assert.matches("seed 2: made.*Matches +3: 4, 6, 8\n", first.stdout)
    local second = sweep("--seeds", "1-9", "--mod", mod, "--where", "math.sqrt(square) > 50")
    assert.matches("9 were already measured.*Matches +none", second.stdout)
    assert.not_matches("made", second.stdout)
    assert.are.equal("", column(out .. "/matches.csv", "seed"))
    assert.matches("made", sweep("--seeds", "1-9", "--mod", mod, "--fresh").stdout)
    assert.matches("made", sweep("--seeds", "1-9", "--mod", mod, "--turns", "5").stdout)
  end)

  it("compares the same seeds with and without a mod", function()
    local result = sweep("--seeds", "1-3", "--compare", lua_file 'patch.tuning "t" { bonus = 5 } remove.coin "edge"')
    assert.are.equal("1 4 9", column(out .. "/sweep.csv", "square"))
    assert.are.equal("6 9 14", column(out .. "/compared.csv", "square"))
    assert.matches("seeds\nsquare +4.667 +9.667 +%+5 +0 +3\n\n", result.stdout)
  end)

  for how, case in pairs {
    ["fails"] = { 'error("no luck")', "mod.lua:2: no luck" },
    ["never ends"] = { "while true do end", "mod.lua:2: still running" },
    ["sticks inside C #slow"] = { '("a"):rep(300):find(".-.-.-.-.-.-b")', "mod.lua:2: still running" },
    ["runs out of memory"] = { 'local s = "x" while true do s = s .. s end', "out of memory" },
  } do
    it("makes a row of a seed that " .. how, function()
      local result = sweep("--seeds", "1-30", "--threads", "2", "--mod", on_seed(3, case[1]), "--time-limit", "0.3",
        "--memory-limit", "64M")
      assert.are.equal(0, result.status)
      assert.matches("1 of 30 seeds failed", result.stderr)
      for seed, row in ipairs(rows_of(out .. "/sweep.csv")) do
        assert.are.equal(seed == 3 and "" or tostring(seed * seed), row.square)
        assert.matches(seed == 3 and case[2] or "^$", row.error)
      end
    end)
  end

  it("fails when every seed does", function()
    local mod = lua_file 'patch.measure "coin" { value = function() return { head = 1 } end }'
    local result = sweep("--seeds", "1-2", "--mod", mod)
    assert.are.equal(1, result.status)
    assert.matches('mod.lua:1: measure "coin" counts "head".*heads', result.stderr)
  end)

  it("keeps seeds apart when a mod has state of its own", function()
    local mod = lua_file 'local n = 0 define.measure "n" { value = function() n = n + 1 return n end }'
    assert.matches("world.state", sweep("--seeds", "1-4", "--threads", "1", "--mod", mod).stderr)
    assert.are.equal("1 1 1 1", column(out .. "/sweep.csv", "n"))
  end)

  for signal, status in pairs { INT = 130, TERM = 143, KILL = 137 } do
    it("continues after SIG" .. signal, function()
      local options = { "--seeds", "1-20", "--threads", "1", "--mod", on_seed(8, held.HERE) }
      assert.are.equal(status, held.cli(words(table.unpack(options)), ("kill -%s $run"):format(signal)).status)
      assert.is_nil(lfs.attributes(out .. "/sweep.csv"))
      support.shell { "sh", "-c", 'printf "0123456789abcdef8,6" >>"$(ls "$0"/.measured/*)"', out }
      assert.matches("20, of which 7 were already measured", sweep(table.unpack(options)).stdout)
      local continued = support.read(out .. "/sweep.csv")
      assert.matches("20 were already", sweep(table.unpack(options)).stdout)
      sweep("--fresh", table.unpack(options))
      assert.are.equal(support.read(out .. "/sweep.csv"), continued)
    end)
  end

  it("gives the same CSV when GNU parallel splits it #slow", function()
    if support.shell { "parallel", "--version" }.status ~= 0 then return pending("GNU parallel is not installed") end
    local parts, mod = support.temp_dir(), on_seed(12, 'error("=odd, \\"one\\"")')
    local split = support.shell { "parallel", "--will-cite", "-q", support.PROGRAM, "sweep", script, "--rules", rules,
      "--mod", mod, "--seeds", "{}", "--out", parts .. "/{#}", "--quiet", ":::", "21-30", "1-10", "10-20",
      env = { PARALLEL_HOME = support.temp_dir() } }
    assert.are.equal(0, split.status, split.stderr)
    local merged = sweep("--mod", mod, "--merge", parts .. "/1/sweep.csv", parts .. "/2/sweep.csv",
      parts .. "/3/sweep.csv")
    assert.matches("30, of which 30 were already measured", merged.stdout)
    local text = support.read(out .. "/sweep.csv")
    sweep("--mod", mod, "--seeds", "1-30", "--fresh")
    assert.are.equal(support.read(out .. "/sweep.csv"), text)
  end)

  it("refuses to merge what does not belong", function()
    sweep("--seeds", "1-2")
    local part = support.write(support.temp_dir() .. "/part.csv", support.read(out .. "/sweep.csv"))
    assert.matches("part.csv:2: it was made with other", sweep("--size", "4x4", "--merge", part).stderr)
    support.write(part, support.read(part):sub(1, -8))
    assert.matches("part.csv:3: this row is cut short", sweep("--merge", part).stderr)
    assert.matches("not a sweep's CSV", sweep("--merge", script).stderr)
  end)

  it("refuses a wrong command line before any work", function()
    for message, arguments in pairs {
      ["runs backwards"] = { "--seeds", "9-1" },
      ["whole numbers and ranges"] = { "--seeds", "1..5" },
      ["at most 1000000 seeds"] = { "--seeds", "1-999999999999" },
      ['no column "sqare".*square'] = { "--where", "false and sqare > 1" },
      ["Lua expression"] = { "--where", "square != 1" },
      ['no column "os"'] = { "--where", "os.exit()" },
      ["--sheet must be"] = { "--sheet", "many" },
    } do
      local result = sweep(table.unpack(arguments))
      assert.are.equal(2, result.status)
      assert.matches(message, result.stderr)
    end
    assert.is_nil(lfs.attributes(out .. "/.measured"))
  end)
end)
