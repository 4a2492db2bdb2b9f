-- Letters the entries of a `label` rule along their shapes, largest first, as room allows.

local lifetime = require("wgsim.world.lifetime")
local region = require("map.region")
local Space = require("map.space")

local place_names = { NAMELESS_SEA = -1 }

local CAPITAL_HEIGHT = 0.66 -- ems
local MOST_IDS = 1 << 16
local MOST_SAMPLES = 400 -- of a shape's hexes
local TRIES_PER_NAME = 3 -- entries that are looked at for each that may be named
local MORE_IN_A_REGION = 2

-- A name inside an area is at most this share of the room there, needs this many ems of height, and arches so far.
local INSIDE_SIZE, INSIDE_HEIGHT, INSIDE_BEND, INSIDE_SPOTS = 0.3, 2.2, 20, 4
local SLANTS = { 0, -20, 20, -45, 45, -70, 70 }
local SLANT_COST = 0.005 -- for each degree

local SIDES = { { 0, 1 }, { 0, -1 }, { 1, 0 }, { -1, 0 } }
local AXIS_SPILL, STEEPEST = 1.7, 75 -- how much longer than its range a name may be; degrees
local MOST_AXIS_STEPS = 6
local ELBOW_ROOM = 0.35 -- ems that a name keeps clear at each end
local LEAST_STRAIGHTNESS, MOST_COURSE_BEND, STRETCHES_TRIED = 0.78, 50, 6

---@param label table
---@param id integer
---@return integer key of its area in a survey
local function key_of(label, id)
  return -(label.id * MOST_IDS + id)
end

