-- With --import, the map's own cultures, states and towns are the world's on turn 0.
local diplomacy = require "import.lazy.diplomacy"
local districts = require "import.lazy.districts"
local lay_routes = require "import.lazy.routes"
local losses = require "import.lazy.losses"
local rule_named = require "import.lazy.rule_named"
local towns = require "import.lazy.towns"

local peoples = {}

---@param world World
---@param map table
function peoples.cultures(world, map)
  if not defined("action", "found_culture") then return end
  local ids, peopled = {}, world:cells(world.population:gt(0))
  local homelands, lost, unknown_types = peopled:group(map.culture), {}, {}
  for _, given in ipairs(map.cultures) do
    local cells = homelands[given.id]
    if cells and not ids[given.id] and #world.cultures < rules.layer.culture.max then
      local culture = world:found_culture((cells:best(-world.here:distance(given.cell or cells[1]))))
      culture.name, culture.expansionism = given.name or culture.name, given.expansionism
      local kind = rule_named("culture_type", given.type)
      if not kind then unknown_types[#unknown_types + 1] = given.type end
      culture.type, culture.color, ids[given.id] = kind or culture.type, given.color, culture.id
    else
      lost[#lost + 1] = given.name
    end
  end
  losses.name(world, "cultures with no peopled hex are left out", lost)
  losses.name(world, "culture types that no rule defines gave way to ours", unknown_types)
  world.culture = where(world.population:gt(0), lookup(ids, map.culture, 0), 0)
  world.settings.cultures, map.culture_ids = #world.cultures, ids
end

---@param world World
---@param map table
---@param by_id table<integer, table> the seated towns
---@return table[] founded the states that now have an `empire`
local function found_states(world, map, by_id)
  local lands, founded, lost = world:cells(world.surface.land):group(map.state), {}, {}
  for _, state in ipairs(map.states) do
    local capital = by_id[state.capital]
    if lands[state.id] then
      local empire = world:found_empire {
        cells = lands[state.id]:where(world.empire:is(0)), cell = capital and capital.cell, name = state.name,
        title = state.title,
        capital = capital and capital.name, culture = (map.culture_ids or {})[state.culture],
      }
      empire.color, lands[state.id] = state.color, nil
      state.empire, founded[#founded + 1] = empire, state
    else
      lost[#lost + 1] = state.name
    end
  end
  losses.name(world, "states with no hex are left out", lost)
  return founded
end

---@param world World
---@param map table
function peoples.realms(world, map)
  local seated, by_id = towns.seat(world, map), {}
  for _, town in ipairs(seated) do by_id[town.id] = town end
  if defined("action", "found_village") then towns.found_villages(world, seated) end
  local states = defined("action", "found_empire") and found_states(world, map, by_id) or {}
  diplomacy.govern(world, states)
  if defined("action", "found_town") then towns.found(world, seated) end
  if defined("family", "provinces") then districts.found_provinces(world, map, by_id, states) end
  if defined("family", "faiths") then districts.found_faiths(world, map) end
  if defined("family", "routes") then lay_routes(world, map, seated) end
  if defined("family", "wars") then diplomacy.relate(world, states) end
  local unread = {}
  for what, count in pairs(map.unread) do unread[#unread + 1] = ("%s (%d)"):format(what, count) end
  losses.name(world, "not read", unread)
end

return peoples
