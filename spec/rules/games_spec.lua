-- The exports for Civilization V, Unciv and Wesnoth, read back as each game reads them.
local cjson = require("cjson")
local read_civ5 = require("spec.support.civ5_reader")
local support = require("spec.support")

local ruleset = support.load {}
local function make(size, wrap)
  return (support.world { ruleset = ruleset, seed = 2, size = size, set = { wrap = wrap } })
end
local WORLDS = { make("56x35", true), make("56x36", true), make("55x36", true), make("56x36", false) }

-- Runs a check for the named export on a world that has no hexes filled in yet.
local function refusal(size, export)
  local world = support.world { ruleset = ruleset, size = size, generate = false }
  local exporter = require("wgsim.run.exporter")
  local ok, problem = require("wgsim.runtime.errors").try(exporter.check, world, exporter.chosen(ruleset, export))
  return not ok and tostring(problem) or nil
end

local function title(world) return ("%dx%d%s"):format(world.columns, world.rows, world.wrap and "" or " unwrapped") end
local function words(...) return ("%s "):rep(select("#", ...)):format(...) end
local function file_of(world, export, name) return support.read(support.export(world, export) .. "/" .. name) end

describe("a Civ5Map", function()
  it("has a reader that reads a real file", function()
    local path = support.shared("data/formats/flat-8080.Civ5Map")
    if not path then return pending("the shared test data is absent") end
    local map = read_civ5(support.read(path))
    assert.same({ 80, 80 }, { map.width, map.height })
    assert.equal(64, #map.world_size)
    assert.matches("^TERRAIN_", map.tiles[79][79].terrain)
  end)

  -- Corners on a lattice, with y up: the top of the east edge first, then clockwise.
  local CORNERS = { { 1, 1 }, { 1, -1 }, { 0, -2 }, { -1, -1 }, { -1, 1 }, { 0, 2 } }
  -- For the east, south-east and south-west edge: whether its bit of direction means clockwise (south, NE and NW).
  local SET_IS_CLOCKWISE = { true, false, true }

  for _, world in ipairs(WORLDS) do
    local map = read_civ5(file_of(world, "civ5", "map.Civ5Map"))
    local function place_of(cell)
      local x, row = world:xy(cell)
      return (x + (map.height % 2 == 0 and row % 2 or 0)) % map.width, map.height - 1 - row
    end
    local function tile_of(cell)
      local x, y = place_of(cell)
      return map.tiles[y][x]
    end
    local function corner(cell, index)
      local x, y = place_of(cell)
      local across = 2 * x + y % 2 + CORNERS[index][1]
      return (world.wrap and across % (2 * map.width) or across) .. " " .. 3 * y + CORNERS[index][2]
    end

    it("of " .. title(world) .. " keeps the hexes, their neighbours, the starts and the city states", function()
      assert.same({ 12, world.columns, world.wrap and world.rows or world.rows | 1, world.wrap and 5 or 4, 0 },
        { map.version, map.width, map.height, map.flags, map.unread })
      local marks, ours, theirs = {}, {}, {}
      for _, start in ipairs(world.starts) do marks[start.cell] = 0x40 end
      for _, city_state in ipairs(world.city_states) do marks[city_state.cell] = 0x80 end
      assert.is_true(#world.starts > 1 and #world.city_states > 1)
      for cell = 0, world.cell_count - 1 do
        local tile, south_east = tile_of(cell), world:neighbor(cell, 1)
        ours[cell] = words(marks[cell] or 0, world.terrain[cell].name == "grassland", world.resource[cell] ~= nil,
          world.plot[cell].name == "hills", south_east and corner(cell, 2))
        theirs[cell] = words(tile.river & 0xC0, tile.terrain == "TERRAIN_GRASS", tile.resource ~= nil,
          tile.elevation == 1, south_east and corner(south_east, 6))
      end
      assert.same(ours, theirs)
    end)

    it("of " .. title(world) .. " has rivers that flow down to the sea or to their own lake", function()
      local flows, banks, shores, edges = {}, {}, {}, 0
      local bodies = world:components(world.surface.water).id
      for cell = 0, world.cell_count - 1 do
        for index = 1, 6 do
          local at = corner(cell, index)
          if world.surface[cell].water then shores[at] = cell end
          if world.river[cell] > 0 and world.surface[cell].land then banks[at] = banks[at] or {} end
          if banks[at] and world.river[cell] > 0 then table.insert(banks[at], cell) end
          if index <= 3 and tile_of(cell).river >> index - 1 & 1 == 1 then
            local from, to = at, corner(cell, index + 1)
            if (tile_of(cell).river >> index + 2 & 1 == 1) ~= SET_IS_CLOCKWISE[index] then from, to = to, from end
            assert.is_nil(flows[from], "a river forks")
            flows[from], edges = to, edges + 1
          end
        end
      end
      local function drains_to(cell, body)
        while cell >= 0 and world.surface[cell].land do cell = world.downstream[cell] end
        return cell >= 0 and bodies[cell] == body
      end
      local fed = {}
      for _, to in pairs(flows) do fed[to] = true end
      for source in pairs(flows) do
        local mouth, steps = source, 0
        while flows[mouth] and steps <= edges do mouth, steps = flows[mouth], steps + 1 end
        local water = assert(shores[mouth], "a river ends on dry land")
        if not fed[source] and world.surface[water].lake then
          local agreed = false
          for _, cell in ipairs(banks[source]) do agreed = agreed or drains_to(cell, bodies[water]) end
          assert.is_true(agreed, "a river runs up into a lake")
        end
      end
      assert.is_true(edges >= world:count(world.river:gt(0)) * 0.8)
    end)
  end

  it("comes with the starts and teams in the order in which the game hands them out", function()
    local out = support.temp_dir()
    local run = support.cli {
      "standard", "--seed", "9", "--size", "40x24", "--turns", "0", "--set", "players=6", "--set", "teams=2",
      "--export", "civ5,json", "--out", out,
    }
    local map, starts = read_civ5(support.read(out .. "/map.Civ5Map")), {}
    for number, start in ipairs(cjson.decode(support.read(out .. "/world.json")).starts) do
      starts[start.cell] = { number, ("%d"):format(start.team) }
    end
    local numbers, teams = {}, {}
    for y = 0, 23 do
      for x = 0, 39 do
        if map.tiles[y][x].river & 0x40 > 0 then
          numbers[#numbers + 1], teams[#teams + 1] = table.unpack(starts[(23 - y) * 40 + (x - (23 - y) % 2) % 40])
        end
      end
    end
    assert.equal(6, #numbers)
    assert.matches(("starts %s;.* teams %s\n"):format(table.concat(numbers, ", "), table.concat(teams, ", ")),
      run.stdout)
  end)
end)

describe("an Unciv map", function()
  -- The game's steps, clockwise from the top.
  local STEPS = { { 1, 1 }, { 0, 1 }, { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, 0 } }
  local RIVERS = { hasBottomRightRiver = 3, hasBottomRiver = 4, hasBottomLeftRiver = 5 }
  local WATER = { Ocean = true, Coast = true, Lakes = true }

  for _, world in ipairs(WORLDS) do
    local map, tiles = cjson.decode(file_of(world, "unciv", "unciv_map")), {}
    local size = map.mapParameters.mapSize
    local function at(x, y) return tiles[("%d %d"):format(x, y)] end
    for _, tile in ipairs(map.tileList) do tiles[("%d %d"):format(tile.position.x, tile.position.y)] = tile end
    local function beside(tile, step)
      local x, y = tile.position.x + STEPS[step][1], tile.position.y + STEPS[step][2]
      local half = world.wrap and size.width // 2 or 0
      return at(x, y) or at(x + half, y - half) or at(x - half, y + half)
    end
    local function tile_of(cell)
      local x, y = world:xy(cell)
      local column = x - size.width // 2
      local twice = 2 * ((world.rows - 1) // 2 - y) + math.abs(column) % 2
      return at((twice - column) // 2, (twice + column) // 2)
    end

    it("of " .. title(world) .. " fills its rectangle with our hexes and sites", function()
      assert.same({ size.width * size.height, world.rows }, { #map.tileList, size.height })
      assert.is_true(not world.wrap or size.width % 2 == 0)
      local ours, theirs = {}, {}
      for cell = 0, world.cell_count - 1 do
        local tile, resource = tile_of(cell), world.resource[cell]
        ours[cell] = words(tile.naturalWonder or world.surface[cell].water, resource ~= nil,
          resource and resource.class == "strategic" and world.amount[cell] + 0.0 or nil)
        theirs[cell] = words(tile.naturalWonder or WATER[tile.baseTerrain] or false, tile.resource ~= nil,
          tile.resourceAmount and tile.resourceAmount + 0.0)
      end
      assert.same(ours, theirs)
      assert.matches(("at most %d civilizations, city states included"):format(#world.starts), map.description)
      for index, start in ipairs(world.starts) do
        assert.same(tile_of(start.cell).position, map.startingLocations[index].position)
      end
      for _, wonder in ipairs(world.wonders) do assert.is_string(tile_of(wonder.cell).naturalWonder) end
      for _, ruin in ipairs(world.ruins) do assert.equal("Ancient ruins", tile_of(ruin.cell).improvement) end
    end)

    it("of " .. title(world) .. " has lakes where sea is cut off, and no ocean beside land", function()
      local wet, seen, cut_off = {}, {}, 0
      for _, tile in ipairs(map.tileList) do wet[tile] = "sea" end
      for cell = 0, world.cell_count - 1 do
        wet[tile_of(cell)] = world.surface[cell].water and (world.surface[cell].sea and "sea" or "lake")
      end
      for _, first in ipairs(map.tileList) do
        local body = { wet[first] and not seen[first] and first or nil }
        seen[first] = true
        for _, tile in ipairs(body) do
          for step = 1, 6 do
            local other = beside(tile, step)
            if wet[other] and not seen[other] then body[#body + 1], seen[other] = other, true end
            local is_ours = tile.position.x - tile.position.y ~= size.width // 2 - world.columns
            assert(not (is_ours and wet[other] == false and tile.baseTerrain == "Ocean"), "ocean touches land")
          end
        end
        for _, tile in ipairs(body) do
          if wet[tile] == "sea" and not tile.naturalWonder then
            assert((#body < 50) == (tile.baseTerrain == "Lakes"), "a sea has 50 hexes or more")
            cut_off = cut_off + (#body < 50 and 1 or 0)
          end
        end
      end
      assert.is_true(cut_off > 0, "this world shows nothing")
    end)

    it("of " .. title(world) .. " has rivers that all reach water, between hexes of land", function()
      local parents, wet, edges = {}, {}, 0
      local function root(corner) return parents[corner] and root(parents[corner]) or corner end
      local function corner(a, b, c)
        local names = { tostring(a), tostring(b), tostring(c) }
        table.sort(names)
        wet[table.concat(names)] = WATER[c.baseTerrain] or c.naturalWonder == "Krakatoa" or nil
        return table.concat(names)
      end
      for _, tile in ipairs(map.tileList) do
        for field, step in pairs(RIVERS) do
          local other = tile[field] and beside(tile, step)
          if other then
            assert.is_nil(WATER[tile.baseTerrain] or WATER[other.baseTerrain])
            local a, b = corner(tile, other, beside(tile, step - 1)), corner(tile, other, beside(tile, step + 1))
            assert.are_not.equal(root(a), root(b), "rivers form a loop")
            parents[root(a)], edges = root(b), edges + 1
          end
        end
      end
      local drained = {}
      for place in pairs(wet) do drained[root(place)] = true end
      for place in pairs(parents) do assert.is_true(drained[root(place)]) end
      assert.is_true(edges >= world:count(world.river:gt(0)) * 0.8)
    end)
  end

  it("of nearly the largest size is written in half the time limit #slow", function()
    local run = support.cli {
      "standard", "--seed", "1", "--size", "960x760", "--turns", "0", "--export", "unciv", "--out", support.temp_dir(),
      "--time-limit", tostring((10 + 960 * 760 // 20000) // 2),
    }
    assert.equal(0, run.status, run.stderr)
  end)
end)

describe("a Wesnoth map", function()
  local function place_of(world, cell)
    local x, y = world:xy(cell)
    return (world.rows | 1) - y, x + 1
  end

  -- In the game's own grid, where even columns sit lower.
  local function distance(a, b)
    local across, down = b.x - a.x, b.y - (b.x + 1) // 2 - a.y + (a.x + 1) // 2
    return math.max(math.abs(across), math.abs(down), math.abs(across + down))
  end

  for _, world in ipairs(WORLDS) do
    it("of " .. title(world) .. " has fords, and the same castle and villages for every side", function()
      local keeps, hexes, codes, y = {}, {}, {}, 0
      for line in file_of(world, "wesnoth", "wesnoth.map"):gmatch("[^\n]+") do
        local x = 0
        for code in line:gmatch("[^, ][^,]*") do
          hexes[#hexes + 1], codes[x .. " " .. y], x = { x = x, y = y, code = code }, code, x + 1
          keeps[tonumber(code:match("^(%d+) Ke$")) or 0] = hexes[#hexes]
        end
        assert.equal((world.rows | 1) + 2, x)
        y = y + 1
      end
      assert.same({ world.columns + 2, #world.starts }, { y, #keeps })
      local shares = {}
      for side = 1, #keeps do shares[side] = { castle = 0, village = 0 } end
      for _, hex in ipairs(hexes) do
        local kind, nearest = hex.code == "Ce" and "castle" or hex.code:find("%^V") and "village", 1
        for side, keep in ipairs(kind and keeps or {}) do
          if distance(hex, keep) < distance(hex, keeps[nearest]) then nearest = side end
        end
        if kind then shares[nearest][kind] = shares[nearest][kind] + 1 end
      end
      assert.is_true(shares[1].castle >= 2 and shares[1].village >= 3)
      for _, share in ipairs(shares) do assert.same(shares[1], share) end
      for cell in world:cells(world.river:gt(0) & world.surface.land):each() do
        assert.is_truthy(("Wwf Ww Ce Ke"):find(codes[("%d %d"):format(place_of(world, cell))]:match("%a+$")))
      end
    end)
  end

  for _, case in ipairs { { "turn", "40x24", true }, { "mirror", "40x24", true }, { "mirror", "40x25", false } } do
    local kind, size, wrap = table.unpack(case)
    it(("has the same castles, villages and fords in both halves, under %s at %s"):format(kind, size), function()
      local world = support.world {
        ruleset = ruleset, seed = 9, size = size, set = { symmetry = kind, wrap = wrap, players = 4 },
      }
      local codes, y = {}, 0
      for line in file_of(world, "wesnoth", "wesnoth.map"):gmatch("[^\n]+") do
        local x = 0
        for code in line:gmatch("[^, ][^,]*") do codes[words(x, y)], x = code:match("%S+$"), x + 1 end
        y = y + 1
      end
      local own, images, villages = {}, {}, 0
      for cell = 0, world.cell_count - 1 do
        local x, row = world:xy(cell)
        local image = kind == "turn" and world:cell(39 - x, world.rows - 1 - row)
          or wrap and world:cell(39 - row % 2 - x, row) or world:cell(x, world.rows - 1 - row)
        own[cell], images[cell] = codes[words(place_of(world, cell))], codes[words(place_of(world, image))]
        villages = villages + (own[cell]:find("%^V") and 1 or 0)
      end
      assert.same(own, images)
      assert.is_true(villages >= 4 * 2)
    end)
  end

  it("may be as large as the game reads, which is 1,001 a side with the border", function()
    for size, fits in pairs { ["999x2"] = true, ["1000x2"] = false, ["2x999"] = true, ["2x1000"] = false } do
      assert.equal(fits, not (refusal(size, "wesnoth") or ""):find("at most 999x999"), size)
    end
  end)

  it("loads in the game, with each leader on its keep #slow", function()
    local program, world, home = "/usr/games/wesnoth-1.16", WORLDS[2], support.temp_dir()
    if support.shell({ "test", "-x", program }).status ~= 0 then
      assert(not os.getenv("CI"), program .. " must be installed for CI")
      return pending("Wesnoth is not installed")
    end
    -- One more row holds every code of the tuning, so that the game vouches for all of them.
    local text, codes = file_of(world, "wesnoth", "wesnoth.map"), {}
    local function gather(value)
      if type(value) == "string" and #value < 6 then codes[#codes + 1] = value:gsub("^%^", "Gg^") end
      for _, inner in pairs(type(value) == "table" and value or {}) do gather(inner) end
    end
    gather(ruleset.env.tuning.wesnoth)
    local width = (world.rows | 1) + 2
    for index = 1, (#codes // width + 1) * width do
      text = text .. (codes[index] or "Gg") .. (index % width == 0 and "\n" or ", ")
    end
    local sides = ""
    for side = 1, #world.starts do
      sides = sides .. ("[side]\nside=%d\ncontroller=ai\ntype=Lieutenant\ncanrecruit=yes\n[/side]\n"):format(side)
    end
    support.shell { "mkdir", "-p", home .. "/data/add-ons/probe" }
    support.write(home .. "/data/add-ons/probe/probe.map", text)
    support.write(home .. "/data/add-ons/probe/_main.cfg", ([[
#ifdef MULTIPLAYER
[multiplayer]
id=probe
name=probe
map_data="{~add-ons/probe/probe.map}"
%s[event]
name=start
[lua]
code=<<for _, unit in ipairs(wesnoth.units.find_on_map {}) do
  std_print(("leader %%d at %%d,%%d on %%s;"):format(unit.side, unit.x, unit.y, wesnoth.current.map[unit]))
end>>
[/lua]
[endlevel]
result=victory
linger_mode=no
[/endlevel]
[/event]
[/multiplayer]
#endif
]]):format(sides))
    local run = support.shell {
      "timeout", "300", program, "--userdata-dir", home, "--nosound", "--nomusic", "--nogui", "--multiplayer",
      "--scenario", "probe", "--exit-at-end", env = { SDL_VIDEODRIVER = "dummy", HOME = home },
    }
    for side, start in ipairs(world.starts) do
      assert.matches(("leader %d at %d,%d on [%%d ]*Ke;"):format(side, place_of(world, start.cell)), run.stdout)
    end
  end)
end)

describe("the exports for games", function()
  local ALL = "civ5,unciv,wesnoth,freeciv,tiled"

  it("leave the world as it was", function()
    local before = file_of(WORLDS[1], "json", "world.json")
    support.export(WORLDS[1], ALL)
    assert.is_true(before == file_of(WORLDS[1], "json", "world.json"))
  end)

  it("bear a map that is tiny, or has no players", function()
    for size, players in pairs { ["1x1"] = 0, ["3x2"] = 0, ["16x12"] = 1, ["24x14"] = 2 } do
      local world = support.world { ruleset = ruleset, size = size, set = { players = players }, warn = function() end }
      local text = support.read(support.export(world, ALL) .. "/wesnoth.map")
      assert.equal(#world.starts, select(2, text:gsub("Ke", "")))
    end
  end)

  it("say what became of a mod's own resource and terrain", function()
    local mod = support.write(support.temp_dir() .. "/m.lua", [[
      define.resource "jet" { class = "bonus" }
      define.terrain "ash" {}
      define.hook "spill" { on = "generated", run = function(world)
        local cells = world:cells(world.plot:is("flat") & world.site:is("none") & world.river:is(0)):slice(1, 3)
        cells:set(world.resource, "jet", world.terrain, "ash")
      end }]])
    local run = support.cli {
      "standard", "--size", "duel", "--turns", "0", "--mod", mod, "--export", ALL, "--out", support.temp_dir(),
    }
    assert.equal(0, run.status, run.stderr)
    for _, pattern in ipairs {
      "Civ5Map: [^\n]*jet became %a+ %(3%)", "unciv_map: [^\n]*ash became plains %(3%)", "wesnoth.map: ash became",
    } do
      assert.matches(pattern, run.stdout)
    end
  end)
end)
