-- Strategic resources: major deposits, minor ones, those at sea, and the minimum for each player.
local choose = require "placement.lib.choose"
local near = require "placement.lib.near"
local put = require "placement.lib.put"
local scatter = require "placement.lib.scatter"
local symmetry = require "placement.lib.symmetry"

define.stage "major_deposits" {
  doc = "Strews the deposits of the `major` step.",
  after = "luxuries",
  run = function(world) scatter.by_frequency(world, "major_deposits", "major") end,
}

define.stage "city_state_deposits" {
  doc = "Gives some city states a minor deposit.",
  after = "major_deposits",
  run = function(world)
    local uses = choose.uses("city_state_deposits", "city_state", "strategic")
    for _, state in ipairs(symmetry.leaders(world, world.city_states)) do
      local rng = world:rng("city state deposit", state.cell)
      local percent = rng:number(0, 100)
      for _, use in ipairs(uses) do
        percent = percent - use.weight
        if percent < 0 then
          near.place(world, near.rings(world, state, 1, tuning.city_states.strategic_rings, rng), use, 1)
          break
        end
      end
    end
  end,
}

---Gives each hex one of the resources that suit it, by their weights there.
---@param world World
---@param cells Cells
---@param uses Use[]
local function draw_minors(world, cells, uses)
  local total, weight = world:layer { type = "number" }, world:layer { type = "number" }
  for _, use in ipairs(uses) do
    cells:set(weight, 0)
    for i = #use.places, 1, -1 do cells:where(use.places[i].on):set(weight, use.places[i].weight) end
    -- Taking each hex from the earlier resources with this chance leaves every one its share.
    cells:set(total, total + weight)
    local won = cells:where((random("minor " .. use.rule.name) * total):lt(weight))
    put.resource(world, won, use.rule, use.stage)
  end
end

define.stage "minor_deposits" {
  doc = "Strews minor deposits over the land, each of a resource that suits its plot.",
  after = "city_state_deposits",
  run = function(world, rng)
    local t, uses, anywhere = tuning.deposits, choose.uses("minor_deposits", "minor"), {}
    for _, use in ipairs(uses) do
      for _, place in ipairs(use.places) do anywhere[#anywhere + 1] = place.on end
    end
    if #anywhere == 0 then return end
    local land = world:count(world:matches(t.minor_on) & world._usable) * (t.minor_per_player and #world.starts or 1)
    local frequency = t.minor_frequency * scatter.sparseness(world, "strategic")
    local wanted = scatter.round_up(land / frequency / symmetry.copies(world))
    local taken = put.impact(world, "strategic"):take(scatter.plots(world, anywhere), {
      count = wanted, radius = t.minor_radius, rng = rng, unless = world.resource, crowd = true,
    })
    draw_minors(world, taken, uses)
    if #taken < wanted then world:note(("Only %d of %d minor deposits found room."):format(#taken, wanted)) end
  end,
}

define.stage "sea_deposits" {
  doc = "Adds deposits at sea, in proportion to the units on land.",
  after = "minor_deposits",
  run = function(world)
    local deposits = symmetry.half(world, world:cells(world.amount:gt(0)))
    local on_land = deposits:where(world.surface.land):tally(world.resource, world.amount)
    for _, deposit in ipairs(scatter.deposits("sea")) do
      local resource = deposit.resource
      local wanted = math.floor((on_land[resource.name] or 0) * deposit.share / (deposit.units or resource.major))
      local plots = scatter.plots(world, deposit.on or resource.on)
      local most = math.ceil(#plots * tuning.deposits.sea_ratio)
      scatter.place(world, "sea_deposits", deposit, plots, wanted, { most = most })
    end
  end,
}

---@param world World
---@param resource table
---@return Cells[] lists the plots of each sort on which its minimum is made up
local function minimum_plots(world, resource)
  local places, lists = choose.use("strategic_minimums", resource, resource.uses.minimum or 1).places, {}
  for i, place in ipairs(places) do lists[i] = scatter.plots(world, place.on) end
  if #places == 0 then
    for _, deposit in ipairs(rules.deposit) do
      if deposit.resource == resource then lists[#lists + 1] = scatter.plots(world, deposit.on) end
    end
  end
  return lists
end

---@param world World
---@param resource table
---@param missing integer units
---@return integer missing what is still missing
local function make_up(world, resource, missing)
  local impact, rng = put.impact(world, "strategic"), world:rng("minimum " .. resource.name, 0)
  local lists, units = minimum_plots(world, resource), resource.minor * symmetry.copies(world)
  -- A round either ends the lack or drops a list that has run out.
  while missing > 0 and #lists > 0 do
    local each, left = math.ceil(missing / units / #lists), {}
    for _, plots in ipairs(lists) do
      local count = math.min(each, math.ceil(missing / units))
      local taken = impact:take(plots, {
        count = count, radius = scatter.radii(resource.minimum_radius), rng = rng, unless = world.resource,
        crowd = true,
      })
      put.resource(world, taken, resource, "strategic_minimums")
      missing = missing - #taken * units
      if #taken == count then left[#left + 1] = plots end
    end
    lists = left
  end
  return missing
end

define.stage "strategic_minimums" {
  doc = "Adds minor deposits until there is enough of each strategic resource for every player.",
  after = "sea_deposits",
  run = function(world)
    local units = world:cells(world.amount:gt(0)):tally(world.resource, world.amount)
    for _, resource in ipairs(rules.resource) do
      local wanted = resource.class == "strategic" and math.ceil(resource.minimum * #world.starts) or 0
      local missing = wanted - (units[resource.name] or 0)
      if missing > 0 then
        put.shortfall(world, resource.name, wanted, wanted - make_up(world, resource, missing), "units")
      end
    end
  end,
}
