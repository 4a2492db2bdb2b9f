-- Luxuries: at the starts, at the city states, over the regions, at random, a second at each start, and the rare ones.
local choose = require "placement.lib.choose"
local ground = require "placement.lib.ground"
local luxuries = require "placement.lib.luxuries"
local near = require "placement.lib.near"
local put = require "placement.lib.put"
local scatter = require "placement.lib.scatter"
local sizes = require "placement.lib.sizes"

---@class LuxuryRun
---@field world World
---@field rng Rng
---@field growth number of the land, past the largest named size
---@field growth_each number of each player's share of it
---@field roles table<string, "region"|"city_state"|"random"> by name; the others are absent
---@field random Use[]
---@field counts table<table, integer> copies so far
---@field total integer

---@param run LuxuryRun
---@param resource table
---@param placed integer
---@return integer placed
local function count(run, resource, placed)
  run.counts[resource], run.total = (run.counts[resource] or 0) + placed, run.total + placed
  return placed
end

---@param run LuxuryRun
---@param spots Hex[]
---@param use Use
---@return boolean
local function has_room(run, spots, use)
  for _, place in ipairs(use.places) do
    if near.find(run.world, spots, place.on) then return true end
  end
  return false
end

---Places one of the options that fit, by weight.
---@param run LuxuryRun
---@param site table a start or a city state
---@param spots Hex[]
---@param options { rule: table, weight: number, use: Use }[]
---@return boolean placed
local function place_one(run, site, spots, options)
  for _, option in ipairs(choose.race(run.world, "luxury", site.cell, options)) do
    if count(run, option.rule, near.place(run.world, spots, option.use, 1)) > 0 then return true end
  end
  return false
end

---@param run LuxuryRun
---@return table<integer, integer> owed what found no room, by region
local function at_starts(run)
  local world, t, owed = run.world, tuning.luxuries, {}
  local wanted = world.settings.legendary_start and t.at_legendary_start or t.at_start
  for _, start in ipairs(world.starts) do
    local region = world.regions[start.region or 0]
    if region and region.luxury then
      local use = choose.use(region.luxury, 1)
      local placed = near.place(world, near.disk(world, start.cell, 2, run.rng), use, wanted, t.start_ratio)
      if placed < wanted then
        placed = placed + near.place(world, near.disk(world, start.cell, 3, run.rng), use, wanted - placed)
      end
      owed[region.id] = wanted - count(run, region.luxury, placed)
    end
  end
  return owed
end

