-- The exports, read back by the programs that they are for.
local cjson = require("cjson")
local support = require("spec.support")

local HOSTILE = '=cmd|"a",<b>&\nc'

local function lacks(program)
  if support.shell({ "sh", "-c", "command -v " .. program }).status == 0 then return false end
  assert(not os.getenv("CI"), program .. " must be installed for CI")
  return true
end

describe("exports", function()
  local world = support.world { seed = 4, size = "56x35", turns = 150 }
  world.starts[1].name, world.cultures[1].name = HOSTILE, HOSTILE
  local folder = support.export(world, "csv,geojson,tiled,freeciv")

  local function query(file, sql)
    local run = support.shell {
      "ogr2ogr", "-f", "GeoJSON", "/vsistdout/", folder .. "/" .. file, "-dialect", "SQLite", "-sql", sql,
    }
    assert.equal("", run.stderr)
    local rows = {}
    for index, feature in ipairs(cjson.decode(run.stdout).features) do rows[index] = feature.properties end
    return rows
  end

  it("give a CSV with a row for each hex, and names that stay text #slow", function()
    if lacks("ogr2ogr") then return pending("GDAL is not installed") end
    local rows = query("hexes.csv", "SELECT cell, x, height, biome, resource, site_name FROM hexes")
    assert.equal(world.cell_count, #rows)
    for place, row in ipairs(rows) do
      local cell, resource = place - 1, world.resource[place - 1]
      assert.same({ cell, cell % 56, world.height[cell], world.biome[cell].name, resource and resource.name or "none" },
        { tonumber(row.cell), tonumber(row.x), tonumber(row.height), row.biome, row.resource })
    end
    assert.equal("'" .. HOSTILE, rows[world.starts[1].cell + 1].site_name)
  end)

  it("give GeoJSON hexes that are valid, equal and without gaps, and territories of the right area #slow", function()
    if lacks("ogr2ogr") then return pending("GDAL is not installed") end
    local all = query("hexes.geojson",
      [[SELECT count(*) n, sum(ST_IsValid(geometry)) valid, min(ST_Area(geometry)) least,
      max(ST_Area(geometry)) most, ST_Area(ST_Union(geometry)) area, ST_NumGeometries(ST_Union(geometry)) parts,
      sum(ST_IsPolygonCCW(geometry)) anticlockwise,
      max(ST_MaxX(geometry)) east, max(ST_MaxY(geometry)) north FROM hexes]])[1]
    assert.same({ world.cell_count, world.cell_count, world.cell_count, 1 },
      { all.n, all.valid, all.anticlockwise, all.parts })
    assert.near(all.least, all.most, 1e-8)
    assert.near(all.least * world.cell_count, all.area, 1e-4)
    assert.is_true(all.east <= 180 and all.north <= 90)
    local territories = query("territories.geojson",
      "SELECT kind, number, name, ST_IsValid(geometry) valid, ST_Area(geometry) area FROM territories")
    assert.equal(HOSTILE, territories[1].name)
    for _, territory in ipairs(territories) do
      assert.equal(1, territory.valid)
      assert.near(world:count(world[territory.kind]:is(territory.number)), territory.area / all.least, 1e-4)
    end
    local step = math.sqrt(all.least * 2 / math.sqrt(3))
    local rivers = query("rivers.geojson", "SELECT sum(ST_Length(geometry)) length FROM rivers")[1]
    assert.near(world:count(world.river:gt(0)), rivers.length / step, 2)
    assert.equal(#world.starts, query("sites.geojson", "SELECT count(*) n FROM sites WHERE kind = 'start'")[1].n)
  end)

  it("give each stretch of a named river its name", function()
    local expected, found = {}, {}
    for _, place in ipairs(world.places) do expected[place.id] = place.kind == "river" and place.name or nil end
    for _, feature in ipairs(cjson.decode(support.read(folder .. "/rivers.geojson")).features) do
      local river = feature.properties
      assert.equal(expected[world.landmark[math.tointeger(river.cell)]], river.name)
      if river.name then found[river.number] = river.name end
    end
    assert.is_truthy(next(expected))
    assert.same(expected, found)
  end)

  it("outline territories with holes, across the seam", function()
    local ringed = support.world { size = "12x9", generate = false }
    ringed.culture = 1
    for _, cell in ipairs { ringed:cell(2, 4), ringed:cell(9, 4) } do ringed.culture[cell] = 2 end
    ringed:cells(ringed.x:is(5, 6)):set(ringed.culture, 0)
    local areas = cjson.decode(support.read(support.export(ringed, "geojson") .. "/territories.geojson")).features
    local outer, inner = areas[1].geometry.coordinates, areas[2].geometry.coordinates
    assert.same({ 2, 2, 2, 2 }, { #outer, #outer[1], #outer[2], #inner })
  end)

  it("give a map that Tiled draws with each biome's colour at the hex centres #slow", function()
    if lacks("tmxrasterizer") or lacks("convert") then return pending("Tiled or ImageMagick is not installed") end
    local env = { QT_QPA_PLATFORM = "offscreen", XDG_RUNTIME_DIR = folder, HOME = folder }
    local picture = folder .. "/drawn.png"
    local words = { "tmxrasterizer", folder .. "/map.tmx", picture, env = env }
    for _, group in ipairs { "starts", "city_states", "wonders", "ruins", "capitals", "towns" } do
      table.move({ "--hide-layer", group }, 1, 2, #words + 1, words)
    end
    assert.equal(0, support.shell(words).status)
    local pixels, width = support.shell({ "convert", picture, "-depth", "8", "rgb:-" }).stdout, 28 * 56 + 14
    for cell = 0, world.cell_count - 1 do
      local x, y = world:xy(cell)
      local at = 3 * ((24 * y + 16) * width + 28 * x + 14 + 14 * (y % 2)) + 1
      assert.equal(world.biome[cell].color, (string.unpack(">I3", pixels, at)))
    end
    support.shell { "tiled", "--export-map", "json", folder .. "/map.tmx", folder .. "/map.json", env = env }
    local map, starts = cjson.decode(support.read(folder .. "/map.json")), nil
    for _, layer in ipairs(map.layers) do
      assert.is_true(layer.id < map.nextlayerid)
      if layer.name == "starts" then starts = layer.objects end
    end
    assert.same({ #world.starts, (HOSTILE:gsub("\n", " ")) }, { #starts, starts[1].name })
  end)

  it("give a map that the docs' command turns into Tiled's Lua format #slow", function()
    if lacks("tiled") then return pending("Tiled is not installed") end
    local command = support.read("docs/exports.md"):match("\n(tiled %-%-export%-map [^\n]*)")
    support.shell {
      "sh", "-c", command, cwd = folder,
      env = { QT_QPA_PLATFORM = "offscreen", XDG_RUNTIME_DIR = folder, HOME = folder },
    }
    local map = dofile(folder .. "/map.lua")
    assert.same({ "hexagonal", "tiles.png", world.cell_count },
      { map.orientation, map.tilesets[1].image, #map.layers[1].data })
  end)

  local function section_rows(text, pattern)
    local rows = {}
    for row in text:gmatch(pattern .. '%d%d%d%d="([^"]*)"') do rows[#rows + 1] = row end
    return rows
  end

  local function extras_in(text)
    local found, index = {}, 0
    for name in text:match("extras_vector=([^\n]*)"):gmatch('"([^"]*)"') do
      local digits = table.concat(section_rows(text, ("\ne%02d_"):format(index // 4)))
      for place = 1, #digits do
        if tonumber(digits:sub(place, place), 16) >> index % 4 & 1 == 1 then found[name .. " " .. place - 1] = true end
      end
      index = index + 1
    end
    return found
  end

  it("give Freeciv the entries that 3.1 and 3.2 insist on", function()
    local text = support.read(folder .. "/freeciv.sav")
    assert.matches('\ncity_options_size=1\ncity_options_vector="Disband"\n', text:match("%[savefile%].-\n\n"))
    assert.matches('\nlevel="Easy"\n', text:match("%[game%].-\n\n"))
  end)

  it("give a scenario that Freeciv plays for 10 turns on our terrain, resources and starts #slow", function()
    if lacks("/usr/games/freeciv-server") then return pending("freeciv-server is not installed") end
    local game, ours = support.shell({ "mktemp", "-d" }).stdout:match("[^\n]*"), support.read(folder .. "/freeciv.sav")
    finally(function() support.shell { "rm", "-rf", game } end)
    support.write(game .. "/map.sav", ours)
    support.write(game .. "/play.serv", table.concat({
      "set timeout -1", "set minplayers 0", "set gameseed 7", "set endturn 10", "set saveturns 1",
        "set compresstype PLAIN",
      "set savename played-%04T", 'set autosaves "TURN|GAMEOVER"', "start", "",
    }, "\n"))
    support.shell { "chmod", "-R", "a+rwX", game }
    local user = support.shell({ "id", "-u" }).stdout == "0\n" and "setpriv --reuid 65534 --regid 65534 --clear-groups"
      or ""
    local run = support.shell { "sh", "-c", ("%s /usr/games/freeciv-server --bind 127.0.0.1 --port %d --Announce none"
      .. " --exit-on-end --saves . -f map.sav -r play.serv </dev/null 2>&1"):format(user, 20000 + os.time() % 10000),
      cwd = game, env = { HOME = game, LANG = "C.UTF-8" } }
    assert.is_nil(run.stdout:match("\n[01]: [^\n]*") or run.stdout:match("Creating a map"))
    local saves = support.shell({ "sh", "-c", "ls played-*", cwd = game }).stdout
    local first, last = support.read(game .. "/" .. saves:match("^[^\n]*")),
      support.read(game .. "/" .. saves:match("([^\n]*)\n$"))
    assert.is_true(tonumber(last:match("\nturn=(%d+)")) >= 10)
    assert.equal(36, #section_rows(ours, "\nt"))
    assert.same(section_rows(ours, "\nt"), section_rows(last:match("%[map%].-\n\n"), "\nt"))
    local kept, resources, rivers = extras_in(last), 0, 0
    for extra in pairs(extras_in(ours)) do
      local name = extra:match("%a+")
      assert.is_true(name == "Hut" or kept[extra] == true, extra)
      if name == "River" then rivers = rivers + 1 elseif name ~= "Hut" then resources = resources + 1 end
    end
    assert.equal(world:count(world.river:gt(0)), rivers)
    assert.is_true(resources >= world:count(world.resource:ne("none")))
    assert.equal(#world.starts, tonumber(first:match("nplayers=(%d+)")))
    for _, start in ipairs(world.starts) do
      assert.matches(("\n%%d+,%d,%d,[^\n]*\"Settlers\""):format(world:xy(start.cell)), first)
    end
  end)

  it("say when Civilization V cannot play so large a map #slow", function()
    local run = support.cli {
      "standard", "--size", "200x170", "--turns", "0", "--export", "civ5", "--out", support.temp_dir(),
    }
    assert.equal(0, run.status)
    assert.matches("over 32768 hexes", run.stdout)
  end)

  for size, export in pairs {
    ["300x100"] = "civ5", ["2000x1100"] = "freeciv", ["1000x800"] = "unciv", ["1000x20"] = "wesnoth",
  } do
    it(("refuse %s as too large for %s before any work"):format(size, export), function()
      local mod = support.temp_dir() .. "/m.lua"
      support.write(mod, 'patch.stage "elevation" { run = function() fail("began") end }')
      local run = support.cli {
        "standard", "--size", size, "--export", export, "--mod", mod, "--out", support.temp_dir(),
      }
      assert.equal(1, run.status)
      assert.matches("smaller %-%-size", run.stderr)
    end)
  end
end)

describe("exports of a mod's names", function()
  local function export(script, list)
    return support.export(support.world { size = "duel", script = script }, list)
  end

  it("refuse one that would hide something else", function()
    for script, list in pairs {
      ['define.list "resources" {}'] = "json", ['define.json_key "width" { value = tostring }'] = "json",
      ['define.layer "site_name" { type = "number" }'] = "csv", ['define.layer "kind" { type = "number" }'] = "geojson",
    } do
      local blank = support.world { size = "2x2", script = script, generate = false }
      assert.matches("already has a " .. script:match('".-"') .. ": rename",
        select(2, pcall(support.export, blank, list)))
    end
    export('define.list "width" { export = false }', "json")
  end)

  it("treat a mod's layer of ids as they do empires, and hold its lines", function()
    local folder = export([[
      define.list "guilds" {}
      define.layer "guild" { type = "integer", min = 0, max = 9, list = "guilds" }
      define.line "errands" { list = "guilds", path = "path", color = "#102030", legend = "Errand" }
      define.stage "guilds" { after = "biomes", run = function(world)
        world.guilds:add { name = "Dyers", path = { 81, 80, 119, 118 }, opened = 0 }
        world.guilds:add { name = "Gone", path = { 5, 6 }, closed = 0 }
        world.guild[81] = 1
      end }]], "csv,geojson")
    local function features(file, kind)
      local found = {}
      for _, feature in ipairs(cjson.decode(support.read(folder .. "/" .. file)).features) do
        found[#found + 1] = feature.properties.kind == kind and feature or nil
      end
      return found
    end
    local csv = support.read(folder .. "/hexes.csv")
    assert.matches(",guild_name,", csv:match("[^\n]*"))
    assert.equal("81", csv:match("\n(%d+),[^\n]*,Dyers,"))
    assert.equal("Dyers", features("territories.geojson", "guild")[1].properties.name)
    local errands = features("lines.geojson", "errands")
    assert.same({ 1, "#102030", 0 }, { #errands, errands[1].properties.color, errands[1].properties.since })
    assert.equal(2, #errands[1].geometry.coordinates, "the path is cut at the seam")
  end)

  it("give every layer of names its legend", function()
    local text = support.read(export('define.layer "_mood" { names = { "calm", "wild" } }', "json") .. "/world.json")
    assert.same({ "calm", "wild" }, cjson.decode(text).legends._mood)
  end)

  it("are valid UTF-8, whatever a name holds", function()
    local folder = export([[define.hook "rename" { on = "generated", run = function(world)
      world.starts[2].name, world.cultures[1].name, world.starts[1].name = 12, "\xFF", "a\xC3"
    end }]], "json,csv,geojson,tiled,chronicle")
    for name in ("world.json hexes.csv sites.geojson territories.geojson map.tmx chronicle.md"):gmatch("%S+") do
      assert.is_truthy(utf8.len(support.read(folder .. "/" .. name)), name)
    end
  end)
end)
