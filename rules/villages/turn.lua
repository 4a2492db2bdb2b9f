-- The villages' turn, and what a script can do to them.
local abilities = require "villages.abilities"
local arguments = require "common.arguments"
local houses = require "villages.houses"
local remember = require "common.remember"
local settlers = require "villages.settlers"

local aged = remember(function(world)
  return {
    houses = houses.grown(world), charge = abilities.charged(world),
    eventful = world.houses:is(0) | abilities.ready(world),
  }
end)

define.system "villages" {
  doc = "Villages grow or shrink, use their abilities, and found others.",
  before = "empire_strength",
  run = function(world, rng)
    local villages, after = world:cells(houses.standing(world)), aged(world)
    villages:set(world.houses, after.houses, world.village_charge, after.charge, world._village_harmed, 0)
    local eventful = villages:where(after.eventful)
    if #eventful > 0 then
      houses.abandon(world, eventful, "land")
      abilities.use(world, eventful)
    end
    settlers.spread(world, villages, rng)
  end,
}

local vacant = remember(function(world)
  return world.houses:is(0) & ~world.tile.destroys_villages
end)

define.action "found_village" {
  doc = "world:found_village(cells, type, houses) founds one in each hex that has none and can bear one.",
  run = function(world, given, kind, count)
    count = count and arguments.whole("houses", count)
    if count and (count < 1 or count > houses.MOST) then
      error(("houses must be from 1 to %d, not %d"):format(houses.MOST, count), 0)
    end
    local cells = arguments.cells(world, given):where(vacant(world))
    settlers.found(world, cells, kind and arguments.rule("village_type", kind), count)
    return cells
  end,
}

define.action "add_houses" {
  doc = "world:add_houses(cells, amount, cause) changes the villages in these hexes, and returns the houses lost.",
  run = function(world, given, amount, cause)
    return houses.add(world, arguments.cells(world, given), arguments.whole("amount", amount), cause or "script")
  end,
}
