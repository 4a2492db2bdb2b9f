-- The legend and the scale, under each map.
local ground = require "hexcrawl.lazy.ground"
local hexes = require "hexcrawl.lazy.hexes"
local page = require "hexcrawl.lazy.page"
local signs = require "hexcrawl.lazy.signs"

local legend = {}

local COLUMNS, ROW_HEIGHT, HEX_WIDTH, TEXT_SIZE = 7, 20, 17, 8.5
local KM_PER_MILE = 1.609344

---@param world World
---@return string
function legend.hex_size(world)
  local km = world.settings.hex_km
  return ("A hex is %s km (%s miles) across"):format(ground.rounded(km), ground.rounded(km / KM_PER_MILE))
end

---A bar of five hexes.
---@param canvas table
---@param world World
---@param y number
---@param hex_width number
function legend.scale(canvas, world, y, hex_width)
  local text, x = legend.hex_size(world), page.MARGIN + 4
  for step = 0, 5 do
    local left = x + step * hex_width
    if step < 5 then
      local fill = step % 2 == 0 and signs.INK or signs.PAPER
      canvas:path { path = hexes.box(left, y, hex_width, 3), fill = fill, stroke = signs.INK, width = 0.5 }
    end
    local km = ground.rounded(step * world.settings.hex_km)
    canvas:text { text = km, x = left, y = y - 3, size = 7.5, align = "center" }
  end
  canvas:text { text = ("km.  %s. North is up."):format(text), x = x + 5 * hex_width + 12, y = y + 3, size = 9 }
end

---@param canvas table
---@param crawl Crawl
---@param shown table<any, true>? the looks, pens and captions to explain; all if left out
---@return { text: string, draw: fun(x: number, y: number) }[]
local function items_of(canvas, crawl, shown)
  local items = {}
  ---@param what any
  ---@param text string
  ---@param draw fun(x: number, y: number)
  local function add(what, text, draw)
    if not shown or shown[what] then items[#items + 1] = { text = text, draw = draw } end
  end
  for _, look in ipairs(signs.GROUNDS) do
    add(look, look.legend, function(x, y)
      local outline = hexes.outline { cell = 0, x = x, y = y, width = HEX_WIDTH }
      canvas:path { path = outline, fill = look.tint, stroke = "#999999", width = 0.3 }
      canvas:symbol { symbol = look, x = x, y = y - 1.5, size = HEX_WIDTH }
    end)
  end
  for _, pen in ipairs(signs.PENS) do
    add(pen, pen.legend, function(x, y) signs.stroke(canvas, pen, ("M%g %gL%g %g"):format(x - 8, y, x + 8, y)) end)
  end
  for _, finding in ipairs(crawl.captions) do
    add(finding.legend, finding.legend, function(x, y)
      canvas:symbol { symbol = finding.symbol, x = x, y = y, size = 13 }
    end)
  end
  if crawl.key[1] then
    add("keyed", "In the key", function(x, y) page.number(canvas, "xxyy", x, y, 8, signs.INK) end)
  end
  return items
end

---@param canvas table
---@param crawl Crawl
---@param top number
---@param shown table<any, true>? the looks, pens and captions to explain; all if left out
---@return number bottom
function legend.draw(canvas, crawl, top, shown)
  local items = items_of(canvas, crawl, shown)
  local rows = math.max(1, math.min(math.ceil(#items / COLUMNS), (canvas.height - 20 - top) // ROW_HEIGHT))
  local width = (canvas.width - 2 * page.MARGIN) / math.max(COLUMNS, math.ceil(#items / rows))
  for place, item in ipairs(items) do
    local x, y = page.MARGIN + (place - 1) // rows * width, top + ((place - 1) % rows + 0.5) * ROW_HEIGHT
    item.draw(x + 10, y)
    page.fitted(canvas, { text = item.text, x = x + 23, y = y + 2.5, size = TEXT_SIZE }, width - 25)
  end
  return top + rows * ROW_HEIGHT
end

return legend
