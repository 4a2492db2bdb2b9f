-- With --import, the world, its rivers and its lakes bear the map's own names.
local losses = require "import.lazy.losses"

---@param world World
---@param map table
local function name_rivers(world, map)
  local named, lost = {}, {}
  for _, river in ipairs(map.rivers) do
    local middle = river.course[#river.course // 2]
    local place = middle and river.name and world.places[world.landmark[middle.cell]]
    if place and place.kind == "river" and not named[place.id] then
      named[place.id] = true
      world:rename(place, river.name)
    else
      lost[#lost + 1] = river.name
    end
  end
  losses.name(world, "lesser rivers lost their names", lost)
end

---Makes a place of a lake that was too small to earn a name.
---@param world World
---@param cells Cells
---@param name string
---@return table place
local function add_lake(world, cells, name)
  local title = (tuning.places.lake.titles[1] or "{name}"):gsub("{name}", { ["{name}"] = name })
  local place = world.places:add { kind = "lake", name = name, title = title, cell = cells[1], size = #cells }
  cells:set(world.place, place.id)
  return place
end

---Of lakes that run together on the hexes, the first gives its name.
---@param world World
---@param map table
local function name_lakes(world, map)
  local lakes, named, lost = world:cells(world.surface.lake):group(map.lake), {}, {}
  for id, water in pairs(map.waters) do
    local cells = water.name and lakes[id]
    local place = cells and (world.places[cells:max(world.place)] or add_lake(world, cells, water.name))
    if place and not named[place.id] then
      named[place.id] = true
      world:rename(place, water.name)
    elseif water.lake then
      lost[#lost + 1] = water.name
    end
  end
  losses.name(world, "lakes with no hex of their own are left out", lost)
end

---@param world World
---@param map table
local function rename(world, map)
  if world.state.map_names then world.state.map_names.world = map.name or world.state.map_names.world end
  if defined("layer", "landmark") then name_rivers(world, map) end
  if defined("layer", "place") then name_lakes(world, map) end
end

return { names = rename }
