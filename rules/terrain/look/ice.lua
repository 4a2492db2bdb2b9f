-- Pack ice and ice caps, which lie over the ground in every view that shows it.
local VIEWS = { "terrain", "empires", "cultures", "faiths", "trade", "provinces", "wars" }
local PACK, FLOES, CAP = -9, -6, -9 -- yearly means, in degrees C
local CAP_SUMMER = 6

---@param world World
---@return Expr the temperature, roughened so that the ice has no ruled edge
local function chill(world)
  return world.temperature + noise("ice_edge", { hexes = 5, octaves = 2 }) * 3
end

define.paint "ice_floes" {
  after = "lakes", before = "land", views = VIEWS, color = "#dfebf1", opacity = 0.35,
  on = function(world) return world.surface.water & chill(world):le(FLOES) end,
}
define.paint "pack_ice" {
  after = "ice_floes", before = "land", views = VIEWS, color = "#dfebf1", opacity = 0.92,
  on = function(world) return world.surface.water & chill(world):le(PACK) end,
}
define.paint "ice_caps" {
  after = { "parchment", "haze" }, views = VIEWS, color = "#f8fafb", opacity = 0.9,
  on = function(world)
    local snowbound = world.biome.frozen | chill(world):le(CAP) & world.warmest_month:le(CAP_SUMMER)
    return world.surface.land & snowbound & ~world.biome.tints -- a mod's biome keeps its own colour
  end,
}
