-- What every page has: margins, a heading, and text that fits its room.
local signs = require "hexcrawl.lazy.signs"

local page = { MARGIN = 34, TOP = 62 }

local LONGEST_WORD = 60 -- bytes; a longer one is broken between its letters

---Draws one line, smaller if it would be too wide.
---@param canvas table
---@param text table options for `canvas:text`
---@param room number
function page.fitted(canvas, text, room)
  text.size = text.size * math.max(0.15, math.min(1, room / math.max(canvas:text_width(text), 1)))
  canvas:text(text)
end

---@param canvas table
---@param crawl Crawl
---@param number integer
---@param heading string
function page.begin(canvas, crawl, number, heading)
  canvas:page(heading)
  local left, right, y = page.MARGIN, canvas.width - page.MARGIN, 40
  page.fitted(canvas, { text = crawl.title, x = left, y = y, size = 12, italic = true }, 170)
  canvas:text { text = heading, x = canvas.width / 2, y = y, size = 12, align = "center" }
  canvas:text { text = "Page " .. number, x = right, y = y, size = 12, align = "right" }
  canvas:path { path = ("M%g %gL%g %g"):format(left, y + 5, right, y + 5), stroke = signs.INK, width = 0.5 }
end

---@param canvas table
---@param size number
---@return fun(text: string, room: number): string[] wrap breaks text into lines
function page.wrapper(canvas, size)
  local widths = {}
  ---@param text string
  ---@return number
  local function width_of(text)
    widths[text] = widths[text] or canvas:text_width { text = text, size = size }
    return widths[text]
  end
  return function(text, room)
    local lines, line, used = {}, "", 0
    ---@param gap string
    ---@param piece string
    local function put(gap, piece)
      local width = width_of(piece) + (gap ~= "" and width_of(gap) or 0)
      if line == "" then
        line, used = piece, used + width_of(piece)
      elseif used + width > room or #line > 5 * LONGEST_WORD then
        lines[#lines + 1], line, used = line, piece, width_of(piece)
      else
        line, used = line .. gap .. piece, used + width
      end
    end
    for word in text:gmatch("[^ ]+") do
      local gap, is_long = " ", #word > LONGEST_WORD or width_of(word) > room / 2
      for piece in word:gmatch(is_long and utf8.charpattern or ".+") do
        put(gap, piece)
        gap = ""
      end
    end
    lines[#lines + 1] = line
    return lines
  end
end

---A hex's number: white on black if it is in the key.
---@param canvas table
---@param number string
---@param x number
---@param y number of its middle
---@param size number
---@param plate? string the colour behind it
function page.number(canvas, number, x, y, size, plate)
  if plate then
    local half = math.max(#number * 0.24 - 0.3, 0) * size
    canvas:path { path = ("M%.2f %.2fL%.2f %.2f"):format(x - half, y, x + half, y), stroke = plate, width = size }
  end
  canvas:text {
    text = number, x = x, y = y + size * 0.32, size = size, align = "center", font = page.SMALL_FONT,
    color = plate == signs.INK and signs.PAPER or "#4a4a4a",
  }
end

page.SMALL_FONT = "EB Garamond 08, EB Garamond, serif"

return page
