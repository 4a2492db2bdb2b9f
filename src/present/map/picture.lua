-- Draws the map on its sheet. PNG and SVG both come from here.

local labels = require("map.labels")
local legend = require("map.legend")
local lifetime = require("wgsim.world.lifetime")
local ornaments = require("map.ornaments")
local past = require("wgsim.past.past")
local region = require("map.region")
local request = require("map.request")
local scenes = require("map.scene")

local picture = {}

---@param scene Scene
---@param out table
---@param name string
local function draw(scene, out, name)
  scenes.gather(scene)
  local box, margin = scene.box, scene.box.y
  local width, height = box.width + 2 * box.x, box.height + 2 * margin
  local rows, band_height = legend.measure(scene.legend, width - 2 * margin, scene.unit)
  local band = { x = margin, y = height - margin / 2, width = width - 2 * margin, height = band_height }
  out:picture(name, width, height + (scene.framed and round(band_height) or 0), function(canvas)
    scenes.attach(scene, canvas)
    labels.place(scene)
    if not scene.framed then return scenes.draw(scene) end
    canvas:group("paper", function() ornaments.paper(scene) end)
    canvas:group("map", function() scenes.draw(scene) end, box)
    canvas:group("frame", function() ornaments.frame(scene) end)
    canvas:group("title", function() legend.draw_title(scene, band) end)
    canvas:group("legend", function() legend.draw(scene, band, rows) end)
  end)
end

---@param world table
---@param focus string
---@param entry table as it is at present
---@return nil
local function refuse_absent(world, focus, entry)
  local from, to = lifetime.of(entry)
  local span = (from and " from the year " .. from or "") .. (to and " until the year " .. to or "")
  fail(('"%s" has no hexes in the year %d, so it cannot be the focus.%s')
    :format(focus, world.turn, span ~= "" and (" It stood%s: choose one with picture_year."):format(span) or ""))
end

---Calls `visit` while the world is as it was in the year that is asked for.
---@param world table
---@param name string of the file
---@param asked PictureRequest
---@param visit fun(area: Region)
function picture.in_year(world, name, asked, visit)
  local area = asked.focus == "" and region.whole(world) or region.rectangle(world, asked.focus)
  local function advice() return "--set picture_focus= shows the whole map." end
  local named = not area and region.find(world, asked.view, asked.focus, advice)
  local entry = named and world[named.list][named.id]
  local function visit_area()
    if not named then return visit(area --[[@as Region]]) end
    visit(region.around(world, named) or refuse_absent(world, asked.focus, entry --[[@as table]]) --[[@as Region]])
  end
  past.in_year(world, asked.year or world.turn, name, visit_area)
end

---@param world table
---@param out table
---@param name string ending in .png or .svg
---@param options? table those of `out:map`
function picture.write(world, out, name, options)
  local asked = request.read(world, options)
  picture.in_year(world, name, asked, function(area) draw(scenes.new(world, asked, area), out, name) end)
end

define.kind "_renderer" { doc = "What `out:map` calls.", fields = { draw = "function" } }
define._renderer "map" { draw = picture.write }

return picture
