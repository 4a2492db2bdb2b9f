-- Lays a map out, works out what it shows, and draws its parts in order.

local ground = require("map.ground")
local hex_grid = require("map.hex_grid")
local lines = require("map.lines")
local marks = require("map.marks")
local naming = require("map.naming")
local ornaments = require("map.ornaments")
local paints = require("map.paints")
local scale_bar = require("map.scale_bar")
local Space = require("map.space")
local territories = require("map.territories")
local views = require("map.views")

local scenes = {}

---@class Scene what the parts of the picture share
---@field world table
---@field view table
---@field region Region
---@field title string
---@field framed boolean whether it has a frame and a legend
---@field lettered boolean whether it is large enough for names
---@field dated boolean whether what it shows has changed with the turns
---@field box CanvasBox the map's place
---@field hex_width number pixels
---@field unit number the scale of the frame, legend and compass
---@field type_unit number the scale of names on the map
---@field pen number the scale of lines on the map
---@field scaled fun(stops: number[][]): number[][] a wash's opacities at that scale
---@field colors table expression
---@field territories Territory[] those in the region, largest first
---@field lines { name: string, paths: LinePath[] }[]
---@field marks PlacedMark[]
---@field scenery PlacedMark[]
---@field labels table[]
---@field legend LegendSection[]
---@field compass table?
---@field scale table? the scale bar's place
---@field steady table<integer, Footprint>? in an animation, where each territory's name last stood
---@field canvas table
---@field map table
---@field space Space

-- The picture size and the hex width that the tuning's lengths are meant for.
local TUNED_SIZE, TUNED_HEX = 2560, 19
local THINNEST_PEN, THICKEST_PEN = 0.7, 1.7
scenes.PEN = { tuned_hex = TUNED_HEX, thinnest = THINNEST_PEN } -- for the viewer
local ROW_HEIGHT = math.sqrt(3) / 2
local NARROWEST_SHEET, SPACE_STEP = 0.72, 7

---@param world table
---@param asked PictureRequest
---@param region Region
---@param bare? number leaves out the frame, and enlarges lettering and lines by this much
---@return Scene
function scenes.new(world, asked, region, bare)
  local size = asked.size
  local unit, lettered = size / TUNED_SIZE * (bare or 1), bare ~= nil or size >= tuning.map_sheet.smallest_framed
  local framed = lettered and not bare
  local margin = framed and round(tuning.map_sheet.margin * unit) or 0
  local across, down = region.width + 0.5, region.height * ROW_HEIGHT
  local hex_width = (size - 2 * margin) / math.max(across, down)
  local box = { width = math.max(1, round(across * hex_width)), height = math.max(1, round(down * hex_width)) }
  box.y = margin
  box.x = framed and math.max(margin, round((size * NARROWEST_SHEET - box.width) / 2)) or 0
  local pen = unit * clamp(math.sqrt(hex_width / unit / TUNED_HEX), THINNEST_PEN, THICKEST_PEN)
  return {
    world = world, view = asked.view, region = region, framed = framed, lettered = lettered, box = box,
    title = asked.title ~= "" and asked.title or region.title or naming.world(world),
    hex_width = hex_width, unit = unit, pen = pen, type_unit = region.mask and math.max(unit, (unit + pen) / 2) or unit,
    lines = {}, marks = {}, scenery = {}, labels = {}, legend = {},
    scaled = function(stops)
      local scaled = {}
      for i, stop in ipairs(stops) do scaled[i] = { stop[1] * pen, stop[2] } end
      return scaled
    end,
  }
end

---Works out all that is shown, since the legend's length decides the picture's height.
---@param scene Scene
---@param colors? table<integer, integer> for the territories, in place of those that suit this turn
function scenes.gather(scene, colors)
  local world, view, key = scene.world, scene.view, {}
  ---@param heading string
  ---@param entries LegendEntry[]
  local function add_section(heading, entries)
    if #entries > 0 then table.insert(scene.legend, { heading = heading, entries = entries }) end
  end
  scene.colors = views.colors(world, view)
  scene.territories = territories.within(world, view, territories.list(world, view, colors), scene.region)
  if view.territories and view.territories.tint then
    add_section(view.territories.legend or view.title, territories.legend(world, scene.territories))
  end
  for _, paint in ipairs(views.paints(view)) do
    local entries = paint.legend and paints.legend(world, paint, scene.region.mask) or {}
    if paint.layer then add_section(paint.legend, entries) else key[#key + 1] = entries[1] end
  end
  for _, sort in ipairs { { marks, views.marks(view) }, { lines, views.lines(view) } } do
    for _, rule in ipairs(sort[2]) do
      local entries = sort[1].gather(scene, rule)
      table.move(entries, 1, #entries, #key + 1, key)
    end
  end
  add_section("Key", key)
  scene.dated = world.turn > 0 and #views.changing_layers(view) > 0
end

---@param scene Scene
---@param canvas table
function scenes.attach(scene, canvas)
  local box, region = scene.box, scene.region
  scene.canvas = canvas
  scene.map = canvas:map(scene.world, { x = box.x, y = box.y, width = box.width, height = box.height,
    region = { x = region.x, y = region.y, width = region.width, height = region.height } })
  scene.space = Space.new(box, math.max(SPACE_STEP * scene.unit, 2))
  marks.locate(scene)
end

---@param scene Scene
local function draw_labels(scene)
  for _, text in ipairs(scene.labels) do scene.canvas:text(text) end
end

---@param scene Scene
function scenes.draw(scene)
  local claimed, parted = #scene.territories > 0, territories.parts(scene.view)
  local parts = {
    { "water", ground.water }, { "graticule", scene.framed and ornaments.graticule }, { "land", ground.land },
    { "territories", claimed and scene.view.territories.tint and territories.tint },
    { "rivers", ground.rivers }, { "coasts", ground.coasts }, { "parts", parted and territories.outline_parts },
    { "scenery", marks.draw_scenery }, { "borders", claimed and territories.outline }, { "lines", lines.draw },
    { "grid", scene.world.settings.picture_grid and hex_grid.draw },
    { "marks", marks.draw }, { "labels", draw_labels }, { "compass", scene.compass and ornaments.compass },
    { "scale", scene.scale and scale_bar.draw },
  }
  for _, part in ipairs(parts) do
    if part[2] then scene.canvas:group(part[1], function() part[2](scene) end) end
  end
end

return scenes
