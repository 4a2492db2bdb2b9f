-- Placing resources in the few rings around a start or a city state. It ignores the ripples on the impact layers.
local choose = require "placement.lib.choose"
local put = require "placement.lib.put"

local near = {}

---@param world World
---@param site { cell: integer }
---@param nearest integer
---@param farthest integer
---@param rng Rng
---@return Cells in random order
function near.rings(world, site, nearest, farthest, rng)
  return world:cells({ site.cell }):within(nearest, farthest):shuffle(rng)
end

---Places up to `wanted` of a resource, on its best places first.
---@param world World
---@param cells Cells
---@param use Use
---@param wanted integer
---@param ratio? number the share of each place's plots that may be used
---@return integer placed
function near.place(world, cells, use, wanted, ratio)
  local placed, free = 0, world._vacant
  if use.rule.class == "strategic" then free = free & put.impact(world, "strategic").layer:lt(99) end
  for _, place in ipairs(use.places) do
    if placed >= wanted then break end
    local fitting = cells:where(world:_once(world.matches, place.on)):where(free)
    if #fitting > 0 then
      local taken = fitting:slice(1, math.min(wanted - placed, math.ceil(#fitting * (ratio or 1))))
      put.resource(world, taken, use.rule, use.stage)
      placed = placed + #taken
    end
  end
  return placed
end

---Gives a hex one of the resources that suit it, by their weights there.
---@param world World
---@param cell integer
---@param uses Use[]
---@param accepts? fun(resource: table): boolean
---@return table? resource
function near.give(world, cell, uses, accepts)
  local options = {}
  for i = 1, #uses do
    local use = uses[i]
    for j = 1, #use.places do
      local place = use.places[j]
      if world:_once(world.matches, place.on)[cell] then
        options[#options + 1] = { rule = use.rule, weight = place.weight, places = { place }, stage = use.stage }
        break
      end
    end
  end
  for _, option in ipairs(choose.race(world, "fill", cell, options)) do
    if (not accepts or accepts(option.rule)) and near.place(world, world:cells { cell }, option, 1) > 0 then
      return option.rule
    end
  end
  return nil
end

---@param world World
---@param cells Cells
---@param uses Use[]
---@param wanted integer
---@return integer placed on the first hexes that any of the resources suits
function near.fill(world, cells, uses, wanted)
  local placed = 0
  for cell in cells:where(world._vacant):each() do
    if placed >= wanted then break end
    if near.give(world, cell, uses) then placed = placed + 1 end
  end
  return placed
end

return near
