-- define, patch and remove; the order of steps; events.
local support = require("spec.support")

local ORES = [[
  define.kind "ore" { fields = {
    depth = { type = "integer", min = 0, default = 1 },
    tags = { type = "list", of = "string", default = {} },
    yield = { type = "map", of = "number", default = {} },
    beside = { type = "rule", of = "ore", optional = true },
    hints = { type = "list", of = { type = "rule", of = "ore", weak = true }, default = {} },
  } }
  define.ore "tin" { depth = 5, tags = { "soft", "grey" }, yield = { low = 1, high = 2 } }
]]

local function rules_of(script)
  return support.load({ rules = false, script = ORES .. script }).env.rules
end

local function order_of(scripts)
  local mods = {}
  for index = 2, #scripts do mods[index - 1] = support.write(support.temp_dir() .. "/mod.lua", scripts[index]) end
  local names = {}
  for index, stage in ipairs(support.load({ rules = false, script = scripts[1], mods = mods }).lists.stage) do
    names[index] = stage.name
  end
  return table.concat(names, " ")
end

local function stage(name, fields)
  return ('define.stage "%s" { run = function() end, %s }\n'):format(name, fields or "")
end

describe("rules", function()
  it("merge maps, replace lists and unset fields in a patch", function()
    local tin = rules_of('patch.ore "tin" { depth = unset, tags = { "dull" }, yield = { high = 9 } }').ore.tin
    assert.same({ 1, { "dull" }, { low = 1, high = 9 } }, { tin.depth, tin.tags, tin.yield })
  end)

  it("give a patch's function the old values", function()
    assert.equal(10, rules_of('patch.ore "tin" (function(old) return { depth = old.depth * 2 } end)').ore.tin.depth)
  end)

  it("may name a rule that is defined later, and take a lone item as a list", function()
    local ores = rules_of('patch.ore "tin" { beside = "lead", hints = "lead" } define.ore "lead" {}').ore
    assert.equal(ores.lead, ores.tin.beside)
    assert.same({ ores.lead }, ores.tin.hints)
  end)

  it("drop weak references to a removed rule, and refuse others", function()
    local ores = rules_of('define.ore "lead" { hints = { "tin" } } remove.ore "tin"').ore
    assert.same({ 1, 0 }, { #ores, #ores.lead.hints })
    assert.is_nil(ores.tin)
    local message = support.failure {
      rules = false, script = ORES .. 'define.ore "lead" { beside = "tin" }\nremove.ore "tin"',
    }
    assert.matches('script.lua:9: ore "lead": beside names the ore "tin", which was removed at script.lua:10', message,
      1, true)
  end)

  it("report every mistake at once, each on its line", function()
    local script = ORES .. 'define.ore "lead" {\n  dept = 2,\n  tags = { 4 },\n}\n'
      .. 'define.ore "tin" {}\npatch.ore "tim" {}'
    local message = support.failure { rules = false, script = script }
    assert.matches('script.lua:10: [^\n]*Did you mean "depth"', message)
    assert.matches("script.lua:11: [^\n]*must be text", message)
    assert.matches("script.lua:13: [^\n]*already defined at script.lua:8", message)
    assert.matches('script.lua:14: [^\n]*Did you mean "tin"', message)
  end)

  it("are read-only once frozen", function()
    assert.error_matches(function() rules_of("").ore.tin.depth = 3 end, "read%-only")
  end)

  it("hold a tuning's patches to its first fields and types", function()
    local tides = 'define.tuning "tides" { reach = 2 } '
    assert.matches('Did you mean "reach"', support.failure {
      rules = false, script = tides .. 'patch.tuning "tides" { raech = 1 }',
    })
    assert.matches("must be a number", support.failure {
      rules = false, script = tides .. 'patch.tuning "tides" { reach = "1" }',
    })
  end)
end)

describe("order", function()
  local base = stage("c", 'after = "b"') .. stage("a") .. stage("b", 'after = "a"')

  it("follows before and after, and otherwise definition", function()
    assert.equal("a b c d", order_of { base .. stage("d") })
  end)

  it("puts a mod's step right beside the one that it names", function()
    assert.equal("a x b y c", order_of { base, stage("x", 'after = "a"') .. stage("y", 'before = "c"') })
  end)

  it("keeps the place of a removed step", function()
    assert.equal("a x c", order_of { base, 'remove.stage "b"' .. stage("x", 'after = "b"') })
  end)

  it("names a cycle", function()
    assert.matches("cycle: .*b before c", support.failure {
      rules = false, script = base .. 'patch.stage "a" { after = "c" }',
    })
  end)
end)

describe("turns", function()
  it("run scheduled events, then systems in order, then hooks", function()
    local world = support.world { rules = false, size = "4x4", turns = 4, script = [[
      local function log(world, text) world.state.log = (world.state.log or "") .. text end
      define.event "bell" {}
      define.system "second" { after = "first", every = 2, run = function(world) log(world, "b") end }
      define.system "first" { run = function(world) log(world, "a") end }
      define.hook "start" { on = "generated", run = function(world) world:schedule(3, "bell", { sound = "!" }) end }
      define.hook "hear" { on = "any", run = function(world, event) log(world, event.sound .. event.turn) end }
      define.hook "end" { on = "turn", run = function(world) log(world, " ") end }
    ]] }
    assert.equal("a ab !3a ab ", world.state.log)
  end)

  it("give a stream the same numbers whatever other rules draw", function()
    local drawing = 'define.system "mine" { run = function(world, rng) world.state.drawn = rng:number() end }'
    local greedy = 'define.system "theirs" { run = function(_, rng) rng:number() end }'
    local function drawn(script) return support.world({ rules = false, script = script, turns = 2 }).state.drawn end
    assert.equal(drawn(drawing), drawn(greedy .. drawing))
  end)

  it("stop hooks that announce each other for ever", function()
    assert.matches("endless chain", support.failure { rules = false, turns = 1, script = [[
      define.event "echo" {}
      define.hook "again" { on = { "echo", "turn" }, run = function(world) world:emit("echo") end }
    ]] })
  end)
end)
