-- The history as a film: the map in a row of years, above a band with the year and a bar that fills.

local labels = require("map.labels")
local past = require("wgsim.past.past")
local picture = require("map.picture")
local request = require("map.request")
local scenes = require("map.scene")
local shapes = require("map.shapes")
local territories = require("map.territories")

local animation = {}

define.tuning "map_animation" {
  doc = "history.gif. Sizes are in pixels, and times in seconds.",
  size = ranged(1000, 64, 2000, "whole"), -- of the map's longer side
  frames = ranged(100, 1, 2000, "whole"), -- at most, after the first
  first_time = ranged(1, 0.02, 600), frame_time = ranged(0.14, 0.02, 600), last_time = ranged(3, 0.02, 600),
  megabytes = ranged(9.5, 0.1, 1000), -- frames are left out to stay within this
}

local ENLARGED = 1.5 -- lettering and lines, against a picture of that size
local BAND, BAR, NARROWEST = 0.046, 0.004, 0.5 -- shares of the size
local PALETTE_YEARS = { 0.1, 0.3, 0.6, 1 } -- shares of the history
local BYTES_PER_PIXEL = 1.5 -- the most that a frame can take

---@param scene Scene
---@param size number
---@param last integer the last year
local function draw_band(scene, size, last)
  local canvas, style, turn = scene.canvas, tuning.map_sheet, scene.world.turn
  local top, height = scene.box.height, canvas.height - scene.box.height
  local bar = { x = 0, y = top, width = canvas.width * (last > 0 and turn / last or 1), height = math.ceil(BAR * size) }
  canvas:path { path = shapes.rectangle(bar, 0), fill = style.ink }
  local text = { text = scene.title, capitals = true, spacing = 0.14, x = height / 2, y = top + height * 0.74,
    size = height * 0.52, color = style.ink }
  text.size = text.size * math.min(canvas.width * 0.55 / math.max(canvas:text_width(text), 1), 1)
  canvas:text(text)
  -- The word stays still while the number grows.
  local year = { text = "Year " .. ("0"):rep(#tostring(last)), y = text.y, size = height * 0.6, color = style.ink }
  year.x = canvas.width - height / 2 - canvas:text_width(year)
  year.text = "Year " .. turn
  canvas:text(year)
end

---@param world table
---@param last integer
---@param frames integer
---@return integer[] years rising, from the first that was recorded to the last
local function years_of(world, last, frames)
  local years, first = {}, past.nearest(world, 0)
  for frame = 0, frames do
    local year = past.nearest(world, first + (last - first) * frame // frames)
    if year ~= years[#years] then years[#years + 1] = year end
  end
  return years
end

---@param world table
---@param out table
---@param name string
function animation.write(world, out, name)
  local t, asked, last = tuning.map_animation, request.read(world), world.turn
  asked.size = t.size
  local colors, area = territories.steady_colors(world, asked.view), nil
  picture.in_year(world, name, asked, function(found) area = found end)
  ---@cast area Region
  local first = scenes.new(world, asked, area, ENLARGED)
  local width, height = math.max(first.box.width, round(t.size * NARROWEST)), first.box.height + round(t.size * BAND)
  local steady = {}

  ---@param canvas table
  local function draw(canvas)
    local scene = scenes.new(world, asked, area, ENLARGED)
    scene.box.x, scene.steady = (width - scene.box.width) // 2, steady
    scenes.gather(scene, colors)
    scenes.attach(scene, canvas)
    labels.place(scene)
    canvas:path { path = shapes.rectangle({ x = 0, y = 0, width = width, height = height }, 0),
      fill = tuning.map_sheet.paper }
    canvas:group("map", function() scenes.draw(scene) end, scene.box)
    draw_band(scene, t.size, last)
  end

  out:_animation(name, width, height, function(film)
    local years, samples, gaps = years_of(world, last, t.frames), {}, {}
    for index, share in ipairs(PALETTE_YEARS) do samples[index] = past.nearest(world, round(last * share)) end
    past.visit(world, function(seek)
      for _, year in ipairs(samples) do
        for _, gap in ipairs(seek(year)) do gaps[gap] = true end
        film.sample(draw)
      end
    end)
    for gap in pairs(gaps) do out:note(("the early years of %s lack %s"):format(name, gap)) end
    steady = {}
    past.visit(world, function(seek)
      -- Room is kept for the first frame and the last, and for one that overshoots.
      local worst = width * height * BYTES_PER_PIXEL
      local room, bytes, start, skipped = t.megabytes * 1e6 - 2 * worst, 0, nil, 0
      for index, year in ipairs(years) do
        if index == 1 or index == #years or bytes - start <= (room - start) * index / #years then
          seek(year)
          bytes = film.frame(index == #years and t.last_time or index == 1 and t.first_time or t.frame_time, draw)
          start = start or bytes
        else
          skipped = skipped + 1
        end
      end
      if skipped > 0 then out:note(("%d frames were left out, to stay within %g MB"):format(skipped, t.megabytes)) end
    end)
  end)
end

return animation
