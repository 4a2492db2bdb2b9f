-- Land that slows an advance, so that borders come to rest on it.
local register = require "empires.register"

define.kind "obstacle" { doc = "Country that empires are slow to take.", fields = {
  on = { type = "condition", weak = true, doc = "Its hexes." },
  resistance = { type = "integer", min = 0, max = 100, doc = "The percent of advances into them that fail." },
  barren = { type = "boolean", default = false, doc = "Nobody settles it, except at its edge and by rivers." },
} }

define.obstacle "mountains" { on = { height = { min = 67 } }, resistance = 95 }
define.obstacle "highlands" { on = { height = { min = 55 } }, resistance = 85 }
define.obstacle "deserts" { on = { biome = { "hot_desert", "cold_desert" } }, resistance = 60, barren = true }
define.obstacle "ice" { on = { biome = "glacier" }, resistance = 80, barren = true }
define.obstacle "great_rivers" { on = { river = { min = 150 } }, resistance = 92 }

define.layer "resistance" {
  doc = "The percent of advances into the hex that fail.", type = "integer", min = 0, max = 100, export = false,
}

define.layer "_waste" { doc = "Barren land, away from any that can feed a settler.", type = "boolean", export = false }

---@param world World
local function find_wastes(world)
  local barren = ~world.surface.land
  for _, obstacle in ipairs(rules.obstacle) do
    if obstacle.barren then barren = barren | world:matches(obstacle.on) end
  end
  local fed = world:snapshot(~barren | world.river:gt(0) & ~world.biome.frozen)
  world._waste = world.surface.land & fed:disk_max(1):is(0)
  register.state(world).waste = tuning.couplings.wastes > 0 and world:count(world._waste) or 0
end

---@param world World
---@return Expr
local function hardest(world)
  local most = world.here * 0
  for _, obstacle in ipairs(rules.obstacle) do most = most:max(world:matches(obstacle.on) * obstacle.resistance) end
  return most
end

define.stage "resistance" {
  doc = "Gives each hex the resistance of the hardest obstacle in it.",
  after = "biomes", before = "first_empires",
  run = function(world)
    world.resistance = world.resistance:max(hardest(world))
    find_wastes(world)
  end,
}

define.hook "_zoomed_resistance" {
  on = "zoomed",
  run = function(world)
    world.resistance = hardest(world)
    find_wastes(world)
  end,
}

define.hook "_changed_resistance" {
  on = "land_changed",
  run = function(world, event)
    world:cells(event.cells):set(world.resistance, hardest(world))
    find_wastes(world)
  end,
}
