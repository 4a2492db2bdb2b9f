-- Land that slows an advance, so that borders come to rest on it.
define.kind "obstacle" { doc = "Country that empires are slow to take.", fields = {
  on = { type = "condition", weak = true, doc = "Its hexes." },
  resistance = { type = "integer", min = 0, max = 100, doc = "The percent of advances into them that fail." },
} }

define.obstacle "mountains" { on = { height = { min = 67 } }, resistance = 95 }
define.obstacle "highlands" { on = { height = { min = 55 } }, resistance = 85 }
define.obstacle "deserts" { on = { biome = { "hot_desert", "cold_desert" } }, resistance = 60 }
define.obstacle "ice" { on = { biome = "glacier" }, resistance = 80 }
define.obstacle "great_rivers" { on = { river = { min = 150 } }, resistance = 92 }

define.layer "resistance" {
  doc = "The percent of advances into the hex that fail.", type = "integer", min = 0, max = 100, export = false,
}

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
  run = function(world) world.resistance = world.resistance:max(hardest(world)) end,
}

define.hook "_changed_resistance" {
  on = "land_changed",
  run = function(world, event) world:cells(event.cells):set(world.resistance, hardest(world)) end,
}
