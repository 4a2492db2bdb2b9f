-- The two ways of picking a start among scored sites.
local choose = require "placement.lib.choose"
local values = require "placement.lib.values"

local pick = {}

local BANNED = 99

---@param world World
---@param field string
---@return Expr value of the region that each hex is in
function pick.of_region(world, field)
  local found = {}
  for id, region in ipairs(world.regions) do found[id] = region[field] end
  return lookup(found, world.region, 1)
end

---@param world World
---@return Expr distance 0 at the centre of a hex's region, and 1 at its edge
local function off_centre(world)
  local across = ((world.x - pick.of_region(world, "west")) % world.columns + 0.5) / pick.of_region(world, "width")
  local down = (world.y - pick.of_region(world, "north") + 0.5) / pick.of_region(world, "height")
  return ((across - 0.5):abs():max((down - 0.5):abs()) * 2):min(2)
end

---@param world World
---@return Expr place of each hex's landmass, from 1 for the most fertile
local function landmass_rank(world)
  local totals = world:cells(world.surface.land):tally(world.landmass, values.fertility(world, false))
  local ids, ranks = {}, {}
  for id in pairs(totals) do ids[#ids + 1] = id end
  for rank, id in ipairs(choose.in_order(ids, function(id) return -totals[id] end)) do ranks[id] = rank end
  return lookup(ranks, world.landmass, 0)
end

---The origin's search: from the centre outwards, or in whole-map mode from the richest landmass down, and in each
---zone by water. Then the passing site nearest the centre, and last the best that fails.
---@param world World
---@param scores Scores
---@param crowding Expr
---@return fun(cells: Cells): integer?
function pick.by_zones(world, scores, crowding)
  local off, zones, by_landmass = off_centre(world), tuning.starts.zones, world.state.region_mode == "whole_map"
  local zone = by_landmass and landmass_rank(world) or 1 + off:gt(zones[1])
  local turn = zone * 3 - where(world.riverside, 2, world.fresh | world.coastal)
  return function(cells)
    local passing = cells:where(scores.passes & crowding:is(0))
    local central = by_landmass and passing or passing:where(off:le(zones[2]))
    return #central > 0 and central:where(turn:is(central:min(turn))):best(scores.points) or passing:best(-off)
      or cells:where(crowding:lt(BANNED)):best(scores.points - scores.points:abs() * crowding / 100)
  end
end

---@param shortlists Cells[]
---@param value Expr
---@return number the mean, moved into the range that every region can reach
local function common_value(shortlists, value)
  local floor, ceiling, sum, regions = -math.huge, math.huge, 0, 0
  for _, cells in ipairs(shortlists) do
    if #cells > 0 then
      floor, ceiling = math.max(floor, cells:min(value)), math.min(ceiling, cells:max(value))
      sum, regions = sum + cells:mean(value), regions + 1
    end
  end
  if regions == 0 then return 1 end
  return math.max(1, floor > ceiling and (floor + ceiling) / 2 or clamp(sum / regions, floor, ceiling))
end

---Ours: from the best of each region's sites, the one nearest a worth that all regions can offer. When none is near
---it, the search widens to the region's other sites, and then to those of every region.
---@param world World
---@param scores Scores
---@param crowding Expr
---@param by_region Cells[]
---@return fun(id: integer): integer?
function pick.evenly(world, scores, crowding, by_region)
  local t, shortlists, everywhere = tuning.fairness, {}, world:cells {}
  for id, cells in ipairs(by_region) do
    local best = cells:sort(-scores.points):slice(1, math.ceil(#cells * t.best_share))
    shortlists[id] = best:first(scores.passes) and best:where(scores.passes) or best
    if #by_region <= t.most_regions then everywhere = everywhere .. cells:where(scores.passes) end
  end
  local own = world:snapshot(values.worth(world))
  local function gap_in(layer)
    local total = layer:disk_sum(t.radius)
    return (total / common_value(shortlists, total) - 1):abs()
  end
  local gap = gap_in(own)
  local cost = gap + gap_in(world:snapshot(own * world.surface.land)) * t.land_weight
    + crowding / 100 * t.crowding_weight + off_centre(world) * t.center_weight
  return function(id)
    local cells, cell = world:cells {}, nil
    for _, more in ipairs { shortlists[id], by_region[id]:where(scores.passes), everywhere } do
      cells = cells .. more:where(crowding:lt(BANNED))
      cell = cells:best(-cost)
      if cell and cost[cell] <= t.most_cost and gap[cell] <= t.tolerance then break end
    end
    return cell
  end
end

return pick
