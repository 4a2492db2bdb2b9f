local support = require("spec.support")
local held = require("spec.support.held")
local lfs = require("lfs")

local KEEPSAKES = "spec/saves/keepsakes.lua"
local TOLD, TOLD_FILES = "--export=json,save,chronicle,html", "world.json world.wgs chronicle.md index.html"

-- Returns the folder that it wrote to.
local function run(arguments)
  local out = support.temp_dir()
  table.move({ "--out", out, "--quiet" }, 1, 3, #arguments + 1, arguments)
  if not table.concat(arguments, " "):find("--export", 1, true) then table.insert(arguments, "--export=json,save") end
  local result = support.cli(arguments)
  assert(result.status == 0, result.stderr)
  return out
end

local function resume(folder, turns, ...)
  return run { "resume", folder .. "/world.wgs", "--turns", tostring(turns), cwd = support.temp_dir(), ... }
end

local function assert_same(a, b, names)
  for name in (names or "world.json"):gmatch("%S+") do
    assert(support.read(a .. "/" .. name) == support.read(b .. "/" .. name), name .. " differs")
  end
end

-- A world.json in which nothing depends on how rules are numbered.
local function by_name(path)
  local world = require("cjson").decode(support.read(path))
  for layer, legend in pairs(world.legends) do
    for cell, value in ipairs(world.layers[layer]) do world.layers[layer][cell] = legend[value + 1] end
  end
  world.legends = nil
  return world
end

-- Records may have gained fields, but lists are as long as they were.
local function assert_holds(new, old, path)
  if type(old) ~= "table" then return assert(new == old, path .. " differs") end
  assert(type(new) == "table" and #new == #old, path .. " differs")
  for key, value in pairs(old) do assert_holds(new[key], value, path .. "." .. key) end
end

describe("wgsim resume", function()
  local function standard(turns, ...)
    return run { "standard", "--seed", "7", "--size", "duel", "--turns", tostring(turns), ... }
  end

  it("gives the same world as one straight run, in any number of steps", function()
    assert_same(standard(120), resume(resume(resume(standard(0), 1), 58, "--threads", "1"), 61), "world.json world.wgs")
  end)

  it("does so with mods and settings", function()
    local options = { "--mod", "classic", "--mod", KEEPSAKES, "--set", "land=50", "--set", "wrap=false" }
    assert_same(standard(50, table.unpack(options)), resume(standard(22, table.unpack(options)), 28))
  end)

  it("does so when a mod plays cards and writes to the layers on every turn", function()
    local mod = support.write(support.temp_dir() .. "/meddler.lua", [[
      define.hook "meddle" { on = "turn", run = function(world, _, rng)
        world:play_card(rng:pick(rules.card), world.all:sample(0.02, rng))
        for _, layer in ipairs(rules.layer) do
          if not (layer.value or layer.name:find("^_") or layer.name == "downstream") then
            world.all:sample(0.03, rng):set(layer.name, world[layer.name]:at(roll("from", world.cell_count)))
          end
        end
      end }]])
    assert_same(standard(45, "--mod", mod), resume(standard(12, "--mod", mod), 33), "world.json world.wgs")
  end)

  it("writes every file again with 0 turns", function()
    local first = standard(30, "--mod", KEEPSAKES, "--set", "picture_size=900", "--export", "json,save,png,svg")
    assert_same(first, resume(first, 0, "--export", "json,save,png,svg"), "world.json world.wgs map.png map.svg")
  end)

  it("takes settings and more mods", function()
    local mod = support.write(support.temp_dir() .. "/view.lua", [[
      define.export "view" { write = function(world, out) out:file("view.txt"):write(world.settings.view) end }]])
    local out = resume(standard(0), 0, "--set", "view=biomes", "--mod", mod, "--export", "view")
    assert.are.equal("biomes", support.read(out .. "/view.txt"))
  end)

  it("needs none of the files that made the world, and names none of their folders", function()
    local home = support.temp_dir()
    support.shell { "cp", "-r", "rules", home .. "/edited" }
    support.write(home .. "/edited/zz.lua", 'define.json_key "edited" { value = function() return 1 end }')
    support.write(home .. "/late.lua", "return 42")
    support.write(home .. "/beside.lua", 'define.list "visits" {}')
    support.write(home .. "/map.lua", [[
      use "standard" use "beside"
      define.system "visit" { every = 4, run = function(world)
        world.visits:add { require "late", world.all:sum(world.heightmap.value), world.heightmap.high }
      end }]])
    local picture = standard(0, "--export", "png", "--set", "picture_size=200") .. "/map.png"
    assert(os.rename(picture, home .. "/land.png"))
    local function make(turns)
      return run { home .. "/map.lua", "--rules", home .. "/edited", "--heightmap", home .. "/land.png", "--set",
        "land=40", "--size", "duel", "--seed", "1", "--turns", turns }
    end
    local short, long = make("2"), make("9")
    support.shell { "rm", "-r", home }
    assert_same(long, resume(short, 7), "world.json world.wgs")
    assert.matches('"edited":1', support.read(long .. "/world.json"))
    assert.not_matches('"edited"', support.read(resume(short, 7, "--current-rules") .. "/world.json"))

    local inside = support.shell { "zstd", "-dc", short .. "/world.wgs" }.stdout
    assert.is_truthy(inside:find("return 42", 1, true))
    assert.is_nil(inside:find(home, 1, true) or inside:find(support.ROOT .. "/", 1, true))
  end)

  it("refuses what is not a save, and writes nothing", function()
    local folder = support.temp_dir()
    support.write(folder .. "/text.wgs", "hello")
    for file, reason in pairs { ["text.wgs"] = "not a wgsim save", ["none.wgs"] = "No such", ["."] = "a folder" } do
      local result = support.cli { "resume", file, "--turns", "1", cwd = folder }
      assert.are.equal(1, result.status)
      assert.matches("^wgsim: cannot open " .. file .. ": .*" .. reason, result.stderr)
    end
    assert.is_nil(lfs.attributes(folder .. "/out"))
    assert.are.equal(2, support.cli { "resume" }.status)
    assert.are.equal(2, support.cli { "resume", standard(0) .. "/world.wgs", "--turns", "-1" }.status)
  end)

  it("is offered after Ctrl-C, which ends the turn and saves", function()
    local mod = support.write(support.temp_dir() .. "/wait.lua",
      ('define.system "wait" { run = function(world) if world.turn == 5 then %s end end }'):format(held.HERE))
    local out = support.temp_dir() .. "/it's here"
    local result = held.cli({ "standard", "--seed", "7", "--size", "duel", "--turns", "12", "--mod", mod, "--export",
      "json", "--out", out }, "kill -INT $run")
    assert.are.equal(130, result.status)
    local command = assert(result.stderr:match("after turn 5, and saved.-\n  wgsim (resume .-)\n"), result.stderr)
    assert.are.equal(0, support.shell { "sh", "-c", '"$0" ' .. command, support.PROGRAM }.status)
    assert_same(standard(12, "--mod", mod), out)
  end)

  for name in lfs.dir("spec/saves") do
    local release = name:match("^(.*)%.wgs$")
    if release then
      local path = support.ROOT .. "/spec/saves/" .. name

      it("opens the save of release " .. release .. " whole", function()
        local out = run { "resume", path, "--turns", "0" }
        assert_holds(by_name(out .. "/world.json"), by_name("spec/saves/" .. release .. ".json"), "world")
      end)

      -- The oldest save goes through every migration.
      local tag = release == "1.0.0" and "" or " #slow"
      it("continues the save of release " .. release .. ", with all its exports" .. tag, function()
        local exports = select(2, require("wgsim.save.save").open(path)).domains.export.names
        local out = run { "resume", path, "--turns", "10", "--set", "picture_size=800", "--export",
          table.concat(exports, ",") }
        assert.matches('"turn":50,.*%[45,1,%d+%],%[45,3,%d+%]', support.read(out .. "/world.json"))
      end)

      it("continues the save of release " .. release .. " under today's rules", function()
        local out = run { "resume", path, "--turns", "10", "--current-rules" }
        assert.matches('"turn":50,', support.read(out .. "/world.json"))
      end)
    end
  end

  it("continues default worlds exactly #slow", function()
    for seed = 1, 3 do
      local function make(turns) return run { "standard", "--seed", tostring(seed), "--turns", turns, TOLD } end
      assert_same(make("600"), resume(make("350"), 250, TOLD), TOLD_FILES)
    end
  end)

  for _, folder in ipairs { "scripts", "mods" } do
    for _, name in ipairs(require("wgsim.rules.mod").shipped_names(folder)) do
      it(("continues %s/%s exactly #slow"):format(folder, name), function()
        local function make(turns)
          return run { "--seed", "3", "--size", "tiny", "--turns", turns, TOLD,
            table.unpack(folder == "mods" and { "standard", "--mod", name } or { name }) }
        end
        assert_same(make("150"), resume(make("61"), 89, TOLD), TOLD_FILES)
      end)
    end
  end
end)
