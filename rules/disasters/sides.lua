-- Random choice among some of a hex's six sides. A set of sides is a number with one bit for each direction.
local sides = {}

local DRAWS = 60 -- divides evenly among any number of sides

---@param open integer
---@param closed integer
---@return integer
local function without(open, closed)
  return open & ~closed
end

---@param set integer
---@param draw integer
---@return integer direction 0 if the set is empty
local function choose(set, draw)
  local count = 0
  for direction = 0, 5 do count = count + (set >> direction & 1) end
  local skip = draw % math.max(count, 1)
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
---@return Expr set
local function leading_to(world, allowed)
  local set = 0
  for direction = 0, 5 do
    local open = world.here:neighbor(direction):ne(world.here)
    if allowed then open = open & allowed:neighbor(direction) end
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
  local direction = tabulate(choose, set, roll(stream, DRAWS))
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
  local choice = pick(world, stream, tabulate(without, leading_to(world), tried))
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
