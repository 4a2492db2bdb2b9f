-- Scores sites for a start by the food, production and junk in three rings.
local ground = require "placement.lib.ground"
local measures = require "placement.lib.measures"

local score = {}

-- A ring has at most 18 plots, so one sum in base 19 counts all five labels, and a float still holds it exactly.
local BASE = 19
local DIGITS = { food = 1, production = BASE, good = BASE * BASE, junk = BASE * BASE * BASE }
local RIVER = BASE * DIGITS.junk

---@param world World
---@return Expression layer each plot's labels, by the type of the region that it is in
local function label(world)
  local index_of_type, types, index_of_region = {}, {}, {}
  for _, region in ipairs(world.regions) do
    local kind = region.type
    if kind and not index_of_type[kind] then
      types[#types + 1] = kind
      index_of_type[kind] = #types
    end
    index_of_region[region.id] = kind and index_of_type[kind] or 0
  end
  local also_good = world.state.region_mode == "whole_map" and tuning.starts.good_on_whole_map
  return world:snapshot(ground.map_with(function(subject, index)
    local labels, digits, junk = measures.labels(subject, types[index]), 0, false
    for _, name in ipairs(labels) do digits, junk = digits + DIGITS[name], junk or name == "junk" end
    if #labels == 0 and also_good and ground.is(also_good, subject) then digits = DIGITS.good end
    return digits + (subject.riverside and not junk and RIVER or 0)
  end, lookup(index_of_region, world.region, 0), #types))
end

---@param points? number[] for counts from 0; one each if left out
---@param count integer
---@return number
local function points_for(points, count)
  return points and points[math.min(count + 1, #points)] or count
end

---@param sums integer[] of the labels in each ring
---@return number points
---@return boolean passes whether it meets every minimum
function score.rings(sums)
  local food, production, good, junk, river, points, passes = 0, 0, 0, 0, 0, 0, true
  for ring, row in ipairs(tuning.starts.rings) do
    local sum = sums[ring]
    food, production = food + sum % BASE, production + sum // BASE % BASE
    good, junk, river = good + sum // DIGITS.good % BASE, junk + sum // DIGITS.junk % BASE, river + sum // RIVER
    passes = passes and food >= row.food and production >= row.production and good >= row.good and junk <= row.junk
    local limit = row.production_per_food
    local worked = limit and production > limit * food and (food + limit - 1) // limit or production
    points = points + points_for(row.food_points, food) + points_for(row.production_points, worked)
      + good * row.good_points + junk * row.junk_points + river
  end
  return points, passes
end

---@class Site
---@field cell integer
---@field ground Ground
---@field points number
---@field passes boolean

---@param world World
---@return fun(cells: Cells): Site[]
function score.sites(world)
  local labels = label(world)
  local first, second, third = labels:ring_sum(1), labels:ring_sum(2), labels:ring_sum(3)
  local coastal_points, sums = tuning.starts.coastal_points, {}
  return function(cells)
    local sites = ground.spots(cells:array())
    local firsts, seconds, thirds = cells:values(first), cells:values(second), cells:values(third)
    for i, site in ipairs(sites) do
      sums[1], sums[2], sums[3] = firsts[i] // 1 | 0, seconds[i] // 1 | 0, thirds[i] // 1 | 0
      local points, passes = score.rings(sums)
      site.points, site.passes = points + (site.ground.coastal and coastal_points or 0), passes
    end
    return sites
  end
end

return score
