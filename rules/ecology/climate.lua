-- The green level that each hex is drawn towards: a baseline from its biome, and a slow drift about that.
local remember = require "ecology.remember"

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

define.layer "climate_baseline" { type = "number", export = false, doc = "The climate before any drift." }
define.layer "climate" {
  type = "number", changes = true, export = false, doc = "The green level that the climate favours at present.",
}

---@param biome table
---@return boolean
local function has_green(biome)
  return biome.green ~= nil
end

define.stage "climate_baseline" {
  doc = "Turns biomes and moisture into the green level that the land is drawn towards.",
  after = "population", before = "first_empires",
  run = function(world)
    local climate = tuning.green_climate
    local baseline = where(tabulate(has_green, world.biome),
      world.biome.green + world.moisture:curve(climate.by_moisture), world.moisture:curve(climate.by_moisture_alone))
    world.climate_baseline = baseline:clamp(-climate.limit, climate.limit)
    world.climate = world.climate_baseline
  end,
}

---@param age integer counted in `drift_turns`
---@return Expr
local function pattern(age)
  return noise("climate_drift_" .. age, { hexes = tuning.green_climate.drift_hexes })
end

local drifting = remember(function(world)
  return world:cells { surface = { except = "sea" } }
end)

define.system "climate_drift" {
  doc = "Makes whole regions slowly wetter or drier.",
  every = 10, before = "soil",
  run = function(world)
    local climate = tuning.green_climate
    if climate.drift == 0 then return end
    if climate.drift_turns <= 0 then fail('tuning "green_climate": drift_turns must be above 0') end
    local time = world.turn / climate.drift_turns
    local age = math.floor(time)
    -- Sine and cosine keep the blend as strong midway as at either end.
    local angle = (time - age) * math.pi / 2
    local blend = world.climate_baseline + pattern(age + 1) * (climate.drift * math.sin(angle))
    -- The first age has no pattern to fade from, so history starts from the world as generated.
    if age > 0 then blend = blend + pattern(age) * (climate.drift * math.cos(angle)) end
    drifting(world):set(world.climate, blend)
  end,
}
