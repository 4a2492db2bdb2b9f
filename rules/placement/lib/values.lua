-- The ways of valuing a hex.
local values = {}

---@param world World
---@param rows table[] each with a condition, as `on` or first
---@param field any of a row
---@param place? integer in that field, if it is a list
---@return Expr value that of the first row that fits, or else 0
function values.first_match(world, rows, field, place)
  local value = world:matches({}) * 0
  for i = #rows, 1, -1 do
    local row = rows[i]
    value = where(world:_once(world.matches, row.on or row[1]), place and row[field][place] or row[field], value)
  end
  return value
end

---@param plot Rule
---@param terrain Rule
---@param feature? Rule
---@return Rule? rule the one whose `fixed_fertility` holds
function values.fixed_by(plot, terrain, feature)
  return plot.fixed_fertility and plot or feature and feature.fixed_fertility and feature
    or terrain.fixed_fertility and terrain or nil
end

local function is_fixed(...) return values.fixed_by(...) ~= nil end

local function own_fertility(plot, terrain, feature)
  local fixed = values.fixed_by(plot, terrain, feature)
  return fixed and fixed.fixed_fertility or plot.fertility + terrain.fertility + (feature and feature.fertility or 0)
end

---For dividing regions.
---@param world World
---@param with_coast boolean whether land gains from the sea beside it
---@return Expr
function values.fertility(world, with_coast)
  local t, plot, terrain, feature = tuning.regions, world.plot, world.terrain, world.feature
  local water = world.riverside * t.river + world.fresh * t.fresh
    + (world.coastal & world.surface.land) * (with_coast and t.coastal or 0)
  return tabulate(own_fertility, plot, terrain, feature) + where(tabulate(is_fixed, plot, terrain, feature), 0, water)
end

---@param world World
---@param field "food"|"yield"
---@return Expr
function values.output(world, field)
  local bare = world.plot[field] + where(world.plot.replaces, 0, world.terrain[field])
  return where(world._impassable, 0, world.feature[field] + where(world.feature.replaces, 0, bare))
end

---@param world World
---@param by_class table<string, number>
---@return Expr
local function resource_points(world, by_class)
  local points = {}
  for _, resource in ipairs(rules.resource) do points[resource.id] = by_class[resource.class] or 0 end
  return lookup(points, world.resource.id, 0)
end

---For wonders and city states: each plot within `radius`, divided by its distance.
---@param world World
---@param radius integer
---@return Expr
function values.richness(world, radius)
  local t, own = tuning.richness, values.output(world, "yield")
  for _, extra in ipairs(t.extras) do own = own + world:matches(extra[1]) * extra[2] end
  own = where(world._impassable | world:matches(t.nothing), 0, own) + resource_points(world, { bonus = t.bonus })
  own = world:snapshot(own)
  local total = own:ring_sum(1)
  for ring = 2, radius do total = total + own:ring_sum(ring) / ring end
  return total
end

local function own_worth(plot, terrain) return plot.worth or terrain.worth or 0 end

---@param world World
---@return Expr
function values.standard_worth(world)
  local t = tuning.fairness
  local land = tabulate(own_worth, world.plot, world.terrain) + world.feature.worth + world.riverside * t.river
  return where(world._impassable, 0, land) + resource_points(world, t)
end

---@param world World
---@return Rule yields those in which the starts are balanced
---@return integer radius within which a start's hexes count
function values.yields(world)
  local yields = rules.yields[world.settings.yields]
  return yields, yields.radius or tuning.fairness.radius
end

---For fairness.
---@param world World
---@return Expr
function values.worth(world)
  local worth = 0
  for _, part in pairs(values.yields(world).parts) do worth = part(world) + worth end
  return worth --[[@as Expr]]
end

return values
