-- unciv_map: a map for Unciv. Its hexes stand in staggered columns, so no mapping keeps all of our neighbours, north
-- and the wrap. This one keeps each hex's x and y, and lays rivers and coasts along the game's own neighbours.
local as_text = require("exports.names").as_text
local games = require("exports.games")
local river_edges = require("exports.river_edges")

local FILE, MOST_RADIUS, LEAST_WRAPPED_WIDTH = "unciv_map", 500, 32
local ANY_NATION = "Spectator"
-- Sides go clockwise from 4 o'clock, so that a hex owns the first three edges, as it does in the game.
local RIVER_FIELDS = { [0] = "hasBottomRightRiver", "hasBottomRiver", "hasBottomLeftRiver" }
local COLUMN_STEPS, HALF_ROW_STEPS = { [0] = 1, 0, -1, -1, 0, 1 }, { [0] = 1, 2, 1, -1, -2, -1 }

---A map that wraps must have an even width.
---@param world World
---@return integer
local function width_of(world)
  return world.columns + (world.wrap and world.columns % 2 or 0)
end

---That of a hexagon with as many tiles, by which the game scales its costs.
---@param world World
---@return integer
local function radius_of(world)
  return round((math.sqrt(12 * width_of(world) * world.rows - 3) - 3) / 6)
end

---Columns and rows are counted from the middle, and odd columns sit half a hex higher.
---@param world World
---@param x integer
---@param y integer
---@return { x: integer, y: integer }
local function position(world, x, y)
  local column = x - width_of(world) // 2
  local half_rows = 2 * ((world.rows - 1) // 2 - y) + column % 2
  return { x = (half_rows - column) // 2, y = (half_rows + column) // 2 }
end

---@param world World
---@return Neighbor
local function neighbor_in_game(world)
  local columns, rows, width, wrap = world.columns, world.rows, width_of(world), world.wrap
  return function(cell, side)
    local x, y = cell % columns, cell // columns
    y = y + (HALF_ROW_STEPS[side] + 1 - (x - width // 2) % 2) // 2
    x = wrap and (x + COLUMN_STEPS[side]) % width or x + COLUMN_STEPS[side]
    return x >= 0 and x < columns and y >= 0 and y < rows and y * columns + x or nil
  end
end

---@param world World
---@param cell integer
---@param neighbor Neighbor
---@return boolean
local function touches_land(world, cell, neighbor)
  for side = 0, 5 do
    local other = neighbor(cell, side)
    if other and world.surface[other].land then return true end
  end
  return false
end

---@param world World
---@param cell integer
---@param ledger Ledger
---@param neighbor Neighbor
---@return table
local function plain_tile(world, cell, ledger, neighbor)
  local t, plot, resource = tuning.unciv, world.plot[cell], world.resource[cell]
  local base = plot.impassable and "Mountain"
    or ledger:translate(world.terrain[cell], t.terrains, world.surface[cell].land and "Plains" or "Coast")
  local features = { plot.name == "hills" and "Hill" or nil }
  features[#features + 1] = not plot.impassable and ledger:translate(world.feature[cell], t.features) or nil
  local name = games.resource(world, cell, ledger, t)
  return {
    baseTerrain = base == "Ocean" and touches_land(world, cell, neighbor) and "Coast" or base,
    terrainFeatures = #features > 0 and features or nil,
    resource = name, resourceAmount = name and resource.class == "strategic" and math.max(world.amount[cell], 1) or nil,
  }
end

---@param world World
---@param neighbor Neighbor
---@return table<integer, table> fields by cell, for its rivers and ruins
local function additions(world, neighbor)
  local fields = {}
  local function add(cell, name, value)
    fields[cell] = fields[cell] or {}
    fields[cell][name] = value
  end
  for _, edge in ipairs(river_edges(world, neighbor)) do add(edge.cell, RIVER_FIELDS[edge.side], true) end
  for _, ruin in ipairs(world.ruins) do add(ruin.cell, "improvement", "Ancient ruins") end
  return fields
end

---@param world World
---@param file OutputFile
---@param ledger Ledger
local function write_tiles(world, file, ledger)
  local t, neighbor = tuning.unciv, neighbor_in_game(world)
  local wonders, added = games.wonders(world, ledger, t.wonders), additions(world, neighbor)
  for y = 0, world.rows - 1 do
    for x = 0, width_of(world) - 1 do
      local cell = x < world.columns and world:cell(x, y)
      local wonder = wonders[cell]
      local tile = wonder and { naturalWonder = wonder, baseTerrain = t.under_wonders[wonder] or "Mountain" }
        or cell and plain_tile(world, cell, ledger, neighbor) or { baseTerrain = "Ocean" }
      for name, value in pairs(added[cell] or {}) do tile[name] = value end
      tile.position = position(world, x, y)
      file:write(x + y > 0 and ",\n" or "\n", json(tile))
    end
  end
end

---@param world World
---@param out Output
local function write(world, out)
  local file, ledger, starts, width = out:file(FILE), games.ledger(), {}, width_of(world)
  for index, start in ipairs(world.starts) do
    starts[index] = { position = position(world, world:xy(start.cell)), nation = ANY_NATION, usage = "Normal" }
  end
  local parameters = {
    name = FILE, type = "Custom", shape = "Rectangular", worldWrap = world.wrap, baseRuleset = tuning.unciv.ruleset,
    mapSize = { name = "Custom", width = width, height = world.rows, radius = radius_of(world) },
  }
  file:write('{"mapParameters":', json(parameters), ',"description":',
    json("Made by wgsim from the seed " .. as_text(world.seed)), ',"startingLocations":', json(starts), ',"tileList":[')
  write_tiles(world, file, ledger)
  file:write("\n]}\n")
  ledger:report(out, FILE)
  if width > world.columns then out:note(FILE .. " has one more column of sea in the east, as wrapping needs") end
  if world.wrap and width < LEAST_WRAPPED_WIDTH then out:note(FILE .. " is under the 32 columns that wrap well") end
  out:note(FILE .. " goes in Unciv's folder maps. Its columns are staggered, so some neighbours differ and the starts "
    .. "are less even. It leaves out city states, teams and history")
  games.advise_yields(world, out, FILE, "standard")
end

define.export "unciv" {
  doc = "unciv_map, for Unciv.",
  check = function(world)
    games.require_game_view(FILE)
    if radius_of(world) > MOST_RADIUS then
      fail(("Unciv takes about 750,000 hexes at most, not %dx%d: use a smaller --size, or another export")
        :format(world.columns, world.rows))
    end
  end,
  write = write,
}
