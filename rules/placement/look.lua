-- The `resources` view: the game's terrain, with marks for everything that was placed.

local INK = "#33291f"

define.view "resources" { title = "Starts and resources", relief = 0.6, blend = 0.25 }

-- The ocean keeps the depths of the other views, and the land is faded so that the marks stand out.
define.paint "game_terrain" { views = "resources", on = { surface = "land" }, layer = "terrain", legend = "Terrain" }
define.paint "game_coast" { views = "resources", on = { terrain = "coast" }, color = "#6ba3b6", legend = "Coast" }
define.paint "game_features" { views = "resources", layer = "feature", opacity = 0.85, legend = "Features" }
define.paint "game_mountains" { views = "resources", layer = "plot", opacity = 0.7 }
define.paint "game_fade" { views = "resources", on = { surface = "land" }, color = "#f6eed8", opacity = 0.22 }

define.mark "game_hills" { views = "resources", on = { plot = "hills" }, symbol = "hill", size = 0.7, legend = "Hills" }
define.mark "game_mountains" {
  views = "resources", on = { plot = "mountain" }, symbol = "peak", color = "#e4dac2", size = 1.25, legend = "Mountain",
}

define.symbol "ruin" { shapes = {
  { path = "M -40 38 L -40 -28 L -18 -38 L -18 24 L -8 24 L -8 -2 L 10 -12 L 10 24 L 20 24 L 20 -22 L 40 -14 L 40 38 Z",
    fill = "tint", stroke = INK, width = 7 },
} }

local SYMBOLS = { strategic = "square", luxury = "diamond", bonus = "dot" }
local SIZES = { strategic = 0.85, luxury = 1.1, bonus = 0.8 }

---@param name string
---@return string
local function capitalised(name)
  return (name:gsub("_", " "):gsub("^%l", string.upper))
end

define.mark "resources" {
  views = "resources", layer = "resource", symbol = "dot",
  style = function(resource)
    local title = resource.title or capitalised(resource.name)
    local letters = resource.letters or title:sub(1, (utf8.offset(title, 3) or #title + 1) - 1)
    return {
      symbol = SYMBOLS[resource.class], size = SIZES[resource.class], color = resource.color,
      letters = letters, legend = title,
    }
  end,
}

---@param entry table
---@return table
local function named(entry)
  return { label = entry.name }
end

define.mark "ruins" {
  views = "resources", list = "ruins", symbol = "ruin", color = "#e4dac4", size = 0.65, legend = "Ruin",
}
define.mark "wonders" {
  views = "resources", list = "wonders", symbol = "triangle", color = "#a34fd1", size = 1.25, min_pixels = 14,
  legend = "Natural wonder", style = named,
}
define.mark "city_states" {
  views = "resources", list = "city_states", symbol = "tower", color = "#f7f2e4", size = 1.2, min_pixels = 12,
  legend = "City state", style = named,
}
define.mark "starts" {
  views = "resources", list = "starts", symbol = "star", color = "#e0281f", size = 1.7, min_pixels = 20,
  legend = "Start", style = function(start) return { label = start.name, letters = tostring(start.id) } end,
}
