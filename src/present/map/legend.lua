-- The title and the legend, in a band below the map.

local colors = require("map.colors")
local lines = require("map.lines")
local marks = require("map.marks")
local naming = require("map.naming")
local shapes = require("map.shapes")

local legend = {}

---@class LegendEntry
---@field text string
---@field color integer
---@field symbol table? a swatch if left out
---@field letters string?
---@field line LineLook? a stroke in place of the swatch
---@field aside string? a figure at the right

---@class LegendSection
---@field heading string
---@field entries LegendEntry[]

local MOST_ROWS, TIGHTEST_COLUMN = 24, 0.68
local SWATCH, TEXT_INDENT, ASIDE, GUTTER = 0.72, 1.15, 2, 1.2 -- in rows

---@param sections LegendSection[]
---@param rows integer
---@return integer
local function columns_needed(sections, rows)
  local columns = 0
  for _, section in ipairs(sections) do columns = columns + math.ceil(#section.entries / rows) end
  return columns
end

---Chooses the fewest rows with which all sections fit side by side.
---@param sections LegendSection[]
---@param width number pixels, for the title too
---@param unit number
---@return integer rows
---@return number height
function legend.measure(sections, width, unit)
  local style = tuning.map_sheet
  local room, rows = width / unit - style.title_width, style.legend_rows
  while rows < MOST_ROWS do
    local squeeze = math.max(style.legend_rows / rows, TIGHTEST_COLUMN) -- a long legend has narrower columns
    if columns_needed(sections, rows) <= math.max(room / (style.legend_column * squeeze), #sections) then break end
    rows = rows + 1
  end
  return rows, (rows + 1.5) * style.legend_row * unit
end

---@param canvas table
---@param text table
---@param width number the most that it may take
local function fitted_text(canvas, text, width)
  text.size = text.size * clamp(width / math.max(canvas:text_width(text), 1), 0, 1)
  canvas:text(text)
end

---@param scene Scene
---@param entry LegendEntry
---@param x number
---@param y number the middle of its row
---@param width number
local function draw_entry(scene, entry, x, y, width)
  local style, canvas = tuning.map_sheet, scene.canvas
  local row = style.legend_row * scene.unit
  local side = row * SWATCH
  if entry.symbol then
    marks.draw_one(canvas, { symbol = entry.symbol, color = entry.color, letters = entry.letters, x = x + side / 2,
      y = y, size = side * 1.15 })
  elseif entry.line then
    if colors.is_light(entry.color) then
      canvas:path { path = shapes.line(x, y, x + side, y), stroke = style.key_water, width = side * 0.6 }
    end
    canvas:path(lines.stroke(shapes.line(x - side * 0.1, y, x + side * 1.1, y), entry.line, scene.unit))
  else
    canvas:path { path = shapes.regular(x + side / 2, y, side * 0.56, 6), fill = entry.color, stroke = style.ink,
      width = scene.unit }
  end
  local size = style.legend_text * scene.unit
  if entry.aside then
    width = width - row * ASIDE
    canvas:text { text = entry.aside, x = x + width + row * (ASIDE - GUTTER), y = y + size * 0.28, size = size * 0.9,
      align = "right", color = style.faint_ink }
  end
  fitted_text(canvas, { text = capitalize(tostring(entry.text)), x = x + row * TEXT_INDENT,
    y = y + size * 0.28, size = size, color = style.ink }, width - row * (TEXT_INDENT + GUTTER / 2))
end

---@param scene Scene
---@param box CanvasBox
function legend.draw_title(scene, box)
  local style, world, canvas, unit = tuning.map_sheet, scene.world, scene.canvas, scene.unit
  local width = (style.title_width - 2 * style.margin) * unit
  local x = box.x + width / 2 + style.margin * unit / 2
  local y = box.y + (style.legend_rows + 1.5) * style.legend_row * unit / 2
  local subtitle = scene.view.title .. (scene.dated and (" in the year %d"):format(world.turn) or "")
  fitted_text(canvas, { text = scene.title, capitals = true, x = x, y = y - 4 * unit,
    size = style.title_size * unit, spacing = 0.14, align = "center", color = style.ink }, width)
  canvas:path { path = shapes.flourish(x, y + 19 * unit, width * 0.4, 5 * unit), fill = style.faint_ink }
  fitted_text(canvas, { text = subtitle, x = x, y = y + 58 * unit, size = style.legend_text * 1.35 * unit,
    italic = true, align = "center", color = style.ink }, width)
  local region, facts = scene.region, ("seed %s  ·  %d × %d hexes"):format(world.seed, world.columns, world.rows)
  if region.mask then
    facts = ("%s  ·  seed %s  ·  %d × %d hexes from %d, %d")
      :format(naming.world(world), world.seed, region.width, region.height, region.x, region.y)
  end
  fitted_text(canvas, { text = facts, x = x,
    y = y + 90 * unit, size = style.legend_text * 0.85 * unit, align = "center", color = style.faint_ink }, width)
end

---@param scene Scene
---@param box CanvasBox
---@param rows integer
function legend.draw(scene, box, rows)
  local style, unit = tuning.map_sheet, scene.unit
  local row, x = style.legend_row * unit, box.x + style.title_width * unit
  local width = math.min((box.x + box.width - x) / math.max(columns_needed(scene.legend, rows), 1),
    style.legend_column * unit * 1.5)
  for _, section in ipairs(scene.legend) do
    local columns = math.ceil(#section.entries / rows)
    fitted_text(scene.canvas, { text = section.heading, capitals = true, x = x, y = box.y + row * 0.95,
      size = style.legend_text * 0.82 * unit, spacing = 0.18, color = style.faint_ink }, columns * width - row)
    local rule = box.y + row * 1.25
    scene.canvas:path { path = shapes.line(x, rule, x + columns * width - row * GUTTER, rule),
      stroke = style.faint_ink, width = unit, opacity = 0.6 }
    for index, entry in ipairs(section.entries) do
      draw_entry(scene, entry, x + (index - 1) // rows * width, box.y + ((index - 1) % rows + 2) * row, width)
    end
    x = x + columns * width
  end
end

return legend
