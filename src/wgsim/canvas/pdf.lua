-- The canvas backend that makes a PDF. It draws shapes with Cairo, as the PNG backend does, and keeps text as text.

local media = require("wgsim.media")
local Png = require("wgsim.canvas.png")
local style = require("wgsim.canvas.style")

---@class PdfBackend
---@field file table
---@field surface any
---@field clips CanvasBox[]
local Pdf = { open_group = Png.open_group, close_group = Png.close_group, path = Png.path, symbol = Png.shapes }
Pdf.__index = Pdf

---@param file table
---@param width number
---@param height number
---@param title string
---@return PdfBackend
function Pdf.new(file, width, height, title)
  local whole = { x = 0, y = 0, width = width, height = height }
  return setmetatable({ file = file, surface = media.pdf(width, height, title), clips = { whole } }, Pdf)
end

---@param bookmark string
function Pdf:page(bookmark)
  self.surface:page(bookmark)
end

---@param text table whose `bend` is ignored
function Pdf:text(text)
  local surface, anchor, angle = self.surface, style.ANCHORS[text.align], math.rad(text.angle)
  if text.halo then
    surface:text_path(text.x, text.y, anchor, text.size, angle, 0,
      text.text, text.font, text.italic, text.bold, text.spacing)
    surface:stroke(text.halo, text.opacity, style.halo_width(text.size))
  end
  surface:text(text.color, text.opacity, text.x, text.y, anchor, text.size, angle,
    text.text, text.font, text.italic, text.bold, text.spacing)
end

---@param comment string
function Pdf:finish(comment)
  self.file:write(self.surface:finish(comment))
end

return Pdf
