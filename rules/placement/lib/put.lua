-- Putting things on the map, and keeping the record of it. Resources and changes go to the twins of their hexes too.
local symmetry = require "placement.lib.symmetry"

local put = {}

---@param world World
---@param rule table
---@return Impact
local function impact_of(world, rule) return world:impact(rule.layer.name) end

---@param world World
---@param impact table|string an `impact` rule, or its name
---@return Impact
function put.impact(world, impact)
  local rule = type(impact) == "string" and rules.impact[impact] or impact
  if type(rule) ~= "table" then fail(("placement needs the impact %q, which was removed"):format(impact)) end
  return world:_once(impact_of, rule --[[@as Rule]])
end

---Marks a start or a city state, and stamps every impact layer for it.
---@param world World
---@param what "start"|"city_state"
---@param cell integer
function put.site(world, what, cell)
  world.site[cell] = what
  for _, impact in ipairs(rules.impact) do put.impact(world, impact):stamp(cell, impact[what]) end
end

---@param world World
---@param cells Cells
---@param resource table
---@param stage string the one at work
---@param amount? integer|Expr for a strategic; a minor deposit if left out
function put.resource(world, cells, resource, stage, amount)
  if #cells == 0 then return end
  cells = symmetry.both(world, cells)
  cells:set(world.resource, resource, world._placed_by, stage)
  if resource.class == "strategic" then cells:set(world.amount, amount or resource.minor) end
end

---@param world World
---@param cells Cells
---@param change { plot: any, terrain: any, feature: any } rules or their names
function put.change(world, cells, change)
  if #cells == 0 then return end
  cells = symmetry.both(world, cells)
  for _, layer in ipairs { "plot", "terrain", "feature" } do
    if change[layer] then cells:set(world[layer], change[layer]) end
  end
  if change.feature and world.feature.waters[cells[1]] then
    cells:expand():where(world.surface.land):set(world.fresh, true)
  end
end

---@param world World
---@param cells Cells
---@param changes table[] each is made where its `on` holds by then
function put.changes(world, cells, changes)
  for _, change in ipairs(changes) do put.change(world, change.on and cells:where(change.on) or cells, change) end
end

---Records a shortfall, if there is one. Those of one thing, counted one way, add up.
---@param world World
---@param what string
---@param wanted integer
---@param placed integer
---@param unit? "units"|"starts" when not hexes
function put.shortfall(world, what, wanted, placed, unit)
  if placed >= wanted then return end
  for _, entry in ipairs(world.shortfalls) do
    if entry.what == what and entry.unit == unit then
      entry.wanted, entry.placed = entry.wanted + wanted, entry.placed + placed
      return
    end
  end
  world.shortfalls:add { what = what, wanted = wanted, placed = placed, unit = unit }
end

return put
