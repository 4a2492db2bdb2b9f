-- Each size in docs/limits.md: the most that is allowed works, and one more is refused.
local support = require("spec.support")

local function bare(script, size)
  return support.world { rules = false, script = script, size = size or "4x4" }
end

-- The resident memory of a standard run.
local function peak_bytes(...)
  local PEAK = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    .. "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
  local result = support.shell { "python3", "-c", PEAK, support.PROGRAM, "standard", "--seed", "1", "--quiet", "--out",
    support.temp_dir(), ... }
  assert.are.equal(0, result.status, result.stderr)
  return tonumber(result.stdout) * 1024
end

describe("the bound on", function()
  -- Each is the code of a stage, with N for the size; the most allowed; and part of the refusal.
  for what, case in pairs {
    ["a list"] = { "local entry = {} for _ = 1, N do world.things:add(entry) end", 4194304, "at most 4194304 entries",
      tag = " #slow" },
    ["a radius"] = { "world.all:sum(world.x:disk_sum(N))", 64, "from 0 to 64" },
    ["a table"] = { "tabulate(math.abs, world:layer { type = 'integer', min = 1, max = N })", 262144, "over 262144" },
    ["a layer's values"] = { "world:layer { type = 'integer', min = 0, max = N }", 16777216, "within 16777216 of 0" },
    ["a layer's least value"] = { "world:layer { type = 'integer', min = N, max = 9 }", 9, "whole numbers in order" },
    ["terms"] = { "local terms = {} for i = 1, N do terms[i] = { reads = { 'to.x' }, cost = math.abs } end "
      .. "world:spread { from = { 0 }, terms = terms }", 32, "32" },
    ["nested events"] = { "world:emit('again', { left = N })", 32, "endless chain" },
    ["an expression's depth"] = { "local sum = world.x for _ = 1, N do sum = sum:sin() end world.all:sum(sum)",
      3990, "4000 operations deep", over = 4001 },
  } do
    it(what .. " holds" .. (case.tag or ""), function()
      local function script(size)
        return [[define.list "things" {} define.event "again" {} define.hook "h" { on = "again", run = function(w, e)
          if e.left > 1 then w:emit("again", { left = e.left - 1 }) end end }
          define.stage "s" { run = function(world) ]] .. case[1]:gsub("N", size) .. " end }"
      end
      bare(script(case[2]))
      local message = support.failure { rules = false, size = "4x4", script = script(case.over or case[2] + 1) }
      assert.matches("^script.lua:%d: [^\n]*" .. case[3], message)
    end)
  end

  it("a picture holds", function()
    local function draw(size)
      return pcall(support.export, bare(([[define.export "e" { write = function(_, out)
        out:picture("e.svg", %s, function() end) end }]]):format(size)), "e")
    end
    for _, size in ipairs { "16384, 1", "1, 16384", "10000, 10000" } do assert.is_true((draw(size))) end
    for _, size in ipairs { "16385, 1", "1, 16385", "10001, 10000" } do
      assert.matches("at most 16384 pixels a side and 100000000 in all", select(2, draw(size)))
    end
  end)

  it("whole numbers holds", function()
    local world = bare('define.layer "n" { type = "integer" }')
    world.n = (world.x - 1) * 1e9
    assert.are.same({ -16777216, 16777216 }, { world.all:min(world.n), world.all:max(world.n) })
    local script = 'define.layer "n" { type = "integer", max = 16777217 }'
    assert.matches("to 16777216", support.failure { rules = false, script = script })
  end)

  it("turns holds", function()
    assert.is_truthy(bare("defaults { turns = 1000000 }"))
    assert.matches("0 to 1000000", support.failure { rules = false, script = "defaults { turns = 1000001 }" })
  end)

  it("a rule file holds", function()
    local path = support.temp_dir() .. "/large.lua"
    support.shell { "truncate", "-s", tostring((64 << 20) + 1), path }
    assert.matches("large.lua is over 64 MB", support.failure { rules = false, mods = { path } })
  end)
end)

describe("the largest map", function()
  it("keeps ids, counts and the sizes of bodies exact #slow", function()
    local world, hexes = bare("", "4096x4096"), 4096 * 4096
    assert.are.equal(hexes, world:count(world.x:ge(0)))
    assert.are.same({ hexes - 1, hexes - 1 }, { world.all:best(world.here) })
    local bodies = world:components(world.here:gt(0))
    assert.are.same({ 1, hexes - 1 }, { bodies.count, bodies.size[hexes - 1] })
    bodies = world:components((world.x % 2):is(0) & (world.y % 2):is(0))
    assert.are.same({ hexes // 4, hexes // 4 }, { bodies.count, world.all:max(bodies.id) })
    assert.matches("16777216 hexes", support.failure { rules = false, size = "16777217x1" })
  end)

  it("generates and runs 10 turns within 3 GB #slow", function()
    assert.is_true(peak_bytes("--size", "4096x4096", "--turns", "10") < 3e9)
  end)
end)

describe("the largest heightmap", function()
  it("is read without being held whole #slow", function()
    local side, path = 16384, support.temp_dir() .. "/huge.png"
    support.shell { "python3", "-c", [[
import struct, sys, zlib
def chunk(body): return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
side, packer = int(sys.argv[2]), zlib.compressobj(1)
rows = b"".join(packer.compress(b"\0" + bytes([y * 256 // side]) * side) for y in range(side)) + packer.flush()
head = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0))
open(sys.argv[1], "wb").write(head + chunk(b"IDAT" + rows) + chunk(b"IEND"))]], path, tostring(side) }
    assert.is_true(peak_bytes("--heightmap", path, "--turns", "0", "--export", "none") < side * side / 2)
  end)
end)
