-- Scores sites for a start by the food, production and junk in three rings.
local values = require "placement.lib.values"

local score = {}

local BITS = { food = 1, production = 2, good = 4, junk = 8 }

-- A feature that counts for nothing does not hide the production of the hills under it.
local HAS_LABEL = {}
for name, bit in pairs(BITS) do
  HAS_LABEL[name] = function(set, plot) return set & bit ~= 0 or set == 0 and (plot.labels or {})[1] == name end
end

---@return "plot"|"terrain"|"feature" the one whose labels count
local function labelled_by(plot, terrain, feature)
  if feature and feature.labels and not plot.impassable then return "feature" end
  local fixed = values.fixed_by(plot, terrain, feature)
  if fixed then return fixed == plot and "plot" or fixed == terrain and "terrain" or "feature" end
  return plot.labels and "plot" or "terrain"
end

---@param rule? Rule a plot, terrain or feature
---@param kind? string a region type's name
---@return integer set a bit for each of its labels there
local function label_set(rule, kind)
  local set = 0
  for _, name in ipairs(rule and (kind and rule.labels_in[kind] or rule.labels) or {}) do set = set | BITS[name] end
  return set
end

---@param world World
---@return table<string, Expr> masks by label, and `river`. A plot is labelled by the type of the region that it is in
local function label(world)
  local types = {}
  for id, region in ipairs(world.regions) do types[id] = region.type and region.type.name or "none" end
  local region_type = world:snapshot(lookup(types, world.region, "none"))
  local source = tabulate(labelled_by, world.plot, world.terrain, world.feature)
  local function of(layer) return source:is(layer) * tabulate(label_set, world[layer], region_type) end
  local sets, masks = world:snapshot(of("plot") + of("terrain") + of("feature")), {}
  for name, has_label in pairs(HAS_LABEL) do
    local mask = tabulate(has_label, sets, world.plot)
    if name == "good" and world.state.region_mode == "whole_map" then
      mask = mask | sets:is(0) & world:matches(tuning.starts.good_on_whole_map)
    end
    masks[name] = world:snapshot(mask)
  end
  masks.river = world:snapshot(world.riverside & ~masks.junk)
  return masks
end

---@param points? number[] for counts from 0; one each if left out
---@param count Expr
---@return Expr
local function points_for(points, count)
  return points and lookup(table.move(points, 1, #points, 0, {}), count, points[#points]) or count
end

---@class Scores
---@field points Expr
---@field passes Expr whether the site meets every minimum
---@field add fun(cells: Cells) fills both layers for these cells

---@param world World
---@return Scores
function score.layers(world)
  local masks, points, passes, count = label(world), world.coastal * tuning.starts.coastal_points, nil, {}
  for ring, row in ipairs(tuning.starts.rings) do
    for name, mask in pairs(masks) do count[name] = mask:ring_sum(ring) + (count[name] or 0) end
    local food, production, limit = count.food, count.production, row.production_per_food
    local meets = food:ge(row.food) & production:ge(row.production) & count.good:ge(row.good) & count.junk:le(row.junk)
    local worked = limit and where(production:gt(food * limit), (food + (limit - 1)) // limit, production) or production
    points = points + points_for(row.food_points, food) + points_for(row.production_points, worked)
      + count.good * row.good_points + count.junk * row.junk_points + count.river
    passes = passes and passes & meets or meets
  end
  local scores = {
    points = world:layer { type = "integer", min = -32768, max = 32767 }, passes = world:layer { type = "boolean" },
  }
  function scores.add(cells) cells:set(scores.points, points, scores.passes, passes or true) end
  return scores
end

return score
