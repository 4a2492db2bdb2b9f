local support = require("spec.support")
local codec = require("wgsim.codec")
local container = require("wgsim.save.container")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local mods = require("wgsim.rules.mod")
local save = require("wgsim.save.save")

local function write(world)
  local path = support.temp_dir() .. "/world.wgs"
  local file <close> = assert(io.open(path, "wb"))
  local ok, failure = errors.try(save.write, world, file)
  return ok and path, not ok and tostring(failure)
end

local function refusal(path, options)
  local ok, failure = errors.try(save.open, path, options)
  assert.is_false(ok)
  return tostring(failure)
end

local function bare(script, size)
  return support.world { rules = false, script = script, size = size or "5x3" }
end

describe("packed data", function()
  local function pack(value) return codec.pack(value, function() end) end
  local function again(value) return codec.unpack(pack(value), error) end

  it("has the documented bytes", function()
    local shared = {}
    assert.are.equal("\6" .. "\3\2\1\2\xD8\4\6" .. "\2\4\1a\7\2\4\1b\5\1" .. "\0\0",
      pack { -1, 300, shared, b = "a", a = shared })
    assert.are.equal("\3\0\0\0\0\0\0\xF0\x3F", pack(1.0))
  end)

  it("comes in pieces on request, which join to the same bytes", function()
    local value, pieces = {}, {}
    for index = 1, 300 do value[index] = index .. ("x"):rep(10000) end
    local last = codec.pack(value, error, pieces)
    assert.is_true(#pieces >= 2 and table.concat(pieces) .. last == pack(value))
  end)

  it("keeps every number as it was", function()
    for _, number in ipairs { 0, 0.0, -0.0, 3, 3.0, 0.1, math.mininteger, math.maxinteger, -math.huge, 5e-324 } do
      assert.are.equal(("%q"):format(number), ("%q"):format(again(number)))
    end
    local nan = again(0 / 0)
    assert.is_true(nan ~= nan)
  end)

  it("keeps holes, odd keys, cycles and chains of any length", function()
    local odd = { 1, nil, 3, [0] = false, [-4] = "\0\255", [0.5] = 1, [true] = 2, [false] = 3, [""] = {} }
    assert.are.same(odd, again(odd))
    local first = {}
    local last = first
    for _ = 1, 100000 do last.next, last = last.next, { next = last } end
    first.next = last
    local link, length = again(first), 0
    local start = link
    repeat link, length = link.next, length + 1 until link == start
    assert.are.equal(100001, length)
  end)

  it("does not depend on the order in which a table was filled", function()
    local rng, keys = core.rng(1), {}
    for i = 1, 60 do keys[i] = i % 3 == 0 and "k" .. i or i % 3 == 1 and i // 3 or i + 0.5 end
    local function filled()
      local made = {}
      for _, key in ipairs(rng:shuffle(keys)) do made[key] = { key } end
      return pack(made)
    end
    for _ = 1, 10 do assert.are.equal(filled(), filled()) end
  end)

  it("refuses counts that the bytes cannot fill", function()
    for _, bytes in ipairs { "", "\4\255\255\255\255\15", "\6\255\255\255\255\15", "\7\1", "\5\0", "\9", "\0\0" } do
      assert.has_error(function() codec.unpack(bytes, error) end)
    end
  end)
end)

describe("a save", function()
  local LAYERS = [[
    for name, range in pairs { a = { 0, 255 }, b = { -128, 127 }, c = { 0, 65535 }, d = { -32768, 32767 },
      e = { -16777216, 16777216 } } do
      define.layer(name) { type = "integer", min = range[1], max = range[2] }
      define.stage(name) { run = function(world) world[name] = range[1] + random(name) * (range[2] - range[1]) end }
    end
    define.layer "f" { type = "number" }
    define.stage "f" { run = function(world) world.f = noise("f") world.f[3] = math.huge end }]]

  it("holds layers of every type, over several runs of cells", function()
    local world = bare(LAYERS, "300x230")
    local opened = save.open(write(world))
    for name in ("abcdef"):gmatch(".") do
      assert.is_true(world.all:min(world[name]) < world.all:max(world[name]))
      assert.are.equal(table.concat(world.all:values(world[name]), " "),
        table.concat(opened.all:values(opened[name]), " "))
    end
  end)

  it("keeps what is shared between lists, state and scheduled events", function()
    local opened, ruleset = save.open((write(bare [[
      define.list "ships" {}
      define.event "storm" {}
      define.hook "sink" { on = "storm", run = function(_, event) event.ship.sunk = event.turn end }
      define.stage "s" { run = function(world)
        local ship = world.ships:add { home = world.state, fears = rules.event.storm }
        world.state.fleet, world.state.flagship = world.ships, ship
        world:schedule(2, "storm", { ship = ship })
      end }]])))
    support.advance(opened, 2)
    assert.are.equal(opened.ships, opened.state.fleet)
    assert.are.equal(opened.state, opened.ships[1].home)
    assert.are.equal(ruleset.env.rules.event.storm, opened.ships[1].fears)
    assert.are.equal(2, opened.state.flagship.sunk)
    assert.are.equal(2, opened.ships:add({}).id)
  end)

  it("keeps an event whose turn was worked out as a float", function()
    local opened = save.open((write(bare [[
      define.event "due" {}
      define.hook "note" { on = "due", run = function(world) world.state.heard = world.turn end }
      define.stage "s" { run = function(world) world:schedule(6 / 2, "due") end }]])))
    support.advance(opened, 4)
    assert.are.equal(3, opened.state.heard)
  end)

  it("names what it cannot hold", function()
    for value, text in pairs {
      ["{ 1, print }"] = "world.state.odd[2] is a function",
      ["{ mask = world.x:gt(1) }"] = "world.state.odd.mask is an expression",
      ["world.all"] = "world.state.odd is a cell list",
      ["setmetatable({}, {})"] = "world.state.odd is a table with a metatable",
      ["{ [{}] = 1 }"] = "a key of world.state.odd is a table",
    } do
      local script = ('define.stage "s" { run = function(world) world.state.odd = %s end }'):format(value)
      assert.matches(text, select(2, write(bare(script))), 1, true)
    end
  end)

  describe("under other rules", function()
    local path = write(bare [[
      define.kind "ore" {}
      define.ore "tin" {} define.ore "lead" {} define.ore "gold" {} define.ore "zinc" {}
      define.layer "ore" { of = "ore", optional = true }
      define.layer "depth" { type = "integer", min = 0, max = 200 }
      define.list "pits" {}
      define.stage "s" { run = function(world)
        world.ore[1], world.depth[1] = "gold", 150
        world.pits:add { ore = rules.ore.zinc }
      end }]])
    local function with(text, warn)
      return { mods = { mods.open(support.write(support.temp_dir() .. "/later.lua", text)) }, warn = warn }
    end

    it("follows names when numbers move, and starts new layers and lists blank", function()
      local world = save.open(path, with [[
        remove.ore "tin"
        patch.layer "depth" { min = -5000, max = 5000 }
        define.layer "fresh" { type = "integer", default = 4 }
        define.list "camps" {}]])
      assert.are.same({ "gold", "zinc", 150, 4, 0 },
        { world.ore[1].name, world.pits[1].ore.name, world.depth[1], world.fresh[0], #world.camps })
      assert.is_nil(world.ore[0])
    end)

    it("says what it leaves out", function()
      local warnings = {}
      local world = save.open(path, with('remove.layer "depth" remove.list "pits"', function(text)
        warnings[#warnings + 1] = text
      end))
      assert.are.equal("gold", world.ore[1].name)
      assert.matches('list "pits".*layer "depth"', table.concat(warnings))
    end)

    it("is refused if the world uses a rule that is gone", function()
      assert.matches('layer "ore" holds "gold"', refusal(path, with 'remove.ore "gold"'))
      assert.matches('the ore "zinc", which these rules lack', refusal(path, with 'remove.ore "zinc"'))
      assert.matches("holds names", refusal(path, with 'remove.layer "ore" define.layer "ore" { type = "number" }'))
    end)
  end)

  describe("that is damaged", function()
    local bytes, path = support.read(write(bare(LAYERS))), support.temp_dir() .. "/bad.wgs"

    it("is refused wherever it is cut", function()
      for length = 1, #bytes - 1 do assert.matches("cut short", refusal(support.write(path, bytes:sub(1, length)))) end
      assert.matches("empty", refusal(support.write(path, "")))
    end)

    it("is refused whichever byte is altered", function()
      for place = 1, #bytes do
        local altered = bytes:sub(1, place - 1) .. string.char(bytes:byte(place) ~ 1 << place % 8)
          .. bytes:sub(place + 1)
        local reason = place <= 16 and "not a wgsim save" or place <= 20 and "" or "damaged"
        assert.matches("cannot open .*bad.wgs: .*" .. reason, refusal(support.write(path, altered)))
      end
      assert.matches("damaged", refusal(support.write(path, bytes .. "\n")))
    end)

    it("or newer is told apart", function()
      assert.matches("format 3, from a newer wgsim",
        refusal(support.write(path, bytes:sub(1, 16) .. "\3" .. bytes:sub(18))))
    end)

    local function rewritten(change)
      local header
      container.read(support.write(path, bytes), function(reader) header = codec.unpack(reader:block(), error) end)
      local file <close> = assert(io.open(path, "wb"))
      container.write(file, function(writer) change(writer, header) end)
      return path
    end

    it("is refused before room is made for what it claims", function()
      for size, reason in pairs { [1 << 40] = "impossible size", [-1] = "impossible size", [1 << 27] = "too soon" } do
        assert.matches(reason, refusal(rewritten(function(writer) writer.bytes(string.pack("<i8", size)) end)))
      end
      assert.matches("larger than any", refusal(rewritten(function(writer, header)
        header.columns, header.rows = 1 << 20, 1 << 20
        writer.block { codec.pack(header, error) }
      end)))
      assert.matches('"turn" is wrong', refusal(rewritten(function(writer, header)
        header.turn = -1
        writer.block { codec.pack(header, error) }
      end)))
    end)

    it("opens or is refused with a reason, whatever one of its fields holds", function()
      local world = bare [[
        define.layer "mood" { names = { "calm", "wild" } } define.list "finds" {} define.event "omen" {}
        define.stage "s" { run = function(world)
          world.mood[1] = "wild" world.finds:add {} world:note("found") world:schedule(3, "omen", {})
        end }]]
      local parts, layer = container.read(write(world), function(reader)
        return { codec.unpack(reader:block(), error), (codec.unpack(reader:block(), error)) }, reader:bytes(15)
      end)
      local wrong_values, refused = { "absent", false, -1, 0, 2, 0.5, math.maxinteger, "", "\255", {}, { {} } }, 0
      local function spoil(holder)
        for _, key in ipairs(require("wgsim.util.stable").keys(holder)) do
          local right = holder[key]
          for _, wrong in ipairs(wrong_values) do
            holder[key] = wrong
            if wrong == "absent" then holder[key] = nil end
            local ok, failure = pcall(save.open, rewritten(function(writer)
              for index = 1, 2 do writer.block { codec.pack(parts[index] or false, error) } end
              writer.bytes(layer)
            end))
            assert(ok or type(failure) == "table", failure)
            refused, errors.running = refused + (ok and 0 or 1), {}
          end
          holder[key] = right
          if type(right) == "table" then spoil(right) end
        end
      end
      spoil(parts)
      assert.is_true(refused > 200)
    end)

    it("runs its scripts in the sandbox, with no files but its own", function()
      for text, reason in pairs {
        ['io.open("Makefile")'] = '"io" is not available',
        ['require "scripts.standard"'] = "cannot require",
        ['use "standard"'] = 'the save holds no mod "standard"',
        [string.dump(function() end)] = "not Lua text",
      } do
        assert.matches(reason, refusal(rewritten(function(writer, header)
          header.rules.mods[1].files["script.lua"] = text
          writer.block { codec.pack(header, error) }
        end)))
      end
    end)
  end)
end)
