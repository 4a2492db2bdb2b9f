-- What the origin lacks: enough food for every start, and starts that are close in worth.
local choose = require "placement.lib.choose"
local near = require "placement.lib.near"
local put = require "placement.lib.put"
local values = require "placement.lib.values"

---@param world World
---@param cell integer
---@param uses Use[]
---@return boolean placed
local function add_bonus(world, cell, uses)
  local resource = near.give(world, cell, uses)
  if resource then put.changes(world, world:cells { cell }, resource.becomes) end
  return resource ~= nil
end

---@param resource? Rule
---@return boolean
local function feeds(resource)
  return resource ~= nil and resource.uses.food ~= nil
end

define.stage "start_food" {
  doc = "Makes sure that every start can feed itself: by a bonus where that is enough, or else by changing the land.",
  after = "tile_adjustments",
  run = function(world, rng)
    local t, uses, food = tuning.start_food, choose.uses("start_food", "food"), values.output(world, "food")
    local poor = (food + tabulate(feeds, world.resource) * t.bonus):lt(t.food)
    for _, start in ipairs(world.starts) do
      for radius, wanted in ipairs(t.plots) do
        local cells = near.rings(world, start, 1, radius, rng)
        local lacking = wanted - cells:count(~poor)
        if lacking > 0 then
          for cell in cells:where(poor & food:ge(t.food - t.bonus)):each() do
            if lacking > 0 and add_bonus(world, cell, uses) then lacking = lacking - 1 end
          end
          local bare = cells:where(poor & world.surface.land & world.resource:is("none") & world.site:is("none"))
          put.change(world, bare:sort(world._impassable):slice(1, lacking), t.becomes)
        end
      end
    end
  end,
}

---@param world World
---@param worth Expr
---@return integer worst, integer best
local function measure(world, worth)
  local worst, best = math.maxinteger, 0
  for _, start in ipairs(world.starts) do
    local cells = world:cells({ start.cell }):within(0, tuning.fairness.radius)
    start.worth, start.land_worth = cells:sum(worth), cells:where(world.surface.land):sum(worth)
    start.topped_up, worst, best = start.topped_up or 0, math.min(worst, start.worth), math.max(best, start.worth)
  end
  return worst, best
end

---Adds bonuses, on land first, to every start below the goal.
---@param world World
---@param worth Expr
---@param goal number
---@param most number for one start
---@param anywhere boolean let them lie wherever they may, and not only where a start would be given them
---@param rng Rng
local function top_up(world, worth, goal, most, anywhere, rng)
  local uses = {}
  for _, name in ipairs { "food", "building" } do
    for _, use in ipairs(choose.uses("fairness", name, "bonus")) do
      uses[#uses + 1] = anywhere and choose.use("fairness", use.rule, 1) or use
    end
  end
  for _, start in ipairs(world.starts) do
    local cells = near.rings(world, start, 0, tuning.fairness.radius, rng)
    for cell in cells:where(world._vacant):sort(world.surface.water):each() do
      if start.worth >= goal or start.topped_up >= most then break end
      if add_bonus(world, cell, uses) then start.worth, start.topped_up = cells:sum(worth), start.topped_up + 1 end
    end
  end
end

define.stage "fairness" {
  doc = "Measures the starts and, with `balance`, gives the weakest a few bonuses.",
  after = "start_food",
  run = function(world, rng)
    local t, worth = tuning.fairness, values.worth(world)
    local worst, best = measure(world, worth)
    if not world.settings.balance or worst >= best * t.target then return end
    top_up(world, worth, math.min(best * t.target, best - 1), t.most_bonuses, false, rng)
    worst, best = measure(world, worth)
    -- Now and then a region has nothing but poor land.
    if worst >= best * t.floor then return end
    top_up(world, worth, best * t.floor, t.most_in_all, true, rng)
    measure(world, worth)
  end,
}
