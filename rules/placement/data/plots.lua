-- Shorthand for the conditions that the resource tables share.
local plots = {}

---@param plot string|string[]
---@return fun(terrain?: string|table, fresh?: boolean): table
local function bare(plot)
  local made = {} -- equal conditions are one table, so that each is checked and compiled once
  return function(terrain, fresh)
    local condition = { plot = plot, terrain = terrain, feature = "none", fresh = fresh }
    if fresh ~= nil or terrain == nil then return condition end
    made[terrain] = made[terrain] or condition
    return made[terrain]
  end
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
