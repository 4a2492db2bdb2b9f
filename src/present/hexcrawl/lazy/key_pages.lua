-- The key, in two columns.
local page = require "hexcrawl.lazy.page"
local signs = require "hexcrawl.lazy.signs"

local SIZE, LEADING, HEADING, GUTTER, LABEL_WIDTH = 9.5, 11.2, 21, 18, 42

---@class KeyRow
---@field hex KeyedHex
---@field height number
---@field heading? string
---@field label? string
---@field text? string
---@field column? integer from 0, through all the pages
---@field y? number

---@param hex KeyedHex
---@param wrap fun(text: string, room: number): string[]
---@param width number
---@return KeyRow[] rows
---@return number height
local function rows_of(hex, wrap, width)
  local rows = { { hex = hex, heading = hex.title, height = HEADING } }
  for _, finding in ipairs(hex.findings) do
    local label = finding.label ---@type string?
    for _, paragraph in ipairs(finding.lines) do
      for _, text in ipairs(wrap(paragraph, width - LABEL_WIDTH)) do
        rows[#rows + 1], label = { hex = hex, label = label, text = text, height = LEADING }, nil
      end
    end
  end
  return rows, HEADING + (#rows - 1) * LEADING
end

---An entry stays in one column, unless it would fill a quarter of one.
---@param canvas table
---@param key KeyedHex[]
---@param width number
---@return KeyRow[][] pages
local function lay_out(canvas, key, width)
  local wrap, pages = page.wrapper(canvas, SIZE), {}
  local top, bottom = page.TOP - 14, canvas.height - page.MARGIN
  local column, y = 0, top
  ---@param row KeyRow
  local function put(row)
    y = y + row.height
    row.column, row.y = column, y
    pages[column // 2 + 1] = pages[column // 2 + 1] or {}
    table.insert(pages[column // 2 + 1], row)
  end
  for _, hex in ipairs(key) do
    local rows, height = rows_of(hex, wrap, width)
    if y + math.min(height, (bottom - top) / 4) > bottom then column, y = column + 1, top end
    for _, row in ipairs(rows) do
      if y + row.height > bottom + 1 then
        column, y = column + 1, top
        put { hex = hex, heading = hex.title .. ", continued", height = HEADING }
      end
      put(row)
    end
  end
  return pages
end

---@param canvas table
---@param row KeyRow
---@param width number
local function draw_row(canvas, row, width)
  local x, y = page.MARGIN + row.column % 2 * (width + GUTTER), row.y --[[@as number]]
  if row.heading then
    page.number(canvas, row.hex.number, x + 17, y - 5, math.min(10.5, 60 / #row.hex.number), signs.INK)
    page.fitted(canvas, { text = row.heading, x = x + LABEL_WIDTH, y = y - 1.5, size = 12.5 }, width - LABEL_WIDTH - 40)
    local text = "page " .. row.hex.page
    return canvas:text { text = text, x = x + width, y = y - 1.5, size = 8.5, italic = true, align = "right" }
  end
  if row.label then
    page.fitted(canvas, { text = row.label, x = x, y = y, size = SIZE, italic = true }, LABEL_WIDTH - 3)
  end
  canvas:text { text = row.text, x = x + LABEL_WIDTH, y = y, size = SIZE }
end

---@param canvas table
---@param crawl Crawl
---@param first_page integer
return function(canvas, crawl, first_page)
  local width = (canvas.width - 2 * page.MARGIN - GUTTER) / 2
  for place, rows in ipairs(lay_out(canvas, crawl.key, width)) do
    local heading = ("Key: %s to %s"):format(rows[1].hex.number, rows[#rows].hex.number)
    page.begin(canvas, crawl, first_page + place - 1, heading)
    for _, row in ipairs(rows) do draw_row(canvas, row, width) end
  end
end
