-- With --import, the map's own cultures, states, towns and names are the world's on turn 0.
local step = require "import.step"

local PEOPLE_PER_HOUSE, MOST_PEOPLE = 200, 10000000

---@param world World
---@param map table
local function replace_cultures(world, map)
  local ids, peopled = {}, world:cells(world.population:gt(0))
  local homelands = peopled:group(map.culture)
  for id = #world.cultures, 1, -1 do world.cultures[id] = nil end
  for _, given in ipairs(map.cultures) do
    local cells = homelands[given.id]
    if cells and not ids[given.id] and #world.cultures < rules.layer.culture.max then
      local culture = world:_found_culture(#world.cultures + 1,
        (cells:best(-world.here:distance(given.cell or cells[1]))))
      culture.name, culture.expansionism = given.name or culture.name, given.expansionism
      culture.type = defined("culture_type", given.type) and rules.culture_type[given.type] or culture.type
      ids[given.id] = culture.id
    end
  end
  world.culture = where(world.population:gt(0), lookup(ids, map.culture, 0), 0)
  world.settings.cultures, map.culture_ids = #world.cultures, ids
end

step("cultures", { "places", "map_names", "game_view" }, function(world, map)
  if defined("action", "_found_culture") then replace_cultures(world, map) end
end)

step("names", "first_villages", function(world, map)
  if world.state.map_names then world.state.map_names.world = map.name or world.state.map_names.world end
  local named = {}
  for _, river in ipairs(defined("layer", "landmark") and map.rivers or {}) do
    local middle = river.course[#river.course // 2]
    local place = middle and river.name and world.places[world.landmark[middle.cell]]
    if place and place.kind == "river" and not named[place.id] then
      named[place.id] = true
      world:rename(place, river.name)
    end
  end
end)

---A town that lies off the land moves ashore. Of several in one hex, a capital or else the largest stays.
---@param world World
---@param map table
---@return table[] towns
local function seat_towns(world, map)
  local capitals, seated, taken = {}, {}, {}
  for _, state in ipairs(map.states) do capitals[state.capital or 0] = true end
  table.sort(map.towns, function(a, b)
    if capitals[a.id] ~= capitals[b.id] then return capitals[a.id] == true end
    return a.people > b.people
  end)
  for _, town in ipairs(map.towns) do
    for _, cell in ipairs(world:disk(town.cell, 1)) do
      if world.surface[cell].land and not taken[cell] then
        town.cell, taken[cell], seated[#seated + 1] = cell, true, town
        break
      end
    end
  end
  if #seated < #map.towns then
    world:note(("import: %d of %d towns found no hex of their own; a larger --size has room for more")
      :format(#map.towns - #seated, #map.towns))
  end
  return seated
end

---@param world World
---@param map table
---@param towns table[]
local function found_states(world, map, towns)
  local lands, by_id = world:cells(world.surface.land):group(map.state), {}
  for _, town in ipairs(towns) do by_id[town.id] = town end
  for _, state in ipairs(map.states) do
    local capital = by_id[state.capital]
    if lands[state.id] then
      local empire = world:found_empire {
        cells = lands[state.id]:where(world.empire:is(0)), cell = capital and capital.cell, name = state.name,
        title = state.title,
        capital = capital and capital.name, culture = (map.culture_ids or {})[state.culture],
      }
      empire.color, lands[state.id] = state.color, nil
    end
  end
end

step("realms", "first_empires", function(world, map)
  local towns = seat_towns(world, map)
  if defined("action", "found_village") then world.all:set(world.houses, 0, world.village_type, "none") end
  for _, town in ipairs(defined("action", "found_village") and towns or {}) do
    world:found_village(town.cell, nil, clamp(math.ceil(town.people / PEOPLE_PER_HOUSE), 1, tuning.villages.max_houses))
    if defined("action", "_settlement_name") then world:_settlement_name(town.cell, town.name) end
  end
  if defined("action", "found_empire") then found_states(world, map, towns) end
  for _, town in ipairs(defined("action", "_found_town") and towns or {}) do
    if world.houses[town.cell] > 0 then world:_found_town(town.cell, round(clamp(town.people, 1, MOST_PEOPLE))) end
  end
end)
