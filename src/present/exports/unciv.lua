-- unciv_map: a map for Unciv, with rivers and coasts laid along the game's own neighbours.
local as_text = require("exports.names").as_text
local games = require("exports.games")
local grid = require("exports.unciv_grid")
local river_edges = require("exports.river_edges")
local waters = require("exports.unciv_waters")

local FILE, MOST_RADIUS, LEAST_WRAPPED_WIDTH = "unciv_map", 500, 32
local ANY_NATION = "Spectator"
local RIVER_FIELDS = { [0] = ',"hasBottomRightRiver":true', ',"hasBottomRiver":true', ',"hasBottomLeftRiver":true' }
local RUINS, OCEAN = ',"improvement":"Ancient ruins"', '{"baseTerrain":"Ocean"'
local SHORE, LANDLOCKED = 1, 2

---@param tile table
---@return string json without the closing brace
local function opened(tile)
  return json(tile):sub(1, -2)
end

---@param world World
---@param cell integer
---@param ledger Ledger
---@param water integer SHORE, LANDLOCKED or 0
---@return table
local function plain_tile(world, cell, ledger, water)
  local t, plot, resource = tuning.unciv, world.plot[cell], world.resource[cell]
  local base = plot.impassable and "Mountain"
    or ledger:translate(world.terrain[cell], t.terrains, world.surface[cell].land and "Plains" or "Coast")
  local features = { plot.name == "hills" and "Hill" or nil }
  features[#features + 1] = not plot.impassable and ledger:translate(world.feature[cell], t.features) or nil
  local name = games.resource(world, cell, ledger, t)
  return {
    baseTerrain = water == LANDLOCKED and "Lakes" or water == SHORE and base == "Ocean" and "Coast" or base,
    terrainFeatures = #features > 0 and features or nil,
    resource = name, resourceAmount = name and resource.class == "strategic" and math.max(world.amount[cell], 1) or nil,
  }
end

---@param cells Cells
---@param keys Expr[]
---@return Cells[] groups whose hexes agree in every key
local function alike(cells, keys)
  local groups = { cells }
  for _, key in ipairs(keys) do
    local finer = {}
    for _, group in ipairs(groups) do
      for _, part in pairs(group:group(key + 0)) do finer[#finer + 1] = part end
    end
    groups = finer
  end
  return groups
end

---A large map has few different tiles, so the text of each is made once.
---@param world World
---@param ledger Ledger
---@param water Expr
---@return string[] texts by cell
local function tile_texts(world, ledger, water)
  local t, texts = tuning.unciv, {}
  local plain = world:snapshot(world.x:ge(0))
  for cell, wonder in pairs(games.wonders(world, ledger, t.wonders)) do
    texts[cell] = opened { naturalWonder = wonder, baseTerrain = t.under_wonders[wonder] or "Mountain" }
    plain[cell] = false
  end
  local keys = { world.surface, water, world.plot, world.terrain, world.feature, world.resource, world.amount }
  for _, cells in ipairs(alike(world:cells(plain), keys)) do
    local changes = games.ledger()
    local text = opened(plain_tile(world, cells[1], changes, water[cells[1]]))
    ledger:add(changes, #cells)
    for cell in cells:each() do texts[cell] = text end
  end
  return texts
end

---@param world World
---@param file OutputFile
---@param texts string[] by cell
local function write_tiles(world, file, texts)
  for _, edge in ipairs(river_edges(world, grid.neighbor(world))) do
    texts[edge.cell] = texts[edge.cell] .. RIVER_FIELDS[edge.side]
  end
  for _, ruin in ipairs(world.ruins) do texts[ruin.cell] = texts[ruin.cell] .. RUINS end
  local columns, width, position = world.columns, grid.width(world), grid.position(world)
  for y = 0, world.rows - 1 do
    local row = {}
    for x = 0, width - 1 do
      row[x + 1] = ('%s,"position":{"x":%d,"y":%d}}'):format(x < columns and texts[y * columns + x] or OCEAN,
        position(x, y))
    end
    file:write(y > 0 and ",\n" or "\n", table.concat(row, ",\n"))
  end
end

---The game uses up the starts as it hands them out. If it then finds no room for the rest, it begins again without.
---@param world World
---@return string
local function advice_on_players(world)
  if #world.starts == 0 then return "" end
  return (". Play with at most %d civilizations, city states included, or the game may drop all the starts")
    :format(#world.starts)
end

---@param world World
---@param out Output
local function write(world, out)
  local file, ledger, starts, width = out:file(FILE), games.ledger(), {}, grid.width(world)
  for index, start in ipairs(world.starts) do
    local x, y = grid.position(world)(world:xy(start.cell))
    starts[index] = { position = { x = x, y = y }, nation = ANY_NATION, usage = "Normal" }
  end
  local parameters = {
    name = FILE, type = "Custom", shape = "Rectangular", worldWrap = world.wrap, baseRuleset = tuning.unciv.ruleset,
    mapSize = { name = "Custom", width = width, height = world.rows, radius = grid.radius(world) },
  }
  local description = "Made by wgsim from the seed " .. as_text(world.seed) .. advice_on_players(world)
  file:write('{"mapParameters":', json(parameters), ',"description":', json(description), ',"startingLocations":',
    json(starts), ',"tileList":[')
  local water, shore, landlocked = world:layer { type = "integer", min = 0, max = LANDLOCKED }, waters(world)
  shore:set(water, SHORE)
  landlocked:set(water, LANDLOCKED)
  write_tiles(world, file, tile_texts(world, ledger, water))
  file:write("\n]}\n")
  ledger:report(out, FILE)
  if #landlocked > 0 then out:note(("%s: sea that is cut off there became lake (%d)"):format(FILE, #landlocked)) end
  if width > world.columns then out:note(FILE .. " has one more column of sea in the east, as wrapping needs") end
  if world.wrap and width < LEAST_WRAPPED_WIDTH then out:note(FILE .. " is under the 32 columns that wrap well") end
  out:note(FILE .. " goes in Unciv's folder maps. Its columns are staggered, so some neighbours differ and the starts "
    .. "are less even. It leaves out city states, teams and history" .. advice_on_players(world))
  games.advise_yields(world, out, FILE, "standard")
end

define.export "unciv" {
  doc = "unciv_map, for Unciv.",
  check = function(world)
    games.require_game_view(FILE)
    if grid.radius(world) > MOST_RADIUS then
      fail(("Unciv takes about 750,000 hexes at most, not %dx%d: use a smaller --size, or another export")
        :format(world.columns, world.rows))
    end
  end,
  write = write,
}
