-- Reads a parent's layers on a zoom's hexes. Each of those lies in a triangle between three of the parent's middles.
local evaluate = require("wgsim.expr.evaluate")
local expr = require("wgsim.expr.expr")
local names = require("wgsim.expr.names")
local node = require("wgsim.expr.node")
local noise = require("wgsim.expr.noise")

local where = expr.where

local WANDER = 2.6 -- how far the lines between the parent's hexes stray
local FINEST, MOST_OCTAVES = 1.5, 8 -- hexes, of the smallest detail

---@class Corner
---@field cell Expr of the parent
---@field weight Expr the three add up to 1
---@field across Expr|number 0 or 1, along the row
---@field down Expr|number

---@class Sampling
---@field world World
---@field frame Frame
---@field covered integer[] the parent's cells whose middles lie in the frame
---@field middles Cells where those middles are
---@field corners Corner[]
---@field nearness Expr 1 at a middle, and less further off
---@field source Expr the parent's cell that each hex is part of, once `divide` has run
local Sampling = {}
Sampling.__index = Sampling

---@param world World
---@param frame Frame
---@return Corner[]
local function corners_of(world, frame)
  local parent, factor = frame.parent, frame.factor
  local row, x = (world.y + frame.top) / factor, world.x + frame.left
  if parent.wrap then x = x % (parent.columns * factor) end
  -- In axial coordinates the middles lie at whole numbers, and each square between them is two triangles.
  local slanted = (x - ((world.y + frame.top) / 2):floor()) / factor
  local q, r = world:snapshot(slanted:floor()), row:floor()
  local across, down = world:snapshot(slanted - q), row - r
  local far = (across + down):gt(1)
  local corners = {
    { across = far + 0, down = far + 0, weight = (across + down - 1):abs() },
    { across = 1, down = 0, weight = across:min(1 - down) },
    { across = 0, down = 1, weight = down:min(1 - across) },
  }
  for _, corner in ipairs(corners) do
    local y = r + corner.down
    local column = q + corner.across + (y / 2):floor()
    column = parent.wrap and column % parent.columns or column:clamp(0, parent.columns - 1)
    corner.cell = world:layer { type = "integer", min = 0, max = parent.cell_count - 1 }
    world.all:set(corner.cell, y:clamp(0, parent.rows - 1) * parent.columns + column)
    corner.weight = world:snapshot(corner.weight)
  end
  return corners
end

---@param world World
---@param frame Frame
---@return Sampling
function Sampling.new(world, frame)
  local covered, middles, corners = frame:covered(), {}, corners_of(world, frame)
  for place, cell in ipairs(covered) do
    middles[place] = frame:middle(cell)
    corners[1].cell[middles[place]] = cell
  end
  local cells = world:cells(middles)
  -- A factor that is not whole would leave them a little off.
  cells:set(corners[1].weight, 1, corners[2].weight, 0, corners[3].weight, 0)
  local nearness = corners[1].weight:max(corners[2].weight):max(corners[3].weight)
  return setmetatable({
    world = world, frame = frame, covered = covered, middles = cells, corners = corners, nearness = nearness,
  }, Sampling)
end

---@param value any an expression of the parent
---@return Table
function Sampling:table_of(value)
  local parent = self.frame.parent
  value = names.value(value)
  local layer = value._op == "load" and value._layer or evaluate.layer(parent, value, value._storage)
  return { layer = layer, low = value._low, high = value._high, whole = value._whole, domain = value._domain }
end

---@param value any an expression of the parent
---@param cell? Expr of the parent; by default, the one that the hex is part of
---@return Expr
function Sampling:sample(value, cell)
  return node.read(self:table_of(value), cell or self.source)
end

---@param value any an expression of the parent
---@param among? Expr a mask of the parent's hexes that count
---@return Expr layer that runs straight from each middle to the next
function Sampling:smooth(value, among)
  local values, counts = self:table_of(value), among and self:table_of(among)
  local sum, weights = node.operand(0), node.operand(0)
  values.domain = false
  for _, corner in ipairs(self.corners) do
    local weight = counts and corner.weight * node.read(counts, corner.cell) or corner.weight
    sum, weights = sum + node.read(values, corner.cell) * weight, weights + weight
  end
  return self.world:snapshot(counts and sum / weights:max(1e-6) or sum)
end

---@param name string
---@param size number of the largest features, in the parent's hexes
---@param ridged? boolean
---@return Expr noise with detail down to about two hexes
function Sampling:detail(name, size, ridged)
  local hexes = size * self.frame.factor
  local octaves = 1
  while octaves < MOST_OCTAVES and hexes / (1 << octaves) >= FINEST do octaves = octaves + 1 end
  return noise.noise(name, { hexes = hexes, octaves = octaves, gain = 0.6, ridged = ridged })
end

---Gives each hex to one of the parent's around it, along lines that wander.
---@param theirs Expr a value of the parent
---@param ours Expr which must be the same in the hex
function Sampling:divide(theirs, ours)
  local world, values = self.world, self:table_of(theirs)
  local lean_across = world:snapshot(self:detail("zoom_across", 0.9) * WANDER)
  local lean_down = world:snapshot(self:detail("zoom_down", 0.9) * WANDER)
  local source, best
  for _, corner in ipairs(self.corners) do
    local pull = corner.weight * (lean_across * corner.across + lean_down * corner.down):exp()
    pull = where(node.read(values, corner.cell):is(ours), pull, -1)
    source, best = source and where(pull:gt(best), corner.cell, source) or corner.cell, best and pull:max(best) or pull
  end
  self.source = world:snapshot(source)
end

return Sampling
