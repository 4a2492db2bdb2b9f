-- A mod's name wins over any that came after 1.0.0.
local support = require("spec.support")

-- A small base in place of the real one. Only `land`, `height` and the folder `terrain` are names of 1.0.0.
local BASE = {
  ["load_order.lua"] = 'return { "terrain", "guilds" }',
  ["terrain/ground.lua"] = [[
    define.layer "height" { type = "integer", default = 0 }
    define.kind "biome" { fields = { yield = { type = "integer", default = 3 } } }
    define.biome "taiga" { yield = 4 }
    define.tuning "lift" { by = 10 }
    define.setting "tilt" { type = "integer", default = 100 }
    define.kind "fold" { fields = { by = "integer" } }
    define.fold "deep" { by = 1000 }
    define.event "lifted" {}
    define.hook "count" { on = "lifted", run = function(world) world.state.heard = true end }
    define.stage "last" { after = "lift", run = function(world) world.state.last = world.height[0] end }
    define.stage "lift" { run = function(world)
      world.height = tuning.lift.by + world.settings.tilt + rules.fold.deep.by + rules.biome.taiga.yield
      world:emit("lifted")
      world.state.guilds = defined("list", "guilds")
    end }
  ]],
  ["terrain/caves.lua"] = [[
    define.layer "cave" { type = "boolean" }
    define.stage "dig" { run = function(world) world.cave, world.state.dug = true, true end }
  ]],
  ["guilds/list.lua"] = 'define.list "guilds" {}',
  ["guilds/found.lua"] = 'define.stage "found" { run = function(world) world.guilds:add { ours = true } end }',
}

local function run(mod)
  local folder = support.temp_dir()
  support.shell { "mkdir", "-p", "rules/terrain", "rules/guilds", cwd = folder }
  for file, text in pairs(BASE) do support.write(folder .. "/rules/" .. file, text) end
  local mods = require("wgsim.rules.mod")
  local ruleset = require("wgsim.rules.loader").load {
    base = mods.base(folder .. "/rules"), unseen = true, script = mods.open(support.write(folder .. "/mod.lua", mod)),
  }
  local notes = {}
  for index, warning in ipairs(ruleset.registry.warnings) do notes[index] = warning.message:gsub(folder .. "/", "") end
  return support.world { ruleset = ruleset, size = "2x2" }, notes
end

describe("a mod's name", function()
  it("makes a later family step aside, with one note", function()
    local world, notes = run 'define.layer "guilds" { type = "integer", default = 7 }\ndefine.list "found" {}'
    assert.are.same({ 7, false, 1114 }, { world.guilds[0], world.state.guilds, world.state.last })
    assert.are.same({ 'note: mod.lua:1 has its own "guilds", so rules/guilds steps aside' }, notes)
  end)

  it("makes a later file of an older family step aside", function()
    local world, notes = run 'define.list "cave" {}'
    assert.are.same({ 0, 1114, true }, { #world.cave, world.state.last, world.state.guilds })
    assert.is_nil(world.state.dug)
    assert.are.same({ 'note: mod.lua:1 has its own "cave", so rules/terrain/caves.lua steps aside' }, notes)
  end)

  it("leaves our stages, tunings, settings, kinds, events and fields at work beside its own", function()
    local world = run [[
      define.tuning "lift" { by = "hand" }
      define.setting "tilt" { type = "text", default = "left" }
      define.kind "fold" { fields = { by = "string" } }
      define.fold "deep" { by = "paper" }
      define.event "lifted" {}
      define.event "resumed" {}
      patch.kind "biome" { fields = { yield = { type = "string", default = "wood" } } }
      define.layer "zone" { of = "biome" }
      define.stage "lift" { run = function(world)
        world:emit("resumed")
        world.state.theirs = {
          tuning.lift.by, world.settings.tilt, rules.fold.deep.by, rules.biome.taiga.yield, world.zone.yield[0],
          world:listening("lifted"),
        }
      end }
    ]]
    assert.are.same({ "hand", "left", "paper", "wood", "wood", false }, world.state.theirs)
    assert.are.same({ 1114, true }, { world.state.last, world.state.heard })
  end)

  it("wins over a later method of expressions", function()
    local world = run [[
      patch.kind "biome" { fields = { distance = { type = "integer", default = 5 } } }
      define.layer "zone" { of = "biome" }
    ]]
    assert.are.equal(5, world.zone.distance[0])
  end)

  it("does not win over a name of 1.0.0", function()
    assert.matches('layer "height" is already defined', support.failure { script = 'define.layer "height" {}' })
  end)
end)
