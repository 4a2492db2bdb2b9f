-- Mods as packages: manifests, the mods folder, zips, replaced base files, and how they travel in a save.
local cjson = require("cjson")
local support = require("spec.support")
local new_files = require("wgsim.files.new_files")

local home

local function put(files)
  for path, text in pairs(files) do new_files.put(home .. "/" .. path, text) end
end

local function wgsim(...)
  return support.cli { cwd = home, env = { XDG_DATA_HOME = home .. "/data" }, ... }
end

local function succeed(...)
  local result = wgsim(...)
  assert(result.status == 0, result.stderr)
  return result
end

local function refusal(...)
  local result = wgsim(...)
  assert.equal(1, result.status)
  return result.stderr
end

local function make(out, turns, ...)
  succeed("standard", "--seed=1", "--size=30x20", "--turns=" .. turns, "--export=save,json", "--out", out, ...)
  return support.read(home .. "/" .. out .. "/world.json")
end

local function resume(from, turns, ...)
  succeed("resume", from .. "/world.wgs", "--turns=" .. turns, "--export=json", "--out=resumed", ...)
  return support.read(home .. "/resumed/world.json")
end

-- A mod that prints its name as it loads.
local function package(name, manifest)
  manifest.name = name
  put { [name .. "/mod.json"] = cjson.encode(manifest), [name .. "/main.lua"] = ("print %q"):format(name) }
end

local function change(path, old, new)
  local text, count = support.read(home .. "/" .. path):gsub(old, new, 1)
  assert(count == 1, old)
  put { [path] = text }
end

