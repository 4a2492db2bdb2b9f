-- Random choice among some of a hex's six sides. A set of sides is a number with one bit for each direction.
local sides = {}

---@param set integer
---@return integer
local function size_of(set)
  local size = 0
  for direction = 0, 5 do size = size + (set >> direction & 1) end
  return size
end

---@param set integer
---@param skip integer
---@return integer direction the next in the set after skipping so many; 0 if there is none
local function side_after(set, skip)
  for direction = 0, 5 do
    skip = skip - (set >> direction & 1)
    if skip < 0 then return direction end
  end
  return 0
end

---@param set integer
---@param direction integer
---@return integer
local function with(set, direction)
  return set | (1 << direction)
end

---@param world World
---@param allowed Expr? a mask of the neighbours that count; otherwise all on the map
---@param barred Expr? a set of sides to leave out
---@return Expr set
local function leading_to(world, allowed, barred)
  local set = 0
  for direction = 0, 5 do
    local open = world.here:neighbor(direction):ne(world.here)
    if allowed then open = open & allowed:neighbor(direction) end
    if barred then open = open & (barred // (1 << direction) % 2):is(0) end
    set = set + open * (1 << direction)
  end
  return set
end

---@class Pick
---@field possible Expr whether there was any side to choose
---@field cell Expr
---@field direction? Expr
---@field tried? Expr

---@param world World
---@param stream string
---@param set Expr
---@return Pick
local function pick(world, stream, set)
  local direction = tabulate(side_after, set, (random(stream) * tabulate(size_of, set)):floor():clamp(0, 5))
  return { possible = set:gt(0), direction = direction, cell = world.here:neighbor(direction) }
end

---A random neighbour, from those in the mask if one is given.
---@param world World
---@param stream string
---@param allowed Expr?
---@return Pick
function sides.any(world, stream, allowed)
  return pick(world, stream, leading_to(world, allowed))
end

---A random neighbour that is not in the set `tried`. The result's `tried` is that set with the new side in it.
---@param world World
---@param stream string
---@param tried Expr
---@return Pick
function sides.untried(world, stream, tried)
  local choice = pick(world, stream, leading_to(world, nil, tried))
  choice.tried = tabulate(with, tried, choice.direction)
  return choice
end

---@param world World
---@return Pick[] one for each neighbour
function sides.all(world)
  local picks = {}
  for direction = 0, 5 do
    local cell = world.here:neighbor(direction)
    picks[direction + 1] = { possible = cell:ne(world.here), cell = cell }
  end
  return picks
end

return sides
