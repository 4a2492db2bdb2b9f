-- The hexes' outlines and numbers, for play at a table.

local hex_grid = {}

local SMALLEST_HEX, SMALLEST_NUMBER = 5, 7 -- pixels
local NUMBER_WIDTH, NUMBER_RISE = 1.1, 0.2 -- a number's size times its digits, and its baseline, in hex widths
local LARGEST_NUMBER = 22

---@param count integer of columns or rows
---@return integer
local function digits_for(count)
  return math.max(2, #tostring(count - 1))
end

---Column and then row, from 0, such as 0712. All of a world's are of one length, so none reads in two ways.
---@param world World
---@param cell integer
---@return string
function hex_grid.number(world, cell)
  local format = ("%%0%dd%%0%dd"):format(digits_for(world.columns), digits_for(world.rows))
  return format:format(cell % world.columns, cell // world.columns)
end

---@param scene Scene
function hex_grid.draw(scene)
  local world, area, ink = scene.world, scene.region, tuning.map_sheet.ink
  if scene.hex_width < SMALLEST_HEX then return end
  scene.map:edges { areas = world.here, color = ink, width = math.max(scene.pen * 0.8, 0.6), opacity = 0.4 }
  local size = scene.hex_width * NUMBER_WIDTH / #hex_grid.number(world, 0)
  if size < SMALLEST_NUMBER then return end
  size = math.min(size, math.max(LARGEST_NUMBER * scene.unit, scene.hex_width / 6, SMALLEST_NUMBER))
  for row = area.y, area.y + area.height - 1 do
    for column = area.x, area.x + area.width - 1 do
      local cell = row * world.columns + column % world.columns
      local x, y = scene.map:center(cell)
      local deep = world.surface[cell].sea and world.coast_distance[cell] < -1
      scene.canvas:text { text = hex_grid.number(world, cell), x = x, y = y - scene.hex_width * NUMBER_RISE,
        size = size, align = "center", color = deep and tuning.map_labels.water_ink or ink, opacity = 0.85 }
    end
  end
end

return hex_grid
