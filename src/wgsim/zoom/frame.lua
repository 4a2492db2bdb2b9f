-- Where a zoom's hexes lie on its parent's. All zooms by one factor share a lattice, so two that overlap agree.
local errors = require("wgsim.runtime.errors")

local frames = {}

local USUAL_HEXES, MOST_USUAL_FACTOR = 10240, 32
-- Below this, the centres of two of the parent's hexes could fall in one of the zoom's.
local LEAST_FACTOR = 1.2

---@class Frame
---@field parent World
---@field factor number its hexes to one step of the parent
---@field columns integer
---@field rows integer
---@field left integer its first column, counted in its own hexes from the parent's first
---@field top integer even, so that the same rows are shifted in every zoom
local Frame = {}
Frame.__index = Frame

---@param value number
---@return integer
local function round(value)
  return math.floor(value + 0.5)
end

---@param parent World
---@param area Region
---@param columns? integer
---@param rows? integer
---@return Frame frame centred on the area, with more around it if the size has other proportions
function frames.new(parent, area, columns, rows)
  if not (columns and rows) then
    local factor = math.min(math.max(round(math.sqrt(USUAL_HEXES / (area.width * area.height))), 2), MOST_USUAL_FACTOR)
    columns, rows = area.width * factor, area.height * factor
  end
  local factor = math.min(columns / area.width, rows / area.height)
  if factor < LEAST_FACTOR then
    errors.usage(("the focus has %dx%d hexes, so a zoom of %dx%d is no finer. Twice as fine is --size %dx%d")
      :format(area.width, area.height, columns, rows, 2 * area.width, 2 * area.height))
  end
  factor = math.max(factor, columns / parent.columns, rows / parent.rows)
  local width, height = columns / factor, rows / factor
  local x, y = area.x + (area.width - width) / 2, area.y + (area.height - height) / 2
  x = parent.wrap and x % parent.columns or math.max(math.min(x, parent.columns - width), 0)
  y = math.max(math.min(y, parent.rows - height), 0)
  return setmetatable({
    parent = parent, factor = factor, columns = columns, rows = rows,
    left = math.ceil((x - 0.25) * factor), top = math.ceil((y - 0.5) * factor / 2) * 2,
  }, Frame)
end

---@return Origin
function Frame:origin()
  local parent, factor = self.parent, self.factor
  local outer = parent._shape.origin or { left = 0, top = 0, around = parent.wrap and parent.columns or 0 }
  return {
    left = round(outer.left * factor) + self.left, top = round(outer.top * factor) + self.top,
    around = round(outer.around * factor),
  }
end

---@param cell integer of the parent
---@return integer cell the zoom's hex at its middle, or else the nearest on the edge
---@return boolean inside
function Frame:middle(cell)
  local parent, factor = self.parent, self.factor
  local x, y = cell % parent.columns, cell // parent.columns
  local row = round(y * factor) - self.top
  local column = (x + y % 2 / 2) * factor - row % 2 / 2 - self.left
  if parent.wrap then
    local around = parent.columns * factor
    local unseen = (around - self.columns + 1) / 2
    column = (column + unseen) % around - unseen
  end
  column = round(column)
  local near_column = math.max(math.min(column, self.columns - 1), 0)
  local near_row = math.max(math.min(row, self.rows - 1), 0)
  return near_row * self.columns + near_column, near_column == column and near_row == row
end

---@return integer[] cells of the parent, whose middles lie in the frame
function Frame:covered()
  local parent, factor, found = self.parent, self.factor, {}
  local first = math.floor(self.left / factor) - 1
  local last = math.min(math.ceil((self.left + self.columns) / factor), first + parent.columns - 1)
  if not parent.wrap then first, last = math.max(first, 0), math.min(last + 1, parent.columns - 1) end
  for y = math.max(math.floor(self.top / factor), 0), math.ceil((self.top + self.rows) / factor) do
    for x = first, last do
      local cell = parent:cell(x, y)
      found[#found + 1] = cell and select(2, self:middle(cell)) and cell or nil
    end
  end
  return found
end

return frames
