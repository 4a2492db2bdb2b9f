-- How the map is cut into pages, and how its hexes are numbered.

local hex_grid = require "map.hex_grid"

local sheets = { COLUMNS = 16, ROWS = 20, number = hex_grid.number }

local MOST_PAGES, FIRST_PAGE = 200, 2

---@class Sheet
---@field page integer
---@field x integer its first column
---@field y integer its first row
---@field columns integer
---@field rows integer

---@param columns integer
---@param rows integer
---@return integer across
---@return integer down
local function counts(columns, rows)
  return math.ceil(columns / sheets.COLUMNS), math.ceil(rows / sheets.ROWS)
end

---@param columns integer
---@param rows integer
---@return integer
local function pages(columns, rows)
  local across, down = counts(columns, rows)
  return across * down
end

---@param world World
function sheets.check(world)
  local columns, rows = world.columns, world.rows
  if pages(columns, rows) <= MOST_PAGES then return end
  local longer = math.max(columns, rows)
  for side = math.min(longer, MOST_PAGES * sheets.ROWS), 1, -1 do
    columns, rows = math.ceil(world.columns * side / longer), math.ceil(world.rows * side / longer)
    if pages(columns, rows) <= MOST_PAGES then break end
  end
  fail(("a hex crawl has at most %d pages of map, and %dx%d hexes need %d: use --size %dx%d, or wgsim zoom")
    :format(MOST_PAGES, world.columns, world.rows, pages(world.columns, world.rows), columns, rows))
end

---@param world World
---@param x integer
---@param y integer
---@return integer? page nil off the map
function sheets.page_at(world, x, y)
  local cell = world:cell(x, y)
  if not cell then return nil end
  local across = counts(world.columns, world.rows)
  return FIRST_PAGE + y // sheets.ROWS * across + cell % world.columns // sheets.COLUMNS
end

---@param world World
---@return Sheet[] sheets in reading order
function sheets.all(world)
  local all = {}
  for y = 0, world.rows - 1, sheets.ROWS do
    for x = 0, world.columns - 1, sheets.COLUMNS do
      all[#all + 1] = {
        page = FIRST_PAGE + #all, x = x, y = y,
        columns = math.min(sheets.COLUMNS, world.columns - x), rows = math.min(sheets.ROWS, world.rows - y),
      }
    end
  end
  return all
end

return sheets
