-- What a region is mostly made of, and regions for starts that were put down first.
local values = require "placement.lib.values"

local regions = {}

---@param shares table<string, number>
---@return table? region_type
local function type_of(shares)
  local best, widest
  for _, kind in ipairs(rules.region_type) do
    local margin = shares[kind.name] - kind.threshold
    if margin >= 0 and (not kind.needs or kind.needs(shares, margin))
      and (not best or kind.priority > best.priority or kind.priority == best.priority and margin > widest) then
      best, widest = kind, margin
    end
  end
  return best
end

---@param world World
function regions.find_types(world)
  local by_region = world:cells(world.surface.land):group(world.region)
  for _, region in ipairs(world.regions) do
    local cells, shares = by_region[region.id] or world:cells {}, {}
    local habitable = math.max(1, cells:count(world.plot:is("flat", "hills")))
    for _, kind in ipairs(rules.region_type) do
      shares[kind.name] = kind.counts and cells:count(kind.counts) / habitable or 0
    end
    region.type, region.land = type_of(shares), #cells
  end
end

---@param world World
---@param cell integer
---@param taken table<integer, any> by region
---@return integer? id of the cell's own region, or else of the nearest that is not taken
function regions.nearest_free(world, cell, taken)
  local own, nearest, least = world.region[cell], nil, math.huge
  if world.regions[own] and not taken[own] then return own end
  for id, region in ipairs(world.regions) do
    local centre = world:cell((region.west + region.width // 2) % world.columns, region.north + region.height // 2)
    local distance = world:distance(cell, centre or cell)
    if not taken[id] and distance < least then nearest, least = id, distance end
  end
  return nearest
end

---Makes each region the part of its start's landmass that is nearest to that start.
---@param world World
---@param sites Site[] by region
function regions.draw_around(world, sites)
  world.region = world:spread { from = sites, through = world.surface.land }.owner
  local by_region, fertility = world.all:group(world.region), values.fertility(world, true)
  for id, region in ipairs(world.regions) do
    local cells, shift = by_region[id], world.wrap and sites[id].cell % world.columns - world.columns // 2 or 0
    local x = (world.x - shift) % world.columns
    region.west, region.width = (cells:min(x) + shift) % world.columns, cells:max(x) - cells:min(x) + 1
    region.north, region.height = cells:min(world.y), cells:max(world.y) - cells:min(world.y) + 1
    region.fertility, region.landmass = cells:sum(fertility), world.landmass[sites[id].cell]
  end
  regions.add_shores(world)
  regions.find_types(world)
end

---The sea along a region's shore goes with it.
---@param world World
function regions.add_shores(world)
  world:cells(world.coastal & world.surface.sea & world.region:is(0)):set(world.region, world.region:neighbor_max())
end

---@param world World
---@param field string
---@return Expr value of the region that each hex is in
function regions.field(world, field)
  local found = {}
  for id, region in ipairs(world.regions) do found[id] = region[field] end
  return lookup(found, world.region, 1)
end

return regions
