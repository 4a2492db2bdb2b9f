-- Putting things on the map, and keeping the record of it.
local ground = require "placement.lib.ground"

local put = {}

local FEW = 2 -- hexes, which are quicker to write one by one

local stage, finished, finished_world, kept, impacts

---Makes the `run` of a placement stage. The survey of the ground is kept only while these follow one another, so a
---mod's own stage may change any layer in between.
---@param name string the stage's
---@param run fun(world: World, rng: Rng)
---@return fun(world: World, rng: Rng)
function put.stage(name, run)
  local function wrapped(world, rng)
    stage = rules.stage[name]
    local previous = stage and stage.id > 1 and rules.stage[stage.id - 1]
    if not (previous and previous.run == finished and world == finished_world) then
      ground.survey(world)
      kept, impacts = {}, {}
    end
    finished, finished_world = wrapped, world
    run(world, rng)
  end
  return wrapped
end

---Lets go of what only generation needs.
function put.finish()
  finished, finished_world, kept, impacts = nil, nil, nil, nil
  ground.forget()
end

---The plot lists: made once, of the hexes that hold nothing by then.
---@param world World
---@return Plots
function put.plots(world)
  kept.plots = kept.plots or ground.group(world:cells(world.site:is("none") & world.resource:is("none")))
  return kept.plots
end

---The plot lists of each region, also made once. The impact layers keep them clear of later city states.
---@param world World
---@return Plots[]
function put.regional_plots(world)
  if not kept.regions then
    local empty = world:cells(world.region:gt(0) & world.site:is("none") & world.resource:is("none"))
    local groups = empty:group(world.region)
    kept.regions = {}
    for id = 1, #world.regions do kept.regions[id] = ground.group(groups[id] or world:cells {}) end
  end
  return kept.regions
end

---@param world World
---@param impact table|string an `impact` rule, or its name
---@return Impact
function put.impact(world, impact)
  if not impacts[impact] then
    local rule = type(impact) == "string" and rules.impact[impact] or impact
    if type(rule) ~= "table" then fail(("placement needs the impact %q, which was removed"):format(impact)) end
    impacts[impact] = world:impact(rule.layer.name)
  end
  return impacts[impact]
end

---Marks a start or a city state, and stamps every impact layer for it.
---@param world World
---@param what "start"|"city_state"
---@param cell integer
function put.site(world, what, cell)
  world.site[cell] = what
  for _, impact in ipairs(rules.impact) do put.impact(world, impact):stamp(cell, impact[what]) end
end

---@param world World
---@param spot Hex
---@return boolean
function put.is_empty(world, spot)
  return spot.ground.open and not world.resource[spot.cell] and world.site[spot.cell] == "none"
end

---Puts a resource on one hex.
---@param world World
---@param cell integer
---@param resource table
---@param amount? integer for a strategic; a minor deposit if left out
function put.one(world, cell, resource, amount)
  world.resource[cell] = resource
  world._placed_by[cell] = stage or "none"
  if resource.class == "strategic" then world.amount[cell] = amount or resource.minor end
end

---@param world World
---@param cells Cells
---@param resource table
---@param amount? integer for a strategic; a minor deposit if left out
---@param deposit? table the rule at work
function put.many(world, cells, resource, amount, deposit)
  if #cells <= FEW then
    for cell in cells:each() do
      put.one(world, cell, resource, amount)
      world.deposit[cell] = deposit or "none"
    end
    return
  end
  cells:set(world.resource, resource, world._placed_by, stage or "none", world.deposit, deposit or "none",
    world.amount, resource.class == "strategic" and (amount or resource.minor) or 0)
end

---Records a shortfall, if there is one. Those of one thing, counted one way, add up.
---@param world World
---@param what string
---@param wanted integer
---@param placed integer
---@param unit? "units" when not hexes
function put.shortfall(world, what, wanted, placed, unit)
  if placed >= wanted then return end
  for _, entry in ipairs(world.shortfalls) do
    if entry.what == what and entry.unit == unit then
      entry.wanted, entry.placed = entry.wanted + wanted, entry.placed + placed
      return
    end
  end
  world.shortfalls:add { what = what, wanted = wanted, placed = placed, unit = unit }
end

return put
