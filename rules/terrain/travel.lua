-- How long a journey takes.
define.tuning "travel" {
  doc = "The pace of travellers. `height`, `forest`, `swamp`, `desert` and `ice` multiply the days on land.",
  km_per_day = 30, -- on foot, over open and level ground
  boat_km_per_day = 80,
  height = { { 40, 1 }, { 48, 1.5 }, { 67, 2.5 }, { 82, 4 } },
  forest = 1.5, swamp = 2, desert = 1.5, ice = 2,
}

local SWAMP_GREEN, DESERT_GREEN = 2, -1.5

---@param world World
---@return Expr factor by the living tile, or else by the biome
local function slowness(world)
  local t, factors = tuning.travel, {}
  if defined("layer", "tile") then
    local by_name = { forest = t.forest, swamp = t.swamp, desert = t.desert, ice = t.ice }
    for id, tile in ipairs(rules.tile) do factors[id] = by_name[tile.name] or 1 end
    return lookup(factors, world.tile)
  end
  for id, biome in ipairs(rules.biome) do
    local green = biome.green or 0
    factors[id] = biome.frozen and t.ice or green >= SWAMP_GREEN and t.swamp or biome.forest and t.forest
      or green <= DESERT_GREEN and t.desert or 1
  end
  return lookup(factors, world.biome)
end

define.layer "travel_days" {
  doc = "The days that it takes to cross the hex: on foot, or by boat on water.",
  type = "number", export = false,
  value = function(world)
    local t, km = tuning.travel, world.settings.hex_km
    local on_foot = world.height:curve(t.height) * slowness(world) * (km / t.km_per_day)
    return where(world.surface.land, on_foot, km / t.boat_km_per_day)
  end,
}
