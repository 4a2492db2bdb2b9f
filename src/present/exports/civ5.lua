-- map.Civ5Map: a map without a scenario, for Civilization V and its WorldBuilder.
local hexes = require("exports.hexes")
local river_edges = require("exports.river_edges")

local VERSION, NONE, MOST_SIDE, MOST_PLAYERS, ART_STYLES = 0x0C, 0xFF, 256, 22, 4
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

---Counts what the file could not keep as it was, for one note at the end.
---@return fun(what: string) count, fun(out: Output, heading: string) report
local function ledger()
  local counts = {}
  return function(what)
    counts[what] = (counts[what] or 0) + 1
  end, function(out, heading)
    local names, parts = {}, {}
    for what in pairs(counts) do names[#names + 1] = what end
    table.sort(names, function(a, b) return counts[a] > counts[b] end)
    for index, what in ipairs(names) do parts[index] = ("%s (%d)"):format(what, counts[what]) end
    if #parts > 0 then out:note(heading .. table.concat(parts, ", ")) end
  end
end

---A hex holds its own east, south-east and south-west edges, as bits 1, 2 and 4.
---@param world World
---@return table<integer, integer>
local function river_bits(world)
  local bits = {}
  for _, edge in ipairs(river_edges(world)) do
    for side = 0, 2 do
      local owner = world:neighbor(edge.a, side) == edge.b and edge.a
        or world:neighbor(edge.b, side) == edge.a and edge.b
      if owner then bits[owner] = (bits[owner] or 0) | 1 << side end
    end
  end
  return bits
end

---@param world World
---@param out Output
---@return string tiles, string[] name_lists
local function tiles_of(world, out)
  local t, rivers, wonders, tiles = tuning.civ5, river_bits(world), {}, {}
  local terrain_index, terrain_names = name_list("TERRAIN_")
  local feature_index, feature_names = name_list("FEATURE_")
  local wonder_index, wonder_names = name_list("FEATURE_")
  local resource_index, resource_names = name_list("RESOURCE_")
  local change, report = ledger()
  local function translated(rule, names, otherwise)
    if rule and not names[rule.name] then
      change(rule.name .. (otherwise and " became " .. otherwise:lower() or " left out"))
    end
    return rule and (names[rule.name] or otherwise)
  end
  for _, wonder in ipairs(world.wonders) do
    wonders[wonder.cell] = translated(wonder.kind, t.wonders)
    if wonder.second then wonders[wonder.second] = wonders[wonder.cell] end
  end
  -- The file goes from the south and shifts its odd rows, so it needs an odd height to keep our neighbours.
  if world.rows % 2 == 0 then
    tiles[1] = string.char(terrain_index("OCEAN"), NONE, NONE, 0, 0, 0, NONE, 0):rep(world.columns)
    out:note("map.Civ5Map has one more row of ocean in the south, which keeps the rows' shift")
  end
  for y = world.rows - 1, 0, -1 do
    for cell in hexes.row(world, y):each() do
      local land, resource = world.surface[cell].land, world.resource[cell]
      local resource_name = translated(resource, t.resources, resource and t.stand_ins[resource.name])
      tiles[#tiles + 1] = string.char(
        terrain_index(translated(world.terrain[cell], t.terrains, land and "PLAINS" or "COAST")),
        resource_index(resource_name),
        feature_index(not wonders[cell] and translated(world.feature[cell], t.features) or nil),
        rivers[cell] or 0,
        t.plots[world.plot[cell].name] or 0,
        land and 1 + world.landmass[cell] % ART_STYLES or 0,
        wonder_index(wonders[cell]),
        resource_name and math.max(world.amount[cell], 1) or 0)
    end
  end
  report(out, "map.Civ5Map: ")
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

define.export "civ5" {
  doc = "map.Civ5Map, for Civilization V.",
  check = function(world)
    if world.columns > MOST_SIDE or world.rows | 1 > MOST_SIDE then
      fail(("a Civ5Map is at most %dx%d, not %dx%d: use a smaller --size, or another export")
        :format(MOST_SIDE, MOST_SIDE - 1, world.columns, world.rows))
    end
  end,
  write = function(world, out)
    local file = out:file("map.Civ5Map")
    local tiles, blobs = tiles_of(world, out)
    local seed = world.seed:gsub("%c", " ")
    local mod_data, name, description = "", "wgsim " .. seed .. "\0", "Made by wgsim from the seed " .. seed .. ".\0"
    table.move({ mod_data, name, description }, 1, 3, #blobs + 1, blobs)
    file:write(string.pack("<BI4I4BI4", VERSION, world.columns, world.rows | 1, math.min(#world.starts, MOST_PLAYERS),
      world.wrap and 1 or 0))
    for _, blob in ipairs(blobs) do file:write(string.pack("<I4", #blob)) end
    file:write(table.concat(blobs), string.pack("<I4c64", 64, world_size(world)), tiles)
    out:note("map.Civ5Map leaves out starts, city states and ruins, which the game places itself, and the history")
  end,
}
