-- The last touches: tile adjustments, ruins and continent types.
local choose = require "placement.lib.choose"
local put = require "placement.lib.put"
local symmetry = require "placement.lib.symmetry"

define.stage "tile_adjustments" {
  doc = "Changes the hexes under resources, as each one's `becomes` says.",
  after = "city_state_support",
  run = function(world)
    for name, cells in pairs(world:cells(world.resource:ne("none")):group(world.resource)) do
      put.changes(world, cells, rules.resource[name].becomes)
    end
  end,
}

define.stage "ruins" {
  doc = "Strews ancient ruins over every landmass.",
  after = "fairness",
  before = "first_empires",
  run = function(world, rng)
    local t, impact = tuning.ruins, world:impact()
    for _, list in ipairs { world.starts, world.city_states } do
      for _, entry in ipairs(list) do impact:ban(entry.cell, t.radius) end
    end
    local open = world:matches(t.on) & world.site:is("none") & world.resource:is("none")
    local cells = symmetry.half(world, world:cells(open & world.body_size:ge(t.least_landmass)))
    local taken = impact:take(symmetry.apart(world, cells, t.radius + 1), { radius = t.radius, rng = rng })
    for id, candidates in pairs(taken:group(world.landmass)) do
      local shared = symmetry.kind(world) and world.landmass:at(symmetry.twin(world))[candidates[1]] == id
      local due = math.ceil((world.body_size[candidates[1]] + t.extra) / t.hexes / (shared and 2 or 1))
      local ruins = symmetry.both(world, candidates:slice(1, due))
      ruins:set(world.site, "ruin")
      for cell in ruins:each() do world.ruins:add { cell = cell } end
    end
  end,
}

local STYLES = { "america", "asia", "africa", "europe" }

define.stage "continent_types" {
  doc = "Deals four styles among the landmasses in turn, from the largest down.",
  after = "ruins",
  run = function(world)
    local sizes, ids, styles = world.all:tally(world.landmass), {}, {}
    for id in pairs(sizes) do ids[#ids + 1] = id > 0 and id or nil end
    for place, id in ipairs(choose.in_order(ids, function(id) return -sizes[id] end)) do
      styles[id] = STYLES[(place - 1) % #STYLES + 1]
    end
    world.continent_type = lookup(styles, world.landmass, "ocean")
  end,
}

define.stage "_shortfall_totals" {
  doc = "Restates each resource's shortfall against all the hexes that hold it.",
  after = "ruins",
  run = function(world)
    for _, entry in ipairs(world.shortfalls) do
      if not entry.unit and defined("resource", entry.what) then
        local placed = world:count(world.resource:is(entry.what))
        entry.wanted, entry.placed = placed + entry.wanted - entry.placed, placed
      end
    end
  end,
}
