-- Needs no outside data: the spec draws its picture, with one pixel for each hex.
local support = require("spec.support")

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
    local world = support.world { size = "48x24", heightmap = support.export(painter, "bands") .. "/bands.png" }
    for place, grey in ipairs(GREYS) do
      local band = world:cells(world.x:between((place - 1) * BAND + 1, place * BAND - 2))
      assert.are.equal(grey >= 255 * 0.2 and #band or 0, band:count(world.surface.land), "grey " .. grey)
    end
  end)
end)

local ruleset = support.load {}

local function read(path, settings)
  local world = support.world { ruleset = ruleset, heightmap = path, size = "60x48", set = settings, generate = false }
  support.run_stage(world, "elevation")
  support.run_stage(world, "sea_level")
  return world
end

local function land_share(world) return world.all:mean(world.height:ge(20)) end

describe("a heightmap as people have it", function()
  local folder = support.shared("data/heightmaps/other")
  if not folder then return pending("the shared test data is absent") end

  for name, share in pairs {
    ["mallorca.png"] = 0.35, ["germany_nw.png"] = 0.34, ["metres_sea_zero.png"] = 0.26, ["clear_white_sea.png"] = 0.26,
    ["black_on_clear.png"] = 0.26, ["mallorca_int16.tif"] = 0.36, ["../more/britain_grey8_trns_gdal.png"] = 0.26,
  } do
    it("gives the coast of " .. name, function() assert.near(share, land_share(read(folder .. "/" .. name)), 0.015) end)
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
      local other = read(make("convert hill.png " .. options))
      local expected = hill.all:values(hill.heightmap.value)
      for place, grey in ipairs(other.all:values(other.heightmap.value)) do
        assert.near(expected[place], grey, margin)
      end
    end)
  end

  it("keeps the depths under a transparent sea", function()
    local world = read(make("convert hill.png '(' +clone -threshold 50% ')' -alpha off -compose CopyOpacity -composite"
      .. " clear.png"))
    assert.near(hill.all:mean(hill.heightmap.value:ge(0.5)), land_share(world), 0.01)
    assert.near(10, world.all:where(world.heightmap.value:between(0.24, 0.26)):mean(world.elevation), 0.5)
  end)

  it("is refused by name, with a command that makes it readable", function()
    for name, format in pairs { ["it's.bmp"] = "BMP", ["hill.gif"] = "GIF", ["deep.asc"] = "ASC" } do
      if format ~= "ASC" then support.shell { "convert", "hill.png", name, cwd = folder } end
      local message = support.failure { heightmap = folder .. "/" .. name }
      assert.matches(format, message)
      assert.is_true(land_share(read(make(message:match("Try: (.*)")))) > 0.3)
    end
  end)

  it("is refused when cut short or too large", function()
    for _, whole in ipairs { make("convert hill.png whole.jpg"), make("gdal_translate hill.png whole.tif") } do
      local bytes = support.read(whole)
      for _, length in ipairs { 6, 100, #bytes * 3 // 4 } do
        local path = support.write(folder .. "/cut", bytes:sub(1, length))
        assert.matches("cut short", support.failure { heightmap = path })
      end
    end
    local wide = make("gdal_translate -outsize 16385 8 hill.png long.tif")
    assert.matches("16385x8, over the limit.*Try: gdal_translate", support.failure { heightmap = wide })
    wide = make("gdal_translate -outsize 16385 8 hill.png long.jpg")
    assert.matches("16385x8, over the limit", support.failure { heightmap = wide })
  end)
end)
