-- The canvas backend that makes pixels.

local core = require("wgsim.core")
local media = require("wgsim.media")
local profile = require("wgsim.canvas.profile")
local style = require("wgsim.canvas.style")

local WASH_LEVELS = 256

-- Symbols up to this size are drawn once and then copied. The copy leaves room for strokes that stick out of the box.
local LARGEST_SPRITE, SPRITE_ROOM = 200, 1.4
local MOST_SPRITE_LETTERS = 3
local TEXT_LOOKS = { "text", "size", "color", "opacity", "halo", "align", "angle", "bend", "spacing", "italic", "bold",
  "font" }

---@class PngBackend
---@field file table
---@field surface any
---@field clips CanvasBox[]
---@field sprites table by a symbol's shapes and then its size, or by a text's options
---@field lattices table<any, boolean>
local Png = {}
Png.__index = Png

---@param file table
---@param width integer
---@param height integer
---@return PngBackend
function Png.new(file, width, height)
  local whole = { x = 0, y = 0, width = width, height = height }
  local fields = { file = file, surface = media.surface(width, height), clips = { whole }, sprites = {}, lattices = {} }
  return setmetatable(fields, Png)
end

---@param surface any
---@param shape table
---@param x number
---@param y number
---@param scale number
local function draw_shape(surface, shape, x, y, scale)
  surface:path(shape.path, x, y, scale)
  if shape.fill then surface:fill(shape.fill, shape.opacity) end
  if shape.stroke then
    surface:stroke(shape.stroke, shape.opacity, shape.width * scale, table.unpack(shape.dashes or {}))
  end
end

---@param _ string
---@param clip CanvasBox?
function Png:open_group(_, clip)
  local outer = self.clips[#self.clips]
  clip = clip or outer
  local x, y = math.max(clip.x, outer.x), math.max(clip.y, outer.y)
  local width = math.max(0, math.min(clip.x + clip.width, outer.x + outer.width) - x)
  local height = math.max(0, math.min(clip.y + clip.height, outer.y + outer.height) - y)
  table.insert(self.clips, { x = x, y = y, width = width, height = height })
  self.surface:clip(x, y, width, height)
end

function Png:close_group()
  table.remove(self.clips)
  local clip = self.clips[#self.clips]
  self.surface:clip(clip.x, clip.y, clip.width, clip.height)
end

---@param shape table
function Png:path(shape)
  draw_shape(self.surface, shape, 0, 0, 1)
end

---@param shapes table[]
---@param x number
---@param y number
---@param size number
function Png:shapes(shapes, x, y, size)
  for _, shape in ipairs(shapes) do draw_shape(self.surface, shape, x, y, size / style.SYMBOL_BOX) end
end

---@param shapes table[]
---@param x number
---@param y number
---@param size number
function Png:symbol(shapes, x, y, size)
  if size > LARGEST_SPRITE then return self:shapes(shapes, x, y, size) end
  size = math.floor(size + 0.5)
  local radius = math.ceil(size * SPRITE_ROOM / 2) + 1
  local sprites = self.sprites[shapes] or {}
  self.sprites[shapes] = sprites
  if not sprites[size] then
    sprites[size] = media.surface(2 * radius, 2 * radius)
    for _, shape in ipairs(shapes) do draw_shape(sprites[size], shape, radius, radius, size / style.SYMBOL_BOX) end
  end
  self.surface:stamp(sprites[size], x - radius, y - radius)
end

---@param surface any
---@param text table
---@param x number
---@param y number
local function draw_text(surface, text, x, y)
  surface:text_path(x, y, style.ANCHORS[text.align], text.size, math.rad(text.angle), math.rad(text.bend),
    text.text, text.font, text.italic, text.bold, text.spacing)
  if text.halo then surface:stroke(text.halo, style.HALO_OPACITY * text.opacity, style.halo_width(text.size)) end
  surface:fill(text.color, text.opacity)
end

---A few letters, such as those on a symbol, tend to come again and again, so they are sprites too.
---@param text table
function Png:text(text)
  local radius = math.ceil(text.size * (#text.text + 1) * (1 + text.spacing))
  if #text.text > MOST_SPRITE_LETTERS or radius > LARGEST_SPRITE / 2 or radius == 0 then
    return draw_text(self.surface, text, text.x, text.y)
  end
  local key = {}
  for i, option in ipairs(TEXT_LOOKS) do key[i] = tostring(text[option]) end
  local name = table.concat(key, "\0")
  if not self.sprites[name] then
    self.sprites[name] = media.surface(2 * radius, 2 * radius)
    draw_text(self.sprites[name], text, radius, radius)
  end
  self.surface:stamp(self.sprites[name], text.x - radius, text.y - radius)
end

---@param hexes CanvasHexes
---@param colors any
---@param blend number
---@param grain any
function Png:fill(hexes, colors, blend, grain)
  self.lattices[hexes.lattice] = true
  hexes.lattice:fill(self.surface, colors, blend, grain)
end

---@param hexes CanvasHexes
---@param colors any
---@param areas any
---@param stops number[][]
function Png:wash(hexes, colors, areas, stops)
  local reach, levels = profile.reach(stops), {}
  for level = 1, WASH_LEVELS do
    local opacity = level == WASH_LEVELS and profile.beyond(stops) or profile.at(stops, reach * level / WASH_LEVELS)
    levels[level] = math.floor(opacity * 255 + 0.5)
  end
  self.lattices[hexes.lattice] = true
  hexes.lattice:wash(self.surface, colors, areas, reach, string.char(table.unpack(levels)))
end

---A line is drawn as a narrow wash, which is many times faster than stroking its thousands of corners.
---@param hexes CanvasHexes
---@param areas any
---@param line table
function Png:edges(hexes, areas, line)
  local colors = core.layer(hexes.count, -1, 0xFFFFFF)
  colors:fill(line.color)
  local half, opacity = math.max(line.width, 1) / 2, line.opacity * math.min(line.width, 1)
  self:wash(hexes, colors, areas, { { half - 0.4, opacity }, { half + 0.55, 0 } })
end

---@return any surface what was drawn. The working memory is freed
function Png:release()
  for lattice in pairs(self.lattices) do lattice:release() end
  return self.surface
end

---@param comment? string
function Png:finish(comment)
  self:release():png(function(bytes) self.file:write(bytes) end, comment)
end

return Png
