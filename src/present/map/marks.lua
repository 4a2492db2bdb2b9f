-- Turns mark rules into symbols at places in the picture.

local colors = require("map.colors")
local lifetime = require("wgsim.world.lifetime")
local Space = require("map.space")

local marks = {}

---@class MarkLook
---@field symbol table
---@field color integer
---@field size number hex widths
---@field legend string?
---@field label string?
---@field letters string?
---@field rank number? if it shows only as room allows, greatest first

---@class PlacedMark: MarkLook
---@field group string? its rule's name
---@field cell integer?
---@field x number
---@field y number
---@field size number pixels
---@field hidden boolean? it has a rank, and found no room
---@field tall boolean? it is scenery that names go round

local SMALLEST_PIXELS, SMALLEST_RANKED, SMALLEST_LETTERED = 5, 3, 11

-- One rule's marks may cover the map this many times over before some are left out.
local MOST_COVER = 1

-- Scenery strays this many hex widths from its centre, and varies this much in size.
local STRAY, SIZE_VARIETY = 0.33, 0.14

-- On hexes wider than this, scenery and ranked marks stop growing. Scenery keeps this share of its size apart.
local SCENERY_HEX, MOST_TO_A_HEX, ELBOW_ROOM = 19, 12, 0.36
local CLEARING = 0.2 -- of its size: how far scenery keeps from names and marks
local TALL_FROM, TALL_REACH = 1, 0.3 -- names go round scenery of this many hex widths, by this share of its size
local LUCK_HEXES, LUCK_FOLDS = 0.37, 256 -- noise this fine, folded so often, is even from 0 to 1
local LETTER_SIZE = 0.56

-- For the viewer.
marks.MEASURES = {
  smallest = SMALLEST_PIXELS, smallest_ranked = SMALLEST_RANKED, smallest_lettered = SMALLEST_LETTERED,
  most_cover = MOST_COVER, stray = STRAY, size_variety = SIZE_VARIETY, scenery_hex = SCENERY_HEX,
  most_to_a_hex = MOST_TO_A_HEX, letter_size = LETTER_SIZE,
}

---@param scene Scene
---@param mark table
---@param size number hex widths
---@param ranked? boolean
---@return number pixels
local function pixels_of(scene, mark, size, ranked)
  local least = (mark.min_pixels or 0) * scene.unit
  if not (mark.scatter or ranked) then return math.max(size * scene.hex_width, least) end
  local hex_width = math.min(scene.hex_width, SCENERY_HEX * scene.pen)
  return size * math.max(hex_width, mark.size > 0 and least / mark.size or 0)
end

---@param world table
---@param mark table
---@return table? mask
function marks.mask(world, mark)
  if mark.on then return world:matches(mark.on) end
  if not mark.layer or mark.list then return nil end
  local layer = rules.layer[mark.layer]
  if layer.of or layer.names then
    return tabulate(function(value) return value ~= nil and value ~= "none" end, world[mark.layer])
  end
  return world[mark.layer]:ne(0)
end

