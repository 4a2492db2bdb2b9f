-- Pictures of any year and region, the animation, the gazetteer, and edits of a save.
local invariants = require("spec.support.invariants")
local support = require("spec.support")

local function run(...)
  local out = support.temp_dir()
  local result = support.cli { "--out", out, "--threads", "1", ... }
  result.read = function(name) return support.read(out .. "/" .. name) end
  return result, out
end

local function resume(folder, ...)
  local out = support.temp_dir()
  local result = support.cli { "resume", folder .. "/world.wgs", "--turns", "0", "--out", out, ... }
  result.read = function(name) return support.read(out .. "/" .. name) end
  return result, out
end

local function mod(text)
  return support.write(support.temp_dir() .. "/edit.lua", text)
end

local function texts(svg)
  local found = {}
  for text in svg:gmatch(">([^<>]+)</text") do found[#found + 1] = text end
  return table.concat(found, "\n")
end

local function group(svg, name)
  return assert(svg:match('<g id="' .. name .. '".-</g>'), name)
end

local WORLD = { "standard", "--seed", "7", "--size", "small" }
local made, SAVED = run(table.unpack(table.move(WORLD, 1, #WORLD, 5, { "--turns", "300", "--export", "save,json" })))
local world = require("cjson").decode(made.read("world.json"))
local largest = world.empires[1]
for _, empire in ipairs(world.empires) do largest = empire.size > largest.size and empire or largest end

describe("a picture", function()
  it("of year 150 from a later save shows the borders, names, roads and towns of a run that stopped there", function()
    local past = resume(SAVED, "--set", "picture_year=150", "--export", "svg").read("map.svg")
    local stopped = run("--turns", "150", "--export", "svg", table.unpack(WORLD)).read("map.svg")
    for _, name in ipairs { "borders", "towns", "capitals", "roads" } do
      assert(group(past, name) == group(stopped, name), name)
    end
    assert.equal(texts(stopped), texts(past))
  end)

  it("of a realm names it, its capital and its scale", function()
    local svg = resume(SAVED, "--set", "picture_focus=" .. largest.name, "--export", "svg").read("map.svg")
    assert.matches(largest.name:upper(), texts(svg), 1, true)
    assert.matches(largest.capital, texts(svg), 1, true)
    group(svg, "scale")
  end)

  it("gives the nearest names for an unknown one, and says which year it shows", function()
    local misspelt = resume(SAVED, "--set", "picture_focus=" .. largest.name .. "x", "--export", "svg")
    assert.is_true(misspelt.status ~= 0 and misspelt.stderr:find('"' .. largest.name .. '"', 1, true) ~= nil,
      misspelt.stderr)
    local future = resume(SAVED, "--set", "picture_year=900", "--export", "svg")
    assert.matches("year 300, since the year 900", future.stdout .. future.stderr)
  end)

  it("of a year and a region comes from the saves of 1.0.0 too", function()
    local result = support.cli { "resume", "spec/saves/1.0.0.wgs", "--turns", "0", "--current-rules", "--set",
      "picture_year=9",
      "--set", "picture_focus=2,2,20,12", "--export", "png", "--out", support.temp_dir() }
    assert.equal(0, result.status, result.stderr)
  end)

  it("can be asked for by a script, which can also read a layer of any year", function()
    local result = resume(SAVED, "--export", "old", "--mod", mod [[define.export "old" { write = function(world, out)
      out:map("old.svg", { year = 0, view = "empires", size = 900 })
      print(world:count(world:history("empire", { turn = 0 }):gt(0)), #world.starts + #world.city_states)
    end }]])
    local owned, seats = result.stdout:match("^(%d+)\t(%d+)")
    assert.equal(seats, owned)
    assert.matches("<svg", result.read("old.svg"))
  end)

  it("puts names in capitals as Unicode does, draws an emoji, and has a font family that Inkscape reads", function()
    local result = resume(SAVED, "--export", "svg,png", "--mod", mod(([[define.hook "h" { on = "resumed",
      run = function(world) world:rename(world.empires[%d], "Đại Việt 🐉") end }]]):format(largest.id)))
    assert.equal(0, result.status, result.stderr)
    assert.matches("ĐẠI VIỆT", result.read("map.svg"), 1, true)
    assert.is_nil(result.read("map.svg"):find("Garamond 12"))
  end)

  it("names the largest realm, whatever marks a mod strews", function()
    local svg = resume(SAVED, "--export", "svg", "--mod",
      mod 'define.mark "dots" { on = { surface = "land" } }').read("map.svg")
    assert.matches(largest.name:upper(), texts(svg), 1, true)
  end)
end)

describe("history.gif", function()
  local function animation(...)
    local gif = resume(SAVED, "--export", "gif", ...).read("history.gif")
    assert.equal("GIF89a", gif:sub(1, 6))
    return select(2, gif:gsub("\33\249\4", "")), #gif
  end

  it("has the frames that were asked for, after the first", function()
    assert.equal(6, (animation("--mod", mod 'patch.tuning "map_animation" { size = 300, frames = 5 }')))
  end)

  it("is an animation of under 10 MB #slow", function()
    local frames, bytes = animation()
    assert.is_true(frames > 20 and bytes < 10e6)
  end)
end)

describe("gazetteer.md", function()
  it("holds every realm, ruler, town, faith and place, and no link that leads nowhere", function()
    local text = resume(SAVED, "--export", "gazetteer").read("gazetteer.md")
    for _, list in ipairs { "empires", "towns", "faiths", "cultures", "places" } do
      for _, entry in ipairs(world[list]) do
        assert.matches(('<a id="%s-%d"></a>%s'):format(list, entry.id, entry.title or entry.name), text, 1, true)
      end
    end
    for _, ruler in ipairs(world.rulers) do assert.matches("| " .. ruler.title .. " |", text, 1, true) end
    for target in text:gmatch("%]%(#([%w-]+)%)") do assert.matches('id="' .. target .. '"', text, 1, true) end
  end)
end)

describe("an edit of a save", function()
  local function edit(body, ...)
    return resume(SAVED, "--mod", mod(('define.hook "edit" { on = "resumed", run = function(world) %s end }')
      :format(body)), ...)
  end

  it("renames anything, so that the old name is gone from every file, for good", function()
    local lists, body = { empires = largest.id, cultures = 1, towns = 1, faiths = 1, rulers = 1, places = 1 },
      'print("edit")'
    local bearers = {}
    for _, list in ipairs { "rulers", "empires", "towns", "provinces" } do
      for _, entry in ipairs(world[list]) do
        bearers[entry.name:match("%S+")] = (bearers[entry.name:match("%S+")] or 0) + 1
      end
    end
    while bearers[world.rulers[lists.rulers].name] ~= 1 do lists.rulers = lists.rulers + 1 end
    while bearers[world.faiths[lists.faiths].name] do lists.faiths = lists.faiths + 1 end
    for list, id in pairs(lists) do body = ("%s world:rename(world.%s[%d], 'New%s')"):format(body, list, id, list) end
    local first, out = edit(body, "--export", "save")
    assert.matches("^edit", first.stdout)
    local later = resume(out, "--export", "json,chronicle,gazetteer,svg,html,csv,geojson", "--quiet")
    assert.equal("", later.stdout)
    for _, file in ipairs { "world.json", "chronicle.md", "gazetteer.md", "map.svg", "index.html", "hexes.csv" } do
      for list, id in pairs(lists) do
        assert.is_nil(later.read(file):find("%f[%w]" .. world[list][id].name .. "%f[%W]"), file .. " " .. list)
      end
    end
    assert.matches("Newempires", later.read("chronicle.md"))
  end)

  it("renames one entry alone, and refuses a name that another has", function()
    local result = edit([=[
      local a, b = world.empires[1], world.empires[2]
      world:rename(a, "New " .. b.name)
      local kept = a.name
      world:rename(b, "Ur")
      print(a.name == kept, b.name)
      world:rename(a, "Ur")]=], "--export", "none")
    assert.matches("true\tUr", result.stdout)
    assert.matches('edit.lua:6: world.empires%[2%] is already called "Ur"', result.stderr)
  end)

  it("refuses to rename what has no name", function()
    assert.matches("edit.lua:1: world:rename needs a list's entry", edit('world:rename(3, "x")').stderr)
  end)

  it("moves a capital", function()
    local result = edit(([=[local empire = world.empires[%d]
      local cell = world:cells(world.empire:is(empire.id) & world.here:ne(empire.cell)):best(world.townsfolk)
      world:move_capital(empire, cell)
      print(empire.cell == cell, empire.capital == world.towns[world.town[cell]].name)]=]):format(largest.id),
        "--export", "none")
    assert.matches("^true\ttrue", result.stdout)
    assert.matches("does not belong to", edit("world:move_capital(world.empires[1], 0)").stderr)
  end)

  it("sinks and raises land, and every family follows", function()
    local result, out = edit(([[world:reshape_land(world:disk(%d, 4), 5)
      world:reshape_land(world:disk(world.all:best(-world.coast_distance), 3), 40)]]):format(largest.cell), "--export",
        "save")
    assert.equal(0, result.status, result.stderr)
    local edited = require("wgsim.save.save").open(out .. "/world.wgs")
    for _ = 1, 2 do
      for _, name in ipairs { "geography", "empires", "peoples" } do invariants[name](edited) end
      local water = edited.surface.water
      assert.is_true(water[largest.cell])
      assert.equal(0, edited:count(water ~ edited.plot:is("water") | edited.surface.sea ~ edited.tile:is("sea")))
      assert.equal(0, edited:count(water & (edited.houses:gt(0) | edited.culture:gt(0) | edited.empire:gt(0))))
      support.advance(edited, 20)
    end
  end)
end)

describe("the summary", function()
  it("dates a mod's disaster by the last turn on which it was on the map", function()
    local result = run("standard", "--seed", "1", "--size", "duel", "--turns", "30", "--export", "none", "--mod", mod [[
      define.disaster "blip" { lifespan = 1, priority = 99 }
      define.hook "h" { on = "turn", turn = 12, run = function(world) world:start_disaster("blip", 5) end }]])
    assert.matches("last on turn 12", result.stdout)
  end)
end)
