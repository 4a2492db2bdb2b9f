-- City states, and later their support.
local choose = require "placement.lib.choose"
local near = require "placement.lib.near"
local put = require "placement.lib.put"
local regions = require "placement.lib.regions"
local sites = require "placement.lib.sites"
local support = require "placement.lib.support"
local symmetry = require "placement.lib.symmetry"
local values = require "placement.lib.values"

---@param world World
---@param empty_share number of the eligible land, that on landmasses without a start
---@return table<integer, integer> counts by region, and at 0 for those landmasses
local function share_out(world, empty_share)
  local t, total = tuning.city_states, world.settings.city_states // symmetry.copies(world)
  local function richness(region) return region.fertility / math.max(1, region.land or 1) end
  local poorest = choose.in_order(symmetry.regions(world), richness)
  if #poorest == 0 then return {} end
  local each = 0
  for _, row in ipairs(t.per_region) do
    if total / #poorest > row[1] then each = row[2] end
  end
  local left = total - each * #poorest
  local most = math.ceil(total * (t.empty_land_share[world.state.region_mode] or 0))
  local counts = { [0] = math.min(left, math.floor(t.empty_land_weight * empty_share * total), most) }
  left = left - counts[0]
  for i, region in ipairs(poorest) do
    counts[region.id] = each + left // #poorest + (i <= left % #poorest and 1 or 0)
  end
  return counts
end

---@param world World
---@return Expr id of the region that a city state would count for: with `balance`, that of the nearest start
local function patron(world)
  if not world.settings.balance or #world.starts > tuning.fairness.most_regions then return world.region end
  ---@type Value, Expr
  local nearest, id = world.columns + world.rows, world.region
  for _, start in ipairs(world.starts) do
    local distance = world.here:distance(start.cell)
    nearest, id = distance:min(nearest), where(distance:lt(nearest), start.region or world.region, id)
  end
  return where(world.region:gt(0), id, 0)
end

---@param world World
---@return Expr rank lower for the ends of a region's longer side, and then for the coast
local function preference(world)
  local width, height = regions.field(world, "width"), regions.field(world, "height")
  local across = (world.x - regions.field(world, "west")) % world.columns
  local line = where(width:ge(height), across, world.y - regions.field(world, "north"))
  local depth = 0.5 - ((line + 0.5) / width:max(height) - 0.5):abs()
  local band = (depth * tuning.city_states.bands):floor():max(0)
  return band * 2 + ~world.coastal + random("city states")
end

define.stage "city_states" {
  doc = "Puts the city states at the edges of the regions, and on landmasses without a start.",
  after = "luxury_roles",
  run = function(world, rng)
    local t, wanted = tuning.city_states, world.settings.city_states
    if #world.starts == 0 or wanted == 0 then return put.shortfall(world, "city_states", wanted, 0) end
    local impact = put.impact(world, "city_state")
    for _, wonder in ipairs(world.wonders) do impact:ban(wonder.cell, t.wonder_distance) end

    local function found(cells, count)
      local goal = math.min(wanted, #world.city_states + count * symmetry.copies(world))
      for site in cells:each() do
        if #world.city_states >= goal then break end
        if impact.layer[site] == 0 then
          for cell in symmetry.both(world, world:cells { site }):each() do
            world.city_states:add { cell = cell, name = sites.name(world, cell), region = world.region[cell] }
            put.site(world, "city_state", cell)
          end
        end
      end
    end

    local all = world:cells(world:matches(tuning.starts.on) & sites.inside(world, 1) & impact.layer:is(0)
      & world.resource:is("none") & world.body_size:ge(2) & world:matches(t.not_beside):neighbor_max():is(0))
    all = symmetry.apart(world, all:where(t.on), rules.impact.city_state.city_state + 1)
    if t.empty_land_share[world.state.region_mode] == 0 then all = all:where(world.region:gt(0)) end
    local sample = choose.at_most(all, math.max(t.most_sites, wanted * t.bands * t.bands), rng)
    local modest = sample:where(values.richness(world, t.radius):le(t.most_richness))
    local by_region = modest:sort(preference(world)):group(patron(world))
    local counts = share_out(world, #sample > 0 and sample:count(world.region:is(0)) / #sample or 0)
    for id = 0, #world.regions do found(by_region[id] or world:cells {}, counts[id] or 0) end
    -- Those that found no room try anywhere, and then on rich land too.
    for _, cells in ipairs { modest, all } do
      if #world.city_states < wanted then found(cells:shuffle(rng), wanted) end
    end
    if #world.city_states < wanted and not world:was_set("city_states") then
      world.settings.city_states = #world.city_states
    end
    put.shortfall(world, "city_states", world.settings.city_states, #world.city_states)
  end,
}

define.stage "city_state_support" {
  doc = "Adds hills and food around the city states.",
  after = "bonuses",
  run = function(world, rng)
    local t, uses = tuning.city_states, choose.uses("city_state_support", "food")
    for _, state in ipairs(symmetry.leaders(world, world.city_states)) do
      local rings = { near.rings(world, state, 1, 1, rng), near.rings(world, state, 2, 2, rng) }
      if support.production(world, rings[1], "inner") < t.least_production then support.add_hills(world, rings[1]) end
      support.add_food(world, rings, uses, (support.food_due(world, rings, t.food_due)), t.ring_limits)
    end
  end,
}
