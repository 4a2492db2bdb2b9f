-- The scale bar, on a plate in a corner of the map.

local region = require("map.region")
local shapes = require("map.shapes")

local scale_bar = {}

-- The scale's plate and its distance from the frame; the longest that its bar may be, and its height.
local PLATE_WIDTH, PLATE_HEIGHT, PLATE_INSET, LONGEST_BAR, SCALE_BAR = 440, 74, 22, 360, 9

---Keeps the corner with the least land for the scale.
---@param scene Scene
function scale_bar.place(scene)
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

---@param scene Scene
function scale_bar.draw(scene)
  local canvas, plate, unit, style = scene.canvas, assert(scene.scale), scene.unit, tuning.map_sheet
  local kilometres = scene.world.settings.hex_km
  local per_pixel = (kilometres or 1) / scene.hex_width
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
  local text = ("%g %s"):format(length, kilometres and "km" or length == 1 and "hex" or "hexes")
  for _, mark in ipairs { { "0", 0, "left" }, { text, 1, "right" } } do
    canvas:text { text = mark[1], x = bar.x + bar.width * mark[2], y = bar.y - 9 * unit, align = mark[3],
      size = style.legend_text * unit, color = style.ink }
  end
end

return scale_bar
