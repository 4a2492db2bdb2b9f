-- Shorthand for the conditions that the resource tables share.
local plots = {}

---@param plot string|string[]
---@return fun(terrain?: string|table, fresh?: boolean): table
local function bare(plot)
  return function(terrain, fresh) return { plot = plot, terrain = terrain, feature = "none", fresh = fresh } end
end

plots.flat, plots.hills, plots.bare = bare "flat", bare "hills", bare { "flat", "hills" }

plots.green = { "grassland", "plains" }
plots.not_snow = { except = "snow" }
plots.trees = { "forest", "jungle" }

plots.bare_hills = plots.hills(plots.not_snow)
plots.forest = { feature = "forest" }
plots.flat_forest = { plot = "flat", feature = "forest" }
plots.warm_flat_forest = { plot = "flat", feature = "forest", terrain = { except = "tundra" } }
plots.tundra_flat_forest = { plot = "flat", feature = "forest", terrain = "tundra" }
plots.forest_hills = { plot = "hills", feature = "forest" }
plots.flat_jungle = { plot = "flat", feature = "jungle" }
plots.jungle_hills = { plot = "hills", feature = "jungle" }
plots.marsh = { feature = "marsh" }
plots.flood_plains = { feature = "flood_plains" }
plots.watered_desert = { plot = "flat", terrain = "desert", feature = { "none", "flood_plains" }, fresh = true }
plots.open_coast = { terrain = "coast", feature = "none" }

return plots
