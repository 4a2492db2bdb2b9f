-- Keeps a symmetric map so, whatever script draws it, by evening out its halves between the stages that add noise.
local symmetry = require "placement.lib.symmetry"

---@param run fun(world: World, twin: Expr)
---@return fun(world: World)
local function if_symmetric(run)
  return function(world)
    if symmetry.kind(world) then run(world, symmetry.twin(world)) end
  end
end

---Each hex takes the higher of its pair, which leaves no seam.
---@param world World
---@param twin Expr
local function raise(world, twin)
  for _, name in ipairs { "elevation", "height" } do world[name] = world[name]:max(world[name]:at(twin)) end
end

---@param world World
---@param names string[]
local function copy(world, names)
  symmetry.copy(world, symmetry.half(world, world.all), names)
end

define.stage "_symmetric_elevation" { before = "sea_level", run = if_symmetric(raise) }

define.stage "_symmetric_height" { before = "water_bodies", run = if_symmetric(raise) }

define.stage "_symmetric_drainage" {
  doc = "Each pair takes after its lower hex, so that water still runs downhill.",
  before = "coasts",
  run = if_symmetric(function(world, twin)
    local own, other = world.elevation, world.elevation:at(twin)
    local lower = world:cells(own:lt(other) | own:is(other) & world.here:lt(twin))
    symmetry.copy(world, lower, { "surface", "downstream", "height", "elevation" })
  end),
}

define.stage "_symmetric_climate" {
  before = "rivers",
  run = if_symmetric(function(world, twin)
    local mixed = (world.v - 0.5):abs():curve { { 0, 0.5 }, { 0.08, 0 } } -- the halves of a turn meet at the equator
    for _, name in ipairs { "temperature", "rainfall" } do
      world[name] = world[name] * (1 - mixed) + world[name]:at(twin) * mixed
    end
    copy(world, { "temperature", "rainfall", "_terrain_swing" })
  end),
}

define.stage "_symmetric_rivers" {
  doc = "A hex on the mirror's line drains to one side, so the other takes as much water.",
  before = "moisture",
  run = if_symmetric(function(world, twin)
    for _, name in ipairs { "flux", "river" } do world[name] = world[name]:max(world[name]:at(twin)) end
  end),
}

define.stage "_symmetric_biomes" {
  before = "population",
  run = if_symmetric(function(world) copy(world, { "downstream", "temperature", "moisture", "biome" }) end),
}

local BOARD = { "plot", "terrain", "feature", "fresh", "resource", "amount", "deposit", "_placed_by", "continent_type" }

define.stage "_symmetric_game_view" { before = "regions", run = if_symmetric(function(world) copy(world, BOARD) end) }

define.stage "_symmetric_resources" {
  doc = "Takes in what the stages of mods have placed.",
  after = "continent_types",
  run = if_symmetric(function(world) copy(world, BOARD) end),
}
