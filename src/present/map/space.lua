-- Which parts of the map are taken, so that names keep clear of each other and of symbols.

---@class Footprint a rectangle, turned about its centre
---@field x number
---@field y number
---@field width number
---@field height number
---@field angle number? degrees, clockwise

---@class Space
---@field box CanvasBox
---@field step number
---@field taken table<integer, integer> how firmly each square is held
---@field tried number[] room for the squares of one claim
local Space = {}
Space.__index = Space

-- A name that has nowhere else to go may cover a plain symbol, and at the last take a mountain's place. The greatest
-- may cover any symbol, but never a name.
Space.LOOSE, Space.PEAK, Space.FIRM, Space.NAME = 1, 2, 3, 4

local SQUARES_PER_ROW = 1 << 16

---@param box CanvasBox
---@param step number pixels along the side of the squares that it keeps track of
---@return Space
function Space.new(box, step)
  return setmetatable({ box = box, step = step, taken = {}, tried = {} }, Space)
end

---@param x number
---@param y number
---@return integer hold 0 if free
function Space:hold(x, y)
  return self.taken[y // self.step * SQUARES_PER_ROW + x // self.step] or 0
end

---@param x number
---@param y number
---@param reach number from the centre to each side
---@return integer hold the firmest in that square
function Space:hold_within(x, y, reach)
  local taken, step, firmest = self.taken, self.step, 0
  for row = (y - reach) // step, (y + reach) // step do
    for square = row * SQUARES_PER_ROW + (x - reach) // step, row * SQUARES_PER_ROW + (x + reach) // step do
      if (taken[square] or 0) > firmest then firmest = taken[square] end
    end
  end
  return firmest
end

---@param x number
---@param y number
---@param reach number from the centre to each side
---@param hold integer
function Space:take_square(x, y, reach, hold)
  local taken, step = self.taken, self.step
  for row = (y - reach) // step, (y + reach) // step do
    for square = row * SQUARES_PER_ROW + (x - reach) // step, row * SQUARES_PER_ROW + (x + reach) // step do
      if (taken[square] or 0) < hold then taken[square] = hold end
    end
  end
end

---@param footprint Footprint
---@return number x how far it reaches from its centre
---@return number y
function Space.reach(footprint)
  local angle = math.rad(footprint.angle or 0)
  local cosine, sine = math.abs(math.cos(angle)), math.abs(math.sin(angle))
  local width, height = footprint.width, footprint.height
  return (width * cosine + height * sine) / 2, (width * sine + height * cosine) / 2
end

---Takes the footprint for a name, if all of it is free and on the map.
---@param footprint Footprint
---@param over integer? the hold that still counts as free
---@return boolean
---@return integer? hold that was in its way, if one was
function Space:claim(footprint, over)
  over = over or 0
  local middle = self:hold(footprint.x, footprint.y)
  if middle > over then return false, middle end
  local box, step, taken, reach_x, reach_y = self.box, self.step, self.taken, Space.reach(footprint)
  if footprint.x - reach_x < box.x or footprint.x + reach_x > box.x + box.width then return false end
  if footprint.y - reach_y < box.y or footprint.y + reach_y > box.y + box.height then return false end
  local angle = math.rad(footprint.angle or 0)
  local cosine, sine = math.cos(angle), math.sin(angle)
  local width, height, squares = footprint.width, footprint.height, self.tried
  local columns, rows, count = width // step + 1, height // step + 1, 0
  -- From the middle row, where most claims fail.
  for index = 0, rows do
    local across = ((index + rows // 2) % (rows + 1) / rows - 0.5) * height
    local x, y = footprint.x - across * sine, footprint.y + across * cosine
    for column = 0, columns do
      local along = (column / columns - 0.5) * width
      local square = (y + along * sine) // step * SQUARES_PER_ROW + (x + along * cosine) // step
      if (taken[square] or 0) > over then return false, taken[square] end
      count = count + 1
      squares[count] = square
    end
  end
  for index = 1, count do taken[squares[index]] = Space.NAME end
  return true
end

---@param footprint Footprint
---@param along number
---@param down number
---@return number x of the point that far from its centre
---@return number y
function Space.offset(footprint, along, down)
  local cosine, sine = math.cos(math.rad(footprint.angle or 0)), math.sin(math.rad(footprint.angle or 0))
  return footprint.x + along * cosine - down * sine, footprint.y + along * sine + down * cosine
end

return Space
