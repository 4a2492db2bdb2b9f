-- The hex crawl's symbols and pens. Each differs from the others in shape, so that they read in grey.

local signs = { INK = "#1c1c1c", PAPER = "#ffffff", WATER = "#d3e3ee", RIVER = "#2f6496" }

local INK, PAPER, GREEN, BROWN = signs.INK, signs.PAPER, "#47683f", "#6a5a48"

---@param path string
---@param fill? string
---@param stroke? string
---@param width? number
---@return table
local function shape(path, fill, stroke, width)
  return { path = path, fill = fill, stroke = stroke, width = width }
end

---@param x number
---@param y number
---@param radius number
---@return string path
local function circle(x, y, radius)
  local k = radius * 0.5523
  return ("M%g %gC%g %g %g %g %g %gC%g %g %g %g %g %gC%g %g %g %g %g %gC%g %g %g %g %g %gZ"):format(x + radius, y,
    x + radius, y + k, x + k, y + radius, x, y + radius, x - k, y + radius, x - radius, y + k, x - radius, y,
    x - radius, y - k, x - k, y - radius, x, y - radius, x + k, y - radius, x + radius, y - k, x + radius, y)
end

---@param places number[][] the foot of each
---@return table shape
local function trees(places)
  local path = {}
  for place, foot in ipairs(places) do
    local x, y = foot[1], foot[2]
    path[place] = ("M%g %gL%g %g"):format(x, y, x, y - 9) .. circle(x, y - 19, 10)
  end
  return shape(table.concat(path), "#b4cba4", GREEN, 2.6)
end

local HILLS = shape("M-44 14Q-22 -26 0 14M-6 30Q18 -14 42 30", nil, BROWN, 3.4)

-- Ground, by cover or relief. The box is as wide as `signs.GROUND_SIZE` of a hex.
signs.GROUND_SIZE = 0.8
signs.GROUNDS = {
  { name = "grassland", legend = "Open land", shapes = {} },
  { name = "forest", legend = "Forest", tint = "#e9f1e1", shapes = { trees { { -27, 20 }, { 27, 20 }, { 0, 34 } } } },
  { name = "hills", legend = "Hills", shapes = { HILLS } },
  { name = "forest hills", legend = "Wooded hills", tint = "#e9f1e1", shapes = {
    shape("M-46 30Q-18 -22 10 30", nil, BROWN, 3.4), trees { { 28, 24 } },
  } },
  { name = "mountains", legend = "Mountains", tint = "#ebe7e1", shapes = {
    shape("M-40 30L-8 -22L10 8L20 -6L42 30", PAPER, "#3e362e", 3.2),
    shape("M-8 -22L22 30L2 30L-4 12L-10 4ZM20 -6L42 30L28 30Z", "#6f655a"),
  } },
  { name = "swamp", legend = "Swamp", tint = "#e9f1e1", shapes = {
    shape("M-40 10L-4 10M-22 10L-22 -8M-26 10L-33 -3M-18 10L-11 -3M0 28L36 28M18 28L18 10M14 28L7 15M22 28L29 15"
      .. "M12 0L34 0M-30 24L-14 24", nil, GREEN, 2.6),
  } },
  { name = "steppe", legend = "Steppe", shapes = {
    shape("M-29 8L-33 -2M-24 8L-21 -2M22 8L18 -2M27 8L30 -2M-3 30L-7 20M2 30L5 20", nil, "#8a8458", 2.4),
  } },
  { name = "desert", legend = "Desert", tint = "#fbf5e2", shapes = {
    shape("M-32 0L-31 0M-10 -6L-9 -6M12 -2L13 -2M32 2L33 2M-22 18L-21 18M0 12L1 12M22 20L23 20M-6 32L-5 32M10 34L11 34",
      nil, "#7d6c44", 4),
  } },
  { name = "ice", legend = "Ice", shapes = {
    shape("M0 -6L0 26M-14 2L14 18M-14 18L14 2", nil, "#6d8aa0", 2.4),
  } },
  { name = "water", legend = "Sea or lake", tint = signs.WATER, shapes = {} },
}
for _, look in ipairs(signs.GROUNDS) do signs.GROUNDS[look.name] = look end

---@param here Ground
---@return table look one of `signs.GROUNDS`
---@return string? tint
function signs.of_ground(here)
  local grounds = signs.GROUNDS
  local cover = grounds[here.cover] or grounds.grassland
  local look = here.relief and (grounds[here.cover .. " " .. here.relief] or grounds[here.relief]) or cover
  return look, look.tint or cover.tint
end

signs.SITE_SIZE = 0.46
signs.hamlet = { shapes = { shape("M-20 24L-20 -4L0 -24L20 -4L20 24Z", PAPER, INK, 7) } }
signs.town = { shapes = { shape(circle(0, 0, 30), INK, PAPER, 6) } }
signs.city = { shapes = { shape(circle(0, 0, 40), PAPER, INK, 7), shape(circle(0, 0, 25), INK) } }
signs.capital = { shapes = {
  shape(circle(0, 0, 46), INK, PAPER, 5),
  shape("M0 -36L8 -11L34 -11L13 4L21 29L0 14L-21 29L-13 4L-34 -11L-8 -11Z", PAPER),
} }
signs.ruin = { shapes = {
  shape("M-36 34L-36 -34L-22 -34L-22 -22L-10 -22L-10 -30L0 -8L12 -12L18 8L36 12L36 34L2 34L2 14L-14 14L-14 34Z",
    INK, PAPER, 4),
} }
signs.wonder = { shapes = { shape("M0 -48L12 -12L48 0L12 12L0 48L-12 12L-48 0L-12 -12Z", PAPER, INK, 7) } }
signs.bridge = { shapes = {
  shape("M-24 -14L24 -14L24 14L-24 14Z", PAPER),
  shape("M-34 -26L-22 -14L22 -14L34 -26M-34 26L-22 14L22 14L34 26", nil, INK, 7),
} }
signs.ford = { shapes = { shape(circle(-24, 0, 10) .. circle(0, 0, 10) .. circle(24, 0, 10), PAPER, INK, 6) } }

-- Lines, in the order of drawing. Each has one stroke or two, in points.
signs.PENS = {
  { name = "border", legend = "Border", { stroke = "#d9a9a4", width = 4 },
    { stroke = "#6e1f1a", width = 1.3, dashes = { 0, 2.98 } } },
  { name = "stream", legend = "Stream", { stroke = signs.RIVER, width = 0.7 } },
  { name = "river", legend = "River", { stroke = signs.RIVER, width = 1.6 } },
  { name = "great_river", legend = "Great river", { stroke = signs.RIVER, width = 2.7 } },
  { name = "coast", legend = "Coast", { stroke = INK, width = 1.2 } },
  { name = "lane", legend = "Sea lane", { stroke = signs.RIVER, width = 0.8, dashes = { 0.4, 2.2 } } },
  { name = "track", legend = "Track", { stroke = INK, width = 0.8, dashes = { 2.2, 2 } } },
  { name = "road", legend = "Road", { stroke = INK, width = 2.6 }, { stroke = "#fff3d6", width = 1.4 } },
}

---@param canvas table
---@param pen table one of `signs.PENS`
---@param path string
function signs.stroke(canvas, pen, path)
  for _, pass in ipairs(pen) do
    canvas:path { path = path, stroke = pass.stroke, width = pass.width, dashes = pass.dashes }
  end
end

return signs
