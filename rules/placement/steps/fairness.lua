-- Enough food for every start, and starts that are close in worth.
local choose = require "placement.lib.choose"
local near = require "placement.lib.near"
local put = require "placement.lib.put"
local symmetry = require "placement.lib.symmetry"
local values = require "placement.lib.values"

---@param world World
---@param cell integer
---@param uses Use[]
---@param accepts? fun(resource: table): boolean
---@return boolean placed
local function add_bonus(world, cell, uses, accepts)
  local resource = near.give(world, cell, uses, accepts)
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
    for _, start in ipairs(symmetry.leaders(world, world.starts)) do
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
---@param start table
---@return Cells
local function reach(world, start)
  return world:cells({ start.cell }):within(0, select(2, values.yields(world)))
end

---@param world World
---@param value Expr
---@param cell integer
---@param resource table
---@return boolean
local function would_raise(world, value, cell, resource)
  local held, before = world.resource[cell], value[cell]
  world.resource[cell] = resource
  local after = value[cell]
  world.resource[cell] = held or "none"
  return after > before
end

---@param world World
---@return { part: Expr, most: number }[] ceilings for each part that is kept even, from what the poorest start has
local function part_ceilings(world)
  local yields, ceilings = values.yields(world), {}
  for name, share in pairs(yields.even) do
    local part, least = yields.parts[name](world), math.huge
    for _, start in ipairs(world.starts) do least = math.min(least, reach(world, start):sum(part)) end
    ceilings[#ceilings + 1] = { part = part, most = least / math.max(share - tuning.fairness.even_slack, 0.01) }
  end
  return ceilings
end

---Adds bonuses that raise `value`, on land first, to every start that has less than a share of the best one's.
---None may add to a part that is past its ceiling: a start by the sea has too little land to catch up.
---@param world World
---@param value Expr
---@param share number
---@param most number bonuses for one start
---@param uses Use[]
---@param rng Rng
local function top_up(world, value, share, most, uses, rng)
  local best = 0
  for _, start in ipairs(world.starts) do best = math.max(best, reach(world, start):sum(value)) end
  local goal, ceilings = math.min(best * share, best - 1), part_ceilings(world)
  for _, start in ipairs(symmetry.leaders(world, world.starts)) do
    local cells = reach(world, start)
    local total = cells:sum(value)
    for cell in cells:where(world._vacant):shuffle(rng):sort(world.surface.water):each() do
      if total >= goal or start.topped_up >= most then break end
      local function helps(resource)
        for _, ceiling in ipairs(ceilings) do
          if cells:sum(ceiling.part) > ceiling.most and would_raise(world, ceiling.part, cell, resource) then
            return false
          end
        end
        return would_raise(world, value, cell, resource)
      end
      if add_bonus(world, cell, uses, helps) then total, start.topped_up = cells:sum(value), start.topped_up + 1 end
    end
  end
end

define.stage "fairness" {
  doc = "Measures the starts and, with `balance`, gives the weakest a few bonuses.",
  after = "start_food",
  run = function(world, rng)
    local t, worth, yields, usual, anywhere = tuning.fairness, world._worth, values.yields(world), {}, {}
    for _, start in ipairs(world.starts) do start.topped_up = start.topped_up or 0 end
    if world.settings.balance then
      for _, name in ipairs { "food", "building" } do
        for _, use in ipairs(choose.uses("fairness", name, "bonus")) do
          usual[#usual + 1], anywhere[#anywhere + 1] = use, choose.use("fairness", use.rule, 1)
        end
      end
      top_up(world, worth, t.target, t.most_bonuses, usual, rng)
      -- Now and then a region has nothing but poor land. There a bonus may lie wherever it could in the wild.
      top_up(world, worth, t.floor, t.most_in_all, anywhere, rng)
      for name, share in pairs(yields.even) do
        top_up(world, yields.parts[name](world), share, t.most_in_all, anywhere, rng)
      end
      if next(yields.even) then top_up(world, worth, t.floor, t.most_in_all, anywhere, rng) end
    end
    for _, start in ipairs(world.starts) do
      local cells = reach(world, start)
      start.worth, start.land_worth = cells:sum(worth), cells:where(world.surface.land):sum(worth)
    end
  end,
}
