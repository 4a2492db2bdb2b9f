-- The warmest and the coldest month, which follow from the yearly mean and its swing.
local USUAL_SWING = { { -6, 6 }, { -2, 13 }, { 10, 10 }, { 20, 5 } } -- by the mean

---@param world World
---@return Expr
local function swing(world)
  return where(world._terrain_swing:gt(0), world._terrain_swing, world.temperature:curve(USUAL_SWING):round())
end

define.layer "warmest_month" {
  doc = "The mean of the warmest month, in degrees C.", export = false,
  value = function(world) return world.temperature + swing(world) end,
}
define.layer "coldest_month" {
  doc = "The mean of the coldest month, in degrees C.", export = false,
  value = function(world) return world.temperature - swing(world) end,
}

-- An edited copy of biomes.lua must go on working in later releases, and older copies use these names.
for _, name in ipairs { "warmest_month", "coldest_month" } do
  define.layer("_" .. name) { export = false, value = function(world) return world[name] end }
end
