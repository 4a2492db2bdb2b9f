-- A start in every region.
local choose = require "placement.lib.choose"
local ground = require "placement.lib.ground"
local measures = require "placement.lib.measures"
local names = require "cultures.names"
local pick = require "placement.lib.pick"
local put = require "placement.lib.put"
local score = require "placement.lib.score"
local sites = require "placement.lib.sites"

---@param larger integer
---@return integer
local function crowding_overlap(larger)
  return math.floor(larger * tuning.starts.crowding_overlap)
end

---@param world World
---@return table<integer, integer> the place of each landmass, richest first
local function rank_landmasses(world)
  local fertility = ground.map(function(subject) return measures.fertility(subject, false) end)
  local totals, ids, ranks = world:cells(world.surface.land):tally(world.landmass, fertility), {}, {}
  for id in pairs(totals) do ids[#ids + 1] = id end
  table.sort(ids, function(a, b) return totals[a] > totals[b] end)
  for rank, id in ipairs(ids) do ranks[id] = rank end
  return ranks
end

---@param world World
---@return table[] regions the poorest first
local function in_turn(world)
  local regions = {}
  for i, region in ipairs(world.regions) do regions[i] = region end
  table.sort(regions, function(a, b) return a.fertility / (a.width * a.height) < b.fertility / (b.width * b.height) end)
  return regions
end

---@param world World
---@param open Cells
---@param rng Rng
---@return table<integer, integer>? cells by region; nil if some region found no room
local function pick_all(world, open, rng)
  local t, scores = tuning.starts, score.layers(world)
  local groups, by_region = open:group(world.region), {}
  -- A site two steps from the sea has neither a harbour nor full rings of land.
  local fit = world.coastal | world.coastal:neighbor_max():is(0)
  for id = 1, #world.regions do
    by_region[id] = choose.at_most(groups[id] or world:cells {}, t.most_sites, rng):where(fit)
    scores.add(by_region[id])
  end
  local evenly = world.settings.balance and pick.evenly(world, by_region, scores)
  local mass_rank = world.state.region_mode == "whole_map" and rank_landmasses(world) or nil
  local crowding, chosen = world:impact(nil, crowding_overlap), {}
  for _, region in ipairs(in_turn(world)) do
    local cell = evenly and evenly(region, crowding.layer)
      or pick.by_zones(world, region, by_region[region.id], scores, crowding.layer, mass_rank)
    if not cell then
      local anywhere = choose.at_most(open:where(crowding.layer:lt(99)), t.most_sites, rng)
      scores.add(anywhere)
      cell = pick.by_zones(world, region, anywhere, scores, crowding.layer, mass_rank)
    end
    if not cell then return nil end
    chosen[region.id] = cell
    crowding:stamp(cell, t.crowding)
    crowding:ban(cell, t.least_distance - 1)
  end
  return chosen
end

define.stage "starts" {
  doc = "Picks a start in each region, and deals the starts to the players.",
  after = "region_types",
  run = put.stage("starts", function(world, rng)
    if #world.regions == 0 then return end
    local open, order = sites.all(world), {}
    local cells = pick_all(world, open, rng) or sites.pack(world, open, #world.regions):array()
    for id = 1, #cells do order[id] = id end
    rng:shuffle(order)
    for _, id in ipairs(order) do
      world.starts:add { cell = cells[id], name = names.coin(world, cells[id], rng), region = id }
      put.site(world, "start", cells[id])
    end
  end),
}
