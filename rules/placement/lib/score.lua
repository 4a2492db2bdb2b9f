-- Scores sites for a start by the food, production and junk in three rings.
local ground = require "placement.lib.ground"
local measures = require "placement.lib.measures"

local score = {}

-- A ring has at most 18 plots, so one sum in base 19 counts all five labels, and a float still holds it exactly.
local BASE = 19
local DIGITS = { food = 1, production = BASE, good = BASE * BASE, junk = BASE * BASE * BASE }
local RIVER = BASE * DIGITS.junk

---@param labels? string[]
---@return integer
local function digits_of(labels)
  local digits = 0
  for _, name in ipairs(labels or {}) do digits = digits + DIGITS[name] end
  return digits
end

---@param world World
---@return Expr layer each plot's labels, by the type of the region that it is in
local function label(world)
  local index_of_type, types, index_of_region, rows = {}, {}, {}, {}
  for _, region in ipairs(world.regions) do
    local kind = region.type
    if kind and not index_of_type[kind] then types[#types + 1], index_of_type[kind] = kind.name, #types + 1 end
    index_of_region[region.id] = kind and index_of_type[kind] or 0
  end
  local also_good = world.state.region_mode == "whole_map" and tuning.starts.good_on_whole_map
  return world:snapshot(ground.map_with(function(subject)
    local rule, plot, row = measures.labeller(subject), subject.rules.plot, {}
    if not rows[rule] then
      rows[rule] = {}
      for i = 0, #types do rows[rule][i] = digits_of(types[i] and rule.labels_in[types[i]] or rule.labels) end
    end
    -- A feature that counts for nothing does not hide the production of the hills under it.
    local otherwise = plot.labels and DIGITS[plot.labels[1]]
      or also_good and ground.is(also_good, subject) and DIGITS.good
    for i = 0, #types do
      local digits = rows[rule][i] > 0 and rows[rule][i] or otherwise or 0
      row[i] = digits + (subject.riverside and digits < DIGITS.junk and RIVER or 0)
    end
    return row
  end, lookup(index_of_region, world.region, 0)))
end

---@param points? number[] for counts from 0; one each if left out
---@param count Expr
---@return Expr
local function points_for(points, count)
  return points and lookup(table.move(points, 1, #points, 0, {}), count, points[#points]) or count
end

---@param sum Expr
---@return Expr[] its five digits, the lowest first
local function unpack_digits(sum)
  local digits = {}
  for place = 1, 4 do
    local rest = sum // BASE
    digits[place], sum = sum - rest * BASE, rest
  end
  digits[5] = sum
  return digits
end

---@class Scores
---@field points Expr
---@field passes Expr whether the site meets every minimum
---@field add fun(cells: Cells) fills both layers for these cells

---@param world World
---@return Scores
function score.layers(world)
  local labels, points, passes, counts = label(world), world.coastal * tuning.starts.coastal_points, nil, {}
  for ring, row in ipairs(tuning.starts.rings) do
    local digits = unpack_digits(labels:ring_sum(ring))
    for place = 1, #counts do digits[place] = digits[place] + counts[place] end
    counts = digits
    local food, production, good, junk, river = table.unpack(counts)
    local meets = food:ge(row.food) & production:ge(row.production) & good:ge(row.good) & junk:le(row.junk)
    local limit = row.production_per_food
    local worked = limit and where(production:gt(food * limit), (food + (limit - 1)) // limit, production) or production
    points = points + points_for(row.food_points, food) + points_for(row.production_points, worked)
      + good * row.good_points + junk * row.junk_points + river
    passes = passes and passes & meets or meets
  end
  local scores = {
    points = world:layer { type = "integer", min = -32768, max = 32767 }, passes = world:layer { type = "boolean" },
  }
  function scores.add(cells) cells:set(scores.points, points, scores.passes, passes) end
  return scores
end

return score
