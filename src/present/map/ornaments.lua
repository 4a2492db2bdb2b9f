-- The paper, frame, grid lines, compass and scale.

local region = require("map.region")
local shapes = require("map.shapes")

local ornaments = {}

local GRID_LINES_ALONG = 12
local BAR_WIDTH, BARS_PER_SQUARE, OUTER_RULE = 8, 4, 17

-- The compass's points, shortest first: the first one's angle, the angle between them, and their length.
local COMPASS_POINTS = { { 22.5, 45, 0.42 }, { 45, 90, 0.62 }, { 0, 90, 1 } }
local COMPASS_RINGS, COMPASS_WAIST = { 0.66, 0.72 }, 0.13

-- The scale's plate and its distance from the frame; the longest that its bar may be, and its height.
local PLATE_WIDTH, PLATE_HEIGHT, PLATE_INSET, LONGEST_BAR, SCALE_BAR = 440, 74, 22, 360, 9
local KM_PER_DEGREE, ROW_HEIGHT = 111.2, math.sqrt(3) / 2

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

---Keeps the corner with the least land for the scale.
---@param scene Scene
function ornaments.place_scale(scene)
  local box, unit, best, least = scene.box, scene.unit, nil, math.huge
  local width, height = PLATE_WIDTH * unit, PLATE_HEIGHT * unit
  for _, corner in ipairs { { -1, 1 }, { 1, 1 }, { -1, -1 }, { 1, -1 } } do
    local x = box.width / 2 + corner[1] * ((box.width - width) / 2 - PLATE_INSET * unit)
    local y, land = box.height / 2 + corner[2] * ((box.height - height) / 2 - PLATE_INSET * unit), 0
    for along = -2, 2 do
      local cell = region.cell_at(scene, box.x + x + along * width / 4, box.y + y)
      land = land + (scene.world.surface.land[cell] and 1 or 0)
    end
    if land < least then best, least = { x = box.x + x, y = box.y + y, width = width, height = height }, land end
  end
  ---@cast best Footprint
  scene.scale = scene.space:claim(best, scene.space.FIRM) and best or nil
end

---@param world table
---@return number kilometres from one hex to the next, by the latitudes of an Earth-sized planet; 0 if there are none
local function hex_kilometres(world)
  if world.rows == 1 then return 0 end
  local degrees = math.abs(world.latitude[0] - world.latitude[world.cell_count - 1])
  return degrees / (world.rows - 1) * KM_PER_DEGREE / ROW_HEIGHT
end

---@param scene Scene
function ornaments.scale(scene)
  local canvas, plate, unit, style = scene.canvas, assert(scene.scale), scene.unit, tuning.map_sheet
  local kilometres = hex_kilometres(scene.world)
  local per_pixel = (kilometres > 0 and kilometres or 1) / scene.hex_width
  local longest = LONGEST_BAR * unit * per_pixel
  local power, length, parts = 10 ^ math.floor(math.log(longest, 10)), 0, 0
  for _, choice in ipairs { { 1, 4 }, { 2, 4 }, { 3, 3 }, { 5, 5 } } do
    if choice[1] * power <= longest * 1.001 then length, parts = choice[1] * power, choice[2] end
  end
  local bar = { x = plate.x - length / per_pixel / 2, y = plate.y + 12 * unit, width = length / per_pixel,
    height = SCALE_BAR * unit }
  local sheet = { x = bar.x - 30 * unit, y = plate.y - plate.height / 2, width = bar.width + 60 * unit,
    height = plate.height }
  canvas:path { path = shapes.rectangle(sheet, 0), fill = style.paper, stroke = style.ink, width = 1.5 * unit }
  canvas:path { path = shapes.rectangle(bar, 0), stroke = style.ink, width = 1.2 * unit }
  for part = 0, parts - 1, 2 do
    local piece = { x = bar.x + bar.width * part / parts, y = bar.y, width = bar.width / parts, height = bar.height }
    canvas:path { path = shapes.rectangle(piece, 0), fill = style.ink }
  end
  local text = ("%g %s"):format(length, kilometres > 0 and "km" or length == 1 and "hex" or "hexes")
  for _, mark in ipairs { { "0", 0, "left" }, { text, 1, "right" } } do
    canvas:text { text = mark[1], x = bar.x + bar.width * mark[2], y = bar.y - 9 * unit, align = mark[3],
      size = style.legend_text * unit, color = style.ink }
  end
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
