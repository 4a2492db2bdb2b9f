-- The drawing API that `out:picture` hands to rules. It checks what it is given, and passes it to a format's backend.

local hex_map = require("wgsim.canvas.map")
local limits = require("wgsim.runtime.limits")
local media = require("wgsim.media")
local options = require("wgsim.canvas.options")
local origin = require("wgsim.files.origin")

local MAX_SIDE, MAX_PIXELS = 16384, 100000000
local BACKENDS = { png = "wgsim.canvas.png", svg = "wgsim.canvas.svg" }

---@class CanvasBox
---@field x number
---@field y number
---@field width number
---@field height number
---@field region? CanvasBox of a map: the hexes that it shows

---@param backend table
---@param width integer
---@param height integer
---@param boxed table an array and a set, which gain each text with a letter that no font has
---@return table canvas
local function new_canvas(backend, width, height, boxed)
  local canvas = { width = width, height = height }
  local symbols = {}

  ---@param name string
  ---@param draw function
  ---@param clip CanvasBox?
  function canvas.group(_, name, draw, clip)
    local group = options.check("group", { name = name, draw = draw })
    backend:open_group(group.name, clip and options.check("box", clip))
    draw()
    backend:close_group()
  end

  ---@param shape table
  function canvas.path(_, shape)
    backend:path(options.check("path", shape))
  end

  ---@param stamp table
  function canvas.symbol(_, stamp)
    stamp = options.check("symbol", stamp)
    local tinted = symbols[stamp.symbol] or {}
    symbols[stamp.symbol] = tinted
    tinted[stamp.color] = tinted[stamp.color] or options.shapes(stamp.symbol, stamp.color)
    backend:symbol(tinted[stamp.color], stamp.x, stamp.y, stamp.size)
  end

  ---@param text table
  function canvas.text(_, text)
    text = options.text(text)
    local ascii = not text.text:find("[\x80-\xFF]")
    if not (ascii or media.text_is_drawable(text.text, text.font, text.italic, text.bold, 0)) then
      if not boxed[text.text] then boxed[#boxed + 1], boxed[text.text] = text.text, true end
    end
    backend:text(text)
  end

  ---@param text table
  ---@return number pixels
  function canvas.text_width(_, text)
    text = options.text(text)
    return media.text_width(text.text, text.font, text.italic, text.bold, text.spacing) * text.size
  end

  ---@param world table
  ---@param box CanvasBox
  ---@return table map
  function canvas.map(_, world, box)
    box = options.check("map", box)
    if box.x + box.width > width or box.y + box.height > height then error("the map does not fit the picture", 2) end
    return hex_map.new(backend, world, box)
  end

  return canvas
end

---@param world World
---@param name string of the file
---@param boxed string[]
local function warn_of_boxes(world, name, boxed)
  if #boxed == 0 then return end
  world:warn(('%s: no installed font has all the letters of "%s"%s, so they show as boxes. Install one, such as Noto.')
    :format(name, boxed[1], #boxed > 1 and (" and %d more"):format(#boxed - 1) or ""))
end

---@param name any
---@param width any
---@param height any
---@param draw any
---@return { name: string, width: integer, height: integer }
local function checked_picture(name, width, height, draw)
  local given = options.check("picture", { name = name, width = width, height = height, draw = draw })
  if given.width > MAX_SIDE or given.height > MAX_SIDE or given.width * given.height > MAX_PIXELS then
    error(("a picture has at most %d pixels a side and %d in all, not %dx%d")
      :format(MAX_SIDE, MAX_PIXELS, given.width, given.height), 3)
  end
  return given
end

---Draws a picture in the format that the name ends with.
---@param staging Staging
---@param name string
---@param width integer
---@param height integer
---@param draw fun(canvas: table)
---@param world? World the one that it shows, whose origin is kept in the file
local function picture(staging, name, width, height, draw, world)
  local given, boxed = checked_picture(name, width, height, draw), {}
  local format = BACKENDS[given.name:match("%.(%a+)$")]
  if not format then error(("a picture's name ends in .png or .svg, unlike '%s'"):format(name), 2) end
  staging:whole_file(name, function(file)
    local backend = require(format).new(file, given.width, given.height)
    draw(new_canvas(backend, given.width, given.height, boxed))
    backend:finish(world and origin(world))
  end)
  if world then warn_of_boxes(world, name, boxed) end
end

---@class Film
---@field sample fun(draw: fun(canvas: table)) adds a picture's colours to the palette; only before the first frame
---@field frame fun(seconds: number, draw: fun(canvas: table)): integer returns the file's bytes so far

---Writes a GIF that loops.
---@param staging Staging
---@param name string
---@param width integer
---@param height integer
---@param shoot fun(film: Film)
---@param world World
local function animation(staging, name, width, height, shoot, world)
  local given, boxed, bytes = checked_picture(name, width, height, shoot), {}, 0
  staging:whole_file(name, function(file)
    local gif = media.gif(given.width, given.height, origin(world))
    ---@param draw fun(canvas: table)
    ---@return any surface
    local function drawn(draw)
      local backend = require(BACKENDS.png).new(file, given.width, given.height)
      draw(new_canvas(backend, given.width, given.height, boxed))
      return backend:release()
    end
    shoot {
      sample = function(draw)
        local surface = drawn(draw)
        gif:sample(surface)
        surface:close()
      end,
      frame = function(seconds, draw)
        limits.next_step()
        local surface = drawn(draw)
        local data = gif:frame(surface, math.floor(seconds * 100 + 0.5))
        surface:close()
        file:write(data)
        bytes = bytes + #data
        return bytes
      end,
    }
    file:write(gif:finish())
  end)
  warn_of_boxes(world, name, boxed)
end

---Writes a PDF. Its canvas measures in points, has no `map`, and begins each page with `canvas:page(bookmark)`.
---@param staging Staging
---@param name string
---@param paper { width: number, height: number, title: string }
---@param draw fun(canvas: table)
---@param world World
local function document(staging, name, paper, draw, world)
  local boxed = {}
  ---@param text string
  ---@return string
  local function checked(text) return options.text { text = text, size = 1 }.text end
  staging:whole_file(name, function(file)
    local backend = require("wgsim.canvas.pdf").new(file, paper.width, paper.height, checked(paper.title))
    local canvas = new_canvas(backend, paper.width, paper.height, boxed)
    canvas.map = nil
    ---@param bookmark string
    function canvas.page(_, bookmark)
      limits.next_step()
      backend:page(checked(bookmark))
    end
    draw(canvas)
    backend:finish(origin(world))
  end)
  warn_of_boxes(world, name, boxed)
end

return { picture = picture, animation = animation, document = document }
