-- Picking a start among scored sites: by zones, or with `balance`, by worth.
local choose = require "placement.lib.choose"
local regions = require "placement.lib.regions"
local score = require "placement.lib.score"
local symmetry = require "placement.lib.symmetry"
local values = require "placement.lib.values"

local pick = {}

local BANNED = 99

---@param world World
---@return Expr distance 0 at the centre of a hex's region, and 1 at its edge
local function off_centre(world)
  local across = ((world.x - regions.field(world, "west")) % world.columns + 0.5) / regions.field(world, "width")
  local down = (world.y - regions.field(world, "north") + 0.5) / regions.field(world, "height")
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

---Searches from the centre outwards, or in whole-map mode from the richest landmass down, and in each zone by water.
---Then the passing site nearest the centre, and last the best that fails.
---@param world World
---@param scores Scores
---@param crowding Expr
---@return fun(cells: Cells): integer?
local function by_zones(world, scores, crowding)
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
  local floor, ceiling, sum, count = -math.huge, math.huge, 0, 0
  for _, cells in ipairs(shortlists) do
    if #cells > 0 then
      floor, ceiling = math.max(floor, cells:min(value)), math.min(ceiling, cells:max(value))
      sum, count = sum + cells:mean(value), count + 1
    end
  end
  if count == 0 then return 1 end
  return math.max(1, floor > ceiling and (floor + ceiling) / 2 or clamp(sum / count, floor, ceiling))
end

---@param world World
---@param shortlists Cells[]
---@return fun(cells: Cells) add fills the two layers
---@return Expr gap how far a site's worth is from one that all regions can offer, as a share of that
---@return Expr lesser_gaps the same for its land alone, and for each part of the yields that is kept even
local function gaps_in_worth(world, shortlists)
  local yields, radius = values.yields(world)
  local function gap_in(value)
    local total = world:snapshot(value):disk_sum(radius)
    return (total / common_value(shortlists, total) - 1):abs()
  end
  local own = world:snapshot(world._worth)
  local whole, rest = gap_in(own), gap_in(own * world.surface.land) * tuning.fairness.land_weight
  for name in pairs(yields.even) do rest = rest + gap_in(yields.parts[name](world)) end
  local gap, lesser_gaps = world:layer { type = "number" }, world:layer { type = "number" }
  return function(cells) cells:set(gap, whole, lesser_gaps, rest) end, gap, lesser_gaps
end

---@param larger integer
---@return integer
local function crowding_overlap(larger)
  return math.floor(larger * tuning.starts.crowding_overlap)
end

---@class Picker
---@field free Expr where no start is too near
---@field crowd fun(cell: integer) makes way for a start
---@field within fun(id: integer): integer? the site for a region
---@field fair fun(taken: table<integer, any>, wish: Expr): integer? a good site that fits, in a region not taken
---@field any fun(cells: Cells): integer? the best of these, however poor
---@field alternatives fun(site: Site, widely: boolean): Cells as fair, in its region or on its landmass

---@param world World
---@param open Cells
---@param rng Rng
---@return Picker
function pick.new(world, open, rng)
  local t, balance, scores = tuning.fairness, world.settings.balance, score.layers(world)
  local groups, by_region, shortlists, passing = open:group(world.region), {}, {}, world:cells {}
  -- A site two steps from the sea has neither a harbour nor full rings of land.
  local fit = world.coastal | world.coastal:neighbor_max():is(0)
  for id = 1, #world.regions do
    local cells = choose.at_most(groups[id] or world:cells {}, tuning.starts.most_sites, rng):where(fit)
    scores.add(cells)
    local best = cells:sort(-scores.points):slice(1, math.ceil(#cells * t.best_share))
    by_region[id], shortlists[id] = cells, best:first(scores.passes) and best:where(scores.passes) or best
    passing = passing .. cells:where(scores.passes)
  end
  local crowding = world:impact(nil, crowding_overlap)
  local zoned, free = by_zones(world, scores, crowding.layer), crowding.layer:lt(BANNED)
  local add_gaps, gap, lesser_gaps, cost
  if balance then
    add_gaps, gap, lesser_gaps = gaps_in_worth(world, shortlists)
    for _, cells in ipairs(by_region) do add_gaps(cells) end
    cost = gap + lesser_gaps + crowding.layer / 100 * t.crowding_weight + off_centre(world) * t.center_weight
  end

  ---The site nearest the common worth. The search goes on to the next list only while none is near it.
  local function evenly(lists)
    local cells = world:cells {}
    local cell, merit
    for _, more in ipairs(lists) do
      cells = cells .. more:where(free)
      cell, merit = cells:best(-cost)
      if cell and -merit <= t.most_cost and gap[cell] <= t.tolerance then return cell, true end
    end
    return cell, false
  end

  local picker = { free = free }

  function picker.crowd(cell)
    crowding:stamp(cell, tuning.starts.crowding)
    crowding:ban(cell, tuning.starts.least_distance - 1)
  end

  function picker.within(id)
    local everywhere, landmass = #by_region <= t.most_regions and passing or nil, world.regions[id].landmass
    -- To leave the landmass would upset each player's share of it.
    if everywhere and landmass then everywhere = everywhere:where(world.landmass:is(landmass)) end
    return balance and evenly { shortlists[id], by_region[id]:where(scores.passes), everywhere } or zoned(by_region[id])
  end

  function picker.fair(taken, wish)
    local best, all = world:cells {}, world:cells {}
    for id = 1, #by_region do
      if not taken[id] then best, all = best .. shortlists[id], all .. by_region[id] end
    end
    if not balance then return zoned(all:where(wish & scores.passes)) end
    local cell, near_enough = evenly { best:where(wish), all:where(wish & scores.passes), all:where(wish) }
    return near_enough and cell or nil
  end

  function picker.any(cells)
    cells = choose.at_most(cells:where(free), tuning.starts.most_sites, rng)
    scores.add(cells)
    if not balance then return zoned(cells) end
    add_gaps(cells)
    return (evenly { cells:where(scores.passes), cells })
  end

  function picker.alternatives(site, widely)
    local cells = widely and passing:where(world.landmass:is(world.landmass[site.cell]))
      or by_region[site.region]:where(scores.passes)
    for _, owner in ipairs { site, site.twin } do
      local player = owner.player or {}
      for _, wish in ipairs { player.on or {}, player.prefers or {} } do
        if world:matches(wish)[owner.cell] then
          cells = cells:where(owner == site and wish or world:matches(wish):at(symmetry.twin(world)))
        end
      end
    end
    return cells:where((gap + lesser_gaps):le(t.tolerance * (widely and 1.25 or 1)))
  end

  return picker
end

return pick
