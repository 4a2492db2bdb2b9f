-- Bonus resources: fish, a start's third ring, infertile regions, and the rest.
local choose = require "placement.lib.choose"
local ground = require "placement.lib.ground"
local near = require "placement.lib.near"
local put = require "placement.lib.put"
local scatter = require "placement.lib.scatter"

define.stage "fish" {
  doc = "Strews the deposits of the `fish` step.",
  after = "strategic_minimums",
  run = put.stage("fish", function(world)
    for _, deposit in ipairs(scatter.deposits("fish")) do scatter.by_frequency(world, deposit, put.plots(world)) end
  end),
}

---@param kind table a region type
---@return Use[]
local function bonuses_of(kind)
  local uses = {}
  for _, resource in ipairs(rules.resource) do
    local weight = resource.class == "bonus" and resource.regions[kind.name]
    if weight then uses[#uses + 1] = choose.use(resource, weight) end
  end
  return uses
end

define.stage "third_ring" {
  doc = "Gives each start a bonus of its region's type, three hexes away.",
  after = "fish",
  run = put.stage("third_ring", function(world, rng)
    local spare = choose.uses("third_ring")
    for _, start in ipairs(world.starts) do
      local region, spots = world.regions[start.region or 0], near.ring(world, start.cell, 3, rng)
      local kind = region and region.type
      if kind and kind.third_ring > 0 and near.fill_some(world, spots, bonuses_of(kind), kind.third_ring) == 0 then
        near.fill_some(world, spots, spare, 1)
      end
    end
  end),
}

---@param plots Plots all of a region's
---@return number from 1, when farmland matches the rugged land, up to 2
local function infertility(plots)
  local t = tuning.deposits
  local excess = (ground.count(plots, t.rugged) - ground.count(plots, t.farmland))
    / math.max(1, ground.count(plots, t.minor_on))
  return clamp(1 + excess, 1, t.most_infertility)
end

define.stage "hills_bonuses" {
  doc = "Strews the deposits of the `hills` step over the infertile regions.",
  after = "third_ring",
  run = put.stage("hills_bonuses", function(world)
    local by_region
    for id, region in ipairs(world.regions) do
      if region.type and region.type.infertile then
        by_region = by_region or world:cells(world.region:gt(0)):group(world.region)
        local cells = by_region[id] or world:cells {}
        local richer, plots = infertility(ground.group(cells)), ground.group(cells:where(world.site:is("none")))
        for _, deposit in ipairs(scatter.deposits("hills")) do
          scatter.by_frequency(world, deposit, plots, richer, id)
        end
      end
    end
  end),
}

define.stage "bonuses" {
  doc = "Strews the deposits of the `bonus` step.",
  after = "hills_bonuses",
  run = put.stage("bonuses", function(world)
    for _, deposit in ipairs(scatter.deposits("bonus")) do scatter.by_frequency(world, deposit, put.plots(world)) end
  end),
}
