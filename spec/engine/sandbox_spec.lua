-- The environment of rules: nothing that varies between runs, and no way to the machine.
local support = require("spec.support")

describe("the environment", function()
  local env = support.load({ rules = false }).env

  for _, name in ipairs { "io", "os", "load", "dofile", "loadfile", "debug", "package", "coroutine", "xpcall", "rawget",
    "rawset", "collectgarbage", "_G", "lfs" } do
    it("has no " .. name, function()
      assert.matches('script.lua:1: "' .. name .. '" is not', support.failure {
        rules = false, script = "local _ = " .. name,
      })
    end)
  end

  for script, message in pairs {
    ["math.random()"] = "differs between runs",
    ["total = 1"] = "write local total",
    ["setmetatable({}, { __gc = print })"] = "garbage collector",
    ["for _ in pairs { [{}] = 1 } do end"] = "no fixed order",
    ['local _ = ("%p"):format({})'] = "address",
    ['local _ = (""):rep(1 << 40)'] = "copies",
    ["table.move({}, 1, 1 << 40, 2)"] = "items",
    ['require "../secret"'] = "inside this mod",
    ['require "lfs"'] = "there is no lfs.lua",
    ['use "/etc/passwd"'] = "name of a script or mod",
    [string.dump(function() end)] = "compiled code",
  } do
    it("refuses with: " .. message, function()
      assert.matches(message, support.failure { rules = false, script = script }, 1, true)
    end)
  end

  it("walks tables in sorted order", function()
    local map, walked, stepped = { b = 1, a = 1, [2] = 1, [-1] = 1, [true] = 1 }, {}, {}
    for key in env.pairs(map) do walked[#walked + 1] = key end
    for key in env.next, map do stepped[#stepped + 1] = key end
    assert.same({ -1, 2, "a", "b", true }, walked)
    assert.same(walked, stepped)
  end)

  it("sorts stably", function()
    local items = {}
    for index = 1, 500 do items[index] = { key = math.min(index, 500 - index) % 7, index = index } end
    env.table.sort(items, function(a, b) return a.key < b.key end)
    for index = 2, #items do
      local a, b = items[index - 1], items[index]
      assert.is_true(a.key < b.key or a.key == b.key and a.index < b.index)
    end
  end)

  it("shows no addresses, and hides the string library's own table", function()
    assert.equal("table function", env.tostring({}) .. (" %s"):format(print))
    assert.is_nil(env.getmetatable(""))
  end)

  it("shows none in notes, warnings, summaries or failures", function()
    local warned
    local world = support.world { rules = false, size = "1x1", warn = function(text) warned = text end, script = [[
      define.stage "s" { run = function(world) world:note({}) world:warn(print) end }
      define.summary "s" { lines = function(world) return { { {}, world:rng("r") } } end }]] }
    assert.same({ { "table", "userdata" }, { "Note", "table" } }, require("wgsim.run.pipeline").summary(world))
    assert.equal("function", warned)
    for _, script in ipairs { "fail({})", "error({})", "assert(false, print)" } do
      assert.not_matches("0x", support.failure { rules = false, script = script })
    end
  end)

  it("gives pcall a message without a path, and any other value as it is", function()
    local world = support.world { rules = false, size = "2x2", script = [[
      define.stage "s" { run = function(world)
        local function caught(...) table.insert(world.state, (select(2, pcall(...)))) end
        caught(function() error("mine") end)
        caught(fail, "given up")
        caught(world.xy, world, 9)
        caught(error, { 7 })
      end }]] }
    assert.same({ "mine", "given up", "a cell is a whole number from 0 to 3, not 9", { 7 } }, world.state)
  end)

  it("lets a rule catch a hook's failure any number of times, and blames the right rule afterwards", function()
    local message = support.failure { rules = false, size = "1x1", script = [[
      define.event "e" {}
      define.hook "weak" { on = "e", run = function() error("weak") end }
      define.stage "patient" { run = function(world)
        for _ = 1, 1000 do assert(select(2, pcall(world.emit, world, "e")) == "weak") end
        error("at last")
      end }]] }
    assert.matches('^script.lua:5: at last.*in stage "patient"$', message)
  end)

  it("has mathematics as accurate as the C library's", function()
    for _, name in ipairs { "sin", "cos", "tan", "asin", "acos", "atan", "exp", "log" } do
      for x = 0.05, 0.95, 0.15 do assert.near(math[name](x), env.math[name](x), 1e-13) end
    end
    assert.equal(3, env.math.log(1000, 10))
  end)

  it("writes JSON with sorted keys, exact numbers and inert text", function()
    local text = env.json { b = { 1, 2.0, 0.1 }, a = '</script>"\n', _private = 1 }
    assert.equal([[{"a":"\u003c/script>\"\n","b":[1,2,0.1]}]], text)
    assert.equal('{"1":1,"3":3,"x":4}', env.json { 1, nil, 3, x = 4 })
  end)
end)
