-- Luxuries: at the starts, at the city states, over the regions, at random, a second at each start, the rare ones,
-- and with `every_luxury` those that no draw chose.
local choose = require "placement.lib.choose"
local near = require "placement.lib.near"
local put = require "placement.lib.put"
local scatter = require "placement.lib.scatter"
local sizes = require "placement.lib.sizes"
local symmetry = require "placement.lib.symmetry"

local STAGE = "luxuries"

---@param world World
---@param site table a start or a city state
---@return Use? use of its region's luxury
local function regional(world, site)
  local region = world.regions[site.region or 0]
  return region and region.luxury and choose.use(STAGE, region.luxury, 1)
end

---Places up to `wanted` on a luxury's best plots first, and on no more than `ratio` of each sort.
---@param world World
---@param resource table
---@param wanted integer
---@param how { among: Cells?, ratio: number, radius: integer[], rng: Rng, crowd: boolean? }
---@return integer placed
---@return integer due as many of `wanted` as there are plots for, at that ratio
local function strew(world, resource, wanted, how)
  local placed, due = 0, 0
  for _, on in ipairs(resource.on) do
    if placed >= wanted then break end
    local plots = scatter.plots(world, on, how.among)
    local taken = put.impact(world, "luxury"):take(plots, {
      count = math.min(wanted - placed, math.ceil(#plots * how.ratio)), radius = scatter.radii(how.radius),
      rng = how.rng, unless = world.resource, crowd = how.crowd,
    })
    put.resource(world, taken, resource, STAGE)
    placed, due = placed + #taken, due + math.floor(#plots * how.ratio)
  end
  return placed, math.min(due, wanted)
end

---@param world World
---@param cells Cells
---@param uses Use[]
---@param rng Rng
---@return boolean placed one of those that fit, each equally likely
local function place_any(world, cells, uses, rng)
  for _, use in ipairs(rng:shuffle(table.move(uses, 1, #uses, 1, {}))) do
    if near.place(world, cells, use, 1) > 0 then return true end
  end
  return false
end

---@param world World
---@param rng Rng
---@return table<integer, integer> owed what found no room, by region
local function at_starts(world, rng)
  local t, owed = tuning.luxuries, {}
  local wanted = world.settings.legendary_start and t.at_legendary_start or t.at_start
  for _, start in ipairs(symmetry.leaders(world, world.starts)) do
    local use = regional(world, start)
    if use then
      local left = wanted - near.place(world, near.rings(world, start, 1, 2, rng), use, wanted, t.start_ratio)
      owed[start.region] = left - near.place(world, near.rings(world, start, 1, 3, rng), use, left)
    end
  end
  return owed
end

---Draws the types that only city states have. Each goes at once to the first that has a plot for it.
---@param world World
---@param waiting { state: table, cells: Cells }[] loses those that were served
---@return Use[]
local function draw_city_state_types(world, waiting)
  local drawn, roles = {}, world.state.luxury_roles
  for _, use in ipairs(choose.race(world, "city state luxury", 0, choose.uses(STAGE, "city_state", "luxury"))) do
    if #drawn >= tuning.luxuries.city_state_types then break end
    for i = 1, roles[use.rule.name] and 0 or #waiting do
      if near.place(world, waiting[i].cells, use, 1) > 0 then
        drawn[#drawn + 1], roles[use.rule.name] = use, "city_state"
        table.remove(waiting, i)
        break
      end
    end
  end
  return drawn
end

---Draws the random types. Each gets its first copy at once.
---@param world World
---@return Use[]
local function draw_random_types(world)
  local entries, drawn, roles = {}, {}, world.state.luxury_roles
  for _, luxury in ipairs(choose.luxuries()) do
    if not roles[luxury.name] then entries[#entries + 1] = { rule = luxury, weight = luxury.weight } end
  end
  for _, entry in ipairs(choose.race(world, "random luxury", 0, entries)) do
    if #drawn >= sizes.row(world).random_types then break end
    local how = { ratio = 1, radius = tuning.luxuries.random_radius, rng = world:rng("first " .. entry.rule.name, 0) }
    if strew(world, entry.rule, 1, how) > 0 then
      drawn[#drawn + 1], roles[entry.rule.name] = choose.use(STAGE, entry.rule, 1), "random"
    end
  end
  return drawn
end

---@param world World
---@param rng Rng
---@return Use[] random the types drawn for the whole map, which city states may have too
local function at_city_states(world, rng)
  local waiting = {}
  for i, state in ipairs(symmetry.leaders(world, world.city_states)) do
    waiting[i] = { state = state, cells = near.rings(world, state, 1, 2, rng) }
  end
  local own, random_types = draw_city_state_types(world, waiting), draw_random_types(world)
  for _, entry in ipairs(waiting) do
    local first, second = own, table.move(random_types, 1, #random_types, 1, {})
    second[#second + 1] = regional(world, entry.state)
    if not rng:chance(tuning.luxuries.city_state_odds) then first, second = second, first end
    if not place_any(world, entry.cells, first, rng) then place_any(world, entry.cells, second, rng) end
  end
  return random_types
end

---@param world World
---@param copies integer
---@param owed table<integer, integer>
---@param rng Rng
local function over_regions(world, copies, owed, rng)
  local t, by_region = tuning.luxuries, world:cells(world.region:gt(0)):group(world.region)
  for _, region in ipairs(symmetry.regions(world)) do
    local id, luxury, wanted = region.id, region.luxury, copies + (owed[region.id] or 0)
    if luxury then
      local how = { among = by_region[id] or world:cells {}, ratio = t.ratio, radius = t.regional_radius, rng = rng }
      local placed, due = strew(world, luxury, wanted, how)
      how.ratio = 1
      placed = placed + strew(world, luxury, wanted - placed, how)
      how.crowd = true
      placed = placed + strew(world, luxury, math.max(due, 1) - placed, how)
      put.shortfall(world, luxury.name, due, placed)
    end
  end
end

---@param world World
---@param uses Use[]
---@param growth number
---@param rng Rng
local function at_random(world, uses, growth, rng)
  local t, shares, total = tuning.luxuries, {}, 0
  for i = 1, #uses do
    shares[i] = t.random_shares[math.ceil(i * #t.random_shares / #uses)]
    total = total + shares[i]
  end
  local target = sizes.by_density(world, sizes.row(world).luxuries) * growth
  local left = target + rng:integer(0, math.max(0, #world.starts - 1)) - world:count(world._placed_by:is(STAGE))
  left = left / symmetry.copies(world) + #uses
  for i, use in ipairs(uses) do
    local wanted = math.max(math.floor(t.least_random * growth), math.ceil(left * shares[i] / total))
    local how = { ratio = t.ratio, radius = t.random_radius, rng = rng }
    local placed, due = strew(world, use.rule, wanted - 1, how)
    put.shortfall(world, use.rule.name, due, placed)
  end
end

---@param world World
---@param random_types Use[]
---@param rng Rng
local function second_at_starts(world, random_types, rng)
  for _, start in ipairs(symmetry.leaders(world, world.starts)) do
    local cells = near.rings(world, start, 1, 2, rng)
    if not place_any(world, cells, random_types, rng) then
      local own, foreign = regional(world, start), {}
      for name, role in pairs(world.state.luxury_roles) do
        local luxury = role == "region" and rules.resource[name]
        if luxury and luxury ~= (own and own.rule) then foreign[#foreign + 1] = choose.use(STAGE, luxury, 1) end
      end
      place_any(world, cells, foreign, rng)
    end
  end
end

---Marble keeps its distance on a layer of its own, as well as from the other luxuries.
---@param world World
---@param deposit table
---@param wanted integer
local function place_rare(world, deposit, wanted)
  local resource, plots = deposit.resource, scatter.plots(world, deposit.on or deposit.resource.on)
  if #plots == 0 then return end
  local shared = put.impact(world, resource.class)
  local taken = put.impact(world, deposit.impact or resource.class):take(plots, {
    count = wanted, radius = scatter.radii(deposit.radius), unless = shared.layer,
    rng = world:rng("deposit " .. deposit.name, 0),
  }):where(world._vacant)
  for cell in taken:each() do shared:stamp(cell, tuning.luxuries.rare_radius) end
  put.resource(world, taken, resource, STAGE)
  taken:set(world.deposit, deposit)
  local reach = deposit.radius[#deposit.radius]
  put.shortfall(world, resource.name, math.min(wanted, #plots // (1 + 3 * reach * (reach + 1))), #taken)
end

---All get their first copy before any gets more, so that none takes the last plot of another without need.
---@param world World
---@param copies integer
---@param rng Rng
local function the_absent(world, copies, rng)
  local present, absent = world.all:tally(world.resource), {}
  local how = { ratio = 1, radius = tuning.luxuries.regional_radius, rng = rng }
  local crowded = { ratio = 1, radius = how.radius, rng = rng, crowd = true }
  for _, luxury in ipairs(choose.luxuries()) do absent[#absent + 1] = not present[luxury.name] and luxury or nil end
  for _, luxury in ipairs(absent) do
    local placed = strew(world, luxury, 1, how)
    put.shortfall(world, luxury.name, 1, placed + strew(world, luxury, 1 - placed, crowded))
  end
  for _, luxury in ipairs(absent) do strew(world, luxury, copies - 1, how) end
end

define.stage "luxuries" {
  doc = "Places the luxuries.",
  after = "city_states",
  run = function(world, rng)
    local t, growth, usual = tuning.luxuries, sizes.growth(world), sizes.row(world).players
    local growth_each = math.max(1, growth * usual / math.max(usual, #world.starts)) -- of each player's share
    world.state.luxury_roles = {}
    for _, region in ipairs(world.regions) do
      if region.luxury then world.state.luxury_roles[region.luxury.name] = "region" end
    end
    local owed = at_starts(world, rng)
    local random_types = at_city_states(world, rng)
    over_regions(world, math.floor(sizes.regional_copies(world) * growth_each), owed, rng)
    at_random(world, random_types, growth, rng)
    if world.settings.resources ~= "scarce" then second_at_starts(world, random_types, rng) end
    local rare = math.max(t.least_rare, math.ceil(sizes.by_density(world, t.rare_per_player) * #world.starts))
    rare = math.floor(rare * growth_each / symmetry.copies(world))
    for _, deposit in ipairs(scatter.deposits("rare")) do place_rare(world, deposit, rare) end
    if world.settings.every_luxury then the_absent(world, math.floor(t.least_random * growth), rng) end
  end,
}
