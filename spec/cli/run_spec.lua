-- The program as a user runs it.
local lfs = require("lfs")
local support = require("spec.support")

local function world_json(arguments)
  local out = support.temp_dir()
  local words = { "standard", "--seed", "7", "--turns", "12", "--export", "json", "--out", out, "--size",
    arguments.size or "duel" }
  table.move(arguments, 1, #arguments, #words + 1, words)
  words.env = arguments.env
  local run = support.cli(words)
  assert.equal(0, run.status, run.stderr)
  return support.read(out .. "/world.json")
end

describe("wgsim", function()
  it("gives the same bytes across processes, threads, kernels and CPU features", function()
    local size = "300x200" -- large enough to be shared among threads
    local first = world_json { "--threads", "1", size = size }
    assert.is_true(first == world_json { "--threads", "2", size = size })
    assert.is_true(first == world_json { "--threads", "7", size = size })
    assert.is_true(first == world_json {
      size = size, env = { WGSIM_PORTABLE = "1", GLIBC_TUNABLES = "glibc.cpu.hwcaps=-FMA,-AVX2,-FMA4" },
    })
  end)

  it("takes a changed cost from the rules with no rebuild", function()
    local copy = support.temp_dir() .. "/rules"
    support.shell { "cp", "-r", "rules", copy }
    local unchanged = world_json { "--rules", copy }
    assert.is_true(unchanged == world_json {})
    local path = copy .. "/terrain/biomes.lua"
    support.write(path, (support.read(path):gsub("cost = 50,", "cost = 900,")))
    assert.is_false(unchanged == world_json { "--rules", copy })
  end)

  it("works from any folder, and prints a command that repeats the run", function()
    local folder = support.temp_dir()
    local run = support.cli {
      "scripts/standard.lua", "--seed", "it's $HOME/..", "--size", "duel", "--turns", "3", "--export", "json",
      cwd = folder,
    }
    local path = folder .. "/" .. run.stdout:match("Files%s+(out/standard%-[^/]*/world.json)")
    local first = support.read(path)
    os.remove(path)
    support.shell { "sh", "-c", support.PROGRAM .. run.stdout:match("Repeat%s+wgsim([^\n]*)"), cwd = folder }
    assert.is_true(first == support.read(path))
  end)

  for _, case in ipairs {
    { 2, "did you mean .*'%-%-seed'", "--sed", "1" },
    { 2, 'Did you mean "land"', "--set", "lnad=3" },
    { 2, "from 0 to 100", "--set", "land=101" },
    { 2, "write 35%% or 0.35%%", "--set", "land=0.35" },
    { 2, "true or false", "--set", "wrap=maybe" },
    { 2, "TOP:BOTTOM", "--set", "latitude=95:0" },
    { 2, "KEY=VALUE", "--set", "land" },
    { 2, 'Did you mean "small"', "--size", "smal" },
    { 2, "16777216 hexes", "--size", "5000x5000" },
    { 2, "whole number from 0", "--turns", "-3" },
    { 2, "from 1 to", "--threads", "0" },
    { 2, 'Did you mean "json"', "--export", "jsno" },
    { 1, "missing.png", "--heightmap", "missing.png" },
    { 1, "Makefile: .*PNG", "--heightmap", "Makefile" },
    { 1, 'Did you mean "classic"', "--mod", "clasic" },
  } do
    it(("refuses %s %s"):format(case[3], case[4]), function()
      local out = support.temp_dir() .. "/out"
      local run = support.cli { "standard", "--out", out, table.unpack(case, 3) }
      assert.equal(case[1], run.status)
      assert.matches(case[2]:lower(), run.stderr:lower())
      assert.is_nil(lfs.attributes(out))
    end)
  end

  it("names the file, line, rule and turn of an error, and keeps earlier output", function()
    local folder = support.temp_dir()
    local earlier = support.write(folder .. "/world.json", "earlier")
    local mod = support.write(support.temp_dir() .. "/broken.lua", [[
      define.export "broken" { write = function(world, out)
        out:file("half.txt"):write("half")
        return world.heigth.x
      end }
    ]])
    local run = support.cli {
      "standard", "--size", "duel", "--turns", "2", "--mod", mod, "--export", "json,broken", "--out", folder,
    }
    assert.equal(1, run.status)
    assert.matches('broken.lua:3: .*Did you mean "height".*in export "broken", on turn 2', run.stderr)
    assert.equal("earlier", support.read(earlier))
    assert.equal("recovered.wgs\nworld.json\n", support.shell({ "ls", "-A", "--ignore=.wgsim-files", folder }).stdout)
  end)
end)
