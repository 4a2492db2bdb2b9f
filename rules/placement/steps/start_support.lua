-- Production, food and stone for the starts that lack them.
local choose = require "placement.lib.choose"
local ground = require "placement.lib.ground"
local near = require "placement.lib.near"
local put = require "placement.lib.put"
local support = require "placement.lib.support"

---@param world World
---@param centre integer
---@param rng Rng
local function add_strategic_balance(world, centre, rng)
  local reach, rings = tuning.start_support.balance_rings, {}
  for radius = reach[1], reach[2] do rings[#rings + 1] = near.ring(world, centre, radius, rng) end
  for _, use in ipairs(choose.uses("balance")) do
    local placed = 0
    for _, spots in ipairs(rings) do placed = placed + near.place(world, spots, use, 1 - placed) end
    put.shortfall(world, use.rule.name, 1, placed)
  end
end

---@param world World
---@param rings Hex[][]
local function add_production(world, rings)
  local t, score = tuning.start_support, support.production(rings)
  local lacking = score.inner == 0 or score.inner < t.hills.inner and score.outer < t.hills.outer
  if lacking and support.add_hills(world, rings[1]) then score.inner = score.inner + t.production[1].inner end
  if score.inner < t.early.inner and score.early < t.early.early then
    near.fill_some(world, rings[2], choose.uses("production"), 1)
  end
end

---@param world World
---@param rings Hex[][]
local function add_food(world, rings)
  local t, legendary, score = tuning.start_support, world.settings.legendary_start, support.food(rings)
  local due = choose.due(t.food_due, score) + (legendary and t.legendary_food or 0)
  if score.natural == 0 and due < t.meadow.due then
    local spot = near.find(world, rings[2], t.meadow.on)
    if spot then
      ground.reshape(spot, { terrain = t.meadow.terrain })
      put.impact(world, "strategic"):ban(spot.cell, 0)
    else
      due = t.meadow.due
    end
  end
  support.add_food(world, rings, due, legendary and t.legendary_ring_limits or t.ring_limits, t.oasis)
end

---@param world World
---@param rings Hex[][]
local function add_building(world, rings)
  local t, grassy, dry = tuning.start_support, 0, 0
  for ring = 1, 2 do
    for _, spot in ipairs(rings[ring]) do
      if ground.is(t.grassy, spot.ground) then grassy = grassy + 1 end
      if ground.is(t.dry, spot.ground) then dry = dry + 1 end
    end
  end
  for _, row in ipairs(t.building) do
    if grassy >= row.grassy and dry <= row.dry then
      local uses = choose.uses("building")
      near.fill_some(world, rings[2], uses, row.due - near.fill_some(world, rings[1], uses, row.due))
      return
    end
  end
end

define.stage "start_support" {
  doc = "Adds hills, early strategics, food and stone around the starts.",
  after = "starts",
  run = put.stage("start_support", function(world, rng)
    for _, start in ipairs(world.starts) do
      local rings = {}
      for radius = 1, 3 do rings[radius] = near.ring(world, start.cell, radius, rng) end
      for _, spot in ipairs(rings[1]) do
        local feature = spot.ground.rules.feature
        if feature and feature.impassable then ground.reshape(spot, { feature = "none" }) end
      end
      add_production(world, rings)
      add_food(world, rings)
      add_building(world, rings)
    end
    if not world.settings.strategic_balance then return end
    for _, start in ipairs(world.starts) do add_strategic_balance(world, start.cell, rng) end
  end),
}
