-- City states, and later their support.
local choose = require "placement.lib.choose"
local ground = require "placement.lib.ground"
local measures = require "placement.lib.measures"
local names = require "cultures.names"
local near = require "placement.lib.near"
local put = require "placement.lib.put"
local support = require "placement.lib.support"

---@param world World
---@param empty_share number of the eligible land, that on landmasses without a start
---@return table<integer, integer> counts by region, and at 0 for those landmasses
local function share_out(world, empty_share)
  local t, total, regions = tuning.city_states, world.settings.city_states, {}
  for i, region in ipairs(world.regions) do regions[i] = region end
  if #regions == 0 then return {} end
  local each = 0
  for _, row in ipairs(t.per_region) do
    if total / #regions > row[1] then each = row[2] end
  end
  local left = total - each * #regions
  local most = math.ceil(total * (t.empty_land_share[world.state.region_mode] or 0))
  local counts = { [0] = math.min(left, math.floor(t.empty_land_weight * empty_share * total), most) }
  left = left - counts[0]
  local function richness(region) return region.fertility / math.max(1, region.land or 1) end
  table.sort(regions, function(a, b) return richness(a) < richness(b) end)
  for i, region in ipairs(regions) do
    counts[region.id] = each + left // #regions + (i <= left % #regions and 1 or 0)
  end
  return counts
end

---@param world World
---@return Expr rank lower for the ends of a region's longer side, and then for the coast
local function preference(world)
  local across, first, length = {}, {}, {}
  for id, region in ipairs(world.regions) do
    across[id] = region.width >= region.height
    first[id], length[id] = across[id] and region.west or region.north, math.max(region.width, region.height)
  end
  local id = world.region
  local from = lookup(first, id, 0)
  local line = where(lookup(across, id, false), (world.x - from) % world.columns, world.y - from)
  local depth = 0.5 - ((line + 0.5) / lookup(length, id, 1) - 0.5):abs()
  local band = (depth * tuning.city_states.bands):floor():max(0)
  return band * 2 + ~world.coastal + random("city states")
end

---@param world World
---@return Cells
local function eligible(world)
  local t = tuning.city_states
  local inside = world.y:between(1, world.rows - 2)
  if not world.wrap then inside = inside & world.x:between(1, world.columns - 2) end
  local empty = put.impact(world, "city_state").layer:is(0) & world.resource:is("none")
  return world:cells(ground.mask(tuning.starts.on) & inside & empty & world.body_size:ge(2)
    & ground.mask(t.not_beside):neighbor_max():is(0))
end

define.stage "city_states" {
  doc = "Puts the city states at the edges of the regions, and on landmasses without a start.",
  after = "luxury_roles",
  run = put.stage("city_states", function(world, rng)
    local t, wanted = tuning.city_states, world.settings.city_states
    if #world.starts == 0 or wanted == 0 then return put.shortfall(world, "city_states", wanted, 0) end
    local impact = put.impact(world, "city_state")
    for _, wonder in ipairs(world.wonders) do impact:ban(wonder.cell, t.wonder_distance) end

    local function found(cells, count)
      if not cells or count <= 0 then return end
      local taken = impact:take(cells, { count = count, radius = rules.impact.city_state.city_state, in_order = true })
      for cell in taken:each() do
        world.city_states:add { cell = cell, name = names.coin(world, cell, rng), region = world.region[cell] }
        put.site(world, "city_state", cell)
      end
    end

    local all = eligible(world)
    local sample = choose.at_most(all, math.max(t.most_sites, wanted * t.bands * t.bands), rng)
    local modest = sample:where(measures.richness(world, t.radius):le(t.most_richness))
    local by_region = modest:sort(preference(world)):group(world.region)
    local counts = share_out(world, #sample > 0 and sample:count(world.region:is(0)) / #sample or 0)
    for id = 0, #world.regions do found(by_region[id], counts[id] or 0) end
    -- Those that found no room try anywhere, and then on rich land too.
    for _, cells in ipairs { modest, all } do
      if #world.city_states < wanted then found(cells:shuffle(rng), wanted - #world.city_states) end
    end
    put.shortfall(world, "city_states", wanted, #world.city_states)
  end),
}

define.stage "city_state_support" {
  doc = "Adds hills and food around the city states.",
  after = "bonuses",
  run = put.stage("city_state_support", function(world, rng)
    local t = tuning.city_states
    for _, state in ipairs(world.city_states) do
      local rings = { near.ring(world, state.cell, 1, rng), near.ring(world, state.cell, 2, rng) }
      if support.production(rings).inner < t.least_production then support.add_hills(world, rings[1]) end
      support.add_food(world, rings, choose.due(t.food_due, support.food(rings)), t.ring_limits)
    end
  end),
}
