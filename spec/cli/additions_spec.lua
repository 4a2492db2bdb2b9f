-- The summary's `Added` lines, against what world.json holds.
local json = require("cjson")
local support = require("spec.support")

local function added(mod, turns)
  local folder = support.temp_dir()
  support.write(folder .. "/mod.lua", mod)
  local result = support.cli {
    "standard", "--mod", "mod.lua", "--size", "tiny", "--seed", "1", "--turns", tostring(turns or 0),
    "--export", "json", "--out", "made", cwd = folder,
  }
  assert(result.status == 0, result.stderr)
  return result.stdout:match("\nAdded +(.-)\n%S"), json.decode(support.read(folder .. "/made/world.json"))
end

local function hexes(world, layer, name)
  local count = 0
  for _, value in ipairs(world.layers[layer]) do
    if world.legends[layer][value + 1] == name then count = count + 1 end
  end
  return count
end

describe("the summary of what mods added", function()
  it("is absent when rules are only patched or removed", function()
    assert.is_nil((added('patch.biome "taiga" { cost = 7 }\nremove.disaster "wildfire"')))
  end)

  it("counts what each rule made", function()
    local text, world = added([[
      define.biome "moor" { color = "#a8559f", habitability = 20, on = { height = { min = 30, max = 40 } } }
      define.resource "jet" { class = "bonus" }
      define.deposit "jet" { resource = "jet", on = { plot = "flat" }, frequency = 20 }
      define.culture_type "everyone" { on = {} }
      define.wonder "spire" { title = "Spire", weight = 100000, on = { plot = "flat" } }
      define.village_type "inn" { weight = 1000 }
      define.disaster "fog" { causes = { damp = { chance = 0.01 } } }
    ]], 3)
    for layer, name in pairs { biome = "moor", resource = "jet", village_type = "inn" } do
      assert.matches(("%s (%d hexes)"):format(name, hexes(world, layer, name)), text, 1, true)
    end
    assert.matches(("everyone (%d cultures)"):format(#world.cultures), text, 1, true)
    assert.matches(("fog (%d hexes now)"):format(hexes(world, "disaster", "fog")), text, 1, true)
    assert.matches("spire (1 wonder)", text, 1, true)
  end)

  it("remembers a disaster that has ended", function()
    local text = added([[
      define.disaster "quake" { lifespan = 1 }
      define.hook "shake" { on = "turn", turn = 2, run = function(world)
        world:start_disaster("quake", world.starts[1].cell)
      end }
    ]], 6)
    assert.equal("quake (last on turn 2)", text)
  end)

  it("says what each rule that made nothing lacks, and such rules change no hex", function()
    local text, world = added([[
      define.biome "void" { color = "#ffffff", on = { height = 101 } }
      define.culture_type "ghosts" { on = { height = 101 } }
      define.resource "jet" { class = "bonus" }
      define.resource "tin" { class = "strategic" }
      define.deposit "tin" { resource = "tin", on = { height = 101 }, frequency = 5 }
      define.resource "honey" { class = "luxury" }
      define.resource "myrrh" { class = "luxury", on = { height = 101 } }
      define.disaster "quake" {}
      define.disaster "comet" { causes = { fate = { chance = 1, on = { height = 101 } } } }
    ]], 2)
    for name, reason in pairs {
      void = "its `on` fits no hex", ghosts = "no culture began", jet = "it needs a deposit",
      tin = "its deposits found no plot", honey = "it needs a place to lie", myrrh = "a world draws only some",
      quake = "it has no `causes`", comet = "it has not struck yet",
    } do
      assert.matches(("no %s: %s"):format(name, reason), text, 1, true)
    end
    local _, plain = added("", 2)
    for _, layer in ipairs { "biome", "resource", "disaster" } do
      for _, name in ipairs(plain.legends[layer]) do
        assert.equal(hexes(plain, layer, name), hexes(world, layer, name), name)
      end
    end
  end)

  it("suggests a deposit that works as written", function()
    local jet = 'define.resource "jet" { class = "bonus" }\n'
    assert.matches("^jet %(%d+ hexes%)", (added(jet .. added(jet):match("such as (.*)"))))
  end)

  it("does not blame a disaster when no turns were run", function()
    assert.equal("no quake: no turns were run", (added('define.disaster "quake" {}')))
  end)
end)
