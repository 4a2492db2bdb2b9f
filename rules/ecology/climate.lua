-- The green level that each hex is drawn towards: a baseline from its biome, and a slow drift about that.
local limits = require "common.limits"
local remember = require "common.remember"

define.tuning "green_climate" {
  doc = "How the climate steers the green level.",
  weight = 0.5,      -- its share of a hex's level; the average of the tiles around makes up the rest
  limit = 2.5,       -- the baseline lies within this of 0
  by_moisture = { { 3, -0.3 }, { 12, 0 }, { 30, 0.3 } }, -- added to the biome's green
  by_moisture_alone = { { 2, -2.2 }, { 8, -0.5 }, { 15, 0.6 }, { 40, 2 } }, -- for a biome that has no green
  drift = 2.2,       -- times Perlin noise
  drift_hexes = 32,  -- the size of a region that grows wetter or drier together
  drift_turns = 500, -- how long one pattern takes to give way to the next
}

-- The present climate is kept in one byte a hex, which is quick to read and to watch for changes.
local STEPS_PER_LEVEL = 16

define.layer "climate_baseline" {
  type = "number", export = false, doc = "The climate before any drift. A change is felt at the next drift.",
}
define.layer "_climate" { type = "integer", min = -127, max = 127, default = 0, changes = true, export = false }
define.layer "climate" {
  doc = "The green level that the climate favours at present.", export = false,
  value = function(world) return world._climate * (1 / STEPS_PER_LEVEL) end,
}

local climate = {}

---@param biome table
---@return boolean
local function has_green(biome)
  return biome.green ~= nil
end

define.stage "climate_baseline" {
  doc = "Turns biomes and moisture into the green level that the land is drawn towards.",
  after = "population", before = "first_empires",
  run = function(world)
    limits("green_climate", {
      weight = { 0, 1 }, limit = { 0, 7 }, drift_hexes = { 1, 10000 }, drift_turns = { 1, 1000000 },
    })
    local tune = tuning.green_climate
    local baseline = world.biome.green + world.moisture:curve(tune.by_moisture)
    for _, biome in ipairs(rules.biome) do
      if not has_green(biome) then
        baseline = where(tabulate(has_green, world.biome), baseline, world.moisture:curve(tune.by_moisture_alone))
        break
      end
    end
    world.climate_baseline = baseline:clamp(-tune.limit, tune.limit)
  end,
}

---@param age integer counted in `drift_turns`
---@return Expr
local function pattern(age)
  return noise("climate_drift_" .. age, { hexes = tuning.green_climate.drift_hexes })
end

---Sets the climate of these hexes for the present turn.
---@param world World
---@param cells Cells
function climate.update(world, cells)
  local tune, level = tuning.green_climate, world.climate_baseline
  if tune.drift ~= 0 and world.turn > 0 then
    local time = world.turn / tune.drift_turns
    local age = math.floor(time)
    -- Sine and cosine keep the blend as strong midway as at either end.
    local angle = (time - age) * math.pi / 2
    level = level + pattern(age + 1) * (tune.drift * math.sin(angle))
    -- The first age has no pattern to fade from, so history starts from the world as generated.
    if age > 0 then level = level + pattern(age) * (tune.drift * math.cos(angle)) end
  end
  cells:set(world._climate, level * STEPS_PER_LEVEL)
end

local ashore = remember(function(world)
  return world:matches { surface = { except = "sea" } }
end)

define.system "climate_drift" {
  doc = "Makes whole regions slowly wetter or drier.",
  every = 10, before = "soil",
  run = function(world) climate.update(world, world:cells(ashore(world))) end,
}

return climate
