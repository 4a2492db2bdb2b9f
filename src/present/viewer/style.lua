-- The sizes and colours that the page draws with. All that the picture has too come from the picture.

local colors = require("map.colors")
local ground = require("map.ground")
local mark_names = require("map.mark_names")
local marks = require("map.marks")
local scenes = require("map.scene")
local territory_names = require("map.territory_names")

local style = {}

define.tuning "viewer_map" {
  doc = "What index.html draws that the picture does not. Lengths are pixels on the screen.",
  scale = 0.6, type_scale = 0.66, -- the size there of one pixel of the picture, and of one in its lettering
  thickest_pen = 2.6, -- a screen zooms closer than a picture
  largest_place_name = 26,
  -- Square pixels for each ranked mark: one that territories' names avoid, one that is named, and any.
  room_of_great = 45000, room_of_named = 16000, room_of_ranked = 6000,
  highlight = "#ffffff", cursor = "#ffd23e",
  plain_land = "#e3dabb", plain_water = "#9dbbc6", -- under a single layer
  layer_ramp = { "#2f4f7a", "#4f9aa5", "#bfd3a0", "#f3dc8c", "#dd8a48", "#9c3228" },
  behind_lines = "#8fa9b5", others = "#b9aa8b", -- in the legend; in the chart, for the smallest territories
}

local TUNINGS = {
  sheet = { "map_sheet", "paper ink faint_ink" },
  ground = { "map_ground", [[light_per_height most_light most_shade grain land_mottle water_mottle coast coast_width
    surf surf_opacity river river_width river_length river_hexes source_flux]] },
  territories = { "map_territories", "palette opacity border border_width border_opacity" },
  labels = { "map_labels", "ink halo territories smallest largest mark" },
  screen = { "viewer_map", [[scale type_scale thickest_pen largest_place_name room_of_great room_of_named room_of_ranked
    highlight cursor plain_land plain_water layer_ramp behind_lines others]] },
}

---@return table as `Style` in src/viewer/data.d.ts
function style.describe()
  local data = {
    pen = scenes.PEN, shading = ground.SHADING, marks = marks.MEASURES, markNames = mark_names.MEASURES,
    territoryNames = territory_names.MEASURES, lightFrom = colors.LIGHT_FROM,
  }
  for part, source in pairs(TUNINGS) do
    data[part] = {}
    for field in source[2]:gmatch("%S+") do data[part][field] = tuning[source[1]][field] end
  end
  return data
end

return style
