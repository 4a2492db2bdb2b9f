local cjson = require("cjson")
local support = require("spec.support")

local MOD = [[
  define.layer "wells" { type = "integer", min = 0, max = 9, zoom = "point" }
  define.layer "belt" { type = "integer", min = 0, max = 999 }
  define.list "shrines" {}
  define.stage "wells" { after = "biomes", run = function(world)
    world.wells, world.belt = 3, world.x
    for cell = 0, world.cell_count - 1, 7 do world.shrines:add { cell = cell, was = cell } end
  end }]]

local function run(words)
  local folder = support.temp_dir()
  table.move({ "--quiet", "--threads=1", "--out", folder }, 1, 4, #words + 1, words)
  local result = support.cli(words)
  assert(result.status == 0 and result.stderr == "", table.concat(words, " ") .. "\n" .. result.stderr)
  return folder
end

local function opened(folder)
  local world = cjson.decode(support.read(folder .. "/world.json"))
  world.save, world.json = folder .. "/world.wgs", folder .. "/world.json"
  function world.at(layer, cell)
    local value = world.layers[layer][cell + 1]
    return world.legends[layer] and world.legends[layer][value + 1] or value
  end
  return world
end

local function zoomed(parent, focus, ...)
  return opened(run { "zoom", parent.save, focus, "--export=json,save", ... })
end

local function parent_of(seed, size, turns)
  local mod = support.temp_dir() .. "/wells.lua"
  support.write(mod, MOD)
  return opened(run { "standard", "--seed=" .. seed, "--size=" .. size, "--turns=" .. turns, "--mod", mod,
    "--export=json,save" })
end

-- The frame of that size with the most towns, and with some sea.
local function busiest(parent, width, height)
  local best, most = nil, -1
  for top = 0, parent.height - height do
    for left = 0, parent.width - 1, 2 do
      local frame = { left = left, top = top, width = width, height = height, columns = parent.width }
      function frame.has(cell)
        local y = cell // frame.columns - top
        return (cell - left) % frame.columns < width and y >= 0 and y < height
      end
      local towns, sea = 0, parent.at("surface", top * parent.width + left) == "sea"
      for _, town in ipairs(sea and parent.towns or {}) do towns = towns + (frame.has(town.cell) and 1 or 0) end
      if towns > most then best, most = frame, towns end
    end
  end
  best.focus = ("%d,%d,%d,%d"):format(best.left, best.top, width, height)
  return best
end

-- The parent's hex under a zoom's, by plain proportion.
local function under(frame, world, cell)
  local factor = world.width / frame.width
  local x, y = cell % world.width, cell // world.width
  local row = math.min(math.floor(y / factor), frame.height - 1) + frame.top
  local column = math.floor((x + y % 2 / 2) / factor + 0.25 - row % 2 / 2) + frame.left
  return math.tointeger(row * frame.columns + column % frame.columns)
end

local function by_id(list)
  local found = {}
  for _, entry in ipairs(list) do found[entry.id] = entry end
  return found
end

local function assert_true_to(parent, frame, world)
  local same, rivers, roads = 0, {}, by_id(world.routes)
  for cell = 0, world.width * world.height - 1 do
    local theirs = under(frame, world, cell)
    if (world.at("surface", cell) == "land") == (parent.at("surface", theirs) == "land") then same = same + 1 end
    rivers[theirs] = math.max(rivers[theirs] or 0, world.at("river", cell))
  end
  assert.is_true(same >= 0.85 * world.width * world.height)
  local towns, rulers, places = by_id(world.towns), by_id(world.rulers), by_id(world.places)
  for cell = 0, parent.width * parent.height - 1 do
    if frame.has(cell) then
      assert.is_true(rivers[cell] >= math.min(parent.at("river", cell), 30), "the river in " .. cell)
      local landmark = parent.at("landmark", cell)
      assert.equal(landmark > 0 and parent.places[landmark].name or nil, (places[landmark] or {}).name)
    end
  end
  for _, town in ipairs(parent.towns) do
    local ours = towns[town.id]
    assert.equal(frame.has(town.cell), ours ~= nil)
    if ours then
      assert.same({ town.name, town.population }, { ours.name, ours.population })
      for _, layer in ipairs { "surface", "empire", "culture", "province", "houses", "resource" } do
        assert.equal(parent.at(layer, town.cell), world.at(layer, ours.cell), layer)
      end
      local is_inner = frame.has(town.cell - 1 - parent.width) and frame.has(town.cell + 1 + parent.width)
      if is_inner and parent.at("coast_distance", town.cell) == 1 then
        assert.equal(1, world.at("coast_distance", ours.cell))
      end
    end
  end
  for _, route in ipairs(parent.routes) do
    for _, cell in ipairs(not route.closed and route.kind == "road" and route.path or {}) do
      assert.is_true(not frame.has(cell) or roads[route.id] ~= nil)
    end
    local ours = roads[route.id]
    if ours and not (ours.beyond or ours.closed) then
      assert.same({ towns[route.from].cell, towns[route.to].cell }, { ours.path[1], ours.path[#ours.path] })
    end
  end
  local empires = by_id(world.empires)
  for _, ruler in ipairs(parent.rulers) do
    assert.equal(empires[ruler.empire] and ruler.name, (rulers[ruler.id] or {}).name)
  end
end

local function assert_geography(...)
  local checker = support.shared("tools/check_world.py")
  if not checker then return pending("../shared is absent") end
  for _, world in ipairs { ... } do
    local report = support.shell { checker, world.json }.stdout
    for _, part in ipairs { "geography", "living_world", "empires" } do assert.matches(part .. ": ok", report) end
  end
end

describe("wgsim zoom", function()
  local parent = support.once(function() return parent_of(3, "small", 150) end)
  local frame = support.once(function() return busiest(parent(), 10, 8) end)
  local world = support.once(function() return zoomed(parent(), frame().focus, "--size=60x48") end)

  it("keeps the land, rivers, towns, roads and rulers", function()
    assert.is_true(#world().towns > 2)
    assert_true_to(parent(), frame(), world())
    assert.near(parent().settings.hex_km / 6, world().settings.hex_km, 0.01)
    assert_geography(world())
  end)

  it("adds streams, hamlets and tracks, and ruins that true events left", function()
    local streams, villages, events = 0, 0, by_id(world().events)
    for cell = 0, 60 * 48 - 1 do
      local river = world().at("river", cell)
      streams = streams + (river > 0 and river < 30 and 1 or 0)
      villages = villages + (world().at("houses", cell) > 0 and 1 or 0)
    end
    assert.is_true(streams > 20 and villages > #world().towns + 5 and #world().zoom_tracks > 3)
    for _, ruin in ipairs(world().ruins) do
      assert.is_true(not ruin.kind or events[ruin.event].text == parent().events[ruin.event].text)
    end
  end)

  it("brings a mod's layers and lists along", function()
    local wells, shrines = 0, 0
    for cell = 0, 60 * 48 - 1 do
      wells = wells + world().at("wells", cell)
      assert.is_true((world().at("belt", cell) - under(frame(), world(), cell) + 1) % parent().width <= 2)
    end
    for _, shrine in ipairs(parent().shrines) do shrines = shrines + (frame().has(shrine.cell) and 1 or 0) end
    assert.same({ 3 * 10 * 8, shrines }, { wells, #world().shrines })
    for _, shrine in ipairs(world().shrines) do
      assert.equal(shrine.was % parent().width, world().at("belt", shrine.cell))
    end
  end)

  it("agrees with another that overlaps it, across the seam too", function()
    for _, left in ipairs { frame().left, parent().width - 3 } do
      local function from(x) return ("%d,%d,10,8"):format(x % parent().width, frame().top) end
      local size = "--size=40x32"
      local a, b = zoomed(parent(), from(left + 1 - 4), size), zoomed(parent(), from(left + 1), size)
      for layer, least in pairs { surface = 0.995, empire = 0.995, height = 0.9, river = 0.9, tile = 0.9 } do
        local same = 0
        for cell = 0, 40 * 32 - 1 do
          if cell % 40 < 24 and a.at(layer, cell + 16) == b.at(layer, cell) then same = same + 1 end
        end
        assert.is_true(same >= least * 24 * 32, layer .. " " .. same / 24 / 32)
      end
    end
  end)

  it("runs on as its save does, and has no past before it was made", function()
    local at_once = zoomed(parent(), frame().focus, "--size=60x48", "--turns=30")
    local resumed = opened(run { "resume", world().save, "--turns=30", "--export=json,save" })
    assert.same({ 180, at_once.layers, at_once.events }, { resumed.turn, resumed.layers, resumed.events })
    assert.same(world().layers, opened(run { "resume", resumed.save, "--year=150", "--export=json" }).layers)
    assert.matches("begins in the year 150", support.cli { "resume", resumed.save, "--year=20" }.stderr)
  end)

  it("zooms again, and at a factor that is not whole", function()
    local town = world().towns[1]
    local closer = zoomed(world(), town.name, "--size=100x60")
    assert.equal(town.name, by_id(closer.towns)[town.id].name)
    assert.is_true(closer.settings.hex_km < world().settings.hex_km / 3)
    assert_geography(closer)
  end)

  it("names what it left behind, and puts no capital of elsewhere on its map", function()
    local half = ("%d,%d,5,8"):format(frame().left, frame().top)
    local folder = run { "zoom", parent().save, half, "--size=20x32", "--export=json,gazetteer,chronicle,geojson" }
    local gazetteer, inside, outside = support.read(folder .. "/gazetteer.md"), {}, 0
    assert.is_nil(gazetteer:find("forgotten"))
    assert.is_nil(gazetteer:find("[;,] +ceded"))
    for _, empire in ipairs(opened(folder).empires) do
      if empire.beyond and not empire.fell then
        outside = outside + 1
        assert.truthy(gazetteer:find(empire.capital .. ", beyond the map", 1, true))
      elseif not empire.fell then
        inside[empire.name] = true
      end
    end
    assert.is_true(outside > 0)
    local capitals = {}
    for _, site in ipairs(cjson.decode(support.read(folder .. "/sites.geojson")).features) do
      if site.properties.kind == "capital" then capitals[site.properties.name] = true end
    end
    assert.same(inside, capitals)
    local chronicle = support.read(folder .. "/chronicle.md")
    assert.is_nil(chronicle:find("held %l+ realms?%.") or chronicle:find("Of [%l-]+ realms that"))
  end)

  it("gives no result to a war with an empire that it left behind", function()
    local mod = support.write(support.temp_dir() .. "/war.lua", [[
      define.hook "war" { on = "resumed", run = function(world)
        local living = world:empires_living()
        for place = 2, #living do world:declare_war(living[1], living[place]) end
        world.empires[living[1].id].name = "Warlike"
      end }]])
    local at_war = opened(run { "resume", parent().save, "--turns=0", "--mod", mod, "--export=json,save" })
    local part, lapsed = zoomed(at_war, "Warlike", "--turns=1"), 0
    local here = by_id(part.empires)
    for _, war in ipairs(part.wars) do
      if war.ended == 151 and not (here[war.attackers[1]] and here[war.defenders[1]]) then
        assert.equal("lapsed", war.outcome)
        lapsed = lapsed + 1
      end
    end
    assert.is_true(lapsed > 0)
  end)

  it("takes a save that is older than zooms", function()
    local save = support.shared("released/saves/plain_1.1.0.wgs")
    if not save then return pending("../shared is absent") end
    assert_geography(zoomed({ save = save }, "10,8,16,10", "--size=32x20", "--turns=5"))
  end)

  it("never takes the place of its parent's save", function()
    local folder = support.temp_dir()
    support.cli { "standard", "--seed=1", "--size=duel", "--turns=0", "--export=save", "--out", folder }
    local before = support.read(folder .. "/world.wgs")
    support.cli { "zoom", folder .. "/world.wgs", "0,0,40,24", "--export=save", "--out", folder }
    assert.is_true(before == support.read(folder .. "/world-earlier.wgs"))
  end)

  it("refuses a bad focus or size, with one that works", function()
    local sea = 0
    while parent().at("surface", sea) ~= "sea" do sea = sea + 1 end
    for focus, cause in pairs {
      Nowhere = "nothing in this world is called", [""] = "needs a focus", ["3,3,0,5"] = "and a size",
      [("%d,%d,1,1"):format(sea % parent().width, sea // parent().width)] = "all water",
    } do
      local result = support.cli { "zoom", parent().save, focus }
      assert.is_true(result.status > 0)
      assert.matches(cause .. ".*The focus %d+,%d+,16,10 would work", result.stderr)
    end
    local advice = support.cli { "zoom", parent().save, "" }.stderr:match("focus ([%d,]+) would")
    local size = support.cli { "zoom", parent().save, advice, "--size=16x10" }.stderr:match("no finer.*%-%-size (%S+)")
    run { "zoom", parent().save, advice, "--size", size, "--export=none" }
  end)

  for seed = 1, 10 do
    it("by eight times is true to seed " .. seed .. ", and goes on for 100 turns #slow", function()
      local whole = parent_of(seed, "128x80", 300)
      local area = busiest(whole, 16, 10)
      local part = zoomed(whole, area.focus)
      assert_true_to(whole, area, part)
      local later = opened(run { "resume", part.save, "--turns=100", "--export=json,chronicle,gazetteer,geojson,html" })
      assert_geography(part, later, zoomed(part, "30,20,60,40"))
    end)
  end

  it("works without any one family #slow", function()
    for _, family in ipairs { "cultures", "places", "placement", "ecology", "disasters", "villages", "towns", "routes",
      "empires", "provinces", "rulers", "faiths", "wars", "chronicle" } do
      local script = support.temp_dir() .. "/less.lua"
      support.write(script, ("remove.family %q"):format(family))
      local folder = run { script, "--seed=2", "--size=tiny", "--turns=80", "--export=save" }
      run { "zoom", folder .. "/world.wgs", "5,5,30,20", "--size=60x40", "--turns=30", "--set=picture_size=200" }
    end
  end)
end)
