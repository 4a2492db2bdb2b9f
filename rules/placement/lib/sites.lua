-- Where a start may be at all, and how many fit.
local ground = require "placement.lib.ground"

local sites = {}

---@param world World
---@return Cells
function sites.all(world)
  local t = tuning.starts
  local inside = world.y:between(t.edge, world.rows - 1 - t.edge)
  if not world.wrap then inside = inside & world.x:between(t.edge, world.columns - 1 - t.edge) end
  return world:cells(ground.mask(t.on) & inside & world.body_size:ge(t.least_landmass))
end

---Packs starts as tightly as they go, row by row. Whatever number it reaches can always be placed.
---@param world World
---@param cells Cells
---@param wanted integer
---@return Cells
function sites.pack(world, cells, wanted)
  return world:impact():take(cells, { count = wanted, radius = tuning.starts.least_distance - 1, in_order = true })
end

return sites
