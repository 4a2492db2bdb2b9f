-- Which luxury each region has. The other roles are drawn as they are placed, so that none goes to a luxury that
-- finds no plot.
local choose = require "placement.lib.choose"
local scatter = require "placement.lib.scatter"
local sizes = require "placement.lib.sizes"
local symmetry = require "placement.lib.symmetry"

---A luxury of the sea needs a coastal start, and room for every copy.
---@param world World
---@param resource table
---@param cells Cells the region's
---@param start table
---@return boolean
local function suits(world, resource, cells, start)
  local at_sea = 0
  for _, on in ipairs(resource.on) do
    local plots = scatter.plots(world, on, cells)
    if plots:first(world.surface.land) then return true end
    at_sea = at_sea + #plots
  end
  local needed = tuning.luxuries.coast_per_copy * sizes.regional_copies(world)
  return at_sea > 0 and at_sea >= needed and world.coastal[start.cell]
end

define.stage "luxury_roles" {
  doc = "Gives each region a luxury of its own.",
  after = "wonders",
  run = function(world)
    local t, by_region, served, types = tuning.luxuries, world:cells(world.region:gt(0)):group(world.region), {}, 0
    local most_regions, luxuries = math.ceil(#symmetry.regions(world) / t.most_regional_types), choose.luxuries()

    local function draw(start, weight_of)
      local entries = {}
      for _, resource in ipairs(luxuries) do
        local times, weight = served[resource] or 0, weight_of(resource)
        if weight and times < most_regions and (times > 0 or types < t.most_regional_types) then
          entries[#entries + 1] = { rule = resource, weight = weight * (times > 0 and t.second_weight or 1) }
        end
      end
      for _, entry in ipairs(choose.race(world, "regional luxury", start.region, entries)) do
        if suits(world, entry.rule, by_region[start.region] or world:cells {}, start) then return entry.rule end
      end
      return nil
    end

    local function turn(start)
      local region = world.regions[start.region or 0]
      return region and region.type and region.type.draws or math.huge
    end

    for _, start in ipairs(choose.in_order(symmetry.leaders(world, world.starts), turn)) do
      local region = world.regions[start.region or 0]
      if region then
        local luxury = region.type and draw(start, function(rule) return rule.regions[region.type.name] end)
          or draw(start, function(rule) return rule.weight end)
        if luxury then
          region.luxury, types = luxury, types + (served[luxury] and 0 or 1)
          served[luxury] = (served[luxury] or 0) + 1
        end
      end
    end
    local by_cell = {}
    if symmetry.kind(world) then
      for _, start in ipairs(world.starts) do
        local region, twin = world.regions[start.region or 0], by_cell[symmetry.twin(world)[start.cell]]
        if region and twin then region.luxury = twin.luxury end
        by_cell[start.cell] = region
      end
    end
  end,
}
