local support = require("spec.support")
local tiff = require("spec.support.tiff")

local ruleset = support.load {}

local GREYS = { 0, 50, 51, 52, 60, 255 }
local BAND = 8

describe("a heightmap", function()
  it("keeps low land dry, from the sea level itself up", function()
    local painter = support.world { rules = false, size = "1x1", script = ([[
      define.export "bands" { write = function(_, out)
        out:picture("bands.png", %d, 24, function(canvas)
          for place, grey in ipairs { %s } do
            local x = (place - 1) * %d
            canvas:path { path = "M" .. x .. " 0L99 0L99 24L" .. x .. " 24Z", fill = grey * 0x010101 }
          end
        end)
      end }]]):format(#GREYS * BAND, table.concat(GREYS, ", "), BAND) }
    local path = support.export(painter, "bands") .. "/bands.png"
    local world = support.world { ruleset = ruleset, size = "48x24", heightmap = path }
    for place, grey in ipairs(GREYS) do
      local band = world:cells(world.x:between((place - 1) * BAND + 1, place * BAND - 2))
      assert.are.equal(grey >= 255 * 0.2 and #band or 0, band:count(world.surface.land), "grey " .. grey)
    end
  end)
end)

local function read(path, settings, size)
  local world = support.world {
    ruleset = ruleset, heightmap = path, size = size or "60x48", set = settings, generate = false,
  }
  support.run_stage(world, "elevation")
  support.run_stage(world, "sea_level")
  return world
end

local function land_share(world) return world.all:mean(world.height:ge(20)) end

local function land(world) return world.all:values(world.height:ge(20)) end

local function greys(world) return world.all:values(world.heightmap.value) end

-- One assertion on this costs far less than one for each hex.
local function greatest_difference(one, other)
  local expected, greatest = greys(one), 0
  for place, grey in ipairs(greys(other)) do
    greatest = math.max(greatest, math.abs(expected[place] - grey))
  end
  return greatest
end

local function refusal(path) return support.failure { ruleset = ruleset, heightmap = path } end

-- EXIF and TIFF name the side of the picture where the first stored row lies, and then that of the first column.
local SIDES = {
  { "top", "left" }, { "top", "right" }, { "bottom", "right" }, { "bottom", "left" },
  { "left", "top" }, { "right", "top" }, { "right", "bottom" }, { "left", "bottom" },
}
local INWARDS = { top = { 0, 1 }, bottom = { 0, -1 }, left = { 1, 0 }, right = { -1, 0 } }

-- Returns a picture's size and samples as they are stored in an orientation.
local function stored(orientation, width, height, sample)
  local row, column = INWARDS[SIDES[orientation][1]], INWARDS[SIDES[orientation][2]]
  local left, top = row[1] + column[1] < 0 and width - 1 or 0, row[2] + column[2] < 0 and height - 1 or 0
  if row[1] ~= 0 then width, height = height, width end
  return width, height, function(x, y)
    return sample(left + x * column[1] + y * row[1], top + x * column[2] + y * row[2])
  end
end

describe("a TIFF", function()
  local WIDTH, HEIGHT, NONE = 48, 32, -9999
  local folder = support.temp_dir()
  local function write(sample, options, orientation)
    local width, height, turned = stored(orientation or 1, WIDTH, HEIGHT, sample)
    return support.write(folder .. "/heights.tif", tiff(width, height, turned, options))
  end
  local function small(path, settings) return read(path, settings, "15x11") end

  -- Sea in the west and along the north, and an even slope that rises to the south-east.
  local function slope(x, y) return (x < 16 or y < 4) and 0 or 20 * (x - 16) + 3 * y - 10 end
  local function with(value, left, top, right, bottom, under)
    return function(x, y) return x >= left and x <= right and y >= top and y <= bottom and value or under(x, y) end
  end
  local function no_sea(x, y) return slope(x, y) == 0 and NONE or slope(x, y) end
  local plain = small(write(slope, {}))
  local function assert_plain(path)
    local world = small(path)
    assert.same(land(plain), land(world))
    assert.same(greys(plain), greys(world))
  end

  for orientation, sides in ipairs(SIDES) do
    it(("is set upright from a first row at the %s and a first column at the %s"):format(sides[1], sides[2]), function()
      local row, column = INWARDS[sides[1]], INWARDS[sides[2]]
      local function matrix(slant)
        local a, b, e, f = column[1], row[1], -column[2], -row[2]
        return { a - slant * e, b - slant * f, 0, 500, e + slant * a, f + slant * b, 0, 70, 0, 0, 0, 0, 0, 0, 0, 1 }
      end
      local points = {}
      for _, at in ipairs { { 9, 9 }, { 0, 0 }, { 3, 3 }, { 20, 1 } } do
        local east, south = at[1] * column[1] + at[2] * row[1], at[1] * column[2] + at[2] * row[2]
        table.move({ at[1], at[2], 0, 500 + east, 70 - south, 0 }, 1, 6, #points + 1, points)
      end
      for _, tags in ipairs {
        { orientation = orientation }, { transformation = matrix(0), tile = 16 }, { transformation = matrix(0.3) },
        { tie_points = points }, { orientation = orientation, transformation = matrix(0) },
        row[1] == 0 and { pixel_scale = { column[1] * 30, row[2] * 30, 0 } } or nil,
      } do
        local path = write(slope, tags, orientation)
        assert.same({ WIDTH, HEIGHT }, { require("wgsim.heightmap").image_size(path) })
        assert_plain(path)
      end
    end)
  end

  local function items(scale, offset)
    return ([[<GDALMetadata><Item name="NOTE">%s &amp; more</Item>
      <Item name="OFFSET" sample="0" role="offset">%s</Item><Item role='scale' sample='0' name='SCALE'> %s </Item>
      <Item name="SCALE" sample="1" role="scale">7</Item></GDALMetadata>]]):format("\xE9", offset, scale)
  end

  it("is in metres after its scale and offset", function()
    local function tenths(x, y) return slope(x, y) * 10 + 3 end
    assert_plain(write(tenths, { code = "I2", metadata = items(0.1, -0.3) })) -- 3 * 0.1 is a little over 0.3
    assert_plain(write(function(x, y) return (8 - slope(x, y)) / 4 end, { code = "f", metadata = items(-4, 8) }))
    local tags = { pixel_scale = { 30, 30, 0.1 }, tie_points = { 0, 0, 13, 500, 70, 1 } }
    assert_plain(write(slope, tags))
    tags.keys = { 1, 1, 0, 1, 4096, 0, 1, 5773 } -- the third scale counts only with a vertical system
    assert_plain(write(tenths, tags))
  end)

  it("has no data, or else zero, in the tiles and strips that it leaves out", function()
    for _, tile in ipairs { 16, false } do
      assert_plain(write(slope, { tile = tile, omit = 0 }))
      assert_plain(write(no_sea, { tile = tile, omit = NONE, no_data = NONE }))
    end
    local function raised(x, y) return slope(x, y) == 0 and 0 or slope(x, y) - 1 end
    local path = write(raised, { code = "I2", tile = 16, omit = 0, no_data = 0, metadata = items(1, 1) })
    assert_plain(path)
  end)

  it("has its inland gaps filled, whichever way it marks them and the sea", function()
    local function gaps(value, under) return with(value, 22, 9, 40, 14, with(value, 33, 12, 43, 27, under)) end
    for orientation = 1, 8 do
      assert_plain(write(gaps(NONE, slope), { no_data = NONE, orientation = orientation }, orientation))
    end
    assert_plain(write(gaps(NONE, no_sea), { no_data = NONE }))
    assert_plain(write(gaps(-32768, slope), {}))
    assert_plain(write(gaps(0 / 0, slope), { code = "f" }))
    local whole = greys(small(write(slope, { code = "I2" })))
    assert.same(whole, greys(small(write(gaps(65535, slope), { code = "I2", no_data = 65535 }))))
    local run = support.cli {
      "standard", "--heightmap", write(gaps(-32768, slope), {}), "--size", "24x16", "--turns", "0", "--export", "none",
    }
    assert.matches("inland gaps are filled", run.stdout)
  end)

  it("has a small gap at its edge filled, but not what lies outside the mapped area", function()
    assert.same(land(plain), land(small(write(with(NONE, 44, 15, 47, 17, slope), { no_data = NONE }))))
    local cut = land(small(write(with(0, 36, 20, 47, 31, slope), {})))
    assert.same(cut, land(small(write(with(NONE, 36, 20, 47, 31, slope), { no_data = NONE }))))
  end)

  it("has the coast carried through a gap, where the sea has heights of its own", function()
    local function cliff(x) return x < 24 and 0 or 500 end
    local whole = land(small(write(cliff, {})))
    assert.same(whole, land(small(write(with(NONE, 17, 6, 30, 25, cliff), { no_data = NONE }))))
  end)

  it("keeps as water a gap that has a shore, or a channel to the sea", function()
    for _, way in ipairs { with(1, 27, 15, 27, 15, no_sea), with(NONE, 16, 15, 27, 15, no_sea) } do
      local lake = with(NONE, 28, 10, 40, 24, way)
      local world = small(write(lake, { no_data = NONE }))
      assert.is_true(world.height[world:cell(10, 5)] < 20)
    end
  end)

  for cause, tags in pairs {
    ["Orientation tag and its coordinates disagree"] = { orientation = 3, pixel_scale = { 1, 1, 0 } },
    ["coordinates span no area"] = { transformation = { 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1 } },
    ["a scale of 0"] = { metadata = items(0, 0) },
    ["an offset of %-?nan"] = { metadata = items(1, "1,5") },
    ["GDAL metadata.*is damaged"] = { metadata = items(2, 0):sub(1, 150) },
    ["tile 1 has no place"] = { tile = 16, spoil = function(tags) tags.tile_places[2] = 0 end },
    ["tile 2 has no place or no size"] = { tile = 16, spoil = function(tags) tags.tile_sizes[3] = 0 end },
    ["damaged or cut short"] = { tile = 16, height = 2 * HEIGHT }, -- too few tiles are not a sparse file
  } do
    it("is refused with: " .. cause, function() assert.matches(cause, refusal(write(slope, tags))) end)
  end

  describe("with a flat floor", function()
    local function shades(floor, sea)
      return write(function(x, y) return slope(x, y) == 0 and sea or floor + 1 + slope(x, y) // 30 end, { code = "I1" })
    end

    it("has its sea there, at any grey", function()
      for _, floor in ipairs { 0, 1, 24, 50, 51, 128, 220 } do
        assert.same(land(plain), land(small(shades(floor, floor))), "grey " .. floor)
      end
    end)

    it("obeys a sea level that is given", function()
      local world = small(shades(24, 24), { sea_level = 36 })
      assert.near(14 / 48, land_share(world), 0.04)
    end)

    it("keeps a wide plain dry, where there is a sea below it", function()
      for _, sea in ipairs { 20, 50 } do
        local path = write(function(x) return x < 4 and sea or x < 40 and 53 or 90 end, { code = "I1" })
        assert.near(44 / 48, land_share(small(path)), 0.05)
      end
    end)
  end)
end)

describe("a heightmap as people have it", function()
  local folder = support.shared("data/heightmaps/other")
  if not folder then return pending("the shared test data is absent") end

  for name, share in pairs {
    ["mallorca.png"] = 0.35, ["germany_nw.png"] = 0.34, ["metres_sea_zero.png"] = 0.26, ["clear_white_sea.png"] = 0.26,
    ["black_on_clear.png"] = 0.26, ["mallorca_int16.tif"] = 0.36, ["../more/britain_grey8_trns_gdal.png"] = 0.26,
  } do
    it("gives the coast of " .. name, function() assert.near(share, land_share(read(folder .. "/" .. name)), 0.015) end)
  end

  local plain = read(folder .. "/../geotiff/plain.tif")
  -- Metres by which a hex may differ. Filling guesses at lost peaks, and closes coves that the pixels cut off.
  for name, margin in pairs { south_up = 0, scaled = 0.1, sparse = 20, voids = 150 } do
    it("gives the land of plain.tif from " .. name .. ".tif", function()
      local world = read(("%s/../geotiff/%s.tif"):format(folder, name))
      assert.same(land(plain), land(world))
      assert.equal(1419, world.heightmap.full_scale)
      assert.near(0, greatest_difference(plain, world) * 1419, margin)
    end)
  end

  it("keeps the usual shore where only the deep sea is black", function()
    local path = folder .. "/../caribbean.png"
    assert.equal(land_share(read(path, { sea_level = 51 })), land_share(read(path)))
  end)

  it("obeys a sea level or a share of land that is given", function()
    assert.near(0.26, land_share(read(folder .. "/metres_sea_zero.png", { sea_level = 0 })), 0.015)
    assert.near(0.05, land_share(read(folder .. "/mallorca.png", { sea_level = "20%" })), 0.015)
    assert.near(0.2, land_share(read(folder .. "/clear_white_sea.png", { land = 20 })), 0.01)
  end)

  it("says what was assumed", function()
    local run = support.cli {
      "standard", "--heightmap", folder .. "/mallorca_int16.tif", "--size", "duel", "--turns", "0", "--export", "none",
    }
    assert.matches("heightmap: 0 m, less and no data are sea.*values are metres", run.stdout)
  end)
end)

describe("a heightmap in another format", function()
  if support.shell({ "sh", "-c", "command -v gdal_translate && command -v convert" }).status ~= 0 then
    assert(not os.getenv("CI"), "GDAL and ImageMagick must be installed for CI")
    return pending("GDAL or ImageMagick is not installed")
  end
  local folder = support.temp_dir()
  local function make(command)
    local run = support.shell { "sh", "-c", command, cwd = folder }
    assert(run.status == 0, run.stderr)
    return folder .. "/" .. command:match("%S+$")
  end

  -- Thirds from west to east: sea, a plain at 100 m and a plateau at 2,500 m.
  local function grid(name, sea)
    local row = (sea .. " "):rep(40) .. ("100 "):rep(40) .. ("2500 "):rep(40) .. "\n"
    local header = "ncols 120\nnrows 96\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9999\n"
    return support.write(folder .. "/" .. name, header .. row:rep(96))
  end
  grid("void.asc", -9999)
  grid("deep.asc", -3000)
  grid("zero.asc", 0)

  local function assert_thirds(world)
    local function metres(x) return (world:cells(world.x:is(x)):mean(world.elevation) - 18) ^ 2 end
    assert.near(2 / 3, land_share(world), 0.02)
    assert.near(100, metres(30), 12)
    assert.near(2500, metres(50), 60)
  end

  for _, options in ipairs {
    "-ot Int16 void.asc", "-ot Int32 -co ENDIANNESS=BIG deep.asc", "-ot Float64 -co BIGTIFF=YES zero.asc",
    "-ot Float32 -co TILED=YES -co BLOCKXSIZE=32 -co BLOCKYSIZE=64 -co COMPRESS=LZW void.asc",
  } do
    it("keeps true metres from gdal_translate " .. options, function()
      assert_thirds(read(make("gdal_translate " .. options .. " metres.tif")))
    end)
  end

  it("keeps true metres when told those of white", function()
    local path = make("gdal_translate -ot Byte -a_nodata none -scale 0 2500 0 250 zero.asc linear.png")
    assert_thirds(read(path, { sea_level = 0, white_metres = 2550 }))
  end)

  it("takes a sea level in metres, below zero too", function()
    local path = make("gdal_translate -ot Int16 deep.asc deep.tif")
    assert.near(1 / 3, land_share(read(path, { sea_level = 1300 })), 0.02)
    assert.near(2 / 3, land_share(read(path, { sea_level = -1500 })), 0.02)
  end)

  make("convert -size 120x96 radial-gradient: -depth 8 hill.png")
  local hill = read(folder .. "/hill.png")

  for options, margin in pairs {
    ["hill.tif"] = 0, ["-depth 16 -compress zip wide.tif"] = 0, ["-type TrueColorAlpha rgba.tif"] = 0,
    ["-type Palette palette.tif"] = 0.02, ["-depth 4 narrow.tif"] = 0.07, ["-quality 95 hill.jpg"] = 0.01,
    ["-type TrueColor -interlace JPEG -quality 95 progressive.jpg"] = 0.01,
  } do
    it("reads as the PNG does after convert " .. options, function()
      assert.near(0, greatest_difference(hill, read(make("convert hill.png " .. options))), margin)
    end)
  end

  it("is turned by a JPEG's EXIF, in either byte order and after XMP", function()
    -- Whole blocks of one grey, which JPEG keeps exactly.
    local function blocks(x, y) return 40 * (x // 8) + 120 * (y // 8) end
    support.write(folder .. "/upright.tif", tiff(24, 16, blocks, { code = "I1" }))
    for orientation = 1, 8 do
      local width, height, sample = stored(orientation, 24, 16, blocks)
      support.write(("%s/turned%d.tif"):format(folder, orientation), tiff(width, height, sample, { code = "I1" }))
    end
    make("convert turned?.tif -quality 100 -scene 1 turned%d.jpg")
    local function segment(text) return "\xFF\xE1" .. string.pack(">I2", #text + 2) .. text end
    local expected = greys(read(folder .. "/upright.tif", nil, "15x11"))
    local function assert_upright(orientation, exif)
      local bytes = support.read(("%s/turned%d.jpg"):format(folder, orientation))
      local path = support.write(folder .. "/exif.jpg", bytes:sub(1, 2) .. segment("http://ns.adobe.com/xap/1.0/\0")
        .. segment("Exif\0\0" .. exif) .. bytes:sub(3))
      assert.same({ 24, 16 }, { require("wgsim.heightmap").image_size(path) })
      assert.same(expected, greys(read(path, nil, "15x11")))
    end
    for orientation = 1, 8 do
      for mark, order in pairs { II = "<", MM = ">" } do
        local exif = (order .. "c2I2I4I2I2I2I4I2I2I4"):pack(mark, 42, 8, 1, 274, 3, 1, orientation, 0, 0)
        assert_upright(orientation, exif)
      end
    end
    assert_upright(1, "MM\0*\255\255")
  end)

  it("has its sea on a grey floor, as a PNG and as a JPEG", function()
    make("convert hill.png -evaluate subtract 30% -evaluate pow 2 -depth 8 black.png")
    local expected = land_share(read(folder .. "/black.png"))
    assert.near(math.pi * (0.65 * 60) ^ 2 / (120 * 96), expected, 0.03)
    make("convert black.png -evaluate add 7710 -depth 8 -write dark.png -write dark.jpg -evaluate add 20560 light.jpg")
    assert.equal(expected, land_share(read(folder .. "/dark.png")))
    assert.near(expected, land_share(read(folder .. "/dark.jpg")), 0.015)
    assert.near(expected, land_share(read(folder .. "/light.jpg")), 0.015)
  end)

  it("keeps the depths under a transparent sea", function()
    local world = read(make("convert hill.png '(' +clone -threshold 50% ')' -alpha off -compose CopyOpacity -composite"
      .. " clear.png"))
    assert.near(hill.all:mean(hill.heightmap.value:ge(0.5)), land_share(world), 0.01)
    assert.near(10, world.all:where(world.heightmap.value:between(0.24, 0.26)):mean(world.elevation), 0.5)
  end)

  it("is refused by name, with a command that makes it readable", function()
    for name, format in pairs { ["it's.bmp"] = "BMP", ["hill.gif"] = "GIF", ["deep.asc"] = "ASC" } do
      if format ~= "ASC" then support.shell { "convert", "hill.png", name, cwd = folder } end
      local message = refusal(folder .. "/" .. name)
      assert.matches(format, message)
      assert.is_true(land_share(read(make(message:match("Try: (.*)")))) > 0.3)
    end
  end)

  it("is refused when cut short or too large", function()
    for _, whole in ipairs { make("convert hill.png whole.jpg"), make("gdal_translate hill.png whole.tif") } do
      local bytes = support.read(whole)
      for _, length in ipairs { 6, 100, #bytes * 3 // 4 } do
        local path = support.write(folder .. "/cut", bytes:sub(1, length))
        assert.matches("cut short", refusal(path))
      end
    end
    local wide = make("gdal_translate -outsize 16385 8 hill.png long.tif")
    assert.matches("16385x8, over the limit.*Try: gdal_translate", refusal(wide))
    wide = make("gdal_translate -outsize 16385 8 hill.png long.jpg")
    assert.matches("16385x8, over the limit", refusal(wide))
  end)
end)
