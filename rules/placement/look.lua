-- The `resources` view: the game's terrain, with marks for everything that was placed.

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

local SYMBOLS = { strategic = "square", luxury = "diamond", bonus = "dot" }
local SIZES = { strategic = 0.85, luxury = 1.1, bonus = 0.8 }

---@param name string
---@return string
local function capitalised(name)
  return capitalize((name:gsub("_", " ")))
end

---@param resource Rule
---@return string
local function title_of(resource)
  return resource.title or capitalised(resource.name)
end

---The first letter of its title, and the first later one that no earlier resource has taken.
---@param resource Rule
---@return string
local function letters_of(resource)
  local taken, initial = {}, title_of(resource):match(utf8.charpattern) or ""
  for _, other in ipairs(rules.resource) do taken[other.letters or ""] = true end
  for _, other in ipairs(rules.resource) do
    local title = not other.letters and title_of(other)
    if title and title:sub(1, #initial) == initial then
      local letters = initial
      for letter in (title:sub(#initial + 1):gsub("%s", "") .. "23456789"):gmatch(utf8.charpattern) do
        letters = initial .. letter
        if not taken[letters] then break end
      end
      if other == resource then return letters end
      taken[letters] = true
    end
  end
  return initial
end

define.mark "resources" {
  views = "resources", layer = "resource", symbol = "dot",
  style = function(resource)
    return {
      symbol = SYMBOLS[resource.class], size = SIZES[resource.class], color = resource.color,
      letters = resource.letters or letters_of(resource), legend = title_of(resource),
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

local TEAM_COLORS = { "#e0281f", "#2458d8", "#f2c218", "#1c9c48", "#9a3fd0", "#f07c1b", "#18b8c8", "#f06fb8" }

-- It lies beneath the resources, so its number moves into its name where one is in the way.
define.mark "starts" {
  views = "resources", list = "starts", symbol = "star", color = "#e0281f", size = 1.7, min_pixels = 20,
  before = "resources", legend = "Start",
  style = function(start, world)
    local covered, team = world.resource[start.cell] ~= nil, math.tointeger(start.team)
    return {
      label = covered and ("%d. %s"):format(start.id, start.name or "Start") or start.name,
      letters = not covered and tostring(start.id) or nil,
      color = start.color or team and TEAM_COLORS[(team - 1) % #TEAM_COLORS + 1],
      legend = team and "Team " .. team,
    }
  end,
}
