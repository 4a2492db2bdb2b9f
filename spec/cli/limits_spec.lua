local lfs = require("lfs")
local support = require("spec.support")

-- Runs `mod` alone, with no base rules. Returns the result and the output folder.
local function run(mod, ...)
  local folder = support.temp_dir()
  support.write(folder .. "/none.lua", "")
  support.write(folder .. "/mod.lua", mod)
  local words = { "mod.lua", "--rules", "none.lua", "--seed", "1", "--out", "out", cwd = folder, ... }
  return support.cli(words), folder .. "/out"
end

-- The body is line 2.
local function stage(body)
  return ('define.stage "greedy" { run = function(world)\n%s\nend }'):format(body)
end

local function assert_stopped(result, pattern)
  assert.matches(pattern, result.stderr)
  assert.are.equal(1, result.status)
end

local function names_in(folder)
  local names = {}
  for name in lfs.dir(folder) do names[#names + 1] = name:find("[^.]") and name or nil end
  table.sort(names)
  return names
end

local ENDLESS_PATTERN = 'local _ = ("a"):rep(300):find(".-.-.-.-.-.-.-b")'

describe("the time limit", function()
  local function assert_runaway(mod, line)
    local result, out = run(mod, "--time-limit", "0.2")
    assert_stopped(result, "^mod%.lua:" .. line .. ": still running after 0%.2 s.*%-%-time%-limit")
    return result, out
  end

  for name, body in pairs {
    ["a loop"] = "while true do end",
    ["a tail call"] = "local function again() return again() end again()",
    ["a loop of engine calls"] = "while true do world:count(world.x:gt(3)) end",
    ["a loop inside pcall"] = "pcall(function() while true do end end)\nprint('went on')",
    ["pcall inside a loop"] = "while true do pcall(pcall, function() while true do end end) end",
    ["a closing handler"] = "local function spin() while true do end end "
      .. "local _ <close> = setmetatable({}, { __close = spin }) spin()",
    ["a comparison"] = "table.sort({ 1, 2, 3 }, function() while true do end end)",
    ["a pattern match"] = ENDLESS_PATTERN,
  } do
    it("stops " .. name .. ", naming the line", function()
      assert.are.equal("", assert_runaway(stage(body), 2).stdout)
    end)
  end

  it("stops a file that is loading, and loads no more", function()
    local later = support.write(support.temp_dir() .. "/later.lua", "print('went on')")
    local result = run("\n\nrepeat until false", "--time-limit", "0.2", "--mod", later)
    assert_stopped(result, "^mod%.lua:3: still running[^\n]*\n[^\n]*\n$")
    assert.are.equal("", result.stdout)
  end)

  it("names the rule and the turn", function()
    local result = assert_runaway('define.system "late" { run = function(world)\nwhile world.turn == 7 do end end }', 2)
    assert.matches('system "late", on turn 7', result.stderr)
  end)

  it("covers functions that the engine calls between rules", function()
    assert_runaway('define.setting "slow" { type = "number", default = function()\nwhile true do end end }', 2)
    assert_runaway('define.summary "slow" { lines = function() return { { setmetatable({}, {\n'
      .. "__tostring = function() while true do end end }) } } end }", 2)
  end)

  it("is not renewed by events", function()
    assert_runaway('define.event "tick" {} define.hook "idle" { on = "tick", run = rawequal } '
      .. stage('while true do world:emit("tick", {}) end'), 2)
  end)

  it("leaves nothing of an export that it stops", function()
    local _, out = assert_runaway('define.export "slow" { default = true, write = function(_, out)\n'
      .. 'local file = out:file("slow.txt") while true do file:write("") end end }', 2)
    assert.same({ ".wgsim-files", "recovered.wgs" }, names_in(out))
  end)

  it("starts again with each turn", function()
    local busy = 'defaults { turns = 3000 } define.system "busy" { run = function() for _ = 1, 100000 do end end }'
    local result = run(busy, "--time-limit", "0.2")
    assert.are.same({ 0, "" }, { result.status, result.stderr })
  end)

  it("is 10 s on the default map #slow", function()
    assert_stopped(run(stage(ENDLESS_PATTERN)), "^mod%.lua:2: still running after 10 s")
  end)
end)

describe("the memory limit", function()
  it("is not reached by garbage, while over half of it is in use", function()
    local result = run([[
      local held = {}
      for i = 1, 300000 do held[i] = { i } end
      define.system "litter" { run = function(world)
        for _ = 1, 2000 do held[1] = { {}, {} } end
        world:spread { from = { 0 } }
      end }]], "--size", "66x42", "--turns", "200", "--memory-limit", "64M")
    assert.equal(0, result.status, result.stderr)
  end)

  for name, body in pairs {
    ["a growing table"] = "local all = {} while true do all[#all + 1] = {} end",
    ["a growing state"] = "while true do world.state.chain = { world.state.chain } end",
    ["a doubling string"] = 'local text = "x" while true do text = text .. text end',
    ["one huge string"] = 'local _ = ("12345678"):rep(1 << 27)',
    ["a string inside pcall"] = 'pcall(pcall, string.rep, "12345678", 1 << 27)',
    ["a table inside pcall"] = "pcall(function() local all = {} while true do all[#all + 1] = {} end end)",
    ["a hoard of layers"] = "local all = {} while true do all[#all + 1] = world:snapshot(world.u) end",
  } do
    it("stops " .. name .. ", naming the rule", function()
      local result = run(stage(body), "--memory-limit", "32M")
      assert_stopped(result, "^mod%.lua:[12]: out of memory, with a limit of 32M.*%-%-memory%-limit")
      assert.matches('stage "greedy"', result.stderr)
    end)
  end

  it("does not count garbage", function()
    local body = "for _ = 1, 5000 do world:snapshot(world.u) end"
    assert.are.equal(0, run(stage(body), "--memory-limit", "32M").status)
  end)

  it("counts the core's working memory", function()
    -- Three layers of 4 bytes a hex fit, and 16 bytes more for the search do not.
    local spread = stage("world:spread { from = { 0 }, cost = world.u + 1 }")
    assert_stopped(run(spread, "--size", "2048x2048", "--memory-limit", "80M"), "^mod%.lua:2: out of memory")
    local caught = stage("pcall(world.spread, world, { from = { 0 }, cost = world.u + 1 })")
    assert_stopped(run(caught, "--size", "2048x2048", "--memory-limit", "80M"), "^mod%.lua:2: out of memory")
    assert.are.equal(0, run(spread, "--size", "2048x2048", "--memory-limit", "0.2G").status)
  end)

  it("grows with the map", function()
    local bomb = stage('local _ = ("1234567"):rep(1 << 28)')
    assert_stopped(run(bomb, "--size", "1x1"), "limit of 1024M")
    assert_stopped(run(bomb, "--size", "1024x1024"), "limit of 1536M")
  end)
end)

describe("a limit on the command line", function()
  for option, values in pairs {
    ["--time-limit"] = { "0", "-1", "soon", "1.2.3", "", "nan" },
    ["--memory-limit"] = { "0", "1", "4X", "G", "900000000B", "" },
  } do
    it("is refused if " .. option .. " makes no sense", function()
      for _, value in ipairs(values) do
        local result = run("", option .. "=" .. value)
        assert.matches(option .. " must be", result.stderr, 1, true)
        assert.are.equal(2, result.status)
      end
    end)
  end

  it("may be huge, or spelt with any common unit", function()
    for _, size in ipairs { "800", "800MB", "1.5 GiB", "99999999999999999999T" } do
      assert.are.equal(0, run("", "--memory-limit", size, "--time-limit", "99999999999999999999s").status)
    end
  end)
end)

describe("Ctrl-C", function()
  -- Interrupts `times` times, once the first turn has begun.
  local function interrupt(body, times)
    local folder = support.temp_dir()
    local mod = 'define.system "s" { run = function(world) world:warn("begun") %s end }'
    support.write(folder .. "/mod.lua", mod:format(body))
    local script = [[
      "$0" mod.lua --rules mod.lua --turns 1000000 --out out 2>errors &
      until [ -s errors ]; do sleep 0.01; done
      for _ in $(seq "$1"); do kill -INT $!; sleep 0.3; done
      wait $!]]
    return support.shell { "bash", "-c", script, support.PROGRAM, tostring(times), cwd = folder }, folder .. "/out"
  end

  it("lets the turn finish", function()
    local result, out = interrupt("for _ = 1, 1000000 do end", 1)
    assert.are.same({ 130, { ".wgsim-files", "world.wgs" } }, { result.status, names_in(out) })
  end)

  it("ends the program at once the second time", function()
    local result, out = interrupt("while true do end", 2)
    assert.are.same({ 130 }, { result.status, lfs.attributes(out, "mode") and out })
  end)
end)
