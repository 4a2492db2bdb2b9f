local support = require("spec.support")
local errors = require("wgsim.runtime.errors")
local held = require("spec.support.held")
local lfs = require("lfs")
local output = require("wgsim.files.output")

local RULES = [[
  define.setting "fault" { type = "text", default = "" }
  local faults = {
    [""] = function() end,
    hold = function() %s end,
    caught = function(file) pcall(file.write, file, ("x"):rep(100000)) end,
    large = function(file) file:write(("x"):rep(100000)) end,
    buffered = function(file) file:write(("x"):rep(3000)) end,
    memory = function() local all = {} for i = 1, 1e9 do all[i] = ("x"):rep(1 << 20) end end,
    talk = function() for _ = 1, 20000 do print("on and on") end end,
  }
  define.stage "work" { run = function(world) if world.settings.fault == "loud" then world:warn("working") end end }
  define.export "pair" { default = true, write = function(world, out)
    out:file("a.txt"):write(world.seed)
    local file = out:file("b.txt")
    file:write(world.seed)
    faults[world.settings.fault](file)
  end }]]

local function contents(folder)
  local found = {}
  for name in lfs.dir(folder) do
    local path = folder .. "/" .. name
    if name ~= "." and name ~= ".." then found[name] = lfs.attributes(path, "mode") == "file" and support.read(path) end
  end
  found[".wgsim-files"] = nil
  return found
end

describe("writing files", function()
  local home, out = support.temp_dir(), nil
  local rules = support.write(home .. "/rules.lua", RULES:format(held.HERE))
  local script = support.write(home .. "/s.lua", "")

  local function words(seed, fault, ...)
    return { script, "--rules", rules, "--size", "2x2", "--turns", "0", "--seed", seed, "--set", "fault=" .. fault,
      "--out", out, ... }
  end
  local function through_shell(command, arguments)
    return support.shell { "sh", "-c", command, support.PROGRAM, table.unpack(arguments) }
  end
  local function assert_holds(seed)
    assert.are.same({ ["a.txt"] = seed, ["b.txt"] = seed }, contents(out))
  end

  before_each(function()
    out = support.temp_dir()
    assert.are.equal(0, support.cli(words("earlier", "")).status)
  end)

  it("keeps the earlier ones when there is no room, whenever that shows", function()
    for _, fault in ipairs { "large", "buffered", "caught" } do
      local result = through_shell('ulimit -f 2; exec "$0" "$@"', words("later", fault))
      assert.are.equal(1, result.status)
      assert.matches("cannot write .*/b.txt: File too large", result.stderr)
      assert_holds("earlier")
    end
  end)

  it("keeps them when memory runs out", function()
    local result = support.cli(words("later", "memory", "--memory-limit", "32M"))
    assert.are.equal(1, result.status)
    assert.matches("out of memory", result.stderr)
    assert_holds("earlier")
  end)

  it("leaves no new folder behind a failure", function()
    local parent = out
    out = out .. "/new/deeper"
    assert.are.equal(1, support.cli(words("later", "unknown")).status)
    out = parent
    assert_holds("earlier")
  end)

  it("finds a file in the folder's way before any work", function()
    out = out .. "/a.txt/inside"
    local result = support.cli(words("later", "loud"))
    assert.are.equal(1, result.status)
    assert.matches("^wgsim: cannot write .*/a.txt: it is not a folder\n$", result.stderr)
  end)

  it("finds a read-only folder before any work", function()
    -- Root must first give up its right to write anywhere.
    local command = '[ "$(id -u)" != 0 ] || exec setpriv --bounding-set -dac_override "$0" "$@"; exec "$0" "$@"'
    support.shell { "chmod", "555", out }
    local result = through_shell(command, words("later", "loud"))
    support.shell { "chmod", "755", out }
    if result.stderr:find("setpriv") then return pending("root cannot give up that right here") end
    assert.are.equal(1, result.status)
    assert.matches("^wgsim: cannot write [^\n]*: Permission denied\n$", result.stderr)
  end)

  it("goes on when the reader of its output has left", function()
    assert.are.equal("0\n", through_shell('{ "$0" "$@"; echo $? >&2; } | head -n 1', words("later", "talk")).stderr)
    assert_holds("later")
  end)

  it("says so when standard output is full", function()
    local result = through_shell('"$0" "$@" >/dev/full', words("later", ""))
    assert.are.equal(1, result.status)
    assert.matches("standard output", result.stderr)
    assert_holds("later")
  end)

  it("survives a kill, and the next run clears up", function()
    assert.are.equal(137, held.cli(words("killed", "hold"), "kill -KILL $run").status)
    local left, hidden = contents(out), 0
    for name in pairs(left) do hidden = hidden + (name:find("^%.") and 1 or 0) end
    assert.are.same({ "earlier", "earlier", 1 }, { left["a.txt"], left["b.txt"], hidden })
    support.cli(words("later", ""))
    assert_holds("later")
  end)

  it("lets one run pass another in the same folder", function()
    local other = require("wgsim.runtime.console").command(words("quick", "", "--quiet"))
    local result = held.cli(words("slow", "hold"), ('"$WGSIM" %s && cat %s/?.txt >&2'):format(other, out))
    assert.are.same({ 0, "quickquick" }, { result.status, result.stderr })
    assert_holds("slow")
  end)

  it("ends with the files of one run when many race", function()
    out = out .. "/new"
    local arguments = words("", "", "--quiet")
    table.remove(arguments, 8)
    table.remove(arguments, 8)
    local result = through_shell('for seed in 1 2 3 4 5 6 7 8; do "$0" "$@" --seed $seed & done; wait', arguments)
    assert.are.equal("", result.stderr)
    assert_holds(support.read(out .. "/a.txt"))
  end)

  it("does not wait for ever on a folder that something else has locked #slow", function()
    local _ <close> = assert(require("wgsim.core").lock(out, 0))
    assert.are.equal(0, support.cli(words("later", "")).status)
    assert_holds("later")
  end)

  it("gives back the names already taken when one cannot be", function()
    local ok, failure = errors.try(function()
      local staging <close> = output.open(out)
      for _, name in ipairs { "a.txt", "c.txt", "d.txt" } do staging:file(name):write("later") end
      lfs.mkdir(out .. "/d.txt")
      staging:commit()
    end)
    assert.is_false(ok)
    assert.matches("cannot write .*/d.txt", tostring(failure))
    lfs.rmdir(out .. "/d.txt")
    assert_holds("earlier")
  end)
end)
