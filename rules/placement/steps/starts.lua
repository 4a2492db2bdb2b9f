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
  local t, scored = tuning.starts, score.sites(world)
  local groups, by_region = open:group(world.region), {}
  -- A site two steps from the sea has neither a harbour nor full rings of land.
  local fit = world.coastal | world.coastal:neighbor_max():is(0)
  for id = 1, #world.regions do
    by_region[id] = groups[id] and scored(choose.at_most(groups[id], t.most_sites, rng):where(fit)) or {}
  end
  local evenly = world.settings.balance and pick.evenly(world, by_region)
  local mass_rank = world.state.region_mode == "whole_map" and rank_landmasses(world) or nil
  local crowding, chosen = world:impact(nil, crowding_overlap), {}
  local layer = crowding.layer
  for _, region in ipairs(in_turn(world)) do
    local site = evenly and evenly(region, layer) or pick.by_zones(world, region, by_region[region.id], layer, mass_rank)
    if not site then
      local anywhere = choose.at_most(open:where(layer:lt(99)), t.most_sites, rng)
      site = pick.by_zones(world, region, scored(anywhere), layer, mass_rank)
    end
    if not site then return nil end
    chosen[region.id] = site.cell
    crowding:stamp(site.cell, t.crowding)
    crowding:ban(site.cell, t.least_distance - 1)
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
