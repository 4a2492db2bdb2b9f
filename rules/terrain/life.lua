-- What grows in each hex, and how many could live there.
local by_priority = require("common.priority")

define.kind "biome" { doc = "A kind of country, chosen by climate.", fields = {
  on = { type = "condition", doc = "The hexes that it can take." },
  priority = { type = "number", default = 100, doc = "The highest wins a hex. Water has 1000, Earth's land 0 to 90." },
  color = { type = "color", doc = "On the map." },
  title = { type = "string", optional = true, doc = "For legends, if the name will not do." },
  habitability = { type = "number", min = 0, default = 30, doc = "100 is the best; at 0 nobody lives there." },
  cost = { type = "number", min = 0, default = 100, doc = "For a culture to enter it." },
  forest = { type = "boolean", default = false, doc = "Whether it is wooded." },
  green = {
    type = "number", optional = true,
    doc = "The green level of its climate: -2 is desert, 2 is swamp. Without one, moisture alone decides.",
  },
  frozen = { type = "boolean", default = false, doc = "Its land lies under ice." },
  tints = { type = "boolean", default = true, doc = "Its colour shows through the living tiles, in the terrain view." },
} }

define.stage "biomes" {
  doc = "Gives each hex the biome of highest priority that fits, or else the one of lowest priority.",
  after = "moisture",
  run = function(world)
    local biomes = by_priority(rules.biome)
    if #biomes == 0 then fail("there are no biomes: define at least one") end
    local choice = biomes[#biomes] ---@type Rule|Expr
    for index = #biomes - 1, 1, -1 do choice = where(world:matches(biomes[index].on), biomes[index], choice) end
    world.biome = choice
  end,
}

define.tuning "population" {
  doc = "Points added to a biome's habitability.",
  river = 250, full_river = 1200, -- the gain, and the flux that earns all of it
  river_mouth = 15, sea = 5, harbor = 20, lake = 30,
  height = { { 0, 10 }, { 100, -10 } },
  points_per_person = 5,
}

define.stage "population" {
  doc = "Habitability, and more by water.",
  after = "biomes",
  run = function(world)
    local t, habitability = tuning.population, world.biome.habitability
    local mouth = world.river:gt(0) & world.surface.water:at(world.downstream)
    local seaside = t.sea + world.water_neighbors:is(1) * t.harbor
    local shore = where(world.by_sea, seaside, world.water_neighbors:gt(0) * t.lake)
    local points = habitability + (world.river / t.full_river):min(1) * t.river + mouth * t.river_mouth + shore
      + world.height:curve(t.height)
    world.population = where(world.surface.land & habitability:gt(0), (points / t.points_per_person):max(1), 0)
  end,
}

define.summary "land" {
  before = "cultures",
  lines = function(world)
    local land = world:cells(world.surface.land)
    local text = ("%.0f%% of the map; landmasses: %d; rivers on %.0f%% of it"):format(100 * #land / world.cell_count,
      world.all:max(world.landmass), 100 * (land:mean(world.river:gt(0)) or 0))
    local assumed = world.heightmap and not world:was_set("latitude") and not world.heightmap._placed
    local advice = world.settings.latitude .. " is assumed; change it with --set latitude=TOP:BOTTOM"
    return { { "Land", text }, assumed and { "Latitude", advice } or nil }
  end,
}
