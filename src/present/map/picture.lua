-- Lays the picture out, and draws its parts in order. PNG and SVG both come from here.

local ground = require("map.ground")
local labels = require("map.labels")
local legend = require("map.legend")
local lines = require("map.lines")
local marks = require("map.marks")
local ornaments = require("map.ornaments")
local paints = require("map.paints")
local Space = require("map.space")
local territories = require("map.territories")
local views = require("map.views")

local picture = {}

---@class Scene what the parts of the picture share
---@field world table
---@field view table
---@field framed boolean whether it is large enough for a frame and lettering
---@field dated boolean whether what it shows has changed with the turns
---@field box CanvasBox the map's place
---@field hex_width number pixels
---@field unit number the scale of lettering and furniture
---@field pen number the scale of lines on the map
---@field scaled fun(stops: number[][]): number[][] a wash's opacities at that scale
---@field colors table expression
---@field territories Territory[]
---@field lines { name: string, paths: LinePath[] }[]
---@field marks PlacedMark[]
---@field scenery PlacedMark[]
---@field labels table[]
---@field legend LegendSection[]
---@field compass table?
---@field canvas table
---@field map table
---@field space Space

-- The picture size and the hex width that the tuning's lengths are meant for.
local TUNED_SIZE, TUNED_HEX = 2560, 19
local THINNEST_PEN, THICKEST_PEN = 0.7, 1.7
local ROW_HEIGHT = math.sqrt(3) / 2
local NARROWEST_SHEET, SPACE_STEP = 0.72, 7

---@param world table
---@return Scene
local function lay_out(world)
  local size = world.settings.picture_size
  local unit, framed = size / TUNED_SIZE, size >= tuning.map_sheet.smallest_framed
  local margin = framed and round(tuning.map_sheet.margin * unit) or 0
  local across, down = world.columns + 0.5, world.rows * ROW_HEIGHT
  local hex_width = (size - 2 * margin) / math.max(across, down)
  local box = { width = math.max(1, round(across * hex_width)), height = math.max(1, round(down * hex_width)) }
  box.y = margin
  box.x = framed and math.max(margin, round((size * NARROWEST_SHEET - box.width) / 2)) or 0
  local pen = unit * clamp(math.sqrt(hex_width / unit / TUNED_HEX), THINNEST_PEN, THICKEST_PEN)
  return {
    world = world, view = views.chosen(world), framed = framed, box = box, hex_width = hex_width,
    unit = unit, pen = pen, lines = {}, marks = {}, scenery = {}, labels = {}, legend = {},
    scaled = function(stops)
      local scaled = {}
      for i, stop in ipairs(stops) do scaled[i] = { stop[1] * pen, stop[2] } end
      return scaled
    end,
  }
end

---@param view table
---@return boolean
local function shows_change(view)
  for _, list in ipairs { { view.territories }, views.paints(view), views.marks(view) } do
    for _, rule in ipairs(list) do
      if rule.layer and defined("layer", rule.layer) and rules.layer[rule.layer].changes then return true end
    end
  end
  return false
end

---Works out all that is shown, since the legend's length decides the picture's height.
---@param scene Scene
local function gather(scene)
  local world, view, key = scene.world, scene.view, {}
  ---@param heading string
  ---@param entries LegendEntry[]
  local function add_section(heading, entries)
    if #entries > 0 then table.insert(scene.legend, { heading = heading, entries = entries }) end
  end
  scene.colors = views.colors(world, view)
  scene.territories = territories.list(world, view)
  add_section(view.title, territories.legend(world, scene.territories))
  for _, paint in ipairs(views.paints(view)) do
    local entries = paint.legend and paints.legend(world, paint) or {}
    if paint.layer then add_section(paint.legend, entries) else key[#key + 1] = entries[1] end
  end
  for _, mark in ipairs(views.marks(view)) do
    local entries = marks.gather(scene, mark)
    table.move(entries, 1, #entries, #key + 1, key)
  end
  for _, line in ipairs(views.lines(view)) do
    local entries = lines.gather(scene, line)
    table.move(entries, 1, #entries, #key + 1, key)
  end
  add_section("Key", key)
  scene.dated = world.turn > 0 and shows_change(view)
end

---@param scene Scene
local function draw_labels(scene)
  for _, text in ipairs(scene.labels) do scene.canvas:text(text) end
end

---@param scene Scene
local function draw_map(scene)
  local claimed = #scene.territories > 0
  local parts = {
    { "water", ground.water }, { "graticule", scene.framed and ornaments.graticule }, { "land", ground.land },
    { "territories", claimed and territories.tint }, { "rivers", ground.rivers }, { "coasts", ground.coasts },
    { "scenery", marks.draw_scenery }, { "borders", claimed and territories.outline }, { "lines", lines.draw },
    { "marks", marks.draw }, { "labels", draw_labels }, { "compass", scene.compass and ornaments.compass },
  }
  for _, part in ipairs(parts) do
    if part[2] then scene.canvas:group(part[1], function() part[2](scene) end) end
  end
end

---@param world table
---@param out table
---@param name string ending in .png or .svg
function picture.write(world, out, name)
  local scene = lay_out(world)
  gather(scene)
  local box, margin = scene.box, scene.box.y
  local width, height = box.width + 2 * box.x, box.height + 2 * margin
  local rows, band_height = legend.measure(scene.legend, width - 2 * margin, scene.unit)
  local band = { x = margin, y = height - margin / 2, width = width - 2 * margin, height = band_height }
  out:picture(name, width, height + (scene.framed and round(band_height) or 0), function(canvas)
    scene.canvas, scene.map = canvas, canvas:map(world, box)
    scene.space = Space.new(box, math.max(SPACE_STEP * scene.unit, 2))
    marks.locate(scene)
    if not scene.framed then return draw_map(scene) end
    labels.place(scene)
    canvas:group("paper", function() ornaments.paper(scene) end)
    canvas:group("map", function() draw_map(scene) end, box)
    canvas:group("frame", function() ornaments.frame(scene) end)
    canvas:group("title", function() legend.draw_title(scene, band) end)
    canvas:group("legend", function() legend.draw(scene, band, rows) end)
  end)
end

return picture
