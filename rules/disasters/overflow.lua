-- A lake that holds more than its capacity starts the disaster that its tile names.
local remember = require "common.remember"
local slots = require "disasters.slots"

local rule = remember(function(world)
  local bid = world.here * 0
  for _, tile in ipairs(rules.tile) do
    if tile.overflows then
      local starts = world.tile:is(tile)
      -- Or a flood would fill its lake, overflow it, and so start again for ever.
      if tuning.water_level.spills then starts = starts & world.disaster:ne(tile.overflows) end
      bid = where(starts, slots.bid(world, tile.overflows), bid)
    end
  end
  return { brimming = world.water_level:gt(tuning.water_level.capacity), bid = bid }
end)

---Puts in the claims of the lakes among `cells` that overflow.
---@param world World
---@param cells Cells
local function overflow(world, cells)
  local brimming = cells:where(rule(world).brimming)
  if #brimming == 0 then return end
  slots.claim(world, brimming, world.here, rule(world).bid)
  if tuning.water_level.spills then brimming:set(world.water_level, tuning.water_level.capacity) end
end

return overflow
