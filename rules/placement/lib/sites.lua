-- What starts, city states and wonders share: where they may be, and their names.
local sites = {}

---@param world World
---@param margin integer
---@return Expr mask of the hexes that far from every edge that does not wrap
function sites.inside(world, margin)
  local inside = world.y:between(margin, world.rows - 1 - margin)
  return world.wrap and inside or inside & world.x:between(margin, world.columns - 1 - margin)
end

---@param world World
---@return Cells where a start may be at all
function sites.for_starts(world)
  local t = tuning.starts
  return world:cells(world:matches(t.on) & sites.inside(world, t.edge) & world.body_size:ge(t.least_landmass))
end

---Packs starts as tightly as they go, row by row. Whatever number it reaches can always be placed.
---@param world World
---@param cells Cells
---@param wanted integer
---@return Cells
function sites.pack(world, cells, wanted)
  return world:impact():take(cells, { count = wanted, radius = tuning.starts.least_distance - 1, in_order = true })
end

---@param world World
---@param cell integer
---@param rng? Rng for a fresh name; without it, that of the town on the hex
---@return string name in the language spoken there, or else the hex's place
function sites.name(world, cell, rng)
  if not rng and defined("action", "_settlement_name") then return world:_settlement_name(cell) end
  return rng and defined("action", "coin_name") and world:coin_name(cell, rng) or ("%d,%d"):format(world:xy(cell))
end

return sites
