-- map.Civ5Map: a map without a scenario, for Civilization V and its WorldBuilder.
local games = require("exports.games")
local river_edges = require("exports.river_edges")

local FILE, VERSION, NONE = "map.Civ5Map", 0x0C, 0xFF
local MOST_SIDE, MOST_PLOTS, MOST_PLAYERS, LARGEST_LAKE = 256, 32768, 22, 9
local WRAPS, PLACES_RUINS = 0x01, 0x04 -- in the header
-- In a plot's byte of rivers. The first two are for its east edge, and are shifted for the next two clockwise.
local RIVER, FLOWS_TO_TOP, START, CITY_STATE = 0x01, 0x08, 0x40, 0x80
local ART_STYLES = { america = 1, asia = 2, africa = 3, europe = 4 }
local WORLD_SIZES = { { 960, "DUEL" }, { 2016, "TINY" }, { 2772, "SMALL" }, { 4160, "STANDARD" }, { 6656, "LARGE" } }

---A list of the names in use, as the file holds it.
---@param prefix string
---@return fun(name: string?): integer index, fun(): string blob
local function name_list(prefix)
  local names, places = {}, {}
  return function(name)
    if not name then return NONE end
    if not places[name] then names[#names + 1], places[name] = prefix .. name .. "\0", #names end
    return places[name]
  end, function() return table.concat(names) end
end

---@param world World
---@return table<integer, integer> bytes by cell: rivers, their directions, and who starts there
local function river_bytes(world)
  local bytes = {}
  local function mark(cell, bits) bytes[cell] = (bytes[cell] or 0) | bits end
  for _, edge in ipairs(river_edges(world, function(cell, side) return world:neighbor(cell, side) end)) do
    mark(edge.cell, (RIVER | (edge.to_top and FLOWS_TO_TOP or 0)) << edge.side)
  end
  for _, start in ipairs(world.starts) do mark(start.cell, START) end
  for _, city_state in ipairs(world.city_states) do mark(city_state.cell, CITY_STATE) end
  return bytes
end

---@param world World
---@param cell integer of land
---@return integer
local function art_style(world, cell)
  return ART_STYLES[world.continent_type[cell]] or (1 + world.landmass[cell] % 4)
end

---The file goes from the south and shifts its odd rows, so an even height would shift the wrong ones. A map that wraps
---makes up for that by moving our odd rows one hex east, and any other gains a row.
---@param world World
---@return integer rows, integer shift
local function layout(world)
  if world.wrap then return world.rows, 1 - world.rows % 2 end
  return world.rows | 1, 0
end

---@param world World
---@param ledger Ledger
---@return string tiles, string[] name_lists
local function tiles_of(world, ledger)
  local t, rivers, tiles, rows, shift = tuning.civ5, river_bytes(world), {}, layout(world)
  local terrain_index, terrain_names = name_list("TERRAIN_")
  local feature_index, feature_names = name_list("FEATURE_")
  local wonder_index, wonder_names = name_list("FEATURE_")
  local resource_index, resource_names = name_list("RESOURCE_")
  local wonders = games.wonders(world, ledger, t.wonders)
  if rows > world.rows then
    tiles[1] = string.char(terrain_index("OCEAN"), NONE, NONE, 0, 0, 0, NONE, 0):rep(world.columns)
  end
  for y = world.rows - 1, 0, -1 do
    for x = 0, world.columns - 1 do
      local cell = y * world.columns + (x - y % 2 * shift) % world.columns
      local land, resource_name = world.surface[cell].land, games.resource(world, cell, ledger, t)
      tiles[#tiles + 1] = string.char(
        terrain_index(ledger:translate(world.terrain[cell], t.terrains, land and "PLAINS" or "COAST")),
        resource_index(resource_name),
        feature_index(not wonders[cell] and ledger:translate(world.feature[cell], t.features) or nil),
        rivers[cell] or 0,
        t.plots[world.plot[cell].name] or 0,
        land and art_style(world, cell) or 0,
        wonder_index(wonders[cell]),
        resource_name and math.max(world.amount[cell], 1) or 0)
    end
  end
  return table.concat(tiles), { terrain_names(), feature_names(), wonder_names(), resource_names() }
end

---@param world World
---@return string
local function world_size(world)
  for _, size in ipairs(WORLD_SIZES) do
    if world.cell_count <= size[1] then return "WORLDSIZE_" .. size[2] end
  end
  return "WORLDSIZE_HUGE"
end

---The game gives the first start in the file to its first player, and so on.
---@param world World
---@param out Output
local function note_seats(world, out)
  local _, shift = layout(world)
  local numbers, places, teams = {}, {}, {}
  for number, start in ipairs(world.starts) do
    local x, y = world:xy(start.cell)
    numbers[number], places[number] = number, (world.rows - y) * world.columns + (x + y % 2 * shift) % world.columns
  end
  if #numbers < 2 then return end
  table.sort(numbers, function(a, b) return places[a] < places[b] end)
  local seats, any_team = math.min(#numbers, MOST_PLAYERS), false
  for seat = 1, seats do
    local team = world.starts[numbers[seat]].team
    teams[seat], any_team = team or "none", any_team or team ~= nil
  end
  local advice = any_team and "; so put them in the teams " .. table.concat(teams, ", ") or ""
  out:note(("%s: the game's players, from the first, get the starts %s%s")
    :format(FILE, table.concat(numbers, ", ", 1, seats), advice))
end

---@param world World
---@param out Output
local function write_notes(world, out)
  if layout(world) > world.rows then
    out:note(FILE .. " has one more row of ocean in the south, which keeps the rows' shift")
  end
  local salted = world:count(world.surface.lake & world:components(world.surface.lake).size:gt(LARGEST_LAKE))
  if salted > 0 then
    out:note(("%s: %d hexes of lake become sea, as no lake in the game has over %d"):format(FILE, salted, LARGEST_LAKE))
  end
  if #world.starts > MOST_PLAYERS then
    out:note(("%s marks all %d starts, but the game seats %d players"):format(FILE, #world.starts, MOST_PLAYERS))
  end
  out:note(FILE .. " goes in Documents/My Games/Sid Meier's Civilization 5/Maps. The game places its own ruins. "
    .. "It leaves out teams and history")
  note_seats(world, out)
  games.advise_yields(world, out, FILE, "standard")
end

define.export "civ5" {
  doc = "map.Civ5Map, for Civilization V.",
  check = function(world)
    games.require_game_view(FILE)
    local rows = layout(world)
    if world.columns > MOST_SIDE or rows > MOST_SIDE then
      fail(("a Civ5Map is at most %dx%d, not %dx%d: use a smaller --size, or another export")
        :format(MOST_SIDE, MOST_SIDE - 1, world.columns, rows))
    end
  end,
  write = function(world, out)
    local file, ledger = out:file(FILE), games.ledger()
    local tiles, blobs = tiles_of(world, ledger)
    local seed = world.seed:gsub("%c", " ")
    local mod_data, name, description = "", "wgsim " .. seed .. "\0", "Made by wgsim from the seed " .. seed .. ".\0"
    table.move({ mod_data, name, description }, 1, 3, #blobs + 1, blobs)
    local players = math.min(#world.starts, MOST_PLAYERS)
    local flags = (world.wrap and WRAPS or 0) | (#world.ruins > 0 and PLACES_RUINS or 0)
    file:write(string.pack("<BI4I4BI4", VERSION, world.columns, layout(world), players, flags))
    for _, blob in ipairs(blobs) do file:write(string.pack("<I4", #blob)) end
    file:write(table.concat(blobs), string.pack("<I4c64", 64, world_size(world)), tiles)
    ledger:report(out, FILE)
    write_notes(world, out)
    if world.columns * layout(world) > MOST_PLOTS then
      out:note(("%s has over %d hexes, which is more than the game can play: lower --size"):format(FILE, MOST_PLOTS))
    end
  end,
}
