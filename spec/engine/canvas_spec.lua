local support = require("spec.support")

-- Runs `body` as the drawing of a 200x100 picture on a blank world, and returns the file's path.
local function draw(name, body, size)
  local script = ([[
    define.export "test" { write = function(world, out)
      out:picture(%q, 200, 100, function(canvas)
        local map = canvas:map(world, { x = 0, y = 0, width = 200, height = 100 })
        %s
      end)
    end }]]):format(name, body)
  local world = support.world { size = size or "8x4", rules = false, script = script }
  return support.export(world, "test") .. "/" .. name
end

local function failure(body, name)
  local ok, problem = pcall(draw, name or "test.png", body)
  assert.is_false(ok)
  return type(problem) == "table" and problem.message or tostring(problem)
end

-- The brightness, from 0 to 255, of each of `columns` upright strips of a PNG.
local function strips(path, columns)
  local grid = require("wgsim.core").grid(columns, 1, false)
  local grey = require("wgsim.heightmap").read(path, grid):array()
  for i, value in ipairs(grey) do grey[i] = value / 0xffff * 255 end
  return grey
end

local function count(text, pattern)
  return select(2, text:gsub(pattern, ""))
end

describe("a canvas", function()
  it("fills hexes with their colours, on small maps and on ones with more hexes than pixels", function()
    for _, size in ipairs { "8x4", "64x32", "800x400" } do
      local grey = strips(draw("test.png", "map:fill { color = where(world.u:lt(0.5), 0x404040, 0xc0c0c0) }", size), 7)
      assert.near(0x40, grey[2], 0.5)
      assert.near(0xc0, grey[6], 0.5)
    end
  end)

  it("shows only a region's hexes, across the seam too, and from a sample", function()
    for _, columns in ipairs { 16, 1600 } do
      local grey = strips(draw("test.png", [[
        local eighth = world.columns // 8
        local region = { x = 7 * eighth, y = world.rows // 2 + 1, width = 2 * eighth, height = world.rows // 4 }
        local part = canvas:map(world, { x = 0, y = 0, width = 200, height = 100, region = region })
        part:fill { color = where(world.y:lt(world.rows // 2), 0xffffff, (world.x // eighth + 1) * 0x101010) }
        assert(part:center(world:cell(0, region.y)) > 100 and part:center(world:cell(7 * eighth, region.y)) < 100)]],
        columns .. "x" .. columns // 2), 9)
      assert.near(0x80, grey[4], 2)
      assert.near(0x10, grey[7], 2)
    end
    assert.matches("does not lie within", failure(
      "canvas:map(world, { x = 0, y = 0, width = 9, height = 9, region = { x = 4, y = 1, width = 5, height = 4 } })"))
  end)

  it("leaves gaps between dashes", function()
    local grey = strips(draw("test.png",
      [[canvas:path { path = "M0 50 200 50", stroke = 0xffffff, width = 20, dashes = { 30, 70 } }]]), 10)
    assert.is_true(grey[1] > 30 and grey[6] > 30)
    assert.equal(0, grey[4])
  end)

  it("sets any alphabet in capitals, in a font that Inkscape can name", function()
    local svg = support.read(draw("test.svg", [[canvas:text { text = "Đại Việt, Русь", size = 9, capitals = true }]]))
    assert.truthy(svg:find(">ĐẠI VIỆT, РУСЬ<", 1, true))
    assert.equal("EB Garamond, serif", svg:match('font%-family="(.-)"'))
  end)

  it("draws emoji, however many and large", function()
    local grey = strips(draw("test.png",
      [[canvas:text { text = ("🐉"):rep(40), x = 0, y = 80, size = 90, color = 0xffffff, halo = 0, bend = 1 }]]), 2)
    assert.is_true(grey[1] > 1)
  end)

  it("warns once of letters that no font has", function()
    local warnings = {}
    local world = support.world { size = "2x2", rules = false, warn = function(text) table.insert(warnings, text) end,
      script = [[define.export "test" { write = function(world, out)
        out:picture("a.png", 9, 9, function(canvas)
          for _, text in ipairs { "Été", "a\u{10FFF0}", "b\u{10FFF0}" } do canvas:text { text = text, size = 9 } end
        end)
      end }]] }
    support.export(world, "test")
    assert.equal(1, #warnings)
    assert.matches('a.png: no installed font has all the letters of "a\u{10FFF0}" and 1 more', warnings[1], 1, true)
  end)

  it("keeps paths within a group's clip", function()
    local grey = strips(draw("test.png", [[
      canvas:group("left", function() canvas:path { path = "M0 0 200 0 200 100 0 100Z", fill = "#ffffff" } end,
        { x = 0, y = 0, width = 100, height = 100 })]]), 5)
    assert.near(255, grey[1], 0.5)
    assert.near(0, grey[5], 0.5)
  end)

  it("sets text on the side that it is aligned to", function()
    local grey = strips(draw("test.png",
      [[canvas:text { text = "WWW", x = 90, y = 60, size = 30, align = "right", color = 0xffffff }]]), 5)
    assert.is_true(grey[1] > 2)
    assert.equal(0, grey[5])
  end)

  it("writes names to SVG as text", function()
    local svg = support.read(draw("test.svg", [[
      canvas:group('a"><b', function()
        canvas:text { text = "<script>R&D\0\xff</script>", size = 10, font = '"><x' }
      end)
      canvas:group('a"><b', function() end)]]))
    assert.truthy(svg:find(">&lt;script&gt;R&amp;D ?&lt;/script&gt;</text>", 1, true))
    assert.equal(0, count(svg, "<[bx]"))
    assert.equal(1, count(svg, 'id="a%-b"'))
    assert.truthy(utf8.len(svg))
  end)

  it("gives a lone hex 24 points in SVG", function()
    local svg = support.read(draw("test.svg", "map:fill { color = where(world.here:is(11), 0x123456, -1) }"))
    assert.equal(24, count(svg:match('d="([^"]*)" fill="#123456"'), "L"))
  end)

  it("names the option that is wrong", function()
    assert.matches("no option 'colour'", failure("map:fill { colour = 0 }"))
    assert.matches("'path' must be SVG path data", failure([[canvas:path { path = 'M0 0"/><script' }]]))
    assert.matches("'size' must be a number", failure([[canvas:text { text = "a", size = 0 / 0 }]]))
    assert.matches("'opacity' must be a list", failure("map:wash { color = 0, areas = 0, opacity = { 1 } }"))
    assert.matches("does not fit", failure("canvas:map(world, { x = 1, y = 0, width = 200, height = 100 })"))
    assert.matches("ends in .png or .svg", failure("", "test.gif"))
  end)

  it("survives extreme values", function()
    for _, name in ipairs { "test.png", "test.svg" } do
      local path = draw(name, [[
        map:fill { color = world.x * 1e30 - 1e30, grain = world.y * 1e30 - 1, blend = 1 }
        map:wash { color = 0, areas = world.here, opacity = { { 0, 1 }, { 0, 0 }, { 30000, 1 } } }
        map:links { link = world.here * 1e7 - 3, width = 1e30, color = 0 }
        canvas:path { path = "M-1e300 0 C1e300 5 0 1e300 9 9", stroke = 0, width = 30000 }
        canvas:symbol { symbol = { shapes = { { path = "M0 0 9 9", stroke = "tint" } } }, x = 0, y = 0, size = 30000 }
        canvas:text { text = ("é"):rep(999), size = 2000, bend = 180, halo = 0 }
        canvas:text { text = "", size = 0, bend = 9 }]])
      assert.is_true(#support.read(path) > 100)
    end
  end)
end)
