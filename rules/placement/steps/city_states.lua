-- City states, and later their support.
local choose = require "placement.lib.choose"
local near = require "placement.lib.near"
local pick = require "placement.lib.pick"
local put = require "placement.lib.put"
local sites = require "placement.lib.sites"
local support = require "placement.lib.support"
local values = require "placement.lib.values"

---@param world World
---@param empty_share number of the eligible land, that on landmasses without a start
---@return table<integer, integer> counts by region, and at 0 for those landmasses
local function share_out(world, empty_share)
  local t, total = tuning.city_states, world.settings.city_states
  local regions = choose.in_order(world.regions, function(r) return r.fertility / math.max(1, r.land or 1) end)
  if #regions == 0 then return {} end
  local each = 0
  for _, row in ipairs(t.per_region) do
    if total / #regions > row[1] then each = row[2] end
  end
  local left = total - each * #regions
  local most = math.ceil(total * (t.empty_land_share[world.state.region_mode] or 0))
  local counts = { [0] = math.min(left, math.floor(t.empty_land_weight * empty_share * total), most) }
  left = left - counts[0]
  for i, region in ipairs(regions) do
    counts[region.id] = each + left // #regions + (i <= left % #regions and 1 or 0)
  end
  return counts
end

---@param world World
---@return Expr rank lower for the ends of a region's longer side, and then for the coast
local function preference(world)
  local width, height = pick.of_region(world, "width"), pick.of_region(world, "height")
  local across = (world.x - pick.of_region(world, "west")) % world.columns
  local line = where(width:ge(height), across, world.y - pick.of_region(world, "north"))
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
      if not cells or count <= 0 then return end
      local taken = impact:take(cells, { count = count, radius = rules.impact.city_state.city_state, in_order = true })
      for cell in taken:each() do
        local name = sites.name(world, cell)
        world.city_states:add { cell = cell, name = name, region = world.region[cell] }
        put.site(world, "city_state", cell)
      end
    end

    local all = world:cells(world:matches(tuning.starts.on) & sites.inside(world, 1) & impact.layer:is(0)
      & world.resource:is("none") & world.body_size:ge(2) & world:matches(t.not_beside):neighbor_max():is(0))
    local sample = choose.at_most(all, math.max(t.most_sites, wanted * t.bands * t.bands), rng)
    local modest = sample:where(values.richness(world, t.radius):le(t.most_richness))
    local by_region = modest:sort(preference(world)):group(world.region)
    local counts = share_out(world, #sample > 0 and sample:count(world.region:is(0)) / #sample or 0)
    for id = 0, #world.regions do found(by_region[id], counts[id] or 0) end
    -- Those that found no room try anywhere, and then on rich land too.
    for _, cells in ipairs { modest, all } do
      if #world.city_states < wanted then found(cells:shuffle(rng), wanted - #world.city_states) end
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
    for _, state in ipairs(world.city_states) do
      local rings = { near.rings(world, state, 1, 1, rng), near.rings(world, state, 2, 2, rng) }
      if support.production(world, rings[1], "inner") < t.least_production then support.add_hills(world, rings[1]) end
      support.add_food(world, rings, uses, (support.food_due(world, rings, t.food_due)), t.ring_limits)
    end
  end,
}
