-- For mods' biomes. The base ones use the private names, which no mod's own layer can take from them.
define.layer "warmest_month" {
  doc = "The mean of the warmest month, in degrees C.", export = false,
  value = function(world) return world._warmest_month end,
}
define.layer "coldest_month" {
  doc = "The mean of the coldest month, in degrees C.", export = false,
  value = function(world) return world._coldest_month end,
}
