-- A world on a sweep's contact sheet: the colours of the chosen view, without scenery or names.
local views = require("map.views")

define.tuning "thumbnails" {
  blend = 0.5,
  river = "#4f86ad", river_width = 0.8, -- pixels
  coast = "#33414d", coast_width = 0.7,
  tint = { { 0, 0.9 }, { 3, 0.6 }, { 12, 0.45 } }, -- a territory's opacity, by pixels from its border
  start = "#c8321e", start_size = 11,
}

define.thumbnail "ground" { doc = "The view's paints.", draw = function(world, _, map)
  map:fill { color = views.colors(world, views.chosen(world)), blend = tuning.thumbnails.blend }
end }

define.thumbnail "territories" { doc = "The view's territories.", draw = function(world, _, map)
  local view = views.chosen(world)
  local colors = views.territory_colors(world, view)
  if not next(colors) then return end
  local owner = world[view.territories.layer]
  map:wash { color = lookup(colors, owner, -1), areas = owner, opacity = tuning.thumbnails.tint }
end }

define.thumbnail "water" { doc = "Rivers and coasts.", draw = function(world, _, map)
  local t = tuning.thumbnails
  if map.hex_width >= 3 * t.river_width then
    map:links { link = world.downstream, width = world.river:gt(0) * t.river_width, color = t.river }
  end
  map:edges { areas = world.surface.land, color = t.coast, width = t.coast_width }
end }

define.thumbnail "starts" { doc = "Where the players begin.", draw = function(world, canvas, map)
  local t = tuning.thumbnails
  if defined("list", "starts") and rules.symbol.star then
    for _, start in ipairs(world.starts) do
      local x, y = map:center(start.cell)
      canvas:symbol { symbol = rules.symbol.star, x = x, y = y, size = t.start_size, color = t.start }
    end
  end
end }
