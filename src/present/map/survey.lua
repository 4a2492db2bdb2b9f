-- Finds where in an area a line of text has most room. It works on a coarse grid of samples, so that the cost does not
-- grow with the world.

---@class Survey
---@field box CanvasBox
---@field step number pixels between samples
---@field stride integer
---@field keys integer[] by sample; false in the border round the map
---@field depth number[] samples to the nearest with another key
---@field members table<integer, integer[]> the samples of each key
---@field found table<integer, { most: integer, apart: number, spots: Spot[] }> the last search of each key
local Survey = {}
Survey.__index = Survey

---@class Spot
---@field x number
---@field y number
---@field room number pixels to the edge of the area

local SAMPLES_ALONG = 132
local DIAGONAL = 1.4

---@param self Survey
local function measure_depth(self)
  local keys, depth, stride = self.keys, self.depth, self.stride
  for _, way in ipairs { 1, -1 } do
    local first, last = stride + 2, #keys - stride - 1
    for at = way == 1 and first or last, way == 1 and last or first, way do
      local key = keys[at]
      if key and key ~= 0 then
        local back, up = at - way, at - way * stride
        local least, other = depth[at], keys[back] == key and depth[back] + 1 or 0.5
        if other < least then least = other end
        other = keys[up] == key and depth[up] + 1 or 0.5
        if other < least then least = other end
        other = keys[up - 1] == key and depth[up - 1] + DIAGONAL or DIAGONAL / 2
        if other < least then least = other end
        other = keys[up + 1] == key and depth[up + 1] + DIAGONAL or DIAGONAL / 2
        depth[at] = other < least and other or least
      end
    end
  end
end

---@param world table
---@param box CanvasBox
---@param key table an expression of whole numbers; 0 is no area
---@param region Region the hexes in the box
---@return Survey
function Survey.new(world, box, key, region)
  local step = math.max(box.width, box.height) / SAMPLES_ALONG
  local columns, rows = math.max(1, math.floor(box.width / step)), math.max(1, math.floor(box.height / step))
  local cells, width, first_x, map_width = {}, region.width, region.x, world.columns
  local hexes_per_step = step / box.width * (width + 0.5)
  for row = 0, rows - 1 do
    local y = region.y + math.min(math.floor((row + 0.5) * step / box.height * region.height), region.height - 1)
    for column = 0, columns - 1 do
      local x = ((column + 0.5) * hexes_per_step - y % 2 / 2) // 1 | 0
      x = first_x + (x < 0 and 0 or x < width and x or width - 1)
      cells[row * columns + column + 1] = y * map_width + x % map_width
    end
  end
  local values = world:cells(cells):values(key)
  local self = { box = box, step = step, stride = columns + 2, keys = {}, depth = {}, members = {}, found = {} }
  local keys, depth, members, at = self.keys, self.depth, self.members, 0
  for row = -1, rows do
    for column = -1, columns do
      local index = row >= 0 and row < rows and column >= 0 and column < columns and row * columns + column + 1
      local value = index and values[index]
      at = at + 1
      keys[at], depth[at] = value, math.huge
      if value and value ~= 0 then
        local list = members[value] or {}
        members[value], list[#list + 1] = list, at
      end
    end
  end
  measure_depth(self)
  return setmetatable(self, Survey)
end

---@param key integer
---@param x number
---@param y number
---@return number pixels from the point to the edge of the key's area; 0 outside it
function Survey:room(key, x, y)
  local column, row = (x - self.box.x) // self.step + 1, (y - self.box.y) // self.step + 1
  local at = row * self.stride + column + 1
  return column >= 0 and column < self.stride and self.keys[at] == key and self.depth[at] * self.step or 0
end

---@param key integer
---@return number x of the area's centre of mass
---@return number y
---@return number span the side of a square as large
function Survey:middle(key)
  local members, columns, rows = self.members[key] or { 1 }, 0, 0
  for _, at in ipairs(members) do columns, rows = columns + (at - 1) % self.stride, rows + (at - 1) // self.stride end
  return self.box.x + (columns / #members - 0.5) * self.step, self.box.y + (rows / #members - 0.5) * self.step,
    math.sqrt(#members) * self.step
end

---@param key integer
---@return number area in square pixels
function Survey:area(key)
  return #(self.members[key] or {}) * self.step * self.step
end

---Leaves the connected part at a point out of later searches.
---@param key integer
---@param x number
---@param y number
function Survey:drop_part(key, x, y)
  local keys, stride, rest = self.keys, self.stride, {}
  local start = math.floor((y - self.box.y) // self.step + 1) * stride + math.floor((x - self.box.x) // self.step) + 2
  local queue, reached, ways = { start }, { [start] = true }, { -1, 1, -stride, stride }
  for _, at in ipairs(queue) do
    for way = 1, #ways do
      local other = at + ways[way]
      if keys[other] == key and not reached[other] then reached[other], queue[#queue + 1] = true, other end
    end
  end
  for _, at in ipairs(self.members[key]) do
    if not reached[at] then rest[#rest + 1] = at end
  end
  self.members[key], self.found[key] = rest, nil
end

---The roomiest places in the key's area, best first.
---@param key integer
---@param most integer
---@param apart number how far each keeps from the earlier ones, as a multiple of their room
---@return Spot[]
function Survey:spots(key, most, apart)
  local known = self.found[key] -- a sea is searched for its name, and again for the compass
  if known and known.most == most and known.apart == apart then return known.spots end
  local spots, members, depth, stride = {}, self.members[key] or {}, self.depth, self.stride
  local columns, rows, squares, is_near = {}, {}, {}, {}
  for count = 0, most - 1 do
    local best, deepest = nil, -1
    for i = 1, #members do
      local at = members[i]
      if depth[at] > deepest and not is_near[at] then
        local column, row, earlier = (at - 1) % stride, (at - 1) // stride, count
        while earlier > 0 do
          local dx, dy = column - columns[earlier], row - rows[earlier]
          if dx * dx + dy * dy <= squares[earlier] then break end
          earlier = earlier - 1
        end
        if earlier > 0 then is_near[at] = true else best, deepest = at, depth[at] end
      end
    end
    if not best then break end
    local column, row, reach = (best - 1) % stride, (best - 1) // stride, deepest * apart
    columns[count + 1], rows[count + 1], squares[count + 1] = column, row, reach * reach
    spots[count + 1] = {
      x = self.box.x + (column - 0.5) * self.step, y = self.box.y + (row - 0.5) * self.step, room = deepest * self.step,
    }
  end
  self.found[key] = { most = most, apart = apart, spots = spots }
  return spots
end

---The largest text that fits the key's area, centred on a spot.
---@param key integer
---@param spot Spot
---@param angle number degrees
---@param width number of the text, in ems
---@param height number of the text, in ems
---@return number size
function Survey:fit(key, spot, angle, width, height)
  local dx, dy = math.cos(math.rad(angle)), math.sin(math.rad(angle))
  local room, reach = spot.room, 0
  while true do
    local next_reach = reach + self.step
    local ahead = math.min(room, self:room(key, spot.x + dx * next_reach, spot.y + dy * next_reach),
      self:room(key, spot.x - dx * next_reach, spot.y - dy * next_reach))
    if ahead / height < next_reach / width then
      return 2 * math.max(math.min(room / height, (reach + self.step / 2) / width), ahead / height)
    end
    room, reach = ahead, next_reach
  end
end

return Survey
