-- Production, food and stone for the starts that lack them.
local choose = require "placement.lib.choose"
local near = require "placement.lib.near"
local put = require "placement.lib.put"
local support = require "placement.lib.support"
local symmetry = require "placement.lib.symmetry"

---@param world World
---@param start table
---@param uses Use[]
---@param served table<string, integer> counts the starts that got each resource
---@param rng Rng
local function add_strategic_balance(world, start, uses, served, rng)
  local reach = tuning.start_support.balance_rings
  for _, use in ipairs(uses) do
    local placed = 0
    for radius = reach[1], reach[2] do
      placed = placed + near.place(world, near.rings(world, start, radius, radius, rng), use, 1 - placed)
    end
    served[use.rule.name] = (served[use.rule.name] or 0) + placed * symmetry.copies(world)
  end
end

---@param world World
---@param rings Cells[]
---@return boolean short whether early production is still lacking
local function add_hills(world, rings)
  local t = tuning.start_support
  local inner, outer = support.production(world, rings[1], "inner"), support.production(world, rings[2], "outer")
  local early = support.production(world, rings[1], "early", 1) + support.production(world, rings[2], "early", 2)
  local lacking = inner == 0 or inner < t.hills.inner and outer < t.hills.outer
  if lacking and support.add_hills(world, rings[1]) then inner = inner + t.production[1].inner end
  return inner < t.early.inner and early < t.early.early
end

---@param world World
---@param rings Cells[]
---@param uses Use[]
local function add_food(world, rings, uses)
  local t, legendary = tuning.start_support, world.settings.legendary_start
  local due, natural = support.food_due(world, rings, t.food_due)
  due = due + (legendary and t.legendary_food or 0)
  if natural == 0 and due < t.meadow.due then
    local meadow = support.change_one(world, rings[2], t.meadow.on, t.meadow)
    if meadow then put.impact(world, "strategic"):ban(meadow, 0) else due = t.meadow.due end
  end
  support.add_food(world, rings, uses, due, legendary and t.legendary_ring_limits or t.ring_limits, t.oasis)
end

---@param world World
---@param rings Cells[]
---@param uses Use[]
local function add_stone(world, rings, uses)
  local t, both = tuning.start_support, rings[1] .. rings[2]
  local grassy, dry = both:count(t.grassy), both:count(t.dry)
  for _, row in ipairs(t.building) do
    if grassy >= row.grassy and dry <= row.dry then
      near.fill(world, both, uses, row.due)
      return
    end
  end
end

define.stage "start_support" {
  doc = "Adds hills, early strategics, food and stone around the starts.",
  after = "starts",
  run = function(world, rng)
    local uses, served = {}, {}
    for _, name in ipairs { "balance", "production", "food", "building" } do
      uses[name] = choose.uses("start_support", name)
    end
    if world.settings.strategic_balance and #uses.balance == 0 then
      world:warn("strategic_balance does nothing, since no resource has `uses = { balance = 1 }`")
    end
    for _, start in ipairs(symmetry.leaders(world, world.starts)) do
      local rings = {}
      for radius = 1, 3 do rings[radius] = near.rings(world, start, radius, radius, rng) end
      put.change(world, rings[1]:where(world.feature.impassable), { feature = "none" })
      local short = add_hills(world, rings)
      if world.settings.strategic_balance then add_strategic_balance(world, start, uses.balance, served, rng) end
      if short then near.fill(world, rings[2], uses.production, 1) end
      add_food(world, rings, uses.food)
      add_stone(world, rings, uses.building)
    end
    for name, count in pairs(served) do put.shortfall(world, name, #world.starts, count, "starts") end
  end,
}
