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

-- Cells of 100 pixels, one for each letter: sea, a lake, or land of the state with that digit.
local function drawn(rows)
  local map, columns = island "A", #rows[1]
  map.info.width, map.info.height, map.pack.rivers = 100 * columns, 100 * #rows, {}
  map.pack.features = { 0, { i = 1, type = "ocean" }, { i = 2, type = "island" } }
  map.pack.features[4], map.pack.features[5] = { i = 3, type = "lake", name = "Mere" },
    { i = 4, type = "lake", name = "Tarn" }
  for i = 0, columns * #rows - 1 do
    local letter = rows[i // columns + 1]:sub(i % columns + 1, i % columns + 1)
    local point, water = { i % columns * 100 + 50, i // columns * 100 + 50 }, ({ ["~"] = 1, M = 3, T = 4 })[letter]
    map.grid.cells[i + 1], map.grid.points[i + 1] = { h = water and 10 or 30, temp = 12, prec = 9 }, point
    map.pack.cells[i + 1] = {
      i = i, g = i, f = water or 2, p = point, h = water and 10 or 30, fl = 0, biome = water and 0 or 6, culture = 1,
      state = tonumber(letter) or 0,
    }
  end
  return map
end

local function file_of(text)
  return support.write(support.temp_dir() .. "/map.json", type(text) == "table" and cjson.encode(text) or text)
end

local ruleset = support.load {}
local function import(text, options)
  options = options or {}
  options.import, options.size = file_of(text), options.size or "16x9"
  options.ruleset, options.warn = not options.script and ruleset or nil, function() end
  return (support.world(options))
end

local function refusal(text) return select(2, pcall(import, text)) end
local function as_json(world) return support.read(support.export(world, "json") .. "/world.json") end
local function notes(world) return table.concat(world._notes, "\n") end

local function named(list, name)
  for _, entry in ipairs(list) do
    if entry.name == name then return entry end
  end
end

describe("--import", function()
  local TEXT = cjson.encode(island "Avalon")
  local PLAIN = as_json(import(TEXT))

  it("takes the scale from the map's own, and from its latitudes if the unit is unknown", function()
    local map, row = island "A", math.sqrt(3) / 2
    map.settings = { distanceScale = "3", distanceUnit = "mi" }
    local world = import(map)
    assert.near(200 * 3 * 1.609344 / 9 / row, world.settings.hex_km, 0.01)
    assert.equal("50:30", world.settings.latitude)
    map.settings.distanceUnit = "dragon flights"
    assert.near(20 * 111.2 / 9 / row, import(map).settings.hex_km, 0.01)
  end)

  it("makes the map's land, climate, biomes, rivers, cultures, states and towns turn 0", function()
    local map, out = island "Avalon", support.temp_dir()
    map.pack.cultures[2].color = "#fa0"
    local result = support.cli {
      "--import", file_of(map), "--seed", "1", "--size", "32x18", "--turns", "0", "--out", out, "--export", "save",
    }
    assert.equal(0, result.status, result.stderr)
    local world = require("wgsim.save.save").open(out .. "/world.wgs")
    invariants.geography(world)
    local land, empire, town = world:cells(world.surface.land), world.empires[1], world.towns[1]
    assert.same({ 24 * 18, 0, "50:30" }, { #land, land:count(world.x:lt(8)), world.settings.latitude })
    assert.equal(#land, land:count { biome = "temperate_deciduous_forest", temperature = 12, culture = 1, empire = 1 })
    assert.same({ "Duchy of Avalon", "Avalonton", 0x102030, 1 }, {
      empire.title, empire.capital, empire.color, #world.empires,
    })
    assert.same({ "Avalonton", 4200, empire.cell }, { town.name, town.population, town.cell })
    local culture = world.cultures[1]
    assert.same({ "Avalon", "naval", 0xFFAA00 }, { culture.name, culture.type.name, culture.color })
    assert.same({ 200, "River Avaloner" }, { world.river[town.cell], world.places[world.landmark[town.cell]].title })
  end)

  it("reads the same world from gzip, and from text with a byte order mark and Windows line ends", function()
    local packed = support.shell { "gzip", "-c", file_of(TEXT) }.stdout
    assert(PLAIN == as_json(import(packed)) and PLAIN == as_json(import("\xEF\xBB\xBF" .. TEXT:gsub("},", "},\r\n"))))
    assert.matches("cut short or damaged", refusal(packed:sub(1, -20)))
  end)

  it("takes half a character for an unknown one, and keeps whole ones", function()
    local name = [[\ud802 \udc00\uD83D\uD83D\uDE00\ud802\u00e9 \\ud802 \\\ud802]]
    local text = TEXT:gsub("Avalonton", name):gsub("^{", [[{"notes":[{"legend":"\ud802"}],]])
    assert.equal("\u{FFFD} \u{FFFD}\u{FFFD}\u{1F600}\u{FFFD}é \\ud802 \\\u{FFFD}", import(text).towns[1].name)
    assert.matches("not JSON", refusal((TEXT:gsub("Avalonton", [[\ud8zz]]))))
  end)

  it("takes the size from the grid, where an older export does not state it", function()
    local map = island "Avalon"
    map.info.width, map.info.height = nil, nil
    assert.matches("damaged at grid", refusal(map))
    map.grid.spacing, map.grid.cellsX, map.grid.cellsY = 100, 4, 2
    assert(PLAIN == as_json(import(map)))
    map.grid.spacing, map.grid.boundary = 110, { { 1, -110 }, { 1, 310 }, { -110, 1 }, { 510, 1 } }
    assert(PLAIN == as_json(import(map)))
  end)

  it("keeps lakes of any size, with their names", function()
    local map = drawn {
      "~11111111111", "~1MMMMMMMM11", "~1MMMMMMMM11", "~1MMMMMMMM11", "~1MMMMMMMM11", "~1MMMMMMMM11", "~1MMMMMMMM11",
      "~1MMMMMMMM11", "~11111111111", "~11111111111", "~11111T11111", "~11111111111",
    }
    map.pack.features[6] = { i = 5, type = "lake", name = "Puddle" }
    table.remove(map.pack.cells, 4 * 12 + 5 + 1) -- the generator leaves out open water
    local world = import(map, { size = "12x12" })
    invariants.geography(world)
    assert.same({ 57, 12 }, { world:count(world.surface.lake), world:count(world.surface.sea) })
    for name, size in pairs { Mere = 56, Tarn = 1 } do
      local place = named(world.places, name)
      assert.same({ "Lake " .. name, size }, { place.title, world:count(world.place:is(place.id)) })
    end
    assert.matches("lakes[^\n]*: Puddle", notes(world))
  end)

  it("finds a mod's biomes and culture types by their names, and names those that no rule has", function()
    local script = [[
      define.biome "ash_waste" { color = "#333333", habitability = 9, cost = 50, on = { height = { min = 101 } } }
      define.culture_type "sea_raiders" { on = { height = { min = 101 } } }]]
    local map, names = island "A", { [6] = "Temperate deciduous forest", [13] = "Ash Waste", [14] = "Mire" }
    map.pack.cultures[2].type, map.pack.cells[4].biome, map.pack.cells[8].biome = "Sea Raiders", 13, 14
    map.pack.biomes, map.biomesData = {}, { name = {} }
    for id = 0, 14 do
      map.pack.biomes[id + 1], map.biomesData.name[id + 1] = { i = id, name = names[id] }, names[id] or ""
    end
    local modded = import(map, { script = script })
    assert.same({ "sea_raiders", "ash_waste" }, { modded.cultures[1].type.name, modded.biome[15].name })
    assert.matches("biomes[^\n]*: Mire\n", notes(modded) .. "\n")
    map.pack.biomes = nil -- as in older exports
    assert.matches("biomes[^\n]*: Ash Waste, Mire\n.*culture types[^\n]*: Sea Raiders", notes(import(map)))
  end)

  it("names the states, cultures and other things that it leaves out", function()
    local map = island "A"
    map.pack.states[3], map.pack.cultures[3] = { i = 2, name = "Atlantis" }, { i = 2, name = "Mermen" }
    map.pack.religions, map.pack.markers = { { i = 0 }, { i = 1 }, { i = 2, removed = true } }, { { i = 0 }, { i = 1 } }
    local said = notes(import(map))
    assert.matches("cultures[^\n]*: Mermen\n.*states[^\n]*: Atlantis\n", said)
    assert.matches("religions with no hex[^\n]*: number 1\n.*not read: markers %(2%)$", said)
  end)

  it("puts each town in its own state, though the border runs through its hex or the state is smaller", function()
    local map = drawn { "~112", "~112" }
    map.pack.states[3], map.pack.states[4] = { i = 2, name = "B" }, { i = 3, name = "C" }
    local STATES = { 1, 2, 1, 2, 0, 3 }
    for id, state in ipairs(STATES) do
      map.pack.burgs[id + 1] = { i = id, name = "T" .. id, x = 299, y = id > 3 and 150 or 50, population = id }
      map.pack.burgs[id + 1].state = state
    end
    local world = import(map)
    for id, state in ipairs(STATES) do
      local empire = world.empires[world.empire[named(world.towns, "T" .. id).cell]]
      assert.equal(({ "A", "B", "C" })[state], empire and empire.name)
    end
  end)

  it("lets towns of any size hold it, on any ground", function()
    local PEOPLE = { 40000, 50, 9000, 300 }
    local map = drawn { "~111", "~111" }
    map.pack.cells[4].biome, map.pack.cells[8].biome = 1, 12 -- desert and wetland
    for id, people in ipairs(PEOPLE) do
      map.pack.burgs[id + 1] = {
        i = id, name = "T" .. id, x = id > 2 and 380 or 150, y = id % 2 * 140 + 30, population = people / 1000,
      }
    end
    -- Without the things that would rightly change a town.
    local world = import(map, { size = "24x12", turns = 30, script = [[
      patch.tuning "towns" { trade = 0, capital = 0, food = 0 }
      patch.tuning "villages" { settlers_chance = 0 }
      patch.system "disasters" { run = function() end }]] })
    for id, people in ipairs(PEOPLE) do assert.near(people, named(world.towns, "T" .. id).population, people / 20) end
  end)

  -- Five states in strips, with two towns each. Hexes and cells are nearly one to one at 12x8.
  local function realms()
    local rows = { "~~~~~~~~~~~~" }
    for row = 2, 8 do rows[row] = "~1122334455~" end
    local map = drawn(rows)
    local pack = map.pack
    pack.provinces, pack.religions = { 0 }, {
      { i = 0, name = "No religion" }, { i = 1, name = "Old Ways", color = "#102030", center = 13, origins = { 0 } },
      { i = 2, name = "Newism", center = 94, origins = { 1 } },
    }
    for id, form in ipairs { "Monarchy", "Republic", "Union", "Theocracy", "Monarchy" } do
      pack.states[id + 1] = { i = id, name = "S" .. id, form = form, capital = 2 * id - 1, diplomacy = {} }
      for other = 0, 5 do pack.states[id + 1].diplomacy[other + 1] = "Neutral" end
      for half, row in ipairs { 1, 6 } do
        local town = 2 * id - 2 + half
        pack.burgs[town + 1] = {
          i = town, name = "T" .. town, x = 200 * id - 50, y = 100 * row + 50, cell = 12 * row + 2 * id - 1,
          population = 3, state = id,
        }
        pack.provinces[town + 1] = { i = town, name = "P" .. town, state = id, burg = town }
      end
    end
    pack.states[6].formName = "Khanate"
    for _, cell in ipairs(pack.cells) do
      cell.province = cell.state > 0 and 2 * cell.state - (cell.i < 48 and 1 or 0) or 0
      cell.religion = cell.state > 3 and 2 or math.min(cell.state, 1)
    end
    local function route(group, ...)
      local points = {}
      for place, id in ipairs { ... } do points[place] = { pack.cells[id + 1].p[1], pack.cells[id + 1].p[2], id } end
      return { group = group, points = points }
    end
    pack.routes = {
      route("roads", 73, 74, 75, 76, 77), route("trails", 13, 25, 37, 49), route("trails", 49, 61, 73),
      route("searoutes", 15, 3, 4, 5, 6, 7, 19),
    }
    for _, relation in ipairs {
      { 1, 2, "Suzerain", "Vassal" }, { 5, 4, "Ally" }, { 3, 1, "Enemy" }, { 3, 2, "Enemy" }, { 3, 5, "Ally" },
    } do
      local a, b, word, inverse = table.unpack(relation)
      pack.states[a + 1].diplomacy[b + 1], pack.states[b + 1].diplomacy[a + 1] = word, inverse or word
    end
    pack.states[2].campaigns = {
      { name = "Old War", start = 1, ["end"] = 3, attacker = 1, defender = 3 },
      { name = "Salt War", start = 9, attacker = 3, defender = 1 },
    }
    return map
  end

  local function fields(list, ...)
    local rows = {}
    for id, entry in ipairs(list) do
      rows[id] = {}
      for place, field in ipairs { ... } do rows[id][place] = entry[field] end
    end
    return rows
  end

  it("keeps provinces and religions", function()
    local world = import(realms(), { size = "24x16" })
    assert.equal(0, world:count(world.surface.land & world.province:field("empire"):ne(world.empire)))
    assert.same({ { "Old Ways", 6, 0x102030 }, { "Newism", 4, nil, 1 } },
      fields(world.faiths, "title", "towns", "color", "parent"))
    assert.equal(world:count(world.empire:gt(3)), world:count(world.faith:is(2)))
    assert.same({ "T1", "T10" }, { world.towns[world.town[world.faiths[1].cell]].name,
      world.towns[world.town[world.faiths[2].cell]].name })
    assert.not_matches("not read", notes(world))
    support.advance(world, 1)
    assert.equal(10, #world.provinces)
    for id, province in ipairs(world.provinces) do
      assert.same({ "P" .. id, named(world.towns, "T" .. id).cell }, { province.name, province.cell })
    end
  end)

  it("joins the towns that are next to each other on its routes", function()
    local world, links = import(realms(), { size = "24x16" }), {}
    invariants.peoples(world)
    for id, route in ipairs(world.routes) do
      local ends = { world.towns[route.from].name, world.towns[route.to].name }
      table.sort(ends)
      links[id] = ("%s %s %s"):format(route.kind, table.unpack(ends))
    end
    table.sort(links)
    assert.same({ "road T1 T2", "road T2 T4", "road T4 T6", "sea T3 T7" }, links)
  end)

  it("keeps the names of routes, and takes a lane up a river to its port", function()
    local map = realms()
    local pack = map.pack
    pack.routes[1].name, pack.rivers = "Salt Road", { { name = "Ouse", cells = { 41, 29, 17, 5 } } }
    pack.burgs[6].y, pack.burgs[6].cell = 350, 41
    for _, id in ipairs { 41, 29, 17 } do pack.cells[id + 1].fl = 500 end
    pack.routes[5] = { group = "searoutes", points = { { 0, 0, 5 }, { 0, 0, 17 }, { 0, 0, 29 }, { 0, 0, 41 } } }
    local world, names, lanes = import(map, { size = "24x16" }), {}, 0
    local port = named(world.towns, "T5")
    assert.is_true(world.coast_distance[port.cell] > 2)
    for _, route in ipairs(world.routes) do
      names[#names + 1] = route.name
      if route.kind == "sea" and (route.from == port.id or route.to == port.id) then
        lanes = lanes + 1
        local between = world:cells(route.path):slice(2, #route.path - 1)
        assert.is_nil(between:first(world.surface.land & world.river:is(0)))
      end
    end
    assert.same({ { "Salt Road", "Salt Road" }, true }, { names, lanes > 0 })
    assert.not_matches("no way", notes(world))
  end)

  it("keeps the name of a river that is too small to earn one", function()
    local map = realms()
    map.pack.rivers = { { name = "Ouse", cells = { 17, 5 } } }
    map.pack.cells[18].fl = 500
    local world = import(map, { size = "24x16" })
    local ouse = named(world.places, "Ouse")
    assert.equal("River Ouse", ouse.title)
    assert.equal(ouse.size, world:count(world.landmark:is(ouse.id) & world.river:gt(0)))
    assert.is_true(ouse.size > 0 and ouse.size < 6)
  end)

  it("keeps governments, vassals, allies and wars under way", function()
    local map = realms()
    local world = import(map, { size = "24x16" })
    for id, name in ipairs { "monarchy", "republic", "confederacy", "republic", "horde" } do
      assert.equal(name, world.empires[id].government.name)
    end
    assert.matches("forms of state[^\n]*: Union, Theocracy", notes(world))
    assert.same({ { "Salt War", { 3 }, { 1, 2 } } }, fields(world.wars, "name", "attackers", "defenders"))
    assert.same({ { "vassalage", { 1, 2 } }, { "alliance", { 3, 5 } }, { "alliance", { 4, 5 } } },
      fields(world.treaties, "kind", "parties"))
    map.pack.states[2].campaigns, map.pack.states[6].diplomacy[3] = nil, "Suzerain" -- as an editor may leave it
    world = import(map, { size = "24x16" })
    assert.same({ { { 1, 2 }, { 3 } } }, fields(world.wars, "attackers", "defenders"))
    assert.matches("treaties[^\n]*: S5 and S2", notes(world))
  end)

  it("takes null for a part that is absent, and says where one is damaged", function()
    local map = island "Avalon"
    map.pack.routes, map.pack.provinces, map.pack.states[2].diplomacy = cjson.null, cjson.null, cjson.null
    assert(PLAIN == as_json(import(map)))
    map.pack.routes = { { points = "here" } }
    assert.matches("map.json: it is damaged at pack.routes%[0%].points", refusal(map))
  end)

  it("runs on with all of those, and without any one family", function()
    for _, family in ipairs { "disasters", "wars", "provinces", "faiths", "routes", "towns", "empires" } do
      local world = import(realms(), { size = "24x16", turns = 15, script = ("remove.family %q"):format(family) })
      assert.equal(15, cjson.decode(as_json(world)).turn)
      if family == "disasters" then invariants.peoples(world) end
    end
  end)

  it("keeps names as text", function()
    local out = support.export(import(island "</script><b>[x](y)"), "html,svg,chronicle,gazetteer")
    for _, file in ipairs { "index.html", "map.svg", "chronicle.md", "gazetteer.md" } do
      assert.is_nil(support.read(out .. "/" .. file):find("<b>", 1, true), file)
    end
  end)

  it("says which export is needed, and where a damaged one is wrong", function()
    local minimal, damaged, narrow = island "A", island "A", island "A"
    minimal.grid, damaged.pack.cells[3].p, narrow.info.width = nil, "here", nil
    for _, case in ipairs {
      { minimal, "Minimal.*choose full" }, {
        "1.147.1|File can be loaded in azgaar.github.io", "own .map file.*choose full",
      },
      { "[1]", "not from Azgaar's generator" }, { TEXT:sub(1, 300), "cut short or damaged" },
      { damaged, "damaged at pack.cells%[2%].p" }, { "", "not JSON" }, { narrow, "damaged at info.width" },
      { '{"info":{},"coords":{},"cells":{}}', "a newer one" },
      { "\31\139" .. ("\0"):rep(1 << 20) .. "\0\0\0\32", "unpacks to over 128 MB" },
    } do
      assert.matches("^wgsim: cannot import .*map.json: .*" .. case[2], refusal(case[1]))
    end
    local result = support.cli { "--import", file_of(minimal), "--out", support.temp_dir() }
    assert.equal(1, result.status)
    assert.matches("^wgsim: cannot import", result.stderr)
  end)

  it("gives a world or a refusal for any one value spoilt #slow", function()
    local rng, lakes = require("wgsim.core").rng(16), drawn { "~1M1", "~111" }
    lakes.pack.burgs[2].state = 1
    for _, text in ipairs { TEXT, cjson.encode(lakes), cjson.encode(realms()) } do
      for _ = 1, 25 do
        local first, last = text:find(":%-?[%d.]+", rng:integer(1, #text - 150))
        if not first then first, last = text:find(":%-?[%d.]+") end
        local spoilt = text:sub(1, first) .. rng:pick { "null", '"x"', "-7", "1e300", "0.5", "[]", "0" }
          .. text:sub(last + 1)
        local ok, problem = pcall(function()
          support.export(import(spoilt, { size = "32x18" }), "json,save,html,svg,chronicle,gazetteer")
        end)
        assert(ok or problem:find("^wgsim: cannot import"),
          tostring(problem) .. spoilt:sub(first - 20, last + 20))
      end
    end
  end)

  it("agrees with the real sample on land, lakes, states and the size of towns, and runs its history #slow", function()
    local path = support.shared("data/formats/azgaar-full.json.gz")
    if not path then return pending("../shared is absent") end
    local map = cjson.decode(support.shell { "zcat", path }.stdout)
    local world = support.world { ruleset = ruleset, import = path }
    local states, people = {}, 0
    for place = 2, #map.pack.burgs do
      local burg = map.pack.burgs[place]
      local key = burg.name .. math.floor(burg.population * 1000 + 0.5)
      states[key] = burg.state > 0 and map.pack.states[burg.state + 1].name
      people = people + burg.population * 1000
    end
    assert.equal(#map.pack.burgs - 1, #world.towns)
    for _, town in ipairs(world.towns) do
      local empire = world.empires[world.empire[town.cell]]
      assert.equal(states[town.name .. town.population], empire and empire.name or false)
    end
    assert.equal("lake", named(world.places, "Eijo").kind)
    assert.same({ #map.pack.provinces - 1, 6, 10 }, { #world.provinces, #world.faiths, #world.treaties })
    for id = 1, #world.towns do
      local burg = map.pack.burgs[id + 1]
      local site = map.pack.cells[burg.cell + 1]
      local town = named(world.towns, burg.name)
      if town.population == math.floor(burg.population * 1000 + 0.5) and site.province > 0 then
        assert.equal(map.pack.provinces[site.province + 1].name, world.provinces[world.province[town.cell]].name)
        assert.equal(map.pack.religions[site.religion + 1].name, world.faiths[world.faith[town.cell]].name)
      end
    end
    support.advance(world, 30)
    local now = 0
    for id = 1, #map.pack.burgs - 1 do now = now + world.towns[id].population end
    assert.near(people, now, people / 10)
    support.advance(world, 70)
    world = require("wgsim.save.save").open(support.export(world, "save") .. "/world.wgs")
    invariants.geography(world)
    invariants.peoples(world, true)
    local agreeing = 0
    for place, point in ipairs(map.grid.points) do
      local cell = world:cell(math.min(math.floor(point[1] / map.info.width * world.columns), world.columns - 1),
        math.min(math.floor(point[2] / map.info.height * world.rows), world.rows - 1))
      agreeing = agreeing + (world.surface[cell].land == (map.grid.cells[place].h >= 20) and 1 or 0)
    end
    assert.is_true(agreeing >= 0.95 * #map.grid.points)
  end)
end)
