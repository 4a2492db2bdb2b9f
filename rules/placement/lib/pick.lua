-- The two ways of picking a start among a region's scored sites.
local ground = require "placement.lib.ground"
local measures = require "placement.lib.measures"

local pick = {}

local BANNED = 99

---@param world World
---@param region table
---@param cell integer
---@return number 0 at the region's centre, to 1 at its edge
local function off_centre(world, region, cell)
  local columns = world.columns
  local across = ((cell % columns - region.west) % columns + 0.5) / region.width
  local down = (cell // columns - region.north + 0.5) / region.height
  return 2 * math.max(math.abs(across - 0.5), math.abs(down - 0.5))
end

---The origin's search: from the centre outwards, or in whole-map mode from the richest landmass down, and in each
---zone by water. Then the passing site nearest the centre, and last the best that fails.
---@param world World
---@param region table
---@param sites Site[]
---@param crowding Expression
---@param mass_rank? table<integer, integer> by landmass, from 1 for the richest
---@return Site?
function pick.by_zones(world, region, sites, crowding, mass_rank)
  local zones, best, best_group, best_points = tuning.starts.zones, nil, nil, nil
  local outer = world.cell_count * 3
  for _, site in ipairs(sites) do
    local crowded = crowding[site.cell]
    if crowded < BANNED then
      local group, points = outer + 1, site.points - math.abs(site.points) * crowded / 100
      if site.passes and crowded == 0 then
        local subject, off = site.ground, off_centre(world, region, site.cell)
        local zone = mass_rank and mass_rank[world.landmass[site.cell]] or off <= zones[1] and 1 or off <= zones[2] and 2
        if zone then
          group = zone * 3 - (subject.riverside and 2 or (subject.fresh or subject.coastal) and 1 or 0)
        else
          group, points = outer, -off
        end
      end
      if not best or group < best_group or group == best_group and points > best_points then
        best, best_group, best_points = site, group, points
      end
    end
  end
  return best
end

---@param sites Site[]
---@return Site[] the best of those that pass, or of all when none does
local function best_share(sites)
  local points, any_passes, best = {}, false, {}
  for i, site in ipairs(sites) do points[i], any_passes = site.points, any_passes or site.passes end
  table.sort(points)
  local least = points[#points - math.ceil(#points * tuning.fairness.best_share) + 1]
  for _, site in ipairs(sites) do
    if site.points >= least and (site.passes or not any_passes) then best[#best + 1] = site end
  end
  return best
end

---@param shortlists Site[][]
---@param field string
---@return number the mean, moved into the range that every region can reach
local function common_value(shortlists, field)
  local floor, ceiling, sum, regions = -math.huge, math.huge, 0, 0
  for _, sites in ipairs(shortlists) do
    local least, most, total = math.huge, -math.huge, 0
    for _, site in ipairs(sites) do
      local value = site[field]
      if value < least then least = value end
      if value > most then most = value end
      total = total + value
    end
    if #sites > 0 then
      floor, ceiling = math.max(floor, least), math.min(ceiling, most)
      sum, regions = sum + total / #sites, regions + 1
    end
  end
  if regions == 0 then return 1 end
  return math.max(1, floor > ceiling and (floor + ceiling) / 2 or clamp(sum / regions, floor, ceiling))
end

---Ours: from the best of each region's sites, the one nearest a worth that all regions can offer.
---@param world World
---@param by_region Site[][]
---@return fun(region: table, crowding: Expression): Site?
function pick.evenly(world, by_region)
  local t, shortlists, listed, cells = tuning.fairness, {}, {}, {}
  for id, sites in ipairs(by_region) do
    shortlists[id] = best_share(sites)
    for _, site in ipairs(shortlists[id]) do listed[#listed + 1], cells[#cells + 1] = site, site.cell end
  end
  -- Two sums in one pass.
  local LAND = 4096
  local both = ground.map(function(subject) return measures.worth(subject) * (subject.water and 1 or LAND + 1) end)
  for i, sum in ipairs(world:cells(cells):values(both:disk_sum(t.radius))) do
    listed[i].worth, listed[i].land_worth = sum % LAND, sum // LAND
  end
  local worth, land_worth = common_value(shortlists, "worth"), common_value(shortlists, "land_worth")

  return function(region, crowding)
    local best, least = nil, math.huge
    for _, site in ipairs(shortlists[region.id]) do
      local cost = math.abs(site.worth / worth - 1) + math.abs(site.land_worth / land_worth - 1) * t.land_weight
      if cost < least then
        local crowded = crowding[site.cell]
        cost = cost + crowded / 100 * t.crowding_weight + off_centre(world, region, site.cell) * t.centre_weight
        if cost < least and crowded < BANNED then best, least = site, cost end
      end
    end
    return best
  end
end

return pick
