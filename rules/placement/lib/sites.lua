-- What starts, city states and wonders share: where they may be, and their names.
local symmetry = require "placement.lib.symmetry"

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
  local cells = world:cells(world:matches(t.on) & sites.inside(world, t.edge) & world.body_size:ge(t.least_landmass))
  return symmetry.apart(world, cells, t.least_distance)
end

---Packs starts as tightly as they go, row by row. Whatever number it reaches can always be placed.
---@param world World
---@param cells Cells
---@param wanted integer
---@return integer count
function sites.pack(world, cells, wanted)
  local taken, count = world:impact(), 0
  for cell in cells:each() do
    if count >= wanted then break end
    if taken.layer[cell] == 0 then
      for each in symmetry.both(world, world:cells { cell }):each() do
        taken:ban(each, tuning.starts.least_distance - 1)
        count = count + 1
      end
    end
  end
  return count
end

---@param world World
---@param cell integer
---@param rng? Rng for a fresh name; without it, that of the town on the hex
---@return string name in the language spoken there, or else the hex's place
function sites.name(world, cell, rng)
  if not rng and defined("action", "name_settlement") then return world:name_settlement(cell) end
  return rng and defined("action", "coin_name") and world:coin_name(cell, rng) or ("%d,%d"):format(world:xy(cell))
end

return sites