---@param world table
---@param label table
---@return integer[] ids of the entries that it letters
local function ids_of(world, label)
  local ids = {}
  for id, entry in world[label.list]:each() do
    if (entry.title or entry.name) and (not label.kind or entry.kind == label.kind) then
      ids[#ids + 1] = id < MOST_IDS and lifetime.holds(entry, world.turn) and id or nil
    end
  end
  return ids
end

---@param world table
---@param label table
---@return table expression the key of the entry in each hex, or 0
function place_names.keys(world, label)
  local keys = { [0] = 0 }
  for _, id in ipairs(ids_of(world, label)) do keys[id] = key_of(label, id) end
  return lookup(keys, world[label.layer], 0)
end

---@class Outline where an entry's hexes lie in the picture
---@field id integer
---@field cells table those in sight
---@field width number of its name, in ems
---@field smallest number pixels to the em
---@field largest number

---@param scene Scene
---@param cells table
---@return number[] xs of some of them, on one side of the seam
---@return number[] ys
local function points_of(scene, cells)
  local xs, ys, period = {}, {}, scene.world.columns * scene.hex_width
  for index = 1, #cells, math.ceil(#cells / MOST_SAMPLES) do
    local x, y = scene.map:center(cells[index])
    if not scene.world.wrap or math.abs(x - (xs[1] or x)) < period / 2 then xs[#xs + 1], ys[#ys + 1] = x, y end
  end
  return xs, ys
end

-- Each way to fit a name returns the places to try, best first: footprints with a `size`, and perhaps a `bend`.
---@type table<string, fun(scene: Scene, outline: Outline, label: table, survey: Survey): table[]>
local FITS = {}

function FITS.inside(_, outline, label, survey)
  local key, places = key_of(label, outline.id), {}
  for _, spot in ipairs(survey:spots(key, INSIDE_SPOTS, 1)) do
    if spot.room * INSIDE_SIZE >= outline.smallest then
      for _, angle in ipairs(SLANTS) do
        local size = math.min(survey:fit(key, spot, angle, outline.width, INSIDE_HEIGHT), spot.room * INSIDE_SIZE)
        size = math.min(size, outline.largest)
        places[#places + 1] = size >= outline.smallest and { x = spot.x, y = spot.y, angle = angle, size = size,
          bend = INSIDE_BEND, score = size * (1 - SLANT_COST * math.abs(angle)) } or nil
      end
    end
  end
  table.sort(places, function(a, b) return a.score > b.score end)
  return places
end

function FITS.axis(scene, outline)
  local xs, ys = points_of(scene, outline.cells)
  local x, y, xx, xy, yy = 0, 0, 0, 0, 0
  for i = 1, #xs do x, y = x + xs[i] / #xs, y + ys[i] / #xs end
  for i = 1, #xs do
    local dx, dy = xs[i] - x, ys[i] - y
    xx, xy, yy = xx + dx * dx / #xs, xy + dx * dy / #xs, yy + dy * dy / #xs
  end
  local spread = math.sqrt((xx - yy) ^ 2 + 4 * xy * xy)
  local length = math.sqrt(6 * (xx + yy + spread)) + scene.hex_width -- of an even bar with that variance
  local breadth = math.sqrt(6 * math.max(xx + yy - spread, 0))
  local size = math.min(length * AXIS_SPILL / outline.width, outline.largest)
  if size < outline.smallest then return {} end
  local angle = spread > (xx + yy) / 4 and clamp(math.deg(math.atan(2 * xy, xx - yy)) / 2, -STEEPEST, STEEPEST) or 0
  local middle, places = { x = x, y = y, angle = angle }, {}
  for _, tried in ipairs { math.max(size / AXIS_SPILL, outline.smallest), outline.smallest } do
    -- From the axis outwards, to either side in turn, as far as the foot of the range.
    for step = 1, 2 * math.min(math.ceil((breadth / 2 + scene.hex_width) / tried), MOST_AXIS_STEPS) + 3 do
      local place = { angle = angle, size = tried }
      place.x, place.y = Space.offset(middle, 0, step // 2 * (step % 2 == 0 and tried or -tried))
      places[#places + 1] = place
    end
  end
  return places
end

function FITS.beside(scene, outline)
  local xs, ys = points_of(scene, outline.cells)
  local across = math.sqrt(#outline.cells) * scene.hex_width
  if across < outline.smallest * 1.6 then return {} end
  local size = clamp(across / 5, outline.smallest, outline.largest)
  local middle = { x = 0, y = 0, size = size }
  for i = 1, #xs do middle.x, middle.y = middle.x + xs[i] / #xs, middle.y + ys[i] / #xs end
  local places, gap = { middle }, scene.hex_width * 0.7 + size * 0.8
  for _, side in ipairs(SIDES) do
    -- The hex that reaches farthest that way, and not far to either side.
    local farthest, most = 1, -math.huge
    for i = 1, #xs do
      local dx, dy = xs[i] - middle.x, ys[i] - middle.y
      local reach = dx * side[1] + dy * side[2] - math.abs(dx * side[2] + dy * side[1]) / 2
      if reach > most then farthest, most = i, reach end
    end
    for _, away in ipairs { gap, gap + size * 0.7 } do
      places[#places + 1] = { x = xs[farthest] + side[1] * (away + size * outline.width / 2),
        y = ys[farthest] + side[2] * away, size = size }
    end
  end
  return places
end

---@param scene Scene
---@param start integer
---@param onward table<integer, integer> the next cell, for each one in sight
---@param length number pixels
---@return table? stretch a footprint with its `bend`, if the course is fairly straight for that long
local function stretch_from(scene, start, onward, length)
  local x1, y1 = scene.map:center(start)
  local xs, ys, cell, chord = { x1 }, { y1 }, start, 0
  while chord < length do
    cell = onward[cell]
    if not onward[cell] or #xs * scene.hex_width * LEAST_STRAIGHTNESS > length + 2 * scene.hex_width then return nil end
    local x, y = scene.map:center(cell)
    if math.abs(x - xs[#xs]) > 2 * scene.hex_width then return nil end
    xs[#xs + 1], ys[#ys + 1], chord = x, y, math.sqrt((x - x1) ^ 2 + (y - y1) ^ 2)
  end
  local dx, dy = (xs[#xs] - x1) / chord, (ys[#ys] - y1) / chord
  if dx < 0 then dx, dy = -dx, -dy end
  local mean, low, high = 0, 0, 0
  for i = 1, #xs do
    local down = (ys[i] - y1) * dx - (xs[i] - x1) * dy
    mean, low, high = mean + down / #xs, math.min(low, down), math.max(high, down)
  end
  return { x = (x1 + xs[#xs]) / 2, y = (y1 + ys[#ys]) / 2, angle = math.deg(math.atan(dy, dx)), low = low, high = high,
    bend = clamp(math.deg(-12 * mean / chord), -MOST_COURSE_BEND, MOST_COURSE_BEND), mean = mean }
end

function FITS.course(scene, outline, label)
  local cells, onward, stretches, places = outline.cells:array(), {}, {}, {}
  for index, cell in ipairs(outline.cells:values(scene.world[label.along])) do onward[cells[index]] = cell end
  local size = clamp(#cells * scene.hex_width / outline.width / 4, outline.smallest, outline.largest)
  for index = 1, #cells, math.ceil(#cells / MOST_SAMPLES * 8) do
    stretches[#stretches + 1] = stretch_from(scene, cells[index], onward, size * outline.width * 0.8)
  end
  table.sort(stretches, function(a, b) return a.high - a.low < b.high - b.low end)
  for index = 1, math.min(#stretches, STRETCHES_TRIED) do
    local stretch = stretches[index]
    for side = -1, 1, 2 do
      local place = { angle = stretch.angle, size = size, bend = stretch.bend }
      local edge = side < 0 and stretch.low or stretch.high
      place.x, place.y = Space.offset(stretch, 0, (edge + stretch.mean) / 2 + side * (size * 0.6 + 3 * scene.pen))
      places[#places + 1] = place
    end
  end
  return places
end

---@param scene Scene
---@param place Footprint|{ size: number }
---@param mask table
---@return boolean
local function lies_on(scene, place, mask)
  local steps = math.ceil(place.width / math.max(scene.hex_width * 0.8, place.size / 2))
  for step = 0, steps do
    for side = -1, 1, 2 do
      local x, y = Space.offset(place, (step / steps - 0.5) * place.width, side * place.size * 0.6)
      if not mask[region.cell_at(scene, x, y)] then return false end
    end
  end
  return true
end

---@param scene Scene
---@param survey Survey
---@param label table
---@param id integer
---@param cells table
---@return boolean named
local function name_entry(scene, survey, label, id, cells)
  local entry = scene.world[label.list][id]
  local text = { text = entry.title or entry.name, size = 1, align = "center", color = label.color, halo = label.halo,
    opacity = label.opacity, italic = label.italic, capitals = label.capitals, spacing = label.spacing }
  local outline = { id = id, cells = cells, width = math.max(scene.canvas:text_width(text), 1),
    smallest = label.smallest * scene.type_unit, largest = label.largest * scene.type_unit }
  local mask = label.on and scene.world:matches(label.on)
  for _, place in ipairs(FITS[label.fit](scene, outline, label, survey)) do
    place.width = place.size * (outline.width + 2 * ELBOW_ROOM)
    local arch = place.width * math.rad(place.bend or 0) / 8
    place.height = place.size + math.abs(arch)
    if (not mask or lies_on(scene, place, mask)) and scene.space:claim(place) then
      text.size, text.angle, text.bend = place.size, place.angle, place.bend
      text.x, text.y = Space.offset(place, 0, place.size * CAPITAL_HEIGHT * 0.42 - arch / 2)
      table.insert(scene.labels, text)
      return true
    end
  end
  return false
end

---@param scene Scene
---@param survey Survey
---@param label table
function place_names.place(scene, survey, label)
  local world, layer, ids = scene.world, scene.world[label.layer], {}
  local mask = place_names.keys(world, label):ne(0)
  local groups = world:cells(scene.region.mask and mask & scene.region.mask or mask):group(layer)
  for id in pairs(groups) do ids[#ids + 1] = id end
  local subject = scene.region.subject and scene.region.subject.list == label.list and scene.region.subject.id
  table.sort(ids, function(a, b) return b ~= subject and (a == subject or #groups[a] > #groups[b]) end)
  local left = (label.most or tuning.map_labels.seas) * (scene.region.mask and MORE_IN_A_REGION or 1)
  for index = 1, math.min(#ids, left * TRIES_PER_NAME) do
    if left > 0 and name_entry(scene, survey, label, ids[index], groups[ids[index]]) then left = left - 1 end
  end
end

return place_names
