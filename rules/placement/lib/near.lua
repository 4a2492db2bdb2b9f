-- Work on the few rings around a start or a city state. It ignores the impact layers.
local choose = require "placement.lib.choose"
local ground = require "placement.lib.ground"
local put = require "placement.lib.put"

local near = {}

---@param world World
---@param centre integer
---@param radius integer
---@param rng Rng
---@return Hex[] in random order
function near.ring(world, centre, radius, rng)
  local cells = world:ring(centre, radius)
  rng:shuffle(cells)
  return ground.spots(cells)
end

---@param world World
---@param centre integer
---@param radius integer
---@param rng Rng
---@return Hex[] in random order; the centre is left out
function near.disk(world, centre, radius, rng)
  local cells = world:disk(centre, radius)
  table.remove(cells, 1)
  rng:shuffle(cells)
  return ground.spots(cells)
end

---@param world World
---@param spot Hex
---@param resource table
---@return boolean
local function may_hold(world, spot, resource)
  if not put.is_empty(world, spot) then return false end
  -- Ripples are ignored here, but not the bans.
  return resource.class ~= "strategic" or put.impact(world, "strategic").layer[spot.cell] < 99
end

---@param world World
---@param spots Hex[]
---@param on any a condition
---@return Hex? the first that fits and is empty
function near.find(world, spots, on)
  for _, spot in ipairs(ground.filter(on, spots)) do
    if put.is_empty(world, spot) then return spot end
  end
  return nil
end

---Places up to `wanted` of a resource, on its best places first.
---@param world World
---@param spots Hex[]
---@param use Use
---@param wanted integer
---@param ratio? number the share of each place's plots that may be used
---@return integer placed
function near.place(world, spots, use, wanted, ratio)
  local placed = 0
  for _, place in ipairs(use.places) do
    if placed >= wanted then break end
    local fitting = {}
    for _, spot in ipairs(ground.filter(place.on, spots)) do
      if may_hold(world, spot, use.rule) then fitting[#fitting + 1] = spot end
      if not ratio and #fitting == wanted then break end
    end
    for i = 1, math.min(wanted - placed, math.ceil(#fitting * (ratio or 1))) do
      put.one(world, fitting[i].cell, use.rule)
      placed = placed + 1
    end
  end
  return placed
end

---@param spot Hex
---@param uses Use[]
---@return { rule: table, weight: number }[] the resources that suit the spot, with their weights there
function near.options(spot, uses)
  local options = {}
  for _, use in ipairs(uses) do
    for _, place in ipairs(use.places) do
      if ground.fits(place.on, spot) then
        options[#options + 1] = { rule = use.rule, weight = place.weight }
        break
      end
    end
  end
  return options
end

---Gives the spot one of the resources that suit it, by their weights there.
---@param world World
---@param spot Hex
---@param uses Use[]
---@return table? resource
function near.fill(world, spot, uses)
  if not put.is_empty(world, spot) then return nil end
  for _, option in ipairs(choose.race(world, "fill", spot.cell, near.options(spot, uses))) do
    if may_hold(world, spot, option.rule) then
      put.one(world, spot.cell, option.rule)
      return option.rule
    end
  end
  return nil
end

---@param world World
---@param spots Hex[]
---@param uses Use[]
---@param wanted integer
---@return integer placed
function near.fill_some(world, spots, uses, wanted)
  local placed = 0
  for _, spot in ipairs(spots) do
    if placed >= wanted then break end
    if near.fill(world, spot, uses) then placed = placed + 1 end
  end
  return placed
end

return near
