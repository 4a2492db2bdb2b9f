-- The last touches: tile adjustments and ruins.
local put = require "placement.lib.put"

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
    local t, impact, counts = tuning.ruins, world:impact(), {}
    for _, list in ipairs { world.starts, world.city_states } do
      for _, entry in ipairs(list) do impact:ban(entry.cell, t.radius) end
    end
    local open = world:matches(t.on) & world.site:is("none") & world.resource:is("none")
    local taken = impact:take(world:cells(open & world.body_size:ge(t.least_landmass)), { radius = t.radius, rng = rng })
    local masses, sizes = taken:values(world.landmass), taken:values(world.body_size)
    local ruins, site = world.ruins, world.site
    for i, cell in ipairs(taken:array()) do
      local count = counts[masses[i]] or 0
      if count * t.hexes < sizes[i] + t.extra then
        counts[masses[i]], site[cell] = count + 1, "ruin"
        ruins:add { cell = cell }
      end
    end
  end,
}
