-- The green level that each hex is drawn towards: a baseline from its biome, and a slow drift about that.
local climate = {}

define.tuning "green_climate" {
  doc = "How the climate steers the green level.",
  weight = ranged(0.5, 0, 1), -- its share of a hex's level; the average of the tiles around makes up the rest
  limit = ranged(2.5, 0, 7),  -- the baseline lies within this of 0
  by_moisture = { { 3, -0.3 }, { 12, -0.1 }, { 16, 0 }, { 24, 0.7 } }, -- added to the biome's green
  by_moisture_alone = { { 2, -2.2 }, { 8, -0.5 }, { 15, 0.6 }, { 40, 2 } }, -- for a biome that has no green
  drift = 2.0,                           -- times Perlin noise
  drift_hexes = ranged(32, 1, 10000),    -- the size of a region that grows wetter or drier together
  drift_turns = ranged(500, 1, 1000000), -- how long one pattern takes to give way to the next
}

-- The climate moves in small steps, so that a drift leaves most hexes as they were.
local STEPS_PER_LEVEL = 16

define.layer "climate_baseline" {
  type = "number", export = false, doc = "The climate before any drift. A change is felt at the next drift.",
}
define.layer "_climate" { type = "integer", min = -127, max = 127, default = 0, changes = true, export = false }
define.layer "climate" {
  doc = "The green level that the climate favours at present.", export = false,
  value = function(world) return world._climate * (1 / STEPS_PER_LEVEL) end,
}

---@param biome table
---@return boolean
local function has_green(biome) return biome.green ~= nil end

---@param world World
---@return Expr
function climate.baseline(world)
  local t, moisture = tuning.green_climate, world.moisture
  local by_biome = world.biome.green + moisture:curve(t.by_moisture)
  return where(tabulate(has_green, world.biome), by_biome, moisture:curve(t.by_moisture_alone)):clamp(-t.limit, t.limit)
end

---Sets the climate of these hexes for the present turn.
---@param world World
---@param cells Cells
function climate.update(world, cells)
  local t, level = tuning.green_climate, world.climate_baseline
  if t.drift ~= 0 and world.turn > 0 then
    local time = world.turn / t.drift_turns
    local age, size = math.floor(time), { hexes = t.drift_hexes }
    -- Sine and cosine keep the blend as strong midway as at either end.
    local angle = (time - age) * math.pi / 2
    level = level + noise("climate_drift_" .. age + 1, size) * (t.drift * math.sin(angle))
    -- The first age has no pattern to fade from, so history starts from the world as generated.
    if age > 0 then level = level + noise("climate_drift_" .. age, size) * (t.drift * math.cos(angle)) end
  end
  cells:set(world._climate, level * STEPS_PER_LEVEL)
end

define.stage "climate_baseline" {
  doc = "Turns biomes and moisture into the green level that the land is drawn towards.",
  after = "population", before = "first_empires",
  run = function(world) world.climate_baseline = climate.baseline(world) end,
}

define.system "climate_drift" {
  doc = "Makes whole regions slowly wetter or drier.",
  every = 10, before = "soil",
  run = function(world) climate.update(world, world:cells(~world.surface.sea)) end,
}

return climate
