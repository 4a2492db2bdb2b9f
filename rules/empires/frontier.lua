-- The owned hexes that touch land of another owner, or of none: the only ones whose tries can matter.
-- This is a cache. It may hold more than those, in any order, because every draw is a hash of the cell.
local remember = require "common.remember"

local frontier = {}

local PRUNE_GROWTH = 1.5 -- the list is pruned when it has grown by this factor

local cache = remember(function(world)
  local owner, exposed = world.empire, nil
  for direction = 0, 5 do
    local open = owner:neighbor(direction):ne(owner) & world._empire_land:neighbor(direction)
    exposed = exposed and exposed | open or open
  end
  return { owned = owner:gt(0), exposed = exposed & owner:gt(0), changed = {} }
end)

---Notes hexes that have a new owner.
---@param world World
---@param cells Cells
function frontier.touch(world, cells)
  local known = cache(world)
  if known.cells then table.insert(known.changed, cells) end
end

---To be called when land has risen or sunk.
---@param world World
function frontier.forget(world)
  local known = cache(world)
  known.cells, known.changed = nil, {}
end

---@param world World
---@return Cells
function frontier.cells(world)
  local known = cache(world)
  if not known.cells then
    known.cells = world:cells(known.owned):where(known.exposed)
    known.pruned = #known.cells
  end
  if #known.changed == 0 then return known.cells end

  local changed = known.changed[1]
  for place = 2, #known.changed do changed = changed .. known.changed[place] end
  known.cells, known.changed = (known.cells .. changed:expand()):unique(), {}
  if #known.cells > known.pruned * PRUNE_GROWTH then
    known.cells = known.cells:sort(world.here):where(known.exposed) -- in order, they are quicker to read
    known.pruned = #known.cells
  end
  return known.cells
end

return frontier
