-- Kilometres: the setting, travel, the picture's bar and grid, and the heightmap export.
local support = require("spec.support")
local tiff = require("spec.support.tiff")

local ROW = math.sqrt(3) / 2

local function planned(set, options)
  options = options or {}
  options.set, options.size, options.generate = set, options.size or "30x20", false
  return (support.world(options))
end

local function edges(world)
  local top, bottom = world.settings.latitude:match("(.*):(.*)")
  return tonumber(top), tonumber(bottom)
end

describe("hex_km", function()
  it("follows from the latitudes, which wrap only if they are far apart", function()
    local whole, part = planned {}, planned { latitude = "50:40" }
    assert.near(160 * 111.2 / 20 / ROW, whole.settings.hex_km, 0.01)
    assert.near(10 * 111.2 / 20 / ROW, part.settings.hex_km, 0.01)
    assert.same({ true, false, true }, { whole.wrap, part.wrap, planned { latitude = "50:40", wrap = true }.wrap })
  end)

  it("gives the latitudes, about the middle of a script's", function()
    for middle, script in pairs { [45] = "", [-20] = 'defaults { latitude = "-10:-30" }' } do
      local world = planned({ hex_km = 10 }, { script = script })
      local top, bottom = edges(world)
      assert.near(20 * 10 * ROW / 111.2, top - bottom, 0.001)
      assert.near(middle, (top + bottom) / 2, 0.001)
      assert.same({ 10, false }, { world.settings.hex_km, world.wrap })
    end
  end)

  it("is refused with a value that works, if it fits neither the latitudes nor the planet", function()
    for _, set in ipairs { { hex_km = 10, latitude = "50:10" }, { hex_km = 5000 } } do
      local ok, problem = pcall(planned, set)
      assert.is_false(ok)
      set.hex_km = tonumber(tostring(problem):match(".*hex_km=([%d.]+)"))
      assert.equal(set.hex_km, planned(set).settings.hex_km)
    end
  end)

  it("is known for an old save", function()
    local out = support.temp_dir()
    local result = support.cli { "resume", "spec/saves/1.1.0.wgs", "--turns", "0", "--export", "json", "--out", out }
    assert.equal(0, result.status, result.stderr)
    local world = require("cjson").decode(support.read(out .. "/world.json"))
    assert.near(160 * 111.2 / world.height / ROW, world.settings.hex_km, 0.01)
  end)

  it("comes from a GeoTIFF, with its latitudes", function()
    local degrees = { 1, 1, 0, 1, 1024, 0, 1, 2 }
    local utm_south = { 1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32733 }
    for _, case in ipairs { { degrees, 0.125, -9 }, { utm_south, 13900, 1e7 - 10 * 110800 + 8 * 13900 } } do
      local path = support.write(support.temp_dir() .. "/land.tif", tiff(24, 16, function(x) return x * 9 - 90 end,
        { keys = case[1], pixel_scale = { case[2], case[2], 0 }, tie_points = { 0, 0, 0, 5, case[3], 0 } }))
      local world = planned({}, { heightmap = path })
      assert.near(2 * 111.2 / 20 / ROW, world.settings.hex_km, 0.001)
      assert.equal("-9:-11", world.settings.latitude)
      assert.near(111.2 / 20 / ROW, planned({ latitude = "1:0" }, { heightmap = path }).settings.hex_km, 0.001)
    end
  end)
end)

describe("a world of 15 km hexes", function()
  local made = support.once(function()
    return (support.world { size = "40x24", set = { hex_km = 15, picture_grid = true, picture_size = 1200 } })
  end)

  local function texts(world, group)
    local found, svg = {}, support.read(support.export(world, "svg") .. "/map.svg")
    for text in svg:match('<g id="' .. group .. '".-</g>'):gmatch(">([^<>]+)</text") do found[#found + 1] = text end
    return found
  end

  it("takes half a day to cross on open ground, and longer in forest, swamp and mountains", function()
    local world = planned { hex_km = 15 }
    for cell, case in ipairs {
      { "land", "grassland", 25, 0.5 }, { "land", "forest", 25, 0.75 }, { "land", "swamp", 25, 1 },
      { "land", "grassland", 67, 1.25 }, { "sea", "sea", 5, 15 / 80 },
    } do
      world.surface[cell], world.tile[cell], world.height[cell] = table.unpack(case)
      assert.near(case[4], world.travel_days[cell], 1e-6)
    end
  end)

  it("has a scale bar, and a number in each hex that is large enough", function()
    local world = made()
    assert.same({ "0", "50 km" }, texts(world, "scale"))
    local numbers = texts(world, "grid")
    assert.same({ 40 * 24, "0000", "0712", "3923" }, { #numbers, numbers[1], numbers[12 * 40 + 8], numbers[#numbers] })
    world.settings.picture_size = 800
    assert.same({}, texts(world, "grid"))
  end)

  it("exports a heightmap that reads back with its coast, and has its rivers in valleys", function()
    local world = made()
    local path = support.export(world, "heightmap") .. "/heightmap.png"
    assert.same({ 648, 333, 16, 0 }, { table.unpack({ (">I4I4BB"):unpack(support.read(path), 17) }, 1, 4) })
    local back, coast, same = support.world { size = "40x24", heightmap = path }, 0, 0
    for cell in world:cells(world.coast_distance:abs():is(1)):each() do
      coast, same = coast + 1, same + (world.surface[cell].land == back.surface[cell].land and 1 or 0)
    end
    assert.is_true(coast > 100 and same >= 0.97 * coast, same .. " of " .. coast)
    local rivers = world:cells(world.river:gt(0) & world.height:ge(23)):array()
    world.river = 0
    local dry = support.world {
      size = "40x24", heightmap = support.export(world, "heightmap") .. "/heightmap.png", generate = false,
    }
    assert.is_true(#rivers > 5)
    for _, cell in ipairs(rivers) do assert.is_true(back.heightmap.value[cell] < dry.heightmap.value[cell], cell) end
  end)
end)
