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
local Space = {}
Space.__index = Space

-- A square under a plain symbol is held loosely: a name that has nowhere else to go may cover it.
Space.LOOSE, Space.FIRM = 1, 2

local SQUARES_PER_ROW = 1 << 16

---@param box CanvasBox
---@param step number pixels along the side of the squares that it keeps track of
---@return Space
function Space.new(box, step)
  return setmetatable({ box = box, step = step, taken = {} }, Space)
end

---Calls `visit` with points all over the footprint, until it returns true.
---@param footprint Footprint
---@param visit fun(x: number, y: number): boolean?
---@return boolean stopped
function Space:sweep(footprint, visit)
  local angle = math.rad(footprint.angle or 0)
  local cosine, sine = math.cos(angle), math.sin(angle)
  local columns, rows = footprint.width // self.step + 1, footprint.height // self.step + 1
  for column = 0, columns do
    local along = (column / columns - 0.5) * footprint.width
    for row = 0, rows do
      local across = (row / rows - 0.5) * footprint.height
      if visit(footprint.x + along * cosine - across * sine, footprint.y + along * sine + across * cosine) then
        return true
      end
    end
  end
  return false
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
---@param hold integer
function Space:take_square(x, y, reach, hold)
  local taken, step = self.taken, self.step
  for row = (y - reach) // step, (y + reach) // step do
    for square = row * SQUARES_PER_ROW + (x - reach) // step, row * SQUARES_PER_ROW + (x + reach) // step do
      if (taken[square] or 0) < hold then taken[square] = hold end
    end
  end
end

---Takes the footprint if all of it is free and on the map.
---@param footprint Footprint
---@param over integer? the hold that still counts as free
---@return boolean
function Space:claim(footprint, over)
  local left, top = self.box.x, self.box.y
  local right, bottom = left + self.box.width, top + self.box.height
  local blocked = self:sweep(footprint, function(x, y)
    return x < left or y < top or x > right or y > bottom or self:hold(x, y) > (over or 0)
  end)
  if not blocked then self:sweep(footprint, function(x, y) self:take_square(x, y, 0, Space.FIRM) end) end
  return not blocked
end

return Space
