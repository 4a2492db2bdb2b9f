-- Green levels: each hex averages the tiles around it, and soil moves one step towards what that average calls for.
local climate = require "ecology.climate"
local ladder = require "ecology.ladder"
local lakes = require "ecology.lakes"
local limits = require "common.limits"
local remember = require "common.remember"
local stirred = require "ecology.stirred"

define.tuning "soil" {
  doc = "How soil follows its green level.",
  step_chance = 1,    -- below 1 the land changes more slowly, and scars last longer
  settling_steps = 2, -- taken during generation, so that history starts from a balance
}

---@param tile table
---@param disaster table?
---@return integer
local function green_of(tile, disaster)
  return disaster and disaster.green or tile.green
end

local green = remember(function(world)
  return tabulate(green_of, world.tile, world.disaster)
end)

local disk_size = remember(function(world)
  return world:snapshot(world.disk_size)
end)

define.layer "_green" {
  doc = "What the hex added to the averages at the start of the turn.",
  type = "integer", min = -9, max = 9, default = 0, changes = true, export = false,
}

define.layer "green_level" {
  doc = "The mean green of the hex and its neighbours at the start of the turn, blended with the climate.",
  export = false,
  value = function(world)
    local average, weight = world._green:disk_sum(1) / disk_size(world), tuning.green_climate.weight
    return weight == 0 and average or average * (1 - weight) + world.climate * weight
  end,
}

define.layer "dry_neighbors" {
  doc = "How many neighbours have a green below 0.", export = false,
  value = function(world)
    local count = 0 ---@type integer|Expr
    for direction = 0, 5 do
      local exists = world.here:neighbor(direction):ne(world.here)
      count = count + (exists & green(world):neighbor(direction):lt(0))
    end
    return count
  end,
}

---@param tile table
---@param target integer
---@param held boolean
---@return table tile
local function next_tile(tile, target, held)
  return held and tile or ladder.approach(tile, target)
end

local changed_tile = remember(function(world)
  local held, step_chance = world.disaster:ne("none"), tuning.soil.step_chance
  if step_chance < 1 then held = held | ~chance("soil", step_chance) end
  return tabulate(next_tile, world.tile, ladder.target(world.green_level), held)
end)

---@param rung integer
---@return table tile
local function soil_at(rung)
  return ladder.rungs()[rung] or rules.tile[1]
end

define.stage "tiles" {
  doc = "Lays the first living tiles.",
  after = "climate_baseline", before = "first_empires",
  run = function(world)
    limits("soil", { step_chance = { 0, 1 }, settling_steps = { 0, 1000, whole = true } })
    climate.update(world, world.all)
    local first = tabulate(soil_at, ladder.target(world.climate))
    for _, tile in ipairs(rules.tile) do
      if tile.starts then first = where(world:matches(tile.starts), tile, first) end
    end
    world.tile = first
    for _ = 1, tuning.soil.settling_steps do
      world._green = green(world)
      world.tile = changed_tile(world)
    end
    world._green = green(world)
    lakes.fill(world)
  end,
}

define.system "soil" {
  doc = "Takes this turn's green levels, and moves soil one step towards the tile that its level calls for.",
  before = "lakes",
  run = function(world)
    local changed, near = stirred(world)
    if tuning.soil.step_chance < 1 then near = world.all end -- a hex that waited has left no trace
    changed:set(world._green, green(world))
    near:set(world.tile, changed_tile(world))
  end,
}
