-- The two ways of picking a start among a region's scored sites.
local ground = require "placement.lib.ground"
local measures = require "placement.lib.measures"

local pick = {}

local BANNED = 99
local FAR = 3 -- off centre; nothing beyond counts as farther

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
---@param cells Cells
---@param scores Scores
---@param crowding Expr
---@param mass_rank? table<integer, integer> by landmass, from 1 for the richest
---@return integer? cell
function pick.by_zones(world, region, cells, scores, crowding, mass_rank)
  local zones, best, best_group, best_points = tuning.starts.zones, nil, nil, nil
  local outer, crowded, all_points = world.cell_count * 3, cells:values(crowding), cells:values(scores.points)
  for i, cell in ipairs(cells:array()) do
    if crowded[i] < BANNED then
      local group, points = outer + 1, all_points[i] - math.abs(all_points[i]) * crowded[i] / 100
      if crowded[i] == 0 and scores.passes[cell] then
        local subject, off = ground.at(cell), off_centre(world, region, cell)
        local zone = mass_rank and mass_rank[world.landmass[cell]] or off <= zones[1] and 1 or off <= zones[2] and 2
        if zone then
          group = zone * 3 - (subject.riverside and 2 or (subject.fresh or subject.coastal) and 1 or 0)
        else
          group, points = outer, -off
        end
      end
      if not best or group < best_group or group == best_group and points > best_points then
        best, best_group, best_points = cell, group, points
      end
    end
  end
  return best
end

---@param cells Cells
---@param scores Scores
---@return Cells the best, without those that fail unless all do
local function best_share(cells, scores)
  local best = cells:sort(-scores.points):slice(1, math.ceil(#cells * tuning.fairness.best_share))
  local passing = best:where(scores.passes)
  return #passing > 0 and passing or best
end

---@alias Shortlist { cells: integer[], worth: number[], land_worth: number[] }

---@param shortlists Shortlist[]
---@param field string
---@return number the mean, moved into the range that every region can reach
local function common_value(shortlists, field)
  local floor, ceiling, sum, regions = -math.huge, math.huge, 0, 0
  for _, shortlist in ipairs(shortlists) do
    local values, least, most, total = shortlist[field], math.huge, -math.huge, 0
    for i = 1, #values do
      local value = values[i]
      if value < least then least = value end
      if value > most then most = value end
      total = total + value
    end
    if #values > 0 then
      floor, ceiling = math.max(floor, least), math.min(ceiling, most)
      sum, regions = sum + total / #values, regions + 1
    end
  end
  if regions == 0 then return 1 end
  return math.max(1, floor > ceiling and (floor + ceiling) / 2 or clamp(sum / regions, floor, ceiling))
end

---Ours: from the best of each region's sites, the one nearest a worth that all regions can offer. When none is near
---it, the search widens to the region's other sites, and then to those of every region.
---@param world World
---@param by_region Cells[]
---@param scores Scores
---@return fun(region: table, crowding: Expr): integer?
function pick.evenly(world, by_region, scores)
  local t, shortlists, everywhere = tuning.fairness, {}, nil
  local own = world:snapshot(ground.map(measures.worth))
  local worths, land_worths = own:disk_sum(t.radius), world:snapshot(own * world.surface.land):disk_sum(t.radius)
  local function list(cells)
    return { cells = cells:array(), worth = cells:values(worths), land_worth = cells:values(land_worths) }
  end
  for id, cells in ipairs(by_region) do shortlists[id] = list(best_share(cells, scores)) end
  local worth, land_worth = common_value(shortlists, "worth"), common_value(shortlists, "land_worth")

  return function(region, crowding)
    local best, least, best_gap, abs = nil, math.huge, math.huge, math.abs
    local function search(shortlist)
      for i, cell in ipairs(shortlist.cells) do
        local gap = abs(shortlist.worth[i] / worth - 1)
        local cost = gap + abs(shortlist.land_worth[i] / land_worth - 1) * t.land_weight
        if cost < least then
          local crowded = crowding[cell]
          cost = cost + crowded / 100 * t.crowding_weight
            + math.min(off_centre(world, region, cell), FAR) * t.center_weight
          if cost < least and crowded < BANNED then best, least, best_gap = cell, cost, gap end
        end
      end
      return best_gap <= t.tolerance and least <= t.most_cost
    end
    if search(shortlists[region.id]) or search(list(by_region[region.id]:where(scores.passes))) then return best end
    if not everywhere and #by_region <= t.most_regions then
      local cells = world:cells {}
      for _, sites in ipairs(by_region) do cells = cells .. sites end
      everywhere = list(cells:where(scores.passes))
    end
    if everywhere then search(everywhere) end
    return best
  end
end

return pick
