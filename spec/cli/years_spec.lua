-- resume --year, against runs that stopped in that year.
local cjson = require("cjson")
local support = require("spec.support")

local EXACT = {
  cultures = "name cell", places = "name title size vanished", rulers = "name title dynasty began ended",
  empires = "name title cell capital size peak fell government liege",
  towns = "name rank empire abandoned", provinces = "name cell empire former neighbors",
  wars = "name attackers defenders motive began ended outcome winner treaty", treaties = "kind parties signed ended",
  routes = "from to opened closed", faiths = "title towns ended", events = "turn text", leagues = "name size ended",
  starts = "id cell", city_states = "id cell", ruins = "id cell",
}

local function run(...)
  local out = support.temp_dir()
  local result = support.cli { "--quiet", "--threads", "1", "--out", out, ... }
  result.save, result.read = out .. "/world.wgs", function(name) return support.read(out .. "/" .. name) end
  return result
end

local function resume(save, ...)
  local out = support.temp_dir()
  local result = support.cli { "resume", save, "--quiet", "--threads", "1", "--out", out, ... }
  result.save, result.read = out .. "/world.wgs", function(name) return support.read(out .. "/" .. name) end
  return result
end

local function in_year(save, year, files)
  return resume(save, "--year", ("%d"):format(year), "--export", files or "json")
end

local function mod(text) return support.write(support.temp_dir() .. "/mine.lua", text) end

