-- What the map and the key both say of the ground, so that they agree.
local hexes = require "hexcrawl.lazy.hexes"
local lists = require "exports.lists"

local ground = { LEAST_RIVER = 30 }

-- For a world without the family `placement`, which has no plots.
local HILLS_HEIGHT, MOUNTAIN_HEIGHT = 44, 67
local BIOME_COVERS = { wetland = "swamp", hot_desert = "desert", cold_desert = "desert", tundra = "steppe" }

---@param kind string
---@param rule Rule
---@return string
function ground.title(kind, rule)
  return rules.kind[kind].fields.title and rule.title or (rule.name:gsub("_", " "))
end

---@param world World
---@param layer string of ids
---@param list string
---@param cell integer
---@return table? entry
function ground.entry_at(world, layer, list, cell)
  return defined("layer", layer) and lists.by_id(world, list)[world[layer][cell]] or nil
end

---@class Ground
---@field water boolean
---@field relief? "hills"|"mountains"
---@field cover string the name of a tile, or of what stands for one
---@field title string

---@param world World
---@param cell integer
---@return Ground
function ground.at(world, cell)
  local surface, tile = world.surface[cell], defined("family", "ecology") and world.tile[cell]
  if surface.water then
    if tile and tile.name == "playa" then return { water = false, cover = "desert", title = "Dry lake bed" } end
    return { water = true, cover = "water", title = capitalize(ground.title("surface", surface)) }
  end
  local biome, height = world.biome[cell], world.height[cell]
  local cover = tile and tile.name or biome.forest and "forest" or biome.frozen and "ice" or BIOME_COVERS[biome.name]
    or "grassland"
  local plot = defined("family", "placement") and world.plot[cell].name
    or height >= MOUNTAIN_HEIGHT and "mountain" or height >= HILLS_HEIGHT and "hills"
  if plot == "mountain" or cover == "mountain" then
    return { water = false, relief = "mountains", cover = cover, title = "Mountains" }
  end
  local relief = plot == "hills" and "hills" or nil
  local title = capitalize(ground.title(tile and "tile" or "biome", tile or biome)) .. (relief and " on hills" or "")
  return { water = false, relief = relief, cover = cover, title = title }
end

---@param value number
---@return string to about two figures
function ground.rounded(value)
  return ((value >= 9.95 and "%.0f" or value >= 0.095 and "%.1f" or "%.1g"):format(value):gsub("%.0$", ""))
end

---@class Ways
---@field sides table<string, table<integer, table<integer, true>>> by road, track or lane; then by cell and side
---@field routes table<integer, table[]> the open ones, by cell

---@param world World
---@param sides table<integer, table<integer, true>>
---@param path integer[]
local function trace(world, sides, path)
  for place, cell in ipairs(path) do
    for step = -1, 1, 2 do
      local side = path[place + step] and hexes.side_to(world, cell, path[place + step])
      if side then
        sides[cell] = sides[cell] or {}
        sides[cell][side] = true
      end
    end
  end
end

---@param world World
---@return Ways
function ground.ways(world)
  local sides, routes = { road = {}, track = {}, lane = {} }, {}
  for _, route in ipairs(lists.entries(world, "routes")) do
    if not route.closed then
      trace(world, route.kind == "sea" and sides.lane or sides.road, route.path)
      for _, cell in ipairs(route.path) do
        routes[cell] = routes[cell] or {}
        table.insert(routes[cell], route)
      end
    end
  end
  for _, track in ipairs(lists.by_id(world, "zoom_tracks")) do trace(world, sides.track, track.path) end
  return { sides = sides, routes = routes }
end

return ground