describe("packages:", function()
  before_each(function() home = support.temp_dir() end)

  it("what a mod requires loads first, once, and an optional mod only if it is there", function()
    package("guilds", { requires = { "towns", "coinage >= 1.9" }, optional = { "banks", "absent" }, wgsim = "2.0" })
    package("banks", { requires = { "coinage" } })
    package("coinage", { version = "1.10", optional = { "guilds" } })
    assert.equal("coinage\nguilds\n", succeed("check", "--quiet", "--mod=guilds").stdout)
    assert.equal("coinage\nbanks\nguilds\n", succeed("check", "--quiet", "--mod=guilds", "--mod=banks").stdout)
    assert.equal("coinage\nguilds\n", succeed("check", "--quiet", "--mod=coinage", "--mod=guilds").stdout)
  end)

  for message, manifests in pairs {
    ['a requires b, but there is no script or mod "b"'] = { a = { requires = { "b" } } },
    ["a requires b requires a"] = { a = { requires = { "b" } }, b = { requires = { "a" } } },
    ["a needs b >= 2, but b is version 1.9"] = { a = { requires = { "b >= 2" } }, b = { version = "1.9" } },
    ["a conflicts with classic"] = { a = { conflicts = { "classic" } } },
    ["a requires the family faiths, which requires towns, which was removed at mods/classic"] = {
      a = { requires = { "faiths" } },
    },
    ["a needs wgsim 99.1 or later"] = { a = { wgsim = "99.1" } },
    ['there is no field "require". Did you mean "requires"'] = { a = { require = { "b" } } },
    ['"version" must be a version in quotes'] = { a = { version = 1.5 } },
    ['"requires" must be a list'] = { a = { requires = { "b => 2" } } },
  } do
    it("refuses: " .. message, function()
      for name, manifest in pairs(manifests) do package(name, manifest) end
      local stderr = refusal("check", "--mod=classic", "--mod=a")
      assert.matches("^%a/mod.json:1: ", stderr)
      assert.matches(message, stderr, 1, true)
    end)
  end

  it("reads a manifest as editors save it, and names the line of bad JSON", function()
    put { ["a/mod.json"] = '\xEF\xBB\xBF{\r\n"name": "a"\r\n}\r\n' }
    succeed("check", "--mod=a")
    put { ["a/mod.json"] = '{\n"name": "a",\n}' }
    assert.matches("^a/mod.json:3: this is not JSON", refusal("check", "--mod=a"))
  end)

  it("`use` means the mod of that name that --mod gives", function()
    put { ["one/a.lua"] = 'use "other" print "a"', ["two/other.lua"] = 'print "other"' }
    assert.equal("other\na\n", succeed("check", "--quiet", "--mod=one/a.lua", "--mod=two/other.lua").stdout)
  end)

  it("a clash of names gives both places and the ways out, and remove.family is one", function()
    put { ["a.lua"] = 'print "once"\ndefine.list "towns" {}\ndefine.layer "routes" { type = "boolean" }' }
    local stderr = refusal("check", "--mod=a.lua")
    assert.matches('a.lua:2: list "towns" is already defined at rules/towns/.-lua:%d.-remove.family "towns"', stderr)
    change("a.lua", "^", 'remove.family "towns" ')
    assert.equal("once\n", succeed("check", "--quiet", "--mod=a.lua").stdout)
    change("a.lua", '"towns"', '"terrain"')
    assert.matches('a.lua:1: the family "terrain" cannot be removed', refusal("check", "--mod=a.lua"))
    change("a.lua", '"terrain"', '"town"')
    assert.matches('there is no family "town". Did you mean "towns"', refusal("check", "--mod=a.lua"))
  end)

  for _, family in ipairs { "places", "towns", "routes", "empires", "rulers", "faiths" } do
    it("a mod may fill a list of its own with the name of a family that it removes: " .. family, function()
      put { ["a.lua"] = ([[remove.family "NAME" define.list "NAME" {}
        define.stage "mine" { after = "ruins", run = function(world) world.NAME:add { name = "Mine", cell = 5 } end }]])
        :gsub("NAME", family) .. "" }
      succeed("standard", "--seed=1", "--size=duel", "--turns=30", "--mod=a.lua", "--set=picture_size=200",
        "--export=png,html,save,chronicle,csv,geojson,gazetteer,tiled,freeciv")
    end)
  end

  it("an edited table file, zipped into the mods folder, runs by name and travels in the save", function()
    succeed("edit", "disasters/natural.lua", "stormy")
    change("stormy/replace/disasters/natural.lua", '"wildfire" {', '"wildfire" { title = "Inferno",')
    put { ["data/wgsim/mods/readme.txt"] = "" }
    support.shell { "python3", "-m", "zipfile", "-c", "data/wgsim/mods/stormy-0.1.zip", "stormy", cwd = home }
    support.shell { "rm", "-r", "stormy", cwd = home }
    assert.matches("stormy%-0.1.zip is not a folder", refusal("edit", "terrain/biomes.lua", "stormy"))
    assert.matches("Inferno.*zip/replace/disasters/natural.lua:%d", succeed("rules", "wildfire", "--mod=stormy").stdout)
    local long = make("long", 12, "--mod=stormy")
    make("short", 5, "--mod=stormy")
    support.shell { "rm", "-r", "data", cwd = home }
    assert(long == resume("short", 7))
    assert.matches("Inferno", support.shell { "zstd", "-dc", home .. "/short/world.wgs" }.stdout)
  end)

  it("a replacement is refused once its original has changed, unless it is a table file", function()
    for _, file in ipairs { "terrain/biomes.lua", "empires/moves.lua" } do
      succeed("edit", file, "mine")
      change("mine/replace/" .. file, "^", "-- mine\n")
    end
    assert.matches("already exists", refusal("edit", "empires/moves.lua", "mine"))
    change("mine/replace/originals.json", '(biomes.lua":")%x', "%1x")
    succeed("check", "--mod=mine")
    change("mine/replace/originals.json", '(moves.lua":")%x', "%1x")
    assert.matches("^mine/replace/empires/moves.lua:1: .*has since changed", refusal("check", "--mod=mine"))
  end)

  it("refuses a replacement of no file, and two of one file", function()
    package("a", {})
    package("b", {})
    put { ["a/replace/cultures/type.lua"] = "", ["b/replace/rulers/traits.lua"] = "" }
    assert.matches('Did you mean "cultures/types.lua"', refusal("check", "--mod=a"))
    put { ["a/replace/rulers/traits.lua"] = "-- other" }
    assert.matches("a and b both replace rulers/traits.lua", refusal("check", "--mod=a", "--mod=b"))
  end)

  it("a save holds the edited base files and no others, until --current-rules", function()
    support.shell { "cp", "-r", support.ROOT .. "/rules", home }
    change("rules/empires/tuning.lua", "spread_chance = ranged%([%d.]+", "spread_chance = ranged(0.9")
    os.remove(home .. "/rules/rulers/epithets.lua")
    local long = make("long", 12, "--rules=rules")
    make("short", 5, "--rules=rules")
    support.shell { "rm", "-r", "rules", cwd = home }
    assert(long == resume("short", 7) and long ~= resume("short", 7, "--current-rules"))
    assert.not_matches("define.biome", support.shell { "zstd", "-dc", home .. "/short/world.wgs" }.stdout)
    local command = succeed("unpack", "short/world.wgs", "--out=u").stdout:match("Resume +wgsim resume %S+ (.*)\n")
    assert.equal("--mod u/standard.lua --mod u/edited_rules", command)
    assert.equal("", support.shell { "find", "u", "-name", "lazy", cwd = home }.stdout)
    assert(long == resume("short", 7, "--mod=u/standard.lua", "--mod=u/edited_rules"))
  end)

  it("a family that a save lacks stays off, until --current-rules", function()
    put { ["a.lua"] = 'remove.family "rulers"' }
    make("short", 2, "--mod=a.lua")
    put { ["a.lua"] = "" }
    assert.is_nil(cjson.decode(resume("short", 1, "--mod=a.lua")).rulers)
    assert.is_table(cjson.decode(resume("short", 1, "--mod=a.lua", "--current-rules")).rulers)
  end)

  it("--set changes a tuning as a patch does, within its range, and a save keeps it", function()
    put { ["a.lua"] = 'patch.tuning "empires" { spread_chance = 0.9 }' }
    local set, patched = make("long", 9, "--set=empires.spread_chance=0.9"), make("patched", 9, "--mod=a.lua")
    assert(set:gsub('"empires.spread_chance":0.9,', "") == patched and set ~= patched)
    make("short", 4, "--set=empires.spread_chance=0.9")
    assert(set == resume("short", 5))
    for assignment, message in pairs {
      ["empires.spread_chance=7"] = "from 0 to 1", ["empires.sprad_chance=1"] = 'Did you mean "spread_chance"',
      ["empire.x=1"] = 'Did you mean "empires"',
    } do
      local result = wgsim("check", "--set", assignment)
      assert.equal(2, result.status)
      assert.matches(message, result.stderr)
    end
  end)

  for fault, text in pairs { ["clashes"] = 'define.list "towns" {}', ["is not Lua"] = "end" } do
    it("a world opens whole when its mod " .. fault, function()
      put { ["a.lua"] = [[
        define.biome "heath" { color = "#a070a0", priority = 999, on = { surface = "land", height = { max = 25 } } }
        define.layer "omen" { names = { "good", "bad" } }
        define.list "shrines" {}
        define.setting "piety" { type = "integer", default = 3 }
        define.stage "omens" { after = "ruins", run = function(world)
          world.omen = where(chance("omen", 0.5), "good", "bad")
          world.shrines:add { cell = 5, biome = rules.biome.heath }
        end }]] }
      local whole = cjson.decode(make("short", 3, "--mod=a.lua"))
      -- As a later release would find it.
      local world, ruleset = require("wgsim.save.save").open(home .. "/short/world.wgs")
      ruleset.mods[1].files["a.lua"] = ruleset.mods[1].files["a.lua"] .. "\n" .. text
      do
        local file <close> = assert(io.open(home .. "/short/world.wgs", "wb"))
        require("wgsim.save.save").write(world, file)
      end
      assert.matches("a.lua:9: .*%-%-export json,csv.*wgsim unpack", refusal("resume", "short/world.wgs", "--turns=1"))
      local opened = cjson.decode(resume("short", 0))
      for _, layer in ipairs { "biome", "omen", "height", "empire", "tile" } do
        for cell, value in ipairs(whole.layers[layer]) do
          local function meaning(of, number) return of.legends[layer] and of.legends[layer][number + 1] or number end
          assert.equal(meaning(whole, value), meaning(opened, opened.layers[layer][cell]))
        end
      end
      assert.same({ whole.shrines, whole.towns, whole.settings }, { opened.shrines, opened.towns, opened.settings })
      succeed("unpack", "short/world.wgs", "--out=u")
      change("u/a.lua", "[^\n]*$", "")
      assert.equal(4, cjson.decode(resume("short", 1, "--mod=u/a.lua")).turn)
    end)
  end

  it("a save of format 1 keeps its edited table file, and one with another edit still opens", function()
    local codec, container = require("wgsim.codec"), require("wgsim.save.container")
    local function edited(file, text, release)
      container.read(("spec/saves/%s.wgs"):format(release or "1.1.0"), function(reader)
        local header, data = codec.unpack(reader:block(), error), reader:block()
        local files = header.rules.mods[header.rules.base].files
        files[file] = files[file] .. text
        local layers, newest = reader.expander:read(1 << 24), container.FORMAT
        local out <close> = assert(io.open(home .. "/world.wgs", "wb"))
        container.FORMAT = 1
        container.write(out, function(writer)
          writer.block { codec.pack(header, error) }
          writer.block { data }
          writer.bytes(layers)
        end)
        container.FORMAT = newest
      end)
    end
    edited("terrain/biomes.lua", 'print "edited"')
    assert.matches("^edited\n", succeed("resume", "world.wgs", "--turns=2", "--export=none").stdout)
    for _, file in ipairs { "cultures/types.lua", "placement/data/luxuries.lua" } do
      edited(file, 'print "edited"', "1.0.0")
      assert.matches("^edited\n", succeed("resume", "world.wgs", "--turns=2", "--export=none").stdout)
    end
    edited("empires/register.lua", "-- edited")
    assert.matches("rules/empires/register.lua that has since changed", refusal("resume", "world.wgs", "--turns=2"))
    assert.equal(40, cjson.decode(resume(".", 0)).turn)
    assert.equal(42, cjson.decode(resume(".", 2, "--current-rules")).turn)
  end)
end)
