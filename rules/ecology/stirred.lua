-- Most soil is at rest, so a large map looks only at the hexes near a change. It finds them by comparing the layers
-- with copies, and so notices whatever wrote them. The result is the same as if every hex had been looked at.
local remember = require "common.remember"

-- Working from lists costs about as much as this many hexes in bulk, and that many again for each changed hex.
local LIST_OVERHEAD, CHANGED_HEX = 20000, 40
local WATCHED = { "tile", "disaster", "_climate" }

local copies = remember(function(world)
  local all = { primed = false, layers = {} }
  for place, name in ipairs(WATCHED) do
    local copy = world:snapshot(world[name])
    all.layers[place] = { layer = world[name], copy = copy, differs = world[name]:ne(copy) }
  end
  return all
end)

---@param world World
---@return Cells changed the hexes that may have changed since the last call
---@return Cells near those and their neighbours
local function stirred(world)
  if world.cell_count <= LIST_OVERHEAD then return world.all, world.all end
  local watch, changed = copies(world), world:cells {}
  local most = watch.primed and (world.cell_count - LIST_OVERHEAD) / CHANGED_HEX or -1
  watch.primed = true
  for _, watched in ipairs(watch.layers) do
    local cells = world:cells(watched.differs)
    local copied = #cells > most and world.all or cells
    copied:set(watched.copy, watched.layer)
    changed = changed .. cells
  end
  if #changed > most then return world.all, world.all end
  return changed, changed:expand()
end

return stirred
