-- What the two luxury stages share.
local sizes = require "placement.lib.sizes"

local luxuries = {}

local found

---@return table[] those that say where they may lie
function luxuries.all()
  if found then return found end
  found = {}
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

return luxuries
