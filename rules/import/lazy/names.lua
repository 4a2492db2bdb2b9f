-- With --import, the world, its rivers and its lakes bear the map's own names.
local losses = require "import.lazy.losses"
local with_name = require "common.with_name"

---Makes a place of a lake or river that was too small to earn a name.
---@param world World
---@param kind "lake"|"river"
---@param cells Cells
---@param name string
---@return table place
local function add_place(world, kind, cells, name)
  local title = with_name(tuning.places[kind].titles[1] or "{name}", name)
  local place = world.places:add { kind = kind, name = name, title = title, cell = cells[1], size = #cells }
  cells:set(kind == "lake" and world.place or world.landmark, place.id)
  return place
end

---@param world World
---@param river table
---@return Cells cells of its course that have a river with no name, from the mouth up
local function nameless_part(world, river)
  local cells = {}
  for place = #river.course, 1, -1 do cells[#cells + 1] = river.course[place].cell end
  return world:cells(cells):where(world.river:gt(0) & world.landmark:is(0))
end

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
    elseif river.name then
      local cells = nameless_part(world, river)
      if #cells > 0 then named[add_place(world, "river", cells, river.name).id] = true end
      lost[#lost + 1] = #cells == 0 and river.name or nil
    end
  end
  losses.name(world, "rivers with no hex of their own are left out", lost)
end

---Of lakes that run together on the hexes, the first gives its name.
---@param world World
---@param map table
local function name_lakes(world, map)
  local lakes, named, lost = world:cells(world.surface.lake):group(map.lake), {}, {}
  for id, water in pairs(map.waters) do
    local cells = water.name and lakes[id]
    local place = cells and (world.places[cells:max(world.place)] or add_place(world, "lake", cells, water.name))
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
