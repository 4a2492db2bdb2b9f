-- The last touches: tile adjustments, enough food, fairness and ruins.
local choose = require "placement.lib.choose"
local ground = require "placement.lib.ground"
local measures = require "placement.lib.measures"
local near = require "placement.lib.near"
local put = require "placement.lib.put"

---@param cells Cells
---@param changes table[]
local function adjust(cells, changes)
  local alike, settled = true, {}
  for _, change in ipairs(changes) do alike = alike and (not change.on or ground.decides(change.on)) end
  for _, spot in ipairs(ground.spots(cells:array())) do
    local before = spot.ground
    if not settled[before] then
      ground.apply(spot, changes)
      settled[before] = alike and spot.ground == before
    end
  end
end

define.stage "tile_adjustments" {
  doc = "Changes the hexes under resources, as each one's `becomes` says.",
  after = "city_state_support",
  run = put.stage("tile_adjustments", function(world)
    local changing = {}
    for _, resource in ipairs(rules.resource) do changing[resource.id] = #resource.becomes > 0 end
    local groups = world:cells(lookup(changing, world.resource.id, false)):group(world.resource)
    for name, cells in pairs(groups) do adjust(cells, rules.resource[name].becomes) end
  end),
}

---@param world World
---@param spot Spot
---@param uses Use[]
---@return boolean placed
local function add_bonus(world, spot, uses)
  local resource = near.fill(world, spot, uses)
  if resource then ground.apply(spot, resource.becomes) end
  return resource ~= nil
end

---Makes `wanted` of the spots good for food: by a bonus where that is enough, and otherwise by changing the ground.
---@param world World
---@param spots Spot[]
---@param wanted integer
local function feed(world, spots, wanted)
  local t, poor = tuning.start_food, {}
  for _, spot in ipairs(spots) do
    local resource = world.resource[spot.cell]
    local bonus = resource and resource.uses.food and t.bonus or 0
    if measures.output(spot.ground, "food") + bonus >= t.food then wanted = wanted - 1 else poor[#poor + 1] = spot end
  end
  if wanted <= 0 then return end
  local uses, barren = choose.uses("food"), {}
  for _, spot in ipairs(poor) do
    if wanted > 0 and measures.output(spot.ground, "food") + t.bonus >= t.food and add_bonus(world, spot, uses) then
      wanted = wanted - 1
    elseif not spot.ground.water and not world.resource[spot.cell] then
      table.insert(barren, spot.ground.impassable and #barren + 1 or 1, spot)
    end
  end
  for i = 1, math.min(wanted, #barren) do ground.reshape(barren[i], t.becomes) end
end

define.stage "start_food" {
  doc = "Makes sure that every start can feed itself.",
  after = "tile_adjustments",
  run = put.stage("start_food", function(world, rng)
    for _, start in ipairs(world.starts) do
      for radius, wanted in ipairs(tuning.start_food.plots) do feed(world, near.disk(world, start.cell, radius, rng), wanted) end
    end
  end),
}

---@param world World
---@param start table
---@param goal number
---@param best integer no start may pass this
---@param rng Rng
local function top_up(world, start, goal, best, rng)
  local t, uses = tuning.fairness, { table.unpack(choose.uses("food", "bonus")) }
  for _, use in ipairs(choose.uses("building", "bonus")) do uses[#uses + 1] = use end
  local worth, spots = start.worth, near.disk(world, start.cell, t.radius, rng)
  for _, water in ipairs { false, true } do
    for _, spot in ipairs(spots) do
      if worth >= math.min(goal, best - 1) or start.topped_up >= t.most_bonuses then break end
      local before = measures.worth(spot.ground)
      if spot.ground.water == water and add_bonus(world, spot, uses) then
        worth, start.topped_up = worth + t.bonus + measures.worth(spot.ground) - before, start.topped_up + 1
      end
    end
  end
end

define.stage "fairness" {
  doc = "Measures the starts and, with `balance`, gives the weakest a few bonuses.",
  after = "start_food",
  run = put.stage("fairness", function(world, rng)
    local function measure()
      local best = 0
      for _, start in ipairs(world.starts) do
        start.worth, start.land_worth = measures.start_worth(world, start.cell)
        start.topped_up, best = start.topped_up or 0, math.max(best, start.worth)
      end
      return best
    end
    local best = measure()
    if not world.settings.balance then return end
    local goal = best * tuning.fairness.target
    for _, start in ipairs(world.starts) do
      if start.worth < goal then top_up(world, start, goal, best, rng) end
    end
    measure()
  end),
}

define.stage "ruins" {
  doc = "Strews ancient ruins over every landmass.",
  after = "fairness",
  before = "first_empires",
  run = put.stage("ruins", function(world, rng)
    local t, impact, counts = tuning.ruins, world:impact(), {}
    for _, list in ipairs { world.starts, world.city_states } do
      for _, entry in ipairs(list) do impact:ban(entry.cell, t.radius) end
    end
    local open = ground.mask(t.on) & world.site:is("none") & world.resource:is("none")
    local taken = impact:take(world:cells(open & world.body_size:ge(t.least_landmass)), { radius = t.radius, rng = rng })
    local masses, sizes = taken:values(world.landmass), taken:values(world.body_size)
    local ruins, site = world.ruins, world.site
    for i, cell in ipairs(taken:array()) do
      local count = counts[masses[i]] or 0
      if count * t.hexes < sizes[i] + t.extra then
        counts[masses[i]], site[cell] = count + 1, "ruin"
        ruins:add { cell = cell }
      end
    end
    put.finish()
  end),
}
