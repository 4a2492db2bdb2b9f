-- Words for where a thing happened. The last that fits the hex, and whose names are all known, is used.

local has_isles, is_worded = defined("layer", "on_isle"), {}

---Notes the biomes that have words of their own here.
---@param names string|string[]
---@return string|string[] names
local function worded(names)
  for _, name in ipairs(type(names) == "table" and names or { names }) do is_worded[name] = true end
  return names
end

---@param biome Rule
---@return boolean
local function is_other_biome(biome)
  return not is_worded[biome.name] or biome.title ~= nil
end

define.locale "anywhere" { on = {}, wording = { "in the {north}", "in the {northern} lands of the {locals}" } }
define.locale "plains" {
  on = { biome = worded { "grassland", "savanna" } },
  wording = { "on the {northern} plains", "on the grasslands of the {north}", "on the pastures of the {locals}" },
}
define.locale "forest" {
  on = { biome = worded { "temperate_deciduous_forest", "temperate_rainforest", "tropical_seasonal_forest" } },
  wording = { "in the {northern} forests", "in the woodlands of the {north}", "in the forests of the {locals}" },
}
define.locale "jungle" { on = { biome = worded "tropical_rainforest" }, wording = { "in the {northern} jungles" } }
define.locale "pines" { on = { biome = worded "taiga" }, wording = { "among the pines of the {north}" } }
define.locale "desert" {
  on = { biome = worded { "hot_desert", "cold_desert" } },
  wording = { "in the {northern} desert", "in the dry country of the {north}" },
}
define.locale "marsh" { on = { biome = worded "wetland" }, wording = { "in the {northern} [marshes|fens]" } }
define.locale "tundra" { on = { biome = worded "tundra" }, wording = { "on the {northern} tundra" } }
define.locale "other_biome" {
  on = function(world) return tabulate(is_other_biome, world.biome) & world.surface.land end,
  wording = { "in the {northern} {biome_title}", "in the {biome_title} of the {north}" },
}
if defined("layer", "tile") then
  local is_base = {}
  for _, name in ipairs(defined "tile") do is_base[name] = true end
  local function is_other_tile(tile) return not is_base[tile.name] or tile.ground == "soil" and tile.title ~= nil end
  define.locale "other_tile" {
    on = function(world) return tabulate(is_other_tile, world.tile) end,
    wording = { "in the {northern} {tile_title}", "in the {tile_title} of the {north}" },
  }
end
define.locale "river" {
  on = { river = { min = 100 } },
  wording = { "beside a great river of the {north}", "in a river valley of the {north}" },
}
define.locale "shore" { on = { coast_distance = 1 }, wording = { "on a lake shore in the {north}" } }
define.locale "coast" {
  on = { surface = "land", by_sea = true },
  wording = { "on the {northern} seaboard", "on the shores of the {north}", "on the coast of the {locals}" },
}
define.locale "hills" {
  on = { height = { min = 50 } }, wording = { "in the {northern} highlands", "in the hills of the {north}" },
}
define.locale "mountains" {
  on = { height = { min = 67 } },
  wording = { "in the {northern} mountains", "among the peaks of the {north}" },
}
define.locale "ice" { on = { biome = worded "glacier" }, wording = { "on the {northern} ice" } }
if has_isles then
  define.locale "isle" {
    on = { on_isle = true }, wording = { "on a small island in the {north}", "on an isle of the {northern} seas" },
  }
end
define.locale "lake" { on = { surface = "lake" }, wording = { "on a lake in the {north}" } }
define.locale "sea" { on = { surface = "sea" }, wording = { "on the {northern} seas" } }

define.locale "near_sea" { on = { surface = "land", by_sea = true, river = 0 }, wording = {
  "on the shore of {sea}", "by {sea}", "on the {northern} coast", "on the coast of the {locals}",
} }
define.locale "near_lake" { on = { surface = "land" }, wording = { "beside {lake}", "on the shore of {lake}" } }
define.locale "near_range" {
  on = { surface = "land" }, wording = { "under {range}", "by {range}", "at the foot of {range}" },
}
define.locale "in_range" { on = { height = { min = 60 } }, wording = { "in {range}", "high in {range}" } }
define.locale "near_river" { on = { river = { min = 1 } }, wording = {
  "on {river}", "in the valley of {river}", "on the banks of {river}", "beside {river}",
} }
if has_isles then define.locale "named_isle" { on = { on_isle = true }, wording = { "on {island}" } } end
