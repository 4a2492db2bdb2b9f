-- The paper, frame, grid lines and compass.

local shapes = require("map.shapes")

local ornaments = {}

local GRID_LINES_ALONG = 12
local BAR_WIDTH, BARS_PER_SQUARE, OUTER_RULE = 8, 4, 17

-- The compass's points, shortest first: the first one's angle, the angle between them, and their length.
local COMPASS_POINTS = { { 22.5, 45, 0.42 }, { 45, 90, 0.62 }, { 0, 90, 1 } }
local COMPASS_RINGS, COMPASS_WAIST = { 0.66, 0.72 }, 0.13

---@param box CanvasBox
---@return integer columns
---@return integer rows
local function squares(box)
  local side = math.max(box.width, box.height) / GRID_LINES_ALONG
  return math.max(1, round(box.width / side)), math.max(1, round(box.height / side))
end

---@param scene Scene
function ornaments.graticule(scene)
  local box, lines, style = scene.box, {}, tuning.map_ground
  local columns, rows = squares(box)
  for column = 1, columns - 1 do
    lines[#lines + 1] = { x = box.x + round(box.width * column / columns), y = box.y, width = 1, height = box.height }
  end
  for row = 1, rows - 1 do
    lines[#lines + 1] = { x = box.x, y = box.y + round(box.height * row / rows), width = box.width, height = 1 }
  end
  for i, line in ipairs(lines) do lines[i] = shapes.rectangle(line, 0) end
  scene.canvas:path { path = table.concat(lines), fill = style.graticule, opacity = style.graticule_opacity }
end

---@param scene Scene
function ornaments.compass(scene)
  local canvas, ink = scene.canvas, tuning.map_labels.water_ink
  local x, y, radius = scene.compass.x, scene.compass.y + scene.compass.size * 0.06, scene.compass.size * 0.41
  for _, ring in ipairs(COMPASS_RINGS) do
    canvas:path { path = shapes.regular(x, y, radius * ring, 64), stroke = ink, width = scene.unit, opacity = 0.55 }
  end
  for _, points in ipairs(COMPASS_POINTS) do
    local halves = { [-1] = "", [1] = "" }
    for degrees = points[1], 359, points[2] do
      local dx, dy = math.sin(math.rad(degrees)) * radius * points[3], -math.cos(math.rad(degrees)) * radius * points[3]
      for side = -1, 1, 2 do
        halves[side] = halves[side] .. shapes.polygon(x, y, x + dx, y + dy,
          x + (dx - side * dy) * COMPASS_WAIST, y + (dy + side * dx) * COMPASS_WAIST)
      end
    end
    canvas:path { path = halves[1], fill = tuning.map_ground.coast, stroke = ink, width = scene.unit * 0.8 }
    canvas:path { path = halves[-1], fill = ink }
  end
  canvas:text { text = "N", x = x, y = y - radius * 1.07, size = radius * 0.32, align = "center", color = ink }
end

---@param scene Scene
function ornaments.paper(scene)
  local canvas = scene.canvas
  local whole = { x = 0, y = 0, width = canvas.width, height = canvas.height }
  canvas:path { path = shapes.rectangle(whole, 0), fill = tuning.map_sheet.paper }
end

---A chequered bar between two rules.
---@param scene Scene
function ornaments.frame(scene)
  local canvas, box, unit, ink = scene.canvas, scene.box, scene.unit, tuning.map_sheet.ink
  local bar, bars = round(BAR_WIDTH * unit), {}
  local columns, rows = squares(box)
  for _, side in ipairs { { "x", "width", "y", "height", columns }, { "y", "height", "x", "width", rows } } do
    local along, length, across, breadth, count = table.unpack(side)
    count = count * BARS_PER_SQUARE
    for index = 0, count - 1, 2 do
      local from, to = round(box[length] * index / count), round(box[length] * (index + 1) / count)
      for _, edge in ipairs { box[across] - bar, box[across] + box[breadth] } do
        local piece = { [along] = box[along] + from, [length] = to - from, [across] = edge, [breadth] = bar }
        bars[#bars + 1] = shapes.rectangle(piece, 0)
      end
    end
  end
  canvas:path { path = table.concat(bars), fill = ink }
  for _, rule in ipairs { { 0, 1.5 }, { bar, 1.5 }, { OUTER_RULE * unit, 3 } } do
    canvas:path { path = shapes.rectangle(box, rule[1]), stroke = ink, width = rule[2] * unit }
  end
end

return ornaments
