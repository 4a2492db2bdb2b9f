-- --import, of exports from Azgaar's Fantasy Map Generator.
local cjson = require("cjson")
local invariants = require("spec.support.invariants")
local support = require("spec.support")

-- Four by two cells: a strip of sea, and land that falls towards it.
local function island(name)
  local map = {
    info = { width = 400, height = 200, mapName = name }, mapCoordinates = { latN = 50, latS = 30, lonT = 40 },
    grid = { cells = {}, points = {} },
    pack = {
      cells = {}, cultures = { { i = 0 }, { i = 1, name = name, type = "Naval", center = 1 } },
      states = {
        { i = 0 }, { i = 1, name = name, fullName = "Duchy of " .. name, color = "#102030", capital = 1, culture = 1 },
      },
      burgs = { 0, { i = 1, name = name .. "ton", x = 250, y = 50, population = 4.2 }, { i = 2, removed = true } },
      rivers = { { name = name .. "er", cells = { 3, 2, 5, 4, -1 } } },
    },
  }
  for i = 0, 7 do
    local point, height = { i % 4 * 100 + 50, i // 4 * 100 + 50 }, i % 4 * 15 + 10
    map.grid.cells[i + 1], map.grid.points[i + 1] = { h = height, temp = 12, prec = 9 }, point
    map.pack.cells[i + 1] = { i = i, p = point, h = height, fl = 200, biome = 6, culture = 1, state = 1 }
  end
  return map
end

local function import(text, name, ...)
  local out = support.temp_dir()
  local path = support.write(out .. "/" .. (name or "map.json"), type(text) == "table" and cjson.encode(text) or text)
  local result = support.cli { "standard", "--import", path, "--seed", "1", "--size", "32x18", "--turns", "0", "--out",
    out,
    "--export", "json,save,html,svg,chronicle,gazetteer", ... }
  return result, out
end

describe("--import", function()
  it("makes the map's land, climate, biomes, rivers, cultures, states and towns turn 0", function()
    local result, out = import(island "Avalon")
    assert.equal(0, result.status, result.stderr)
    local world = require("wgsim.save").open(out .. "/world.wgs")
    invariants.geography(world)
    local land, empire, town = world:cells(world.surface.land), world.empires[1], world.towns[1]
    assert.same({ 24 * 18, 0, "50:30" }, { #land, land:count(world.x:lt(8)), world.settings.latitude })
    assert.equal(#land, land:count { biome = "temperate_deciduous_forest", temperature = 12, culture = 1, empire = 1 })
    assert.same({ "Duchy of Avalon", "Avalonton", 0x102030, 1 }, {
      empire.title, empire.capital, empire.color, #world.empires,
    })
    assert.same({ "Avalonton", 4200, empire.cell }, { town.name, town.population, town.cell })
    assert.same({ "Avalon", "naval" }, { world.cultures[1].name, world.cultures[1].type.name })
    assert.same({ 200, "River Avaloner" }, { world.river[town.cell], world.places[world.landmark[town.cell]].title })
  end)

  it("reads the same world from gzip, and from text with a byte order mark and Windows line ends", function()
    local text = cjson.encode(island "Avalon")
    local packed = support.shell { "gzip", "-c", support.write(support.temp_dir() .. "/map", text) }.stdout
    local function world(bytes) return support.read(select(2, import(bytes)) .. "/world.json") end
    assert(world(text) == world(packed) and world(text) == world("\xEF\xBB\xBF" .. text:gsub("},", "},\r\n")))
    assert.matches("cut short or damaged", import(packed:sub(1, -20)).stderr)
  end)

  it("keeps names as text", function()
    local _, out = import(island "</script><b>[x](y)")
    for _, file in ipairs { "index.html", "map.svg", "chronicle.md", "gazetteer.md" } do
      assert.is_nil(support.read(out .. "/" .. file):find("<b>", 1, true), file)
    end
  end)

  it("says which export is needed, and where a damaged one is wrong", function()
    local minimal, damaged = island "A", island "A"
    minimal.grid, damaged.pack.cells[3].p = nil, "here"
    for _, case in ipairs {
      { minimal, "Minimal.*choose full" }, {
        "1.147.1|File can be loaded in azgaar.github.io", "own .map file.*choose full",
      },
      { "[1]", "not from Azgaar's generator" }, { cjson.encode(island "A"):sub(1, 300), "cut short or damaged" },
      { damaged, "damaged at pack.cells%[2%].p" }, { "", "not JSON" },
      { "\31\139" .. ("\0"):rep(1 << 20) .. "\0\0\0\32", "unpacks to over 128 MB" },
    } do
      local result = import(case[1])
      assert.equal(1, result.status)
      assert.matches("^wgsim: cannot import .*map.json: .*" .. case[2], result.stderr)
    end
  end)

  it("gives a world or a refusal for any one value spoilt", function()
    local rng, text = require("wgsim.core").rng(16), cjson.encode(island "Avalon")
    for _ = 1, 25 do
      local first, last = text:find(":%-?[%d.]+", rng:integer(1, #text - 150))
      local spoilt = text:sub(1, first) .. rng:pick { "null", '"x"', "-7", "1e300", "0.5", "[]", "0" }
        .. text:sub(last + 1)
      local result = import(spoilt, nil, "--quiet")
      assert(result.status == 0 or result.stderr:find("^wgsim: cannot import"), result.stderr
        .. spoilt:sub(first - 20, last + 20))
    end
  end)

  it("agrees with the real sample on land and sea, and runs its history", function()
    local path = support.shared("data/formats/azgaar-full.json.gz")
    if not path then return pending("../shared is absent") end
    local out = support.temp_dir()
    assert.equal(0, support.cli { "--import", path, "--seed", "1", "--turns", "100", "--export", "save", "--out",
      out }.status)
    local world, map = require("wgsim.save").open(out .. "/world.wgs"),
      cjson.decode(support.shell { "zcat", path }.stdout)
    invariants.geography(world)
    invariants.peoples(world)
    local agreeing = 0
    for place, point in ipairs(map.grid.points) do
      local cell = world:cell(math.min(math.floor(point[1] / map.info.width * world.columns), world.columns - 1),
        math.min(math.floor(point[2] / map.info.height * world.rows), world.rows - 1))
      agreeing = agreeing + (world.surface[cell].land == (map.grid.cells[place].h >= 20) and 1 or 0)
    end
    assert.is_true(agreeing >= 0.95 * #map.grid.points)
  end)
end)
