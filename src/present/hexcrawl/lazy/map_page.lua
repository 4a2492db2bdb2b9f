-- One page of numbered hexes, with a rim of its neighbours'.
local hexes = require "hexcrawl.lazy.hexes"
local labels = require "hexcrawl.lazy.labels"
local legend = require "hexcrawl.lazy.legend"
local lines = require "hexcrawl.lazy.lines"
local page = require "hexcrawl.lazy.page"
local sheets = require "hexcrawl.lazy.sheets"
local signs = require "hexcrawl.lazy.signs"

local WIDTH, RIM = 31, 7 -- points: of a hex, and of what shows around the page's own
local NUMBER_RISE = 0.275 -- hex widths above the middle

---@param canvas table
---@param sheet Sheet
---@return CanvasBox
local function frame_of(canvas, sheet)
  local width = (sheet.columns + 0.5) * WIDTH + 2 * RIM
  local height = ((sheet.rows - 1) * hexes.ROW + 2 * hexes.RADIUS) * WIDTH + 2 * RIM
  return { x = (canvas.width - width) / 2, y = page.TOP, width = width, height = height }
end

---@param world World
---@param sheet Sheet
---@param frame CanvasBox
---@return PageHex[] all
---@return PageHex[] own
---@return PageHex[] rim
local function spots_of(world, sheet, frame)
  local all, own, rim = {}, {}, {}
  for y = -1, sheet.rows do
    for x = -2, sheet.columns do
      local cell, across, down = world:cell(sheet.x + x, sheet.y + y), hexes.centre(x, y)
      if cell then
        all[#all + 1] = {
          cell = cell, width = WIDTH,
          x = frame.x + RIM + (across + 0.5) * WIDTH, y = frame.y + RIM + (down + hexes.RADIUS) * WIDTH,
        }
        table.insert(x >= 0 and x < sheet.columns and y >= 0 and y < sheet.rows and own or rim, all[#all])
      end
    end
  end
  return all, own, rim
end

---@param canvas table
---@param crawl Crawl
---@param spots PageHex[]
---@param shown table<any, true>
local function draw_ground(canvas, crawl, spots, shown)
  local tinted, grid = {}, {}
  for _, spot in ipairs(spots) do
    local tint = select(2, signs.of_ground(crawl.grounds[spot.cell]))
    if tint then
      tinted[tint] = tinted[tint] or {}
      table.insert(tinted[tint], hexes.outline(spot))
    end
    for side = 1, 6 do
      if side <= 3 or not hexes.beside(crawl.world, spot.cell, side) then grid[#grid + 1] = hexes.side(spot, side) end
    end
  end
  for tint, outlines in pairs(tinted) do canvas:path { path = table.concat(outlines), fill = tint } end
  canvas:path { path = table.concat(grid), stroke = "#9a9a9a", width = 0.3 }
  for _, spot in ipairs(spots) do
    local look, size = signs.of_ground(crawl.grounds[spot.cell]), WIDTH * signs.GROUND_SIZE
    shown[look] = true
    if look.shapes[1] and not crawl.shown[spot.cell] then
      canvas:symbol { symbol = look, x = spot.x, y = spot.y + 1, size = size }
    end
  end
end

---@param canvas table
---@param crawl Crawl
---@param spots PageHex[]
---@param shown table<any, true>
---@return table<integer, true> crossed the cells in which a line may run under the number
local function draw_lines(canvas, crawl, spots, shown)
  local paths, crossed = {}, {}
  for _, spot in ipairs(spots) do
    ---@type AddLine
    local function add(pen, path)
      paths[pen] = paths[pen] or {}
      table.insert(paths[pen], path)
      if pen ~= "coast" and pen ~= "border" then crossed[spot.cell] = true end
    end
    lines.edges(crawl, spot, add)
    lines.rivers(crawl, spot, add)
    lines.ways(crawl, spot, add)
  end
  for _, pen in ipairs(signs.PENS) do
    shown[pen] = paths[pen.name] and true
    if shown[pen] then signs.stroke(canvas, pen, table.concat(paths[pen.name])) end
  end
  return crossed
end

---@param canvas table
---@param crawl Crawl
---@param spots PageHex[]
---@param shown table<any, true>
local function draw_sites(canvas, crawl, spots, shown)
  for _, spot in ipairs(spots) do
    local findings = crawl.shown[spot.cell] or {}
    local size = WIDTH * math.min(signs.SITE_SIZE, 0.85 / math.max(#findings, 1))
    for place, finding in ipairs(findings) do
      local x = spot.x + (place - (#findings + 1) / 2) * size
      canvas:symbol { symbol = finding.symbol, x = x, y = spot.y + 0.8, size = size }
      shown[finding.legend] = true
    end
  end
end

---@param canvas table
---@param world World
---@param sheet Sheet
---@param frame CanvasBox
local function point_to_neighbors(canvas, world, sheet, frame)
  local x, y = frame.x + frame.width / 2, frame.y + frame.height / 2
  for _, side in ipairs {
    { "North", sheet.x, sheet.y - 1, x, frame.y - 4, 0 },
    { "South", sheet.x, sheet.y + sheet.rows, x, frame.y + frame.height + 10, 0 },
    { "West", sheet.x - 1, sheet.y, frame.x - 4, y, -90 },
    { "East", sheet.x + sheet.columns, sheet.y, frame.x + frame.width + 4, y, 90 },
  } do
    local number = sheets.page_at(world, side[2], side[3])
    if number then
      local text = ("%s: page %d"):format(side[1], number)
      canvas:text { text = text, x = side[4], y = side[5], angle = side[6], size = 9, italic = true, align = "center" }
    end
  end
end

---@param canvas table
---@param crawl Crawl
---@param sheet Sheet
return function(canvas, crawl, sheet)
  local world, frame, shown = crawl.world, frame_of(canvas, sheet), {}
  local all, own, rim = spots_of(world, sheet, frame)
  page.begin(canvas, crawl, sheet.page,
    ("Hexes %s to %s"):format(sheets.number(world, own[1].cell), sheets.number(world, own[#own].cell)))
  canvas:group("map", function()
    draw_ground(canvas, crawl, all, shown)
    local crossed, veil = draw_lines(canvas, crawl, all, shown), {}
    draw_sites(canvas, crawl, all, shown)
    for place, spot in ipairs(rim) do veil[place] = hexes.outline(spot) end
    canvas:path { path = table.concat(veil), fill = signs.PAPER, opacity = 0.5 }
    for _, spot in ipairs(own) do
      local number, is_keyed = sheets.number(world, spot.cell), crawl.keyed[spot.cell]
      local plate = is_keyed and signs.INK
        or crossed[spot.cell] and (select(2, signs.of_ground(crawl.grounds[spot.cell])) or signs.PAPER) or nil
      page.number(canvas, number, spot.x, spot.y - WIDTH * NUMBER_RISE, math.min(7, 34 / #number), plate)
      shown.keyed = shown.keyed or is_keyed
    end
    labels(canvas, crawl, own, frame)
  end, frame)
  canvas:path { path = hexes.box(frame.x, frame.y, frame.width, frame.height), stroke = signs.INK, width = 0.7 }
  point_to_neighbors(canvas, world, sheet, frame)
  legend.scale(canvas, world, frame.y + frame.height + 28, WIDTH)
  legend.draw(canvas, crawl, frame.y + frame.height + 38, shown)
end
