-- Smooth curves along paths of cells. Paths that share hexes share their curve, and each stretch is traced once.

---@class Network
---@field scene Scene
---@field xs table<integer, number> where the curves bend, by cell
---@field ys table<integer, number>
---@field period number pixels round a world that wraps; else infinite
---@field traced table<integer, table<integer, boolean>> by cell, then by the pair of cells on either side
local Network = {}
Network.__index = Network

-- Straightens the zigzag of hexes: each round, a bend moves this share of the way to the middle of its two neighbours.
local ROUNDS, PULL = 2, 0.5
local LONGEST_STEP = 1.9 -- in hex widths. The ends of a longer one stay where they are

---@param x number
---@param near number
---@return number x on the same side of the seam as `near`
function Network:beside(x, near)
  local half = self.period / 2
  return x - near > half and x - self.period or near - x > half and x + self.period or x
end

---@param paths LinePath[]
---@return integer[] cells
---@return table<integer, integer[]|false> between each one's two neighbours; false at ends and junctions
local function nodes_of(paths)
  local order, between = {}, {}
  for _, path in ipairs(paths) do
    local cells = path.cells
    for index, cell in ipairs(cells) do
      local before, after, known = cells[index - 1], cells[index + 1], between[cell]
      if known == nil then
        order[#order + 1], between[cell] = cell, before and after and { before, after } or false
      elseif known and not (known[1] == before and known[2] == after or known[1] == after and known[2] == before) then
        between[cell] = false
      end
    end
  end
  return order, between
end

---@param scene Scene
---@param paths LinePath[]
---@return Network
function Network.new(scene, paths)
  local world, xs, ys = scene.world, {}, {}
  local period = world.wrap and world.columns * scene.hex_width or math.huge
  local self = setmetatable({ scene = scene, xs = xs, ys = ys, period = period, traced = {} }, Network)
  local cells, between = nodes_of(paths)
  for _, cell in ipairs(cells) do xs[cell], ys[cell] = scene.map:center(cell) end
  local longest = (2 * LONGEST_STEP * scene.hex_width) ^ 2
  for _ = 1, ROUNDS do
    for _, cell in ipairs(cells) do
      local pair, x, y = between[cell], xs[cell], ys[cell]
      if pair then
        local ax, ay, bx, by = self:beside(xs[pair[1]], x), ys[pair[1]], self:beside(xs[pair[2]], x), ys[pair[2]]
        local pull = (ax - x) ^ 2 + (ay - y) ^ 2 + (bx - x) ^ 2 + (by - y) ^ 2 < longest / 2 and PULL or 0
        xs[cell], ys[cell] = x + ((ax + bx) / 2 - x) * pull, y + ((ay + by) / 2 - y) * pull
      end
    end
  end
  return self
end

---@param before integer
---@param cell integer
---@param after integer
---@return boolean first whether no path has taken this bend yet
function Network:take(before, cell, after)
  local bends = self.traced[cell] or {}
  local pair = math.min(before, after) * self.scene.world.cell_count + math.max(before, after)
  local first = not bends[pair]
  self.traced[cell], bends[pair] = bends, true
  return first
end

---Adds path data for the bends of a path that are in sight and not yet traced.
---@param cells integer[]
---@param pieces string[]
function Network:trace(cells, pieces)
  local xs, ys, box, period = self.xs, self.ys, self.scene.box, self.period
  local pen_x, pen_y = math.huge, math.huge
  for index, cell in ipairs(cells) do
    local before, after, x, y = cells[index - 1] or cell, cells[index + 1] or cell, xs[cell], ys[cell]
    local x1, y1 = (x + self:beside(xs[before], x)) / 2, (y + ys[before]) / 2
    local x2, y2 = (x + self:beside(xs[after], x)) / 2, (y + ys[after]) / 2
    local left, right = math.min(x, x1, x2), math.max(x, x1, x2)
    local level = math.max(y, y1, y2) >= box.y and math.min(y, y1, y2) <= box.y + box.height
    for turn = -1, level and self:take(before, cell, after) and 1 or -2 do -- a bend at the seam shows on both sides
      local shift = turn == 0 and 0 or turn * period
      if right + shift >= box.x and left + shift <= box.x + box.width then
        if math.abs(x1 + shift - pen_x) + math.abs(y1 - pen_y) > 0.01 then
          pieces[#pieces + 1] = ("M%.1f %.1f"):format(x1 + shift, y1)
        end
        pen_x, pen_y = x2 + shift, y2
        pieces[#pieces + 1] = ("Q%.1f %.1f %.1f %.1f"):format(x + shift, y, pen_x, pen_y)
      end
    end
  end
end

return Network
