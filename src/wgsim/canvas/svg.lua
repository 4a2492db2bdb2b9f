-- The canvas backend that writes SVG, each element as it is drawn.

local core = require("wgsim.core")
local media = require("wgsim.media")
local profile = require("wgsim.canvas.profile")
local style = require("wgsim.canvas.style")

-- Editors crawl with more shapes than this, so a larger fill is embedded as pixels.
local MOST_HEXES = 50000
local MOST_WASH_STROKES, WASH_STROKES_PER_PIXEL, LEAST_GREY_STEP = 48, 1, 11
local BLUR_PER_HEX, SEAM_WIDTH = 0.4, 1
local ANCHORS = { left = "start", center = "middle", right = "end" }
local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&apos;" }

-- Asked for "EB Garamond 12", Inkscape 1.2 shapes the text with one cut of the font and draws it with another.
local PLAIN_FONT = "EB Garamond, serif"

local HEAD = [[
<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
 xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="%d" height="%d" viewBox="0 0 %d %d"
 stroke-linecap="round" stroke-linejoin="round" style="font-variant-numeric: lining-nums">
]]

-- The blur's alpha is made even, so that colours melt together and the outline stays sharp.
local BLEND_FILTER = [[
<filter id="%s" x="0" y="0" width="1" height="1" color-interpolation-filters="sRGB"><feGaussianBlur stdDeviation="%s"/>
<feComponentTransfer><feFuncA type="discrete" tableValues="%s"/></feComponentTransfer>
<feComposite operator="atop" in2="SourceGraphic"/></filter>
]]

---@class SvgBackend
---@field file table
---@field ids table<string, integer> how often each stem has been used
---@field symbols table<table, string>
---@field depth integer
local Svg = {}
Svg.__index = Svg

---@param text string
---@return string
local function escape(text)
  return (text:gsub("[&<>\"']", ENTITIES))
end

---@param value number
---@return string
local function decimal(value)
  return (("%.3f"):format(value):gsub("%.?0+$", ""))
end

---@param color integer|false|nil
---@return string
local function ink(color)
  return color and ("#%06x"):format(color) or "none"
end

---@param box CanvasBox
---@return string attributes
local function rectangle(box)
  return ('x="%s" y="%s" width="%s" height="%s"')
    :format(decimal(box.x), decimal(box.y), decimal(box.width), decimal(box.height))
end

---@param file table
---@param width integer
---@param height integer
---@return SvgBackend
function Svg.new(file, width, height)
  file:write(HEAD:format(width, height, width, height))
  return setmetatable({ file = file, ids = {}, symbols = {}, depth = 0 }, Svg)
end

---@param template string
---@param ... any
function Svg:put(template, ...)
  self.file:write(template:format(...), "\n")
end

---An id that no other element has. Stems hold no dot, so a numbered one cannot meet another.
---@param name string
---@return string
function Svg:new_id(name)
  local stem = name:lower():gsub("[^a-z0-9_]+", "-"):gsub("^[^a-z]", "g%0"):gsub("^$", "g")
  self.ids[stem] = (self.ids[stem] or 0) + 1
  return self.ids[stem] == 1 and stem or stem .. "." .. self.ids[stem]
end

---@param name string
---@param clip CanvasBox?
function Svg:open_group(name, clip)
  local attributes = self.depth <= 1 and ' inkscape:groupmode="layer"' or ""
  if clip then
    local id = self:new_id("clip")
    self:put('<clipPath id="%s"><rect %s/></clipPath>', id, rectangle(clip))
    attributes = ('%s clip-path="url(#%s)"'):format(attributes, id)
  end
  self:put('<g id="%s" inkscape:label="%s"%s>', self:new_id(name), escape(name), attributes)
  self.depth = self.depth + 1
end

function Svg:close_group()
  self:put("</g>")
  self.depth = self.depth - 1
end

---@param shape table
function Svg:path(shape)
  local stroke = shape.stroke and (' stroke="%s" stroke-width="%s"'):format(ink(shape.stroke), decimal(shape.width))
  if stroke and shape.dashes then
    stroke = ('%s stroke-dasharray="%s %s"'):format(stroke, decimal(shape.dashes[1]), decimal(shape.dashes[2]))
  end
  -- Plain `opacity` would make viewers draw each shape off screen first.
  local share = decimal(shape.opacity)
  local opacity = shape.opacity < 1 and (' fill-opacity="%s" stroke-opacity="%s"'):format(share, share)
  self:put('<path fill="%s"%s%s d="%s"/>', ink(shape.fill), stroke or "", opacity or "", shape.path)
end

---@param shapes table[]
---@param x number
---@param y number
---@param size number
function Svg:symbol(shapes, x, y, size)
  if not self.symbols[shapes] then
    self.symbols[shapes] = self:new_id("symbol")
    self:put('<defs><g id="%s">', self.symbols[shapes])
    for _, shape in ipairs(shapes) do self:path(shape) end
    self:put("</g></defs>")
  end
  self:put('<use xlink:href="#%s" transform="translate(%.1f %.1f) scale(%s)"/>', self.symbols[shapes], x, y,
    decimal(size / style.SYMBOL_BOX))
end

