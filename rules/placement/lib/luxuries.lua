-- What the two luxury stages share.
local ground = require "placement.lib.ground"
local sizes = require "placement.lib.sizes"

local luxuries = {}

---@return table[] those that say where they may lie
function luxuries.all()
  local found = {}
  for _, resource in ipairs(rules.resource) do
    if resource.class == "luxury" and #resource.on > 0 then found[#found + 1] = resource end
  end
  return found
end

---@param world World
---@return integer copies of its luxury that each region gets, before the map's growth
function luxuries.regional_copies(world)
  local row = sizes.row(world)
  local usual = row.copies - math.abs(#world.starts - row.players) // 2
  return math.max(1, math.max(1, usual) + sizes.by_density(world, tuning.luxuries.extra_copies))
end

---@param world World
---@return Plots[] the empty hexes of each region
function luxuries.regional_plots(world)
  local groups = world:cells(world.region:gt(0) & world.site:is("none") & world.resource:is("none")):group(world.region)
  local plots = {}
  for id = 1, #world.regions do plots[id] = groups[id] and ground.group(groups[id]) or {} end
  return plots
end

return luxuries