local function assert_same_year(stopped, past)
  assert.same({ 0, 0 }, { stopped.status, past.status }, past.stderr)
  local expected, found = cjson.decode(stopped.read("world.json")), cjson.decode(past.read("world.json"))
  assert.same({ expected.turn, expected.layers }, { found.turn, found.layers })
  for list, fields in pairs(EXACT) do
    assert.equal(#(expected[list] or {}), #(found[list] or {}), list)
    for place, entry in ipairs(expected[list] or {}) do
      for field in fields:gmatch("%S+") do assert.same(entry[field], found[list][place][field], list .. field) end
    end
  end
  for id, town in ipairs(expected.towns) do
    assert.is_true(math.abs(found.towns[id].population - town.population) <= 0.1 * town.population)
  end
end

local LEAGUES = [[
  define.list "leagues" { recorded = true }
  define.layer "scar" { type = "boolean" }
  define.hook "leagues" { on = "turn", every = 9, run = function(world, _, rng)
    world.leagues:add { name = "League " .. world.turn, size = 0 }
    local league = rng:pick(world.leagues)
    league.size, league.ended = league.size + 1, rng:chance(0.3) and world.turn or nil
    rng:pick(world.empires).liege, world.scar[world.turn] = rng:pick(world.empires).id, true
  end }]]
local SINK = 'define.hook "sink" { on = "resumed", run = function(world) '
  .. "world:reshape_land(world:disk(world.starts[1].cell, 3), 5) end }"
local WORLD = { "standard", "--seed", "7", "--size", "duel", "--set", "picture_size=800" }
local function stopped_at(turns, ...)
  return run("--turns", tostring(turns), table.unpack(table.move({ ... }, 1, select("#", ...), #WORLD + 1,
    table.move(WORLD, 1, #WORLD, 1, {}))))
end
local saved = support.once(function() return stopped_at(150, "--export", "save").save end)

describe("resume --year", function()
  for _, year in ipairs { 0, 40, 149 } do
    it("gives the default world of the year " .. year .. ", and the same picture and games' maps", function()
      local files = "json,svg,freeciv,tiled"
      local stopped, past = stopped_at(year, "--export", files), in_year(saved(), year, files)
      assert_same_year(stopped, past)
      assert.equal("", past.stderr)
      for _, file in ipairs { "map.svg", "freeciv.sav", "map.tmx" } do
        assert(stopped.read(file) == past.read(file), file)
      end
    end)
  end

  it("gives a mod's lists, fields and layers", function()
    local path = mod(LEAGUES)
    local save = stopped_at(120, "--mod", path, "--export", "save").save
    for _, year in ipairs { "0", "30", "100" } do
      assert_same_year(stopped_at(year, "--mod", path, "--export", "json"), in_year(save, year))
    end
  end)

  it("gives an imported world", function()
    local map = support.shared("data/formats/azgaar-full.json.gz")
    if not map then return pending("../shared is absent") end
    local function imported(turns, files)
      return run("--import", map, "--seed", "1", "--size", "40x24", "--turns", turns, "--export", files)
    end
    local save = imported("60", "save").save
    for _, year in ipairs { "0", "20", "45" } do
      assert_same_year(imported(year, "json"), in_year(save, year))
    end
  end)

  it("gives an edited world's land before the edit, and after it #slow", function()
    local edited = resume(saved(), "--turns", "0", "--mod", mod(SINK), "--export", "save,json")
    local later = resume(edited.save, "--turns", "40", "--export", "save").save
    for _, year in ipairs { "0", "149" } do
      assert_same_year(stopped_at(year, "--export", "json"), in_year(later, year))
    end
    assert_same_year(edited, in_year(later, "150"))
    assert_same_year(resume(edited.save, "--turns", "20", "--export", "json"), in_year(later, "170"))
    local drawn = resume(later, "--turns", "0", "--set", "picture_year=40", "--export", "svg").read("map.svg")
    local function without_origin(svg) return (svg:gsub("<metadata.-</metadata>", ""):gsub("<!%-%-.-%-%->", "")) end
    assert(without_origin(drawn) == without_origin(stopped_at(40, "--export", "svg").read("map.svg")))
  end)

  it("gives nothing of a mod that came later", function()
    local late = mod [[define.layer "blight" { type = "integer", changes = true }
      define.hook "edit" { on = "resumed", run = function(world) world.blight[0] = 5 end }]]
    local save = resume(saved(), "--turns", "5", "--mod", late, "--export", "save").save
    for year, value in pairs { [149] = 0, [150] = 5 } do
      assert.equal(value, cjson.decode(in_year(save, year).read("world.json")).layers.blight[1])
    end
  end)

  it("writes the default files but the save, into a folder of that year", function()
    local folder = support.temp_dir()
    assert.equal(0, support.cli { "resume", saved(), "--year", "40", cwd = folder }.status)
    folder = folder .. "/out/standard-7-year-40"
    assert.equal("chronicle.md\nindex.html\nmap.png\n", support.shell { "ls", folder }.stdout)
    assert.matches("The World in 40", support.read(folder .. "/chronicle.md"))
  end)

  for message, words in pairs {
    ["ends in the year 150, so it has no year 151. To get there, use %-%-turns 1"] = { "--year", "151" },
    ["leave one out"] = { "--year", "5", "--turns", "0" }, ["a whole number from 0"] = { "--year=-1" },
    ["a past year cannot be saved"] = { "--year", "5", "--export", "json,save" },
  } do
    it("refuses " .. table.concat(words, " "), function()
      local result = resume(saved(), table.unpack(words))
      assert.equal(2, result.status)
      assert.matches(message, result.stderr)
    end)
  end

  it("shows the last recorded year of a thinned history, and says so", function()
    local path = mod([[define.layer "busy" { type = "number", changes = true }
      define.system "stir" { run = function(world) world.busy = random("busy") end }]])
    local function made(turns, files)
      return run("standard", "--seed", "7", "--size", "100x60", "--mod", path, "--turns", turns, "--export", files)
    end
    local save = made("90", "save").save
    local past = in_year(save, "88")
    past = past.stderr ~= "" and past or in_year(save, "87")
    assert_same_year(made(assert(past.stderr:match("shows the year (%d+), since the year 8%d was not")), "json"), past)
  end)

  it("gives each empire of a save of 1.1.0 one colour for all years, unlike its neighbours'", function()
    local past = require("wgsim.past.past")
    local world = require("wgsim.save.save").open(support.ROOT .. "/spec/saves/1.1.0.wgs", { mods = {} })
    local swatches, borders = {}, 0
    for id, empire in world.empires:each() do swatches[id] = assert(empire._swatch) end
    for _, border in ipairs(world:cells(world.empire:gt(0)):borders(world.empire)) do
      assert.are_not.equal(swatches[border.from], swatches[border.to])
      borders = borders + (border.from > 0 and border.to > 0 and 1 or 0)
    end
    assert.is_true(borders > 0)
    past.visit(world, function(seek)
      seek(world.turn // 2)
      for id, empire in world.empires:each() do assert.equal(swatches[id], empire._swatch) end
    end)
  end)

  it("gives what a save of 1.1.0 kept, and names the rest", function()
    local save = support.ROOT .. "/spec/saves/1.1.0.wgs"
    local present = cjson.decode(resume(save, "--turns", "0", "--export", "json").read("world.json"))
    local year = present.turn // 2
    local past = in_year(save, year, "json,gazetteer,chronicle,png,html,csv,geojson")
    assert.matches("lacks what was not kept of the year.*population.* of towns", past.stderr)
    local found = cjson.decode(past.read("world.json"))
    for id, town in ipairs(found.towns) do
      assert.same({ nil, present.towns[id].name }, { town.population, town.name })
      assert.equal(found.legends.town_rank[found.layers.town_rank[town.cell + 1] + 1], town.rank)
    end
    for _, ruler in ipairs(found.rulers) do
      local ended = present.rulers[ruler.id].ended
      assert.same({ true, ended and ended <= year and ended or nil }, { ruler.began <= year, ruler.ended })
    end
    for _, empire in ipairs(found.empires) do
      assert.is_true(empire.fell ~= nil or found.layers.empire[empire.cell + 1] == empire.id)
    end
  end)
end)

describe("a rename", function()
  local EVERYTHING = [[define.hook "edit" { on = "resumed", run = function(world)
    for _, list in ipairs { "cultures", "towns", "empires", "faiths", "rulers", "places" } do
      for id, entry in world[list]:each() do world:rename(entry, "New" .. list .. id) end
    end
  end }]]

  it("leaves a namesake alone", function()
    local result = stopped_at(20, "--export", "none", "--mod", mod([[
      define.hook "namesakes" { on = "turn", turn = 20, run = function(world)
        world.cultures[1].name = "Alba"
        world:rename(world.towns[1], "Alba")
        world:rename(world.towns[1], "Newport")
        print(world.cultures[1].name)
      end }]]))
    assert.equal("Alba\n", result.stdout)
  end)

  it("reaches every sentence, title, capital and dynasty, in all years", function()
    local before = cjson.decode(resume(saved(), "--turns", "0", "--export", "json").read("world.json"))
    local renamed = resume(saved(), "--turns", "0", "--mod", mod(EVERYTHING), "--export", "save").save
    for _, year in ipairs { "30", "150" } do
      local words = {}
      for word in in_year(renamed, year).read("world.json"):gmatch("%u%a+") do words[word] = true end
      for _, list in ipairs { "cultures", "towns", "empires", "faiths", "rulers", "places" } do
        for _, entry in ipairs(before[list]) do assert.is_nil(words[entry.name], list .. " " .. entry.name) end
      end
    end
  end)

  it("tells a free city from its town", function()
    local result = stopped_at(60, "--export", "json", "--mod", mod([=[
      define.event "fair" {}
      define.tale "fair" { wording = "{empire_name} held a fair at {empire_capital}." }
      define.hook "fair" { on = "turn", turn = 1, run = function(world)
        local city = world.empires[#world.starts + 1]
        world:emit("fair", { empire = city.id })
        world:rename(city, "League")
        world:rename(world.towns[world.town[city.cell]], "Port")
      end }]=]))
    assert.matches('"League held a fair at Port."', result.read("world.json"), 1, true)
  end)

  it("reaches the sentences of an old save where the name has one owner", function()
    local save = support.ROOT .. "/spec/saves/1.1.0.wgs"
    local function text(...) return resume(save, "--turns", "0", "--export", "json", ...).read("world.json") end
    local before = cjson.decode(text())
    local after = cjson.decode(text("--mod", mod('define.hook "e" { on = "resumed", run = function(world) '
      .. 'world:rename(world.empires[1], "Avalon") end }')))
    local changed = 0
    for place, event in ipairs(before.events) do
      local expected, count = event.text:gsub("%f[%a]" .. before.empires[1].name .. "%f[%A]", "Avalon")
      assert.equal(expected, after.events[place].text)
      changed = changed + count
    end
    assert.is_true(changed > 0)
  end)
end)
