-- The last touches: tile adjustments and ruins.
local ground = require "placement.lib.ground"
local put = require "placement.lib.put"

---@param cells Cells
---@param changes table[]
local function adjust(cells, changes)
  local alike, settled = true, {}
  for _, change in ipairs(changes) do alike = alike and (not change.on or ground.decides(change.on)) end
  for _, spot in ipairs(ground.spots(cells:array())) do
    local before = spot.ground
    if not settled[before] then
      ground.apply(spot, changes)
      settled[before] = alike and spot.ground == before
    end
  end
end

define.stage "tile_adjustments" {
  doc = "Changes the hexes under resources, as each one's `becomes` says.",
  after = "city_state_support",
  run = put.stage("tile_adjustments", function(world)
    local changing = {}
    for _, resource in ipairs(rules.resource) do changing[resource.id] = #resource.becomes > 0 end
    local groups = world:cells(lookup(changing, world.resource.id, false)):group(world.resource)
    for name, cells in pairs(groups) do adjust(cells, rules.resource[name].becomes) end
  end),
}

define.stage "ruins" {
  doc = "Strews ancient ruins over every landmass.",
  after = "fairness",
  before = "first_empires",
  run = put.stage("ruins", function(world, rng)
    local t, impact, counts = tuning.ruins, world:impact(), {}
    for _, list in ipairs { world.starts, world.city_states } do
      for _, entry in ipairs(list) do impact:ban(entry.cell, t.radius) end
    end
    local open = ground.mask(t.on) & world.site:is("none") & world.resource:is("none")
    local cells = world:cells(open & world.body_size:ge(t.least_landmass))
    local taken = impact:take(cells, { radius = t.radius, rng = rng })
    local masses, sizes = taken:values(world.landmass), taken:values(world.body_size)
    local ruins, site = world.ruins, world.site
    for i, cell in ipairs(taken:array()) do
      local count = counts[masses[i]] or 0
      if count * t.hexes < sizes[i] + t.extra then
        counts[masses[i]], site[cell] = count + 1, "ruin"
        ruins:add { cell = cell }
      end
    end
    put.finish()
  end),
}
