-- An imported town has shown that its site can feed it. So it holds its size while things stay as they were, and
-- grows or shrinks by what changes.
local towns = {}

local PEOPLE_PER_HOUSE, MOST_PEOPLE = 200, 10000000

---The nearest free hex in the town's own state, or else in any. A port prefers the shore.
---@param world World
---@param map table
---@param town table
---@param free Expr
---@return integer? cell
local function site_of(world, map, town, free)
  local sites = world:cells(world:disk(town.cell, 1)):where(free)
  local is_port = town.state and town.site and town.site.on_lane
  return is_port and sites:first(map.state:is(town.state) & world.coast_distance:is(1))
    or town.state and sites:first(map.state:is(town.state)) or sites[1]
end

---Gives each town a hex, and that hex to the town's state. Capitals choose first, and then the largest.
---@param world World
---@param map table
---@return table[] seated
function towns.seat(world, map)
  local ruled, seated = {}, {}
  for _, state in ipairs(map.states) do ruled[state.capital or 0] = state.id end
  table.sort(map.towns, function(a, b)
    if (ruled[a.id] == nil) ~= (ruled[b.id] == nil) then return ruled[a.id] ~= nil end
    return a.people > b.people
  end)
  local free = world:snapshot(world.surface.land)
  if defined("layer", "tile") then world:cells(world.tile.destroys_villages):set(free, false) end
  for _, town in ipairs(map.towns) do
    town.state = ruled[town.id] or town.state
    local cell = site_of(world, map, town, free)
    if cell then
      town.cell, free[cell], seated[#seated + 1] = cell, false, town
      map.state[cell] = town.state or map.state[cell]
      for _, layer in ipairs(town.site and { "province", "religion" } or {}) do
        map[layer][cell] = town.site[layer] or 0
      end
    end
  end
  if #seated < #map.towns then
    world:note(("import: %d of %d towns found no hex of their own that can bear one; a larger --size has room for more")
      :format(#map.towns - #seated, #map.towns))
  end
  return seated
end

---@param world World
---@param seated table[]
function towns.found_villages(world, seated)
  local t = tuning.villages
  world.all:set(world.houses, 0, world.village_type, "none")
  for _, town in ipairs(seated) do
    local houses = math.max(math.ceil(town.people / PEOPLE_PER_HOUSE), t.first_houses)
    world:found_village(town.cell, nil, math.min(houses, t.max_houses))
    if defined("action", "name_settlement") then world:name_settlement(town.cell, town.name) end
  end
end

---@param world World
---@param seated table[]
function towns.found(world, seated)
  local upkeep = {}
  for _, given in ipairs(seated) do
    local cell, people = given.cell, round(clamp(given.people, 1, MOST_PEOPLE))
    if world.houses[cell] > 0 then
      world:found_town(cell, { population = people, established = true })
      local lack = 1 - world.tile[cell].houses
      if lack > 0 then
        upkeep[lack] = upkeep[lack] or {}
        table.insert(upkeep[lack], cell)
      end
    end
  end
  world.state._imported_upkeep = upkeep
end

return towns
