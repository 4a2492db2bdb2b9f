-- With --import, each of these puts the imported map in place of what the stage before its own made.
local heights = require "terrain.heights"
local losses = require "import.lazy.losses"
local rule_named = require "import.lazy.rule_named"

local ground = {}

local SHORE, HIGHEST = heights.SHORE, heights.HIGHEST
local BIOMES = {
  "hot_desert", "cold_desert", "savanna", "grassland", "tropical_seasonal_forest", "temperate_deciduous_forest",
  "tropical_rainforest", "temperate_rainforest", "taiga", "tundra", "glacier", "wetland",
}

---@param world World
---@param map table
function ground.land(world, map)
  local land, smooth = map.height:ge(SHORE), world:blur(map.height, math.max(world.columns / 100, 1))
  local ripple = noise("imported_relief", { hexes = 4, octaves = 2, ridged = true })
  local above = ((map.height + smooth * 2) / 3):max(SHORE + 1) + ripple * (smooth - SHORE):clamp(1, 4)
  world.elevation = where(land, above:min(HIGHEST), smooth:min(SHORE - 1))
  world.height, world.settings.land = world.elevation:floor(), 100 * world:count(land) / world.cell_count
end

---Lowers the ground from a hex down to the water, wherever it would rise.
---@param world World
---@param cell integer
local function carve(world, cell)
  local level = world.elevation[cell]
  while world.surface[cell].land do
    level = math.min(level, world.elevation[cell])
    world.elevation[cell], world.height[cell], cell = level, math.floor(level), world.downstream[cell]
  end
end

---Runs water along these hexes, and from the last on down, until it meets a lake, the sea or a greater river.
---@param world World
---@param course { cell: integer, flux: number }[]
---@param first integer a place in the course
---@return integer place where it stopped
local function dig(world, course, first)
  local cells, place, cell, flux = {}, first, course[first].cell, tuning.water.river_flux
  while world.surface[cell].land and world.river[cell] == 0 do
    local step_ahead = course[place + 1]
    flux, place = math.max(flux, course[place] and course[place].flux or 0), place + 1
    cells[#cells + 1] = { cell = cell, flux = flux, down = step_ahead and step_ahead.cell or world.downstream[cell] }
    cell = cells[#cells].down
  end
  -- The way down from a course that ends on land may cross it again. The later visit wins, which leaves no loop.
  for _, part in ipairs(cells) do world.downstream[part.cell], world.river[part.cell] = part.down, part.flux end
  for _, part in ipairs(cells) do
    if world.elevation[part.down] > world.elevation[part.cell] then carve(world, part.cell) end
  end
  return place
end

---The file names the water along its shores only, so open water goes with the nearest of that.
---@param world World
---@param map table
---@return Expr id in `map.waters` of the lake that the hex is part of, or 0
local function lakes_of(world, map)
  local wet = map.height:lt(SHORE)
  local shores = world:cells(wet & map.water:gt(0))
  if #shores == 0 then return world:snapshot(0) end
  local ids = shores:values(map.water)
  for place, id in ipairs(ids) do ids[place] = map.waters[id].lake and id or 0 end
  return world:snapshot(lookup(ids, world:spread { from = shores, through = wet }.owner, 0))
end

---@param world World
---@param map table
function ground.drainage(world, map)
  map.lake = lakes_of(world, map)
  -- The largest water is sea however small, but that must not be one of the file's lakes.
  local size = world:components(map.height:lt(SHORE) & map.lake:is(0)).size
  world:cells(map.lake:gt(0)):set(world.surface, "lake")
  world:cells(size:ge(math.max(world.all:max(size), 1)) & ~world.surface.sea)
    :set(world.surface, "sea", world.downstream, -1, world.height, SHORE - 1, world.elevation, SHORE - 1)
  world:cells(map.height:ge(SHORE) & world.downstream:ge(0)):set(world.surface, "land")
  world:cells(world.surface.lake):set(world.downstream, -1, world.height, SHORE - 1, world.elevation, SHORE - 1)
  world.river = 0
  for _, river in ipairs(map.rivers) do
    local place = 1
    while river.course[place + 1] do place = dig(world, river.course, place) + 1 end
  end
  map.river = world:snapshot(world.river)
end

---@param world World
---@param map table
function ground.climate(world, map)
  local radius = math.max(world.columns / 100, 1)
  world.temperature, world._terrain_swing = world:blur(map.temperature, radius), 0
  world.rainfall = world:blur(map.rain, radius) * ~world.surface.sea
end

---@param world World
---@param map table
function ground.rivers(world, map)
  world.river = map.river
  for cell in world:cells(world.river:gt(0)):sort(-world.river):each() do
    local flux, down = world.river[cell], world.downstream[cell]
    while down >= 0 and world.surface[down].land and world.river[down] < flux do
      world.river[down], down = flux, world.downstream[down]
    end
  end
  world.flux = where(world.river:gt(0), world.river, world.flux:min(tuning.water.river_flux - 1))
end

---@param world World
---@param map table
function ground.biomes(world, map)
  local unknown = {}
  for id, cells in pairs(world:cells(world.surface.land & map.biome:gt(0)):group(map.biome)) do
    local name = map.biomes[id] or BIOMES[id] or "number " .. id
    local named = rule_named("biome", name)
    local biome = named and named.name ~= "marine" and named or rule_named("biome", BIOMES[id])
    if biome then cells:set(world.biome, biome) end
    if not biome or biome ~= named then unknown[#unknown + 1] = name end
  end
  losses.name(world, "biomes that no rule defines gave way to ours", unknown)
end

return ground
