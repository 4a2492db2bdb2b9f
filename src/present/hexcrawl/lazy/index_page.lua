-- The first page: the whole map with its pages, the legend, and how long each ground takes to cross.
local hexes = require "hexcrawl.lazy.hexes"
local legend = require "hexcrawl.lazy.legend"
local lines = require "hexcrawl.lazy.lines"
local page = require "hexcrawl.lazy.page"
local sheets = require "hexcrawl.lazy.sheets"
local signs = require "hexcrawl.lazy.signs"

local TOP, TALLEST, WIDEST_HEX = 112, 330, 14
local PENS = {
  { "river", signs.RIVER, 0.5 }, { "great_river", signs.RIVER, 0.9 }, { "border", "#8e3f3a", 0.7 },
  { "coast", signs.INK, 0.5 }, { "road", "#555555", 0.35 },
}
local MARKED = { [signs.town] = 4, [signs.city] = 5, [signs.capital] = 6 }

---@param canvas table
---@param crawl Crawl
---@param spot_of fun(x: integer, y: integer): PageHex
local function draw_land(canvas, crawl, spot_of)
  local world, fills, paths, towns = crawl.world, {}, {}, {}
  ---@type AddLine
  local function add(pen, path)
    paths[pen] = paths[pen] or {}
    table.insert(paths[pen], path)
  end
  for cell = 0, world.cell_count - 1 do
    local spot, here = spot_of(world:xy(cell)), crawl.grounds[cell]
    local fill = here.relief == "mountains" and "#b9b1a6" or select(2, signs.of_ground(here)) or signs.PAPER
    if not here.water then
      fills[fill] = fills[fill] or {}
      table.insert(fills[fill], hexes.outline(spot))
      lines.rivers(crawl, spot, add)
      lines.ways(crawl, spot, add)
    end
    lines.edges(crawl, spot, add)
    local symbol = crawl.shown[cell] and crawl.shown[cell][1].symbol
    if MARKED[symbol] then towns[#towns + 1] = { symbol = symbol, x = spot.x, y = spot.y, size = MARKED[symbol] } end
  end
  for fill, outlines in pairs(fills) do canvas:path { path = table.concat(outlines), fill = fill } end
  for _, pen in ipairs(PENS) do
    if paths[pen[1]] then canvas:path { path = table.concat(paths[pen[1]]), stroke = pen[2], width = pen[3] } end
  end
  for _, town in ipairs(towns) do canvas:symbol(town) end
end

---@param canvas table
---@param crawl Crawl
---@return number bottom
local function draw_map(canvas, crawl)
  local world = crawl.world
  local width = math.min((canvas.width - 2 * page.MARGIN) / world.columns, TALLEST / world.rows / hexes.ROW, WIDEST_HEX)
  local row = width * hexes.ROW
  local frame = { y = TOP, width = width * world.columns, height = row * world.rows }
  frame.x = (canvas.width - frame.width) / 2
  canvas:group("index", function()
    canvas:path { path = hexes.box(frame.x, frame.y, frame.width, frame.height), fill = signs.WATER }
    draw_land(canvas, crawl, function(x, y)
      local across, down = hexes.centre(x, y)
      local cell = y * world.columns + x
      return { cell = cell, width = width, x = frame.x + (across + 0.25) * width, y = TOP + down * width + row / 2 }
    end)
  end, frame)
  for _, sheet in ipairs(sheets.all(world)) do
    local x, y, wide, tall = frame.x + sheet.x * width, TOP + sheet.y * row, sheet.columns * width, sheet.rows * row
    local size = math.min(15, sheets.COLUMNS * width / 2.4)
    canvas:path { path = hexes.box(x, y, wide, tall), stroke = signs.INK, width = 0.7 }
    canvas:text {
      text = sheet.page, x = x + wide / 2, y = y + tall / 2 + size / 3, size = size, align = "center",
      halo = signs.PAPER, font = page.SMALL_FONT,
    }
  end
  return TOP + frame.height
end

---@param canvas table
---@param crawl Crawl
return function(canvas, crawl)
  local middle, room = canvas.width / 2, canvas.width - 2 * page.MARGIN
  canvas:page("Index")
  page.fitted(canvas, { text = crawl.title, x = middle, y = 72, size = 30, align = "center" }, room)
  canvas:text { text = crawl.subtitle, x = middle, y = 94, size = 13, italic = true, align = "center" }
  local y, wrap = legend.draw(canvas, crawl, draw_map(canvas, crawl) + 14) + 6, page.wrapper(canvas, 10.5)
  local notes = table.move(crawl.notes, 1, #crawl.notes, 2, { "Each box on this map shows the number of its page." })
  if crawl.key[1] then
    notes[1] = notes[1] .. (" A hex whose number is white on black is in the key, which starts on page %d.")
      :format(#sheets.all(crawl.world) + 2)
  end
  for _, note in ipairs(notes) do
    y = y + 5
    for _, line in ipairs(wrap(note, room)) do
      y = y + 13
      if y < canvas.height - 20 then canvas:text { text = line, x = page.MARGIN, y = y, size = 10.5 } end
    end
  end
end
