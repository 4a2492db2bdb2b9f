-- Green levels: each hex averages the tiles around it, and soil moves one step towards what that average calls for.
local arguments = require "common.arguments"
local climate = require "ecology.climate"
local ladder = require "ecology.ladder"
local lakes = require "ecology.lakes"

define.tuning "soil" {
  doc = "How soil follows its green level.",
  step_chance = ranged(1, 0, 1),                -- below 1 the land changes more slowly, and scars last longer
  settling_steps = ranged(2, 0, 1000, "whole"), -- taken during generation, so that history starts from a balance
  woods = ranged(0.8, 0, 5),                    -- in a zoom, how much the climate varies within a few hexes
}

---@param tile table
---@param disaster table?
---@return integer
local function green_of(tile, disaster) return disaster and disaster.green or tile.green end

---@param world World
---@return Expr
local function green(world)
  return defined("layer", "disaster") and tabulate(green_of, world.tile, world.disaster) or world.tile.green
end

define.layer "_green" {
  doc = "What the hex added to the averages at the start of the turn.",
  type = "integer", min = -9, max = 9, default = 0, changes = true, export = false,
}
define.layer "green_level" {
  doc = "The mean green of the hex and its neighbours at the start of the turn, blended with the climate.",
  export = false,
  value = function(world)
    local average, weight = world._green:disk_sum(1) / world.disk_size, tuning.green_climate.weight
    return weight == 0 and average or average * (1 - weight) + world.climate * weight
  end,
}
define.layer "dry_neighbors" {
  doc = "How many neighbours have a green below 0.", export = false,
  value = function(world) return green(world):lt(0):neighbor_sum() end,
}

---@param world World
---@return Expr tile one step nearer to what its green level calls for
local function next_tile(world)
  local tile, level, step_chance = world.tile, world.green_level, tuning.soil.step_chance
  local step = level:gt(tabulate(ladder.ceiling, tile)) - level:le(tabulate(ladder.floor, tile))
  if defined("layer", "disaster") then step = step * ~world.disaster.holds_soil end
  if step_chance < 1 then step = step * chance("soil", step_chance) end
  return tabulate(ladder.climb, tile, step)
end

---@param world World
local function step_soil(world)
  world._green = world:_once(green)
  world.tile = world:_once(next_tile)
end

---@param world World
---@return Expr tile the soil that the climate favours, unless another tile `starts` there
local function first_tile(world)
  local first ---@type Expr|Rule
  for rung, soil in ipairs(ladder.rungs()) do
    first = rung == 1 and soil or where(world.climate:gt(soil.above), soil, first)
  end
  for _, tile in ipairs(rules.tile) do
    if tile.starts then first = where(world:matches(tile.starts), tile, first or rules.tile[1]) end
  end
  return first or rules.tile[1]
end

define.stage "tiles" {
  doc = "Lays the first living tiles.",
  after = "climate_baseline", before = "first_empires",
  run = function(world)
    climate.update(world, world.all)
    world.tile = first_tile(world)
    for _ = 1, tuning.soil.settling_steps do step_soil(world) end
    world._green = green(world)
    lakes.fill(world, world.all)
  end,
}

define.system "soil" {
  doc = "Takes this turn's green levels, and moves soil one step towards the tile that its level calls for.",
  before = "lakes",
  run = step_soil,
}

define.action "change_tiles" {
  doc = "world:change_tiles(cells, becomes, green, water) lays a tile, greens soil and fills lakes. Any may be nil.",
  run = function(world, given, becomes, steps, water)
    local cells, tile = arguments.cells(world, given), becomes and arguments.rule("tile", becomes)
    if becomes and not tile then error(('the tile "%s" was removed'):format(becomes), 0) end
    steps = steps and arguments.whole("green", steps)
    if water and type(water) ~= "number" then error(("water must be a number, not %s"):format(water), 0) end
    if tile then lakes.lay(world, cells, tile) end
    if steps then cells:set(world.tile, tabulate(ladder.climb, world.tile, steps)) end
    if water then lakes.raise(world, cells, water) end
  end,
}

---@param tile table
---@return boolean
local function is_other_ground(tile) return tile.ground ~= "soil" end

---@param tile table
---@return boolean
local function is_laid(tile) return tile.ground ~= "soil" and not tile.starts end

define.hook "_changed_tiles" {
  doc = "After an edit of the land, the climate follows, and new land or water gets its first tile.",
  on = "land_changed",
  run = function(world, event)
    local cells, first = world:cells(event.cells), first_tile(world)
    cells:set(world.climate_baseline, climate.baseline(world))
    climate.update(world, cells)
    local relaid = cells:where(world.ground:ne("soil") | tabulate(is_other_ground, first)) .. world:cells(event.risen)
    relaid:set(world.tile, first)
    lakes.fill(world, relaid)
  end,
}

local OWN_CLIMATE = 0.5 -- how much a zoom's own biomes count against its parent's

define.hook "_zoomed_tiles" {
  doc = "The climate is the parent's of this year, with woods and clearings. Tiles that history laid stay.",
  on = "zoomed",
  run = function(world, zoom)
    local parent, held = zoom.parent, world:snapshot(world.tile)
    local theirs = zoom.smooth(parent.climate - parent.climate_baseline * OWN_CLIMATE, ~parent.surface.sea)
    local woods = noise("woods", { hexes = 4, octaves = 2 }) * tuning.soil.woods
    local wanted = world:snapshot(theirs + climate.baseline(world) * OWN_CLIMATE + woods)
    world.climate_baseline = 0
    climate.update(world, world.all)
    world.climate_baseline = wanted - world.climate
    climate.update(world, world.all)
    local stays = world.houses:gt(0) | world.surface.water | tabulate(is_laid, held)
    world.tile = first_tile(world)
    for _ = 1, tuning.soil.settling_steps do step_soil(world) end
    world:cells(stays):set(world.tile, held)
    world:cells(~stays):set(world.water_level, 0)
    world._green = green(world)
  end,
}