---Calls `visit` with each cell to mark, and the item that `style` is given for it.
---@param scene Scene
---@param mark table
---@param visit fun(cell: integer, item: any, round: integer?)
local function each_site(scene, mark, visit)
  local world, mask = scene.world, marks.mask(scene.world, mark)
  if scene.region.mask then mask = mask and mask & scene.region.mask or scene.region.mask end
  if mark.list then
    mask = mask and world:snapshot(mask)
    if defined("list", mark.list) then
      for _, entry in world[mark.list]:each() do
        local ended = mark.lingers and select(2, lifetime.of(entry))
        local is_gone = entry.beyond or ended and world.turn > ended + mark.lingers
        if entry.cell and not is_gone and (not mask or mask[entry.cell]) then visit(entry.cell, entry) end
      end
    end
    return
  end
  local cells, layer = mask and world:cells(mask) or world.all, mark.layer and world[mark.layer]
  local pixels = math.max(pixels_of(scene, mark, mark.size), SMALLEST_PIXELS)
  local each = math.min(1, MOST_COVER * scene.box.width * scene.box.height / (pixels * pixels * #cells))
  if mark.scatter then
    if pixels == SMALLEST_PIXELS then return end
    each = math.min(mark.scatter * (mark.size * scene.hex_width / pixels) ^ 2, MOST_TO_A_HEX)
  end
  local rounds = math.ceil(each)
  for round = 1, rounds do
    -- By the place alone, so that a tree stands still from year to year while the forest round it changes.
    local luck = noise(("picture mark %s %d"):format(mark.name, round), { hexes = LUCK_HEXES }):abs() * LUCK_FOLDS % 1
    for cell in (each == rounds and cells or cells:where(luck:lt(each / rounds))):each() do
      visit(cell, layer and layer[cell], round)
    end
  end
end

---@param mark table
---@param item any a list's entry or a layer's value
---@param world table
---@return MarkLook|false look false if it is skipped
function marks.look(mark, item, world)
  local look = mark.style and mark.style(item, world)
  if look == false then return false end
  look = type(look) == "table" and look or {}
  local symbol = type(look.symbol) == "string" and rules.symbol[look.symbol] or look.symbol
  local color = colors.read(look.color or mark.color)
  if not color then fail(("the style of mark '%s' gave a colour that is not like \"#80a0c0\""):format(mark.name)) end
  return {
    symbol = symbol or mark.symbol or rules.symbol.dot, color = color, size = look.size or mark.size,
    legend = look.legend or mark.legend, label = look.label, letters = look.letters, rank = tonumber(look.rank),
  }
end

---@param cell integer
---@param salt integer
---@return integer bits 32 that look random
local function scramble(cell, salt)
  local bits = (cell + (salt << 32)) * 0x9E3779B97F4A7C15
  return (bits ~ bits >> 29) * 0xBF58476D1CE4E5B9 >> 32
end

---Fills in `scene.marks` and `scene.scenery`, whose places are in hex widths from their cell until `marks.locate`.
---@param scene Scene
---@param mark table
---@return LegendEntry[]
function marks.gather(scene, mark)
  local world, entries, sizes = scene.world, {}, {}
  each_site(scene, mark, function(cell, item, round)
    local placed = marks.look(mark, item, world) --[[@as PlacedMark]]
    if not placed then return end
    local size = placed.size
    placed.group, placed.cell, placed.x, placed.y = mark.name, cell, 0, 0
    placed.size = pixels_of(scene, mark, placed.size, placed.rank ~= nil)
    if placed.size < (placed.rank and SMALLEST_RANKED or SMALLEST_PIXELS) then return end
    if mark.scatter then
      local bits = scramble(cell, mark.id * MOST_TO_A_HEX + (round or 0))
      placed.x, placed.y = ((bits & 255) / 127.5 - 1) * STRAY, ((bits >> 8 & 255) / 127.5 - 1) * STRAY
      placed.size, placed.tall = placed.size * (1 + SIZE_VARIETY * ((bits >> 16) % 3 - 1)), mark.size >= TALL_FROM
    end
    table.insert(mark.scatter and scene.scenery or scene.marks, placed)
    local text = placed.legend
    if text and not sizes[text] then
      entries[#entries + 1] = { text = text, symbol = placed.symbol, color = placed.color, letters = placed.letters }
      sizes[text] = size
    end
  end)
  table.sort(entries, function(a, b) -- largest first, so that towns are keyed by rank
    if sizes[a.text] ~= sizes[b.text] then return sizes[a.text] > sizes[b.text] end
    return a.text < b.text
  end)
  return entries
end

---Gives every mark its place in pixels, and tall scenery its room.
---@param scene Scene
function marks.locate(scene)
  for _, list in ipairs { scene.scenery, scene.marks } do
    for _, placed in ipairs(list) do
      local x, y = scene.map:center(placed.cell)
      placed.x, placed.y = x + placed.x * scene.hex_width, y + placed.y * scene.hex_width
      if placed.tall then scene.space:take_square(placed.x, placed.y, placed.size * TALL_REACH, Space.PEAK) end
    end
  end
end

---@param canvas table
---@param placed PlacedMark
function marks.draw_one(canvas, placed)
  canvas:symbol { symbol = placed.symbol, x = placed.x, y = placed.y, size = placed.size, color = placed.color }
  if not placed.letters or placed.size < SMALLEST_LETTERED then return end
  local size = placed.size * LETTER_SIZE
  canvas:text { text = placed.letters, x = placed.x, y = placed.y + size * 0.31, size = size, align = "center",
    bold = true, color = colors.is_light(placed.color) and tuning.map_labels.ink or 0xFFFFFF }
end

---@param space Space
---@param placed PlacedMark scenery
---@return boolean
local function is_clear(space, placed)
  local hold = space:hold_within(placed.x, placed.y, placed.size * CLEARING)
  if not placed.tall then return hold == 0 or hold == Space.PEAK end
  return hold <= Space.PEAK and space:hold_within(placed.x, placed.y, placed.size * TALL_REACH) < Space.NAME
end

---Draws from north to south, so that nearer things hide farther ones. It leaves clearings for names and marks.
---@param scene Scene
function marks.draw_scenery(scene)
  local rows, grown = {}, Space.new(scene.box, scene.space.step * 0.6)
  for index = #scene.scenery, 1, -1 do -- later rules go first
    local placed = scene.scenery[index]
    local free = grown:hold(placed.x, placed.y) == 0
    if free and is_clear(scene.space, placed) then
      grown:take_square(placed.x, placed.y, placed.size * ELBOW_ROOM, Space.FIRM)
      local foot = math.floor(placed.y + placed.size * 0.3)
      rows[foot] = rows[foot] or {}
      table.insert(rows[foot], placed)
    end
  end
  for _, row in pairs(rows) do
    for _, placed in ipairs(row) do marks.draw_one(scene.canvas, placed) end
  end
end

---@param scene Scene
function marks.draw(scene)
  local list, index = scene.marks, 1
  while list[index] do
    local group = list[index].group
    scene.canvas:group(group, function()
      while list[index] and list[index].group == group do
        if not list[index].hidden then marks.draw_one(scene.canvas, list[index]) end
        index = index + 1
      end
    end)
  end
end

return marks
