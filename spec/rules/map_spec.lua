local support = require("spec.support")

local function picture(options, format)
  options.size = options.size or "40x24"
  options.set = options.set or {}
  options.set.picture_size = options.set.picture_size or 900
  local world, env = support.world(options)
  local path = support.export(world, format) .. "/map." .. format
  return support.read(path), world, env, path
end

local function png_size(bytes)
  assert.equal("\137PNG", bytes:sub(1, 4))
  return string.unpack(">I4I4", bytes, 17)
end

local function group(svg, name)
  return svg:match('<g id="' .. name .. '".-\n(.-)<g id="[%a_]+" inkscape')
end

local function count(text, pattern)
  return select(2, text:gsub(pattern, ""))
end

describe("the picture", function()
  it("draws every view differently", function()
    local seen = {}
    for _, view in ipairs { "empires", "terrain", "biomes", "cultures", "height" } do
      local bytes = picture({ turns = 20, set = { view = view } }, "png")
      assert.equal(900, (png_size(bytes)))
      assert.is_nil(seen[bytes])
      seen[bytes] = true
    end
  end)

  it("stays within its size for any shape of map and share of land", function()
    for _, case in ipairs { { "1x1", 100 }, { "1x1", 0 }, { "2x300", 50 }, { "700x1", 50 }, { "20x10", 0 },
      { "20x10", 100 }, { "500x300", 35 } } do
      local width, height = png_size((picture({ size = case[1], set = { land = case[2] } }, "png")))
      assert.is_true(width <= 900 and height <= 1200, case[1])
    end
  end)

  it("is the bare map when small", function()
    assert.same({ 81, 42 }, { table.unpack({ png_size((picture({ set = { picture_size = 81 } }, "png"))) }, 1, 2) })
  end)

  it("is the same on any number of threads, and changes nothing in the world", function()
    local files = {}
    for _, run in ipairs { { "1", "png,svg,json" }, { "5", "png,svg,json" }, { "1", "json" } } do
      local out = support.temp_dir()
      local result = support.cli { "standard", "--seed", "3", "--size", "duel", "--turns", "30", "--threads", run[1],
        "--set", "picture_size=1000", "--export", run[2], "--out", out }
      assert.equal(0, result.status, result.stderr)
      files[#files + 1] = out
    end
    assert.is_true(support.read(files[1] .. "/map.png") == support.read(files[2] .. "/map.png"))
    assert.is_true(support.read(files[1] .. "/map.svg") == support.read(files[2] .. "/map.svg"))
    assert.is_true(support.read(files[1] .. "/world.json") == support.read(files[3] .. "/world.json"))
  end)

  it("refuses an unknown view, and lists the real ones", function()
    assert.matches("cultures", support.failure { set = { view = "politics" } })
  end)

  it("has named groups and the title as text in well-formed SVG", function()
    local svg, _, _, path = picture({ turns = 50, set = { picture_title = "<b>&'\"" } }, "svg")
    for _, name in ipairs { "water", "land", "territories", "rivers", "coasts", "borders", "labels", "legend" } do
      assert.truthy(svg:find('<g id="' .. name .. '"', 1, true), name)
    end
    assert.truthy(svg:find(">&lt;B&gt;&amp;&apos;&quot;</text>", 1, true))
    if not os.execute("command -v xmllint >/dev/null") then return pending("xmllint is not installed") end
    assert.is_true(os.execute("xmllint --noout " .. path))
  end)

  it("gives neighbouring territories different colours", function()
    local world, env = support.world { size = "80x52", turns = 150 }
    local colors = env.require("rules.map.views").territory_colors(world, env.rules.view.empires)
    local borders = 0
    for cell in world:cells(world.empire:gt(0)):each() do
      for _, other in ipairs(world:neighbors(cell)) do
        if world.empire[other] > 0 and world.empire[other] ~= world.empire[cell] then
          borders = borders + 1
          assert.are_not.equal(colors[world.empire[cell]], colors[world.empire[other]])
        end
      end
    end
    assert.is_true(borders > 0)
  end)

  it("keeps each empire's colour for life, and gives the first twelve one each", function()
    local function colors_after(turns)
      local world, env = support.world { size = "80x52", turns = turns, set = { players = 12 } }
      return env.require("rules.map.views").territory_colors(world, env.rules.view.empires)
    end
    local first, later, seen, survivors = colors_after(0), colors_after(80), {}, 0
    for id = 1, 12 do
      assert.is_nil(seen[first[id]])
      seen[first[id]] = true
    end
    for id, color in pairs(later) do
      survivors = survivors + (first[id] and 1 or 0)
      assert.equal(first[id] or color, color)
    end
    assert.is_true(survivors > 5)
  end)

  it("draws the forests of the year shown in every scenic view", function()
    for _, view in ipairs { "empires", "cultures", "faiths", "trade", "terrain" } do
      local svg, world, env = picture({ size = "24x16", set = { view = view, land = 70 } }, "svg")
      assert.matches("[Ff]orest<", svg:match(">KEY<.*"))
      local colors = env.require("rules.map.views").colors
      local function paints() return world.all:values(colors(world, env.rules.view[view])) end
      local before = paints()
      world:cells { ground = "soil" }:set(world.tile, "desert")
      svg = support.read(support.export(world, "svg") .. "/map.svg")
      assert.is_nil(svg:find("[Ff]orest<"), view)
      assert.are_not.same(before, paints())
    end
  end)

  it("keys a town as a town, not a village", function()
    local _, world = picture({ turns = 120, set = { view = "terrain" } }, "svg")
    world:cells(world.town_rank:is("none", "ruin")):set(world.houses, 0)
    assert.is_true(world:count(world.houses:gt(0)) > 0)
    local svg = support.read(support.export(world, "svg") .. "/map.svg")
    assert.truthy(svg:find(">Town<"))
    assert.is_nil(svg:find(" village<"))
  end)

  it("keeps the name of a range off its peaks", function()
    local svg = picture({ set = { view = "test", land = 100, picture_size = 1600 }, script = [[
      define.view "test" { title = "Test" }
      define.list "ridges" {}
      define.layer "ridge" { type = "integer" }
      define.stage "ridges" { run = function(world)
        world.ridges:add { name = "Spine" }
        world.ridge = (world.y - 12):abs():le(1) & (world.x - 20):abs():le(8)
      end }
      define.mark "peaks" { views = "test", on = { ridge = 1 }, symbol = "peak", size = 1.5, scatter = 1 }
      define.label "ridges" { views = "test", before = "seas", list = "ridges", layer = "ridge" }
    ]] }, "svg")
    local top, bottom = math.huge, 0
    for y in group(svg, "scenery"):gmatch("translate%([%d.]+[ ,]([%d.]+)") do
      top, bottom = math.min(top, tonumber(y)), math.max(bottom, tonumber(y))
    end
    local y = tonumber(svg:match('<text transform="translate%([%d.]+ ([%d.]+)[^>]*>Spine<'))
    assert.is_true(top < bottom and (y < top or y > bottom))
  end)

  it("starts a river at its lake's shore, and runs one off the map's edge", function()
    local world = support.world { size = "6x5", generate = false, set = { wrap = false, picture_size = 650 } }
    world.surface, world.downstream = "land", -1
    world.surface[world:cell(3, 2)] = "lake"
    world.downstream[world:cell(3, 2)], world.downstream[world:cell(4, 2)] = world:cell(4, 2), world:cell(5, 2)
    world.river[world:cell(4, 2)], world.river[world:cell(5, 2)] = 50, 50
    local west, east = math.huge, 0
    local path = group(support.read(support.export(world, "svg") .. "/map.svg"), "rivers"):match(' d="(.-)"')
    for x in path:gmatch("([%d.]+)[ ,][%d.]+") do
      west, east = math.min(west, tonumber(x)), math.max(east, tonumber(x))
    end
    assert.near(400, west, 25) -- hexes are 100 pixels wide
    assert.near(600, east, 25)
  end)

  it("draws every view of a world with none of Earth's biomes", function()
    local _, env = support.world { size = "2x2", generate = false }
    local lines = { 'define.biome "slime" { color = "#aa00aa", habitability = 9, cost = 9, priority = 0, on = {} }' }
    for _, biome in ipairs(env.rules.biome) do lines[#lines + 1] = ("remove.biome %q"):format(biome.name) end
    local ruleset = support.load { script = table.concat(lines, "\n") }
    for _, view in ipairs(env.rules.view) do
      local svg = picture({ size = "20x12", turns = 3, set = { view = view.name }, ruleset = ruleset }, "svg")
      assert.equal(view.name == "biomes" or view.name == "terrain", svg:find(">Slime<") ~= nil, view.name)
    end
  end)

  it("shows a mod's biome through the living tiles, unless it has tints = false", function()
    local function moor(fields)
      local world, env = support.world { size = "duel", script = ([[
        define.biome "moor" { color = "#ff00ff", on = { height = { min = 25, max = 35 } }, %s }
      ]]):format(fields) }
      local color = env.require("rules.map.views").colors(world, env.rules.view.terrain)
      local purple = (color // 256 % 256):lt((color % 256):min(color // 65536) - 60)
      return world:cells(purple):array(), world:cells { biome = "moor", ground = "soil" }:array()
    end
    local purple, soil = moor("")
    assert.is_true(#soil > 0)
    assert.same(soil, purple)
    assert.same({}, (moor("tints = false")))
  end)

  it("lays paints over each other", function()
    local world, env = support.world { size = "4x1", generate = false, script = [[
      define.layer "kind" { names = { "a", "b" } }
      define.view "base" { title = "Base" }
      define.view "test" { title = "Test", like = "base" }
      define.paint "ramp" { views = "base", layer = "height", ramp = { { 0, "#000000" }, { 100, "#c86400" } } }
      define.paint "named" { views = "test", after = "ramp", layer = "kind", colors = { b = "#0000c8" }, opacity = 0.5 }
    ]] }
    world.height = world.x * 25
    world.kind[2] = "b"
    assert.same({ 0x000000, 0x321900, 0x321964, 0x964b00 },
      world.all:values(env.require("rules.map.views").colors(world, env.rules.view.test)))
  end)

  it("draws a mod's marks, and leaves out labels that would collide", function()
    local svg = picture({ set = { view = "test" }, script = [[
      define.view "test" { title = "Test" }
      define.list "inns" {}
      define.stage "inns" { run = function(world)
        for _ = 1, 9 do world.inns:add { cell = world:cell(20, 12) } end
      end }
      define.mark "inns" { views = "test", list = "inns", symbol = "house", legend = "A bed",
        style = function(inn) return inn.id > 1 and { label = "The Boar" } end }
    ]] }, "svg")
    assert.equal(8, count(group(svg, "inns"), "<use"))
    local labels = count(svg, ">The Boar<")
    assert.is_true(labels >= 2 and labels <= 4)
    assert.equal(1, count(svg, ">A bed<"))
  end)

  it("names the line of a paint, mark or symbol that cannot be drawn", function()
    for script, expected in pairs {
      ['define.paint "p" { layer = "hieght" }'] = "hieght",
      ['define.paint "p" {}'] = "color or a layer",
      ['define.paint "p" { layer = "height" }'] = "needs a ramp",
      ['define.paint "p" { layer = "height", ramp = { { 5, "#000000" }, { 1, "#ffffff" } } }'] = "rising",
      ['define.paint "p" { layer = "height", ramp = { { 5, "red" } } }'] = "rising",
      ['define.mark "m" { list = "citys" }'] = "citys",
      ['define.mark "m" { symbol = "dot" }'] = "list, on or layer",
      ['define.symbol "s" { shapes = { { path = "m 0 0 h 5" } } }'] = "M, L, Q, C and Z",
    } do
      local message = support.failure { script = script }
      assert.truthy(message:find(expected, 1, true), message)
      assert.matches(":1:", message)
    end
  end)
end)
