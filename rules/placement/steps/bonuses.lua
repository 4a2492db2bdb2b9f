-- Bonus resources: fish, a start's third ring, infertile regions, and the rest.
local choose = require "placement.lib.choose"
local near = require "placement.lib.near"
local scatter = require "placement.lib.scatter"
local symmetry = require "placement.lib.symmetry"

define.stage "fish" {
  doc = "Strews the deposits of the `fish` step.",
  after = "strategic_minimums",
  run = function(world) scatter.by_frequency(world, "fish", "fish") end,
}

---@param kind table a region type
---@return Use[]
local function bonuses_of(kind)
  local uses = {}
  for _, resource in ipairs(rules.resource) do
    local weight = resource.class == "bonus" and resource.regions[kind.name]
    if weight then uses[#uses + 1] = choose.use("third_ring", resource, weight) end
  end
  return uses
end

define.stage "third_ring" {
  doc = "Gives each start a bonus of its region's type, three hexes away.",
  after = "fish",
  run = function(world, rng)
    local spare = choose.uses("third_ring", "third_ring")
    for _, start in ipairs(symmetry.leaders(world, world.starts)) do
      local region, ring = world.regions[start.region or 0], near.rings(world, start, 3, 3, rng)
      local kind = region and region.type
      if kind and kind.third_ring > 0 and near.fill(world, ring, bonuses_of(kind), kind.third_ring) == 0 then
        near.fill(world, ring, spare, 1)
      end
    end
  end,
}

define.stage "hills_bonuses" {
  doc = "Strews the deposits of the `hills` step over the infertile regions.",
  after = "third_ring",
  run = function(world)
    local t = tuning.deposits
    for _, region in ipairs(symmetry.regions(world)) do
      if region.type and region.type.infertile then
        local id = region.id
        local cells = world:cells(world.region:is(id))
        local excess = (cells:count(t.rugged) - cells:count(t.farmland)) / math.max(1, cells:count(t.minor_on))
        local infertility = clamp(1 + excess, 1, t.most_infertility)
        scatter.by_frequency(world, "hills_bonuses", "hills", { region = id, cells = cells, richer = infertility })
      end
    end
  end,
}

define.stage "bonuses" {
  doc = "Strews the deposits of the `bonus` step.",
  after = "hills_bonuses",
  run = function(world) scatter.by_frequency(world, "bonuses", "bonus") end,
}
