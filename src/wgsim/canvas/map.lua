-- A world's hexes on a canvas: turns expressions into the layers that the backends draw.

local core = require("wgsim.core")
local evaluate = require("wgsim.expr.evaluate")
local media = require("wgsim.media")
local options = require("wgsim.canvas.options")

-- Hexes narrower than this are drawn from a sample, so that the work follows the picture's size and not the world's.
local SMALLEST_HEX = 2
local WIDTH_STEPS_PER_PIXEL = 5
local WIDEST_LINK = 200

-- From this many hexes, each call's layers are worth freeing before the next call makes its own.
local TIDY_FROM = 250000

---@class CanvasHexes
---@field lattice any
---@field box CanvasBox
---@field count integer hexes in its layers
---@field shown integer hexes in the box
---@field hex_width number

---@param world table
---@param given table? `region`, unchecked
---@return integer[] window x, y, columns and rows
local function window_of(world, given)
  if not given then return { 0, 0, world.columns, world.rows } end
  local region = options.check("region", given)
  local columns_left = world.wrap and world.columns or world.columns - region.x
  if region.x >= world.columns or region.width > columns_left or region.y + region.height > world.rows then
    error(("the region does not lie within the map of %dx%d hexes"):format(world.columns, world.rows), 0)
  end
  return { region.x, region.y, region.width, region.height }
end

---@param world table
---@param box CanvasBox
---@param window integer[]
---@return CanvasHexes drawn
---@return table? cells what the drawn hexes show, if they are a sample
local function drawn_hexes(world, box, window)
  local columns, rows, grid, cells, count = window[3], window[4], world._grid, nil, world.cell_count
  local shrink = box.width / (columns + 0.5) / SMALLEST_HEX
  if shrink < 1 then
    columns, rows = math.ceil(columns * shrink), math.ceil(rows * shrink)
    grid, count = core.grid(columns, rows, world.wrap and window[3] == world.columns), columns * rows
    cells, window = media.sample_cells(world._grid, grid, table.unpack(window)), {}
  end
  local lattice = media.lattice(grid, world.seed, box.x, box.y, box.width, box.height, table.unpack(window))
  local hex_width = box.width / (columns + 0.5)
  return { lattice = lattice, box = box, count = count, shown = columns * rows, hex_width = hex_width }, cells
end

---@param keys integer[]
---@param lines string[]
---@return table[] strokes one for each width, narrowest first
local function strokes_by_width(keys, lines)
  local by_key, strokes = {}, {}
  for i, key in ipairs(keys) do
    by_key[key] = by_key[key] or {}
    table.insert(by_key[key], lines[i])
  end
  for key = 1, WIDEST_LINK * WIDTH_STEPS_PER_PIXEL do
    if by_key[key] then
      strokes[#strokes + 1] = { path = table.concat(by_key[key]), width = key / WIDTH_STEPS_PER_PIXEL, opacity = 1 }
    end
  end
  return strokes
end

---@param backend table
---@param world table
---@param box CanvasBox
---@return table map
local function new(backend, world, box)
  if type(world) ~= "table" or not world._grid then error("a map is drawn from a world", 0) end
  local window = window_of(world, box.region)
  local hexes, cells = drawn_hexes(world, box, window)
  local lattice = media.lattice(world._grid, world.seed, box.x, box.y, box.width, box.height, table.unpack(window))
  local map = { x = box.x, y = box.y, width = box.width, height = box.height }
  map.hex_width = box.width / (window[3] + 0.5)

  local function tidy()
    if world.cell_count >= TIDY_FROM then collectgarbage() end
  end

  ---@param value any
  ---@return table expression
  local function per_hex(value)
    return type(value) == "number" and world.x * 0 + value or value + 0
  end

  ---@param value any
  ---@return any
  local function whole_layer(value)
    return evaluate.layer(world, per_hex(value):clamp(-1, 0xFFFFFF), "i32", cells)
  end

  ---@param cell integer
  ---@return number x
  ---@return number y
  function map.center(_, cell)
    return lattice:center(cell)
  end

  ---@param fill table
  function map.fill(_, fill)
    fill = options.check("fill", fill)
    tidy()
    local grain = fill.grain and evaluate.layer(world, per_hex(fill.grain), "f32", cells) or nil
    backend:fill(hexes, whole_layer(fill.color), fill.blend, grain)
  end

  ---@param wash table
  function map.wash(_, wash)
    wash = options.check("wash", wash)
    tidy()
    backend:wash(hexes, whole_layer(wash.color), whole_layer(wash.areas), wash.opacity)
  end

  ---@param line table
  function map.edges(_, line)
    line = options.check("edges", line)
    tidy()
    backend:edges(hexes, whole_layer(line.areas), line)
  end

  ---@param line table
  function map.links(_, line)
    line = options.check("links", line)
    tidy()
    local steps = (per_hex(line.width):clamp(0, WIDEST_LINK) * WIDTH_STEPS_PER_PIXEL):round()
    if line.springs then steps = steps * (1 - 2 * per_hex(line.springs):ne(0)) end
    local keys, lines = lattice:links(evaluate.layer(world, steps, "i32"),
      evaluate.layer(world, per_hex(line.link), "i32"))
    lattice:release()
    for _, stroke in ipairs(strokes_by_width(keys, lines)) do
      stroke.stroke = line.color
      backend:path(stroke)
    end
  end

  return map
end

return { new = new }
