-- What an export can and cannot do through `out`.
local support = require("spec.support")

local function world_with(body, early)
  return support.world { rules = false, size = "4x4", script = ([[
    define.export "e" { early = %s, write = function(world, out) %s end }]]):format(early or false, body) }
end

local function refusal(body, early)
  local ok, message = pcall(support.export, world_with(body, early), "e")
  assert.is_false(ok)
  return message
end

describe("an export", function()
  it("writes only plainly named files in the output folder", function()
    local outside = support.temp_dir() .. "/x.png"
    for _, name in ipairs { outside, "../x.png", "a/x.png", "..\\x.png", ".x.png", "x\0.png" } do
      for _, call in ipairs { "out:file(%q)", "out:save(%q)", "out:picture(%q, 1, 1, tostring)" } do
        assert.matches("needs a plain name", refusal(call:format(name), true))
      end
    end
    assert.is_nil(io.open(outside))
  end)

  it("cannot pass off a picture or a save that it did not finish", function()
    assert.matches("x.png: .*unfinished", refusal('pcall(out.picture, out, "x.png", 9, 9, error)'))
    assert.matches("x.wgs: .*unfinished", refusal('world.state.f = print pcall(out.save, out, "x.wgs")', true))
  end)

  it("must be early to save", function()
    assert.matches("early = true", refusal('out:save("x.wgs")'))
  end)

  it("draws the same numbers whatever ran before it", function()
    local function drawn(list, early)
      local world = support.world { rules = false, size = "4x4", script = ([[
        define.stage "s" { run = function(world) if %s then world:rng("r"):number() end end }
        for _, name in ipairs { "a", "b" } do
          define.export(name) { early = true, write = function(world, out)
            out:file(name):write(world:rng("r"):number())
          end }
        end]]):format(early) }
      return support.read(support.export(world, list) .. "/b")
    end
    assert.are.equal(drawn("b", false), drawn("a,b", true))
  end)
end)
