-- The ways of valuing a hex.
local ground = require "placement.lib.ground"

local measures = {}

---@param subject Ground
---@return table? rule the one whose `fixed_fertility` holds
local function overriding(subject)
  local plot, terrain, feature = subject.rules.plot, subject.rules.terrain, subject.rules.feature
  return plot.fixed_fertility and plot or feature and feature.fixed_fertility and feature
    or terrain.fixed_fertility and terrain or nil
end

---For dividing regions.
---@param subject Ground
---@param with_coast boolean whether land gains from the sea beside it
---@return integer
function measures.fertility(subject, with_coast)
  local fixed, t, of = overriding(subject), tuning.regions, subject.rules
  if fixed then return fixed.fixed_fertility end
  return of.plot.fertility + of.terrain.fertility + (of.feature and of.feature.fertility or 0)
    + (subject.riverside and t.river or 0) + (subject.fresh and t.fresh or 0)
    + (with_coast and subject.coastal and not subject.water and t.coastal or 0)
end

---@param subject Ground
---@param field "food"|"yield"
---@return number
function measures.output(subject, field)
  if subject.impassable then return 0 end
  local of = subject.rules
  local total = of.plot[field] + (of.plot.replaces and 0 or of.terrain[field])
  if of.feature then total = of.feature[field] + (of.feature.replaces and 0 or total) end
  return total
end

---@param subject Ground
---@return table rule the one whose labels say how the plot counts for a start nearby
function measures.labeller(subject)
  local plot, feature = subject.rules.plot, subject.rules.feature
  return not plot.impassable and feature and feature.labels and feature or overriding(subject)
    or plot.labels and plot or subject.rules.terrain
end

---@param subject Ground
---@return number
local function own_richness(subject)
  local t = tuning.richness
  if subject.impassable or ground.is(t.nothing, subject) then return 0 end
  local total = measures.output(subject, "yield")
  for _, extra in ipairs(t.extras) do
    if ground.is(extra[1], subject) then total = total + extra[2] end
  end
  return total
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
function measures.richness(world, radius)
  local own = world:snapshot(ground.map(own_richness) + resource_points(world, { bonus = tuning.richness.bonus }))
  local total = own:ring_sum(1)
  for ring = 2, radius do total = total + own:ring_sum(ring) / ring end
  return total
end

---For fairness, without the resource.
---@param subject Ground
---@return integer
function measures.worth(subject)
  if subject.impassable then return 0 end
  local of = subject.rules
  subject.worth = subject.worth or (of.plot.worth or of.terrain.worth or 0) + (of.feature and of.feature.worth or 0)
    + (subject.riverside and tuning.fairness.river or 0)
  return subject.worth
end

---@param world World
---@param centre integer
---@return integer worth of the hexes around a start, with their resources
---@return integer land_worth
function measures.start_worth(world, centre)
  local t, total, land = tuning.fairness, 0, 0
  for _, cell in ipairs(world:disk(centre, t.radius)) do
    local subject, resource = ground.at(cell), world.resource[cell]
    local worth = measures.worth(subject) + (resource and t[resource.class] or 0)
    total, land = total + worth, land + (subject.water and 0 or worth)
  end
  return total, land
end

return measures
