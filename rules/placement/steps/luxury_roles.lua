-- Which luxury each region has. The other roles are drawn as they are placed, so that none goes to a luxury that
-- finds no plot.
local choose = require "placement.lib.choose"
local ground = require "placement.lib.ground"
local luxuries = require "placement.lib.luxuries"
local put = require "placement.lib.put"

---@param world World
---@param resource table
---@param plots Plots the region's
---@param start table
---@return boolean
local function suits(world, resource, plots, start)
  local lists, count = ground.select(plots, resource.on)
  if count == 0 then return false end
  for _, cells in ipairs(lists) do
    if #cells > 0 and not ground.at(cells[1]).water then return true end
  end
  return ground.at(start.cell).coastal and count >= tuning.luxuries.coast_per_copy * luxuries.regional_copies(world)
end

---@param world World
---@return table[] starts in the order that their regions draw
local function in_turn(world)
  local starts = {}
  for _, start in ipairs(world.starts) do starts[#starts + 1] = world.regions[start.region or 0] and start or nil end
  local function turn(start)
    local kind = world.regions[start.region].type
    return kind and kind.draws or math.huge
  end
  table.sort(starts, function(a, b) return turn(a) < turn(b) end)
  return starts
end

define.stage "luxury_roles" {
  doc = "Gives each region a luxury of its own.",
  after = "wonders",
  run = put.stage("luxury_roles", function(world)
    local t, by_region, served, types = tuning.luxuries, put.regional_plots(world), {}, 0
    local most_regions = math.ceil(#world.regions / t.most_regional_types)

    local function draw(start, weight_of)
      local entries = {}
      for _, resource in ipairs(luxuries.all()) do
        local times = served[resource] or 0
        if times < most_regions and (times > 0 or types < t.most_regional_types) then
          local weight = weight_of(resource) * (times > 0 and t.second_weight or 1)
          entries[#entries + 1] = { rule = resource, weight = weight }
        end
      end
      for _, entry in ipairs(choose.race(world, "regional luxury", start.region, entries)) do
        if suits(world, entry.rule, by_region[start.region], start) then return entry.rule end
      end
      return nil
    end

    for _, start in ipairs(in_turn(world)) do
      local region = world.regions[start.region]
      local resource = region.type and draw(start, function(rule) return rule.regions[region.type.name] or 0 end)
        or draw(start, function(rule) return rule.weight end)
      if resource then
        region.luxury, types = resource, types + (served[resource] and 0 or 1)
        served[resource] = (served[resource] or 0) + 1
      end
    end
  end),
}
