-- A start in every region.
local choose = require "placement.lib.choose"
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
---@param open Cells
---@param rng Rng
---@return integer[]? cells by region; nil if some region found no room
local function pick_all(world, open, rng)
  local t, scores = tuning.starts, score.layers(world)
  local groups, by_region = open:group(world.region), {}
  -- A site two steps from the sea has neither a harbour nor full rings of land.
  local fit = world.coastal | world.coastal:neighbor_max():is(0)
  for id = 1, #world.regions do
    by_region[id] = choose.at_most(groups[id] or world:cells {}, t.most_sites, rng):where(fit)
    scores.add(by_region[id])
  end
  local crowding, chosen = world:impact(nil, crowding_overlap), {}
  local evenly = world.settings.balance and pick.evenly(world, scores, crowding.layer, by_region)
  local by_zones = pick.by_zones(world, scores, crowding.layer)
  local poorest_first = choose.in_order(world.regions, function(r) return r.fertility / (r.width * r.height) end)
  for _, region in ipairs(poorest_first) do
    local cell = evenly and evenly(region.id) or by_zones(by_region[region.id])
    if not cell then
      local anywhere = choose.at_most(open:where(crowding.layer:lt(99)), t.most_sites, rng)
      scores.add(anywhere)
      cell = by_zones(anywhere)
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
  run = function(world, rng)
    if #world.regions == 0 then return end
    local open, order = sites.for_starts(world), {}
    local cells = pick_all(world, open, rng) or sites.pack(world, open, #world.regions):array()
    for id = 1, #cells do order[id] = id end
    for _, id in ipairs(rng:shuffle(order)) do
      world.starts:add { cell = cells[id], name = sites.name(world, cells[id], rng), region = id }
      put.site(world, "start", cells[id])
    end
  end,
}