---Text is set straight, because several common programs drop text on a path.
---@param text table
function Svg:text(text)
  local font = text.font == style.FONT and PLAIN_FONT or text.font
  local attributes = {
    ('transform="translate(%.1f %.1f) rotate(%.1f)"'):format(text.x, text.y, text.angle),
    ('font-family="%s"'):format(escape((font:gsub("[^,]*%d[^,]*", function(name)
      return "'" .. name:match("^%s*(.-)%s*$") .. "'" -- CSS wants quotes round a name with a number in it
    end)))),
    ('font-size="%s" text-anchor="%s" fill="%s"'):format(decimal(text.size), ANCHORS[text.align], ink(text.color)),
  }
  ---@param wanted any
  ---@param template string
  ---@param ... any
  local function add(wanted, template, ...)
    if wanted then attributes[#attributes + 1] = template:format(...) end
  end
  add(text.italic, 'font-style="italic"')
  add(text.bold, 'font-weight="bold"')
  add(text.spacing > 0, 'letter-spacing="%s"', decimal(text.spacing * text.size))
  add(text.opacity < 1, 'fill-opacity="%s"', decimal(text.opacity))
  add(text.halo, 'stroke="%s" stroke-width="%s" stroke-opacity="%s" paint-order="stroke"', ink(text.halo),
    decimal(style.halo_width(text.size)), decimal(style.HALO_OPACITY * text.opacity))
  self:put("<text %s>%s</text>", table.concat(attributes, " "), escape(text.text))
end

---One path for each colour, so that holes stay holes.
---@param hexes CanvasHexes
---@param colors any
---@param template string given the path data, and the colour twice
function Svg:areas(hexes, colors, template)
  local keys, loops = hexes.lattice:areas(colors, "outlines")
  local by_color, order = {}, {}
  for i, color in ipairs(keys) do
    if not by_color[color] then by_color[color], order[#order + 1] = {}, color end
    table.insert(by_color[color], loops[i])
  end
  for _, color in ipairs(order) do self:put(template, table.concat(by_color[color], "Z"), ink(color), ink(color)) end
  hexes.lattice:release()
end

---@param hexes CanvasHexes
---@param areas any
---@return string path
local function edge_path(hexes, areas)
  local _, lines = hexes.lattice:areas(areas, "edges")
  hexes.lattice:release()
  return table.concat(lines)
end

---@param hexes CanvasHexes
---@param colors any
---@param blend number
---@param grain any
function Svg:embed_fill(hexes, colors, blend, grain)
  local box, id = hexes.box, self:new_id("clip")
  local filled = core.layer(hexes.count, -1, 0xFFFFFF)
  for i = 0, hexes.count - 1 do filled:set(i, math.min(colors:get(i), 0)) end
  self:put('<clipPath id="%s">', id)
  self:areas(hexes, filled, '<path d="%sZ"/>')
  self:put("</clipPath>")
  local whole = { x = 0, y = 0, width = box.x + box.width, height = box.y + box.height }
  local surface = media.surface(whole.width, whole.height)
  surface:path("M0 0L1 0 1 1 0 1Z", 0, 0, math.max(whole.width, whole.height))
  surface:fill(0, 1) -- an opaque PNG is written much faster
  hexes.lattice:fill(surface, colors, blend, grain)
  hexes.lattice:release()
  local pieces = {}
  surface:png(function(bytes) pieces[#pieces + 1] = bytes end)
  self.file:write(('<image %s clip-path="url(#%s)" xlink:href="data:image/png;base64,'):format(rectangle(whole), id),
    require("wgsim.codec").base64(table.concat(pieces)), '"/>\n')
end

---@param hexes CanvasHexes
---@param colors any
---@param blend number
---@param grain any
function Svg:fill(hexes, colors, blend, grain)
  if hexes.shown > MOST_HEXES then return self:embed_fill(hexes, colors, blend, grain) end
  local filter = ""
  if blend > 0 then
    local id = self:new_id("blend")
    self:put(BLEND_FILTER, id, decimal(hexes.hex_width * BLUR_PER_HEX), decimal(blend))
    filter = (' filter="url(#%s)"'):format(id)
  end
  -- The stroke hides the hairlines that anti-aliasing leaves between shapes.
  self:put('<g stroke-width="%s"%s>', SEAM_WIDTH, filter)
  self:areas(hexes, colors, '<path d="%sZ" fill="%s" stroke="%s"/>')
  self:put("</g>")
end

---The mask is the edge stroked ever narrower, each time in the grey of the opacity at that distance.
---@param hexes CanvasHexes
---@param colors any
---@param areas any
---@param stops number[][]
function Svg:wash(hexes, colors, areas, stops)
  local edge, mask, reach = self:new_id("edge"), self:new_id("wash"), profile.reach(stops)
  local strokes = math.min(math.ceil(reach * WASH_STROKES_PER_PIXEL), MOST_WASH_STROKES)
  local last = math.floor(profile.beyond(stops) * 255 + 0.5)
  self:put('<defs><path id="%s" fill="none" d="%s"/></defs>', edge, edge_path(hexes, areas))
  self:put('<mask id="%s" maskUnits="userSpaceOnUse" %s>', mask, rectangle(hexes.box))
  self:put('<rect %s fill="%s"/>', rectangle(hexes.box), ink(last * 0x010101))
  for step = strokes, 1, -1 do
    local grey = math.floor(profile.at(stops, reach * (step - 0.5) / strokes) * 255 + 0.5)
    if math.abs(grey - last) >= LEAST_GREY_STEP then
      self:put('<use xlink:href="#%s" stroke="%s" stroke-width="%s"/>', edge, ink(grey * 0x010101),
        decimal(2 * reach * step / strokes))
      last = grey
    end
  end
  self:put('</mask>\n<g mask="url(#%s)">', mask)
  self:areas(hexes, colors, '<path d="%sZ" fill="%s"/>')
  self:put("</g>")
end

---@param hexes CanvasHexes
---@param areas any
---@param line table
function Svg:edges(hexes, areas, line)
  self:path { path = edge_path(hexes, areas), stroke = line.color, width = line.width, opacity = line.opacity }
end

---@param comment? string
function Svg:finish(comment)
  if comment then self.file:write("<!-- wgsim ", comment, " -->\n") end
  self:put("</svg>")
end

return Svg