---Draws the types that only city states have. Each goes at once to the first that has a plot for it.
---@param run LuxuryRun
---@param waiting { state: table, spots: Hex[] }[] loses those that were served
---@return Use[]
local function draw_city_state_types(run, waiting)
  local drawn = {}
  for _, use in ipairs(choose.race(run.world, "city state luxury", 0, choose.uses("city_state", "luxury"))) do
    if #drawn >= tuning.luxuries.city_state_types then break end
    for i = 1, run.roles[use.rule.name] and 0 or #waiting do
      if count(run, use.rule, near.place(run.world, waiting[i].spots, use, 1)) > 0 then
        drawn[#drawn + 1], run.roles[use.rule.name] = use, "city_state"
        table.remove(waiting, i)
        break
      end
    end
  end
  return drawn
end

---Draws the random types. Each gets its first copy at once, even on crowded land.
---@param run LuxuryRun
local function draw_random_types(run)
  local world, t, entries = run.world, tuning.luxuries, {}
  for _, resource in ipairs(luxuries.all()) do
    if not run.roles[resource.name] then entries[#entries + 1] = { rule = resource, weight = resource.weight } end
  end
  for _, entry in ipairs(choose.race(world, "random luxury", 0, entries)) do
    if #run.random >= sizes.row(world).random_types then break end
    local rng = world:rng("first " .. entry.rule.name, 0)
    local options = { ratio = 1, radius = t.random_radius, rng = rng }
    local placed = scatter.best_first(world, entry.rule, put.plots(world), 1, options)
    if count(run, entry.rule, placed) > 0 then
      run.random[#run.random + 1], run.roles[entry.rule.name] = choose.use(entry.rule, 1), "random"
    end
  end
end

---@param run LuxuryRun
---@param waiting { state: table, spots: Hex[] }[]
---@param own Use[]
local function at_city_states(run, waiting, own)
  local odds = tuning.luxuries.city_state_odds
  for _, entry in ipairs(waiting) do
    local region, options = run.world.regions[entry.state.region or 0], {}
    local others = { table.unpack(run.random) }
    others[#others + 1] = region and region.luxury and choose.use(region.luxury, 1) or nil
    for _, uses in ipairs { own, others } do
      local first = #options + 1
      for _, use in ipairs(uses) do
        if has_room(run, entry.spots, use) then options[#options + 1] = { rule = use.rule, use = use } end
      end
      for i = first, #options do options[i].weight = (uses == own and odds or 1 - odds) / (#options - first + 1) end
    end
    place_one(run, entry.state, entry.spots, options)
  end
end

---@param run LuxuryRun
---@param owed table<integer, integer>
local function over_regions(run, owed)
  local world, t = run.world, tuning.luxuries
  local by_region, copies = put.regional_plots(world), math.floor(luxuries.regional_copies(world) * run.growth_each)
  for id, region in ipairs(world.regions) do
    local resource, wanted, placed = region.luxury, copies + (owed[id] or 0), 0
    if resource then
      local function place(most, ratio, crowd)
        local options = { ratio = ratio, radius = t.regional_radius, rng = run.rng, crowd = crowd }
        placed = placed + count(run, resource, scatter.best_first(world, resource, by_region[id], most, options))
      end
      place(wanted, t.ratio)
      place(wanted - placed, 1)
      if run.counts[resource] == 0 then place(1, 1, true) end
      put.shortfall(world, resource.name, wanted, placed)
    end
  end
end

---@param place integer
---@param types integer
---@return number the share of the random copies for the type at that place
local function random_share(place, types)
  local shares, total, own = tuning.luxuries.random_shares, 0, 0
  for i = 1, types do
    local share = shares[math.ceil(i * #shares / types)]
    total, own = total + share, i == place and share or own
  end
  return own / total
end

---@param run LuxuryRun
local function at_random(run)
  local world, t = run.world, tuning.luxuries
  local target = sizes.by_density(world, sizes.row(world).luxuries) * run.growth
  local left = target + run.rng:integer(0, math.max(0, #world.starts - 1)) - (run.total - #run.random)
  for i, use in ipairs(run.random) do
    local wanted = math.max(math.floor(t.least_random * run.growth), math.ceil(left * random_share(i, #run.random)))
    local options = { ratio = t.ratio, radius = t.random_radius, rng = run.rng }
    local placed = scatter.best_first(world, use.rule, put.plots(world), wanted - 1, options)
    put.shortfall(world, use.rule.name, wanted, 1 + count(run, use.rule, placed))
  end
end

---@param run LuxuryRun
local function second_at_starts(run)
  local world, random, regional, listed = run.world, {}, {}, {}
  for i, use in ipairs(run.random) do random[i] = { rule = use.rule, weight = 1, use = use } end
  for _, region in ipairs(world.regions) do
    local resource = region.luxury
    if resource and not listed[resource] then
      regional[#regional + 1], listed[resource] = { rule = resource, use = choose.use(resource, 1) }, true
    end
  end
  for _, start in ipairs(world.starts) do
    local spots, region = near.disk(world, start.cell, 2, run.rng), world.regions[start.region or 0]
    if not place_one(run, start, spots, random) then
      for _, option in ipairs(regional) do option.weight = region and region.luxury == option.rule and 0 or 1 end
      place_one(run, start, spots, regional)
    end
  end
end

---@param run LuxuryRun
---@param deposit table
local function place_rare(run, deposit)
  local world, t, resource = run.world, tuning.luxuries, deposit.resource
  local wanted = math.max(t.least_rare, math.ceil(sizes.by_density(world, t.rare_per_player) * #world.starts))
  local lists, plots = ground.select(put.plots(world), scatter.where(deposit))
  if plots == 0 then return end
  wanted = math.floor(wanted * run.growth_each)
  local shared = put.impact(world, resource.class)
  local taken = put.impact(world, deposit.impact or resource.class):take(lists, {
    count = wanted, radius = scatter.radii(deposit.radius), unless = shared.layer,
    rng = world:rng("deposit " .. deposit.name, 0),
  }):where(world.resource:is("none"))
  for cell in taken:each() do shared:stamp(cell, t.rare_radius) end
  put.many(world, taken, resource, nil, deposit)
  put.shortfall(world, resource.name, wanted, #taken)
end

define.stage "luxuries" {
  doc = "Places the luxuries.",
  after = "city_states",
  run = put.stage("luxuries", function(world, rng)
    local growth, usual_players = sizes.growth(world), sizes.row(world).players
    local run = {
      world = world, rng = rng, roles = {}, random = {}, counts = {}, total = 0,
      growth = growth, growth_each = math.max(1, growth * usual_players / math.max(usual_players, #world.starts)),
    }
    put.plots(world)
    for _, region in ipairs(world.regions) do
      if region.luxury then run.roles[region.luxury.name] = "region" end
    end
    local owed, waiting = at_starts(run), {}
    for i, state in ipairs(world.city_states) do
      waiting[i] = { state = state, spots = near.disk(world, state.cell, 2, rng) }
    end
    local own = draw_city_state_types(run, waiting)
    draw_random_types(run)
    at_city_states(run, waiting, own)
    over_regions(run, owed)
    at_random(run)
    if world.settings.resources ~= "scarce" then second_at_starts(run) end
    for _, deposit in ipairs(scatter.deposits("rare")) do place_rare(run, deposit) end
    world.state.luxury_roles = run.roles
  end),
}
