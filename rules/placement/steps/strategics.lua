-- Strategic resources: major deposits, minor ones, those at sea, and the minimum for each player.
local choose = require "placement.lib.choose"
local ground = require "placement.lib.ground"
local near = require "placement.lib.near"
local put = require "placement.lib.put"
local scatter = require "placement.lib.scatter"

define.stage "major_deposits" {
  doc = "Strews the deposits of the `major` step.",
  after = "luxuries",
  run = put.stage("major_deposits", function(world)
    for _, deposit in ipairs(scatter.deposits("major")) do scatter.by_frequency(world, deposit, put.plots(world)) end
  end),
}

define.stage "city_state_deposits" {
  doc = "Gives some city states a minor deposit.",
  after = "major_deposits",
  run = put.stage("city_state_deposits", function(world)
    local uses = choose.uses("city_state", "strategic")
    for _, state in ipairs(world.city_states) do
      local rng = world:rng("city state deposit", state.cell)
      local roll = rng:number(0, 100)
      for _, use in ipairs(uses) do
        roll = roll - use.weight
        if roll < 0 then
          near.place(world, near.disk(world, state.cell, tuning.city_states.strategic_rings, rng), use, 1)
          break
        end
      end
    end
  end),
}

---@param cells Cells all of one ground
---@param uses Use[]
---@param alike boolean whether the ground alone decides what suits them
---@param cells_of table<table, integer[]> gains each cell, under the resource drawn for it
---@param rng Rng
local function draw_minors(cells, uses, alike, cells_of, rng)
  local options, total
  for _, cell in ipairs(cells:array()) do
    if not (options and alike) then
      options, total = near.options({ cell = cell, ground = ground.at(cell) }, uses), 0
      for _, option in ipairs(options) do total = total + option.weight end
    end
    local roll = rng:number() * total
    for i = 1, #options do
      roll = roll - options[i].weight
      if roll < 0 then
        table.insert(cells_of[options[i].rule], cell)
        break
      end
    end
  end
end

define.stage "minor_deposits" {
  doc = "Strews minor deposits over the land, each of a resource that suits its plot.",
  after = "city_state_deposits",
  run = put.stage("minor_deposits", function(world, rng)
    local t, uses, anywhere, plain = tuning.deposits, choose.uses("minor"), {}, true
    for _, use in ipairs(uses) do
      for _, place in ipairs(use.places) do
        anywhere[#anywhere + 1], plain = place.on, plain and ground.decides(place.on)
      end
    end
    if #anywhere == 0 then return end
    local plots = put.plots(world)
    local land = ground.count(plots, t.minor_on)
    local wanted = scatter.count(land, t.minor_frequency * scatter.sparseness(world, "strategic"))
    local taken = put.impact(world, "strategic"):take(ground.select(plots, anywhere), {
      count = wanted, radius = t.minor_radius, rng = rng, unless = world.resource,
    })
    local cells_of = {}
    for _, use in ipairs(uses) do cells_of[use.rule] = {} end
    for _, cells in ipairs(ground.group(taken).cells) do draw_minors(cells, uses, plain, cells_of, rng) end
    for _, use in ipairs(uses) do put.many(world, world:cells(cells_of[use.rule]), use.rule) end
    if #taken < wanted then world:note(("Only %d of %d minor deposits found room."):format(#taken, wanted)) end
  end),
}

---@param world World
---@param on? Expr
---@return table<string, integer> units by resource
local function units_placed(world, on)
  local deposits = world:cells(world.amount:gt(0))
  return (on and deposits:where(on) or deposits):tally(world.resource, world.amount)
end

define.stage "sea_deposits" {
  doc = "Adds deposits at sea, in proportion to the units on land.",
  after = "minor_deposits",
  run = put.stage("sea_deposits", function(world)
    local on_land = units_placed(world, world.surface.land)
    for _, deposit in ipairs(scatter.deposits("sea")) do
      local resource = deposit.resource
      local wanted = math.floor((on_land[resource.name] or 0) * deposit.share / (deposit.units or resource.major))
      local lists, count = ground.select(put.plots(world), scatter.where(deposit))
      scatter.place(world, deposit, lists, wanted, 0, math.ceil(count * tuning.deposits.sea_ratio))
    end
  end),
}

---@param resource table
---@return any[] conditions where its minimum is made up
local function minimum_places(resource)
  local places = {}
  for i, place in ipairs(choose.use(resource, resource.uses.minimum or 1).places) do places[i] = place.on end
  if #places > 0 then return places end
  for _, deposit in ipairs(rules.deposit) do
    if deposit.resource == resource then places[#places + 1] = deposit.on end
  end
  return places
end

---@param world World
---@param resource table
---@param missing integer units
---@return integer missing what is still missing
local function make_up(world, resource, missing)
  local impact, rng = put.impact(world, "strategic"), world:rng("minimum " .. resource.name, 0)
  local places = minimum_places(resource)
  -- A round either ends the lack or drops a place that has run out.
  while missing > 0 and #places > 0 do
    local each, left = math.ceil(missing / resource.minor / #places), {}
    for _, on in ipairs(places) do
      local taken = impact:take(ground.select(put.plots(world), on), {
        count = each, radius = scatter.radii(resource.minimum_radius), rng = rng, unless = world.resource, crowd = true,
      })
      put.many(world, taken, resource)
      missing = missing - #taken * resource.minor
      if #taken == each then left[#left + 1] = on end
    end
    places = left
  end
  return missing
end

define.stage "strategic_minimums" {
  doc = "Adds minor deposits until there is enough of each strategic resource for every player.",
  after = "sea_deposits",
  run = put.stage("strategic_minimums", function(world)
    local units = units_placed(world)
    for _, resource in ipairs(rules.resource) do
      local wanted = resource.class == "strategic" and math.ceil(resource.minimum * #world.starts) or 0
      local missing = wanted - (units[resource.name] or 0)
      if missing > 0 then
        put.shortfall(world, resource.name, wanted, wanted - make_up(world, resource, missing), "units")
      end
    end
  end),
}
