-- What the origin lacks: enough food for every start, and starts that are close in worth.
local choose = require "placement.lib.choose"
local ground = require "placement.lib.ground"
local measures = require "placement.lib.measures"
local near = require "placement.lib.near"
local put = require "placement.lib.put"

---@param world World
---@param spot Hex
---@param uses Use[]
---@return boolean placed
local function add_bonus(world, spot, uses)
  local resource = near.fill(world, spot, uses)
  if resource then ground.apply(spot, resource.becomes) end
  return resource ~= nil
end

---Makes `wanted` of the spots good for food: by a bonus where that is enough, and otherwise by changing the ground.
---@param world World
---@param spots Hex[]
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
      for radius, wanted in ipairs(tuning.start_food.plots) do
        feed(world, near.disk(world, start.cell, radius, rng), wanted)
      end
    end
  end),
}

---@param world World
---@return integer worst, integer best
local function measure(world)
  local worst, best = math.maxinteger, 0
  for _, start in ipairs(world.starts) do
    start.worth, start.land_worth = measures.start_worth(world, start.cell)
    start.topped_up, worst, best = start.topped_up or 0, math.min(worst, start.worth), math.max(best, start.worth)
  end
  return worst, best
end

---@param anywhere boolean let them lie wherever they may, and not only where a start would be given them
---@return Use[]
local function bonuses(anywhere)
  local uses = {}
  for _, name in ipairs { "food", "building" } do
    for _, use in ipairs(choose.uses(name, "bonus")) do
      uses[#uses + 1] = anywhere and choose.use(use.rule, 1) or use
    end
  end
  return uses
end

---Adds bonuses, on land first, to every start below the goal.
---@param world World
---@param goal number
---@param most number for one start
---@param uses Use[]
---@param rng Rng
local function top_up(world, goal, most, uses, rng)
  local t = tuning.fairness
  for _, start in ipairs(world.starts) do
    local spots = start.worth < goal and near.disk(world, start.cell, t.radius, rng) or {}
    for _, water in ipairs { false, true } do
      for _, spot in ipairs(spots) do
        if start.worth >= goal or start.topped_up >= most then break end
        local before = measures.worth(spot.ground)
        if spot.ground.water == water and add_bonus(world, spot, uses) then
          start.worth = start.worth + t.bonus + measures.worth(spot.ground) - before
          start.topped_up = start.topped_up + 1
        end
      end
    end
  end
end

define.stage "fairness" {
  doc = "Measures the starts and, with `balance`, gives the weakest a few bonuses.",
  after = "start_food",
  run = put.stage("fairness", function(world, rng)
    local t, worst, best = tuning.fairness, measure(world)
    if not world.settings.balance or worst >= best * t.target then return end
    top_up(world, math.min(best * t.target, best - 1), t.most_bonuses, bonuses(false), rng)
    worst, best = measure(world)
    -- Now and then a region has nothing but poor land.
    if worst >= best * t.floor then return end
    top_up(world, best * t.floor, t.most_in_all, bonuses(true), rng)
    measure(world)
  end),
}
