-- What the chronicle asks about empires. A world may have none.
local names = require "chronicle.names"

local realms = {}

---@param world World
---@return Empire[]
function realms.all(world)
  return defined("family", "empires") and world.empires or {}
end

---@param world World
---@return boolean whether this is a zoom, which knows only some of the world's realms and so cannot count them
function realms.are_partial(world)
  return defined("family", "empires") and (world.state.empires or {}).scale ~= nil
end

---@param world World
---@param id integer?
---@param turn integer
---@return Empire? empire unless it is forgotten, or was not yet founded
function realms.in_year(world, id, turn)
  local empire = realms.all(world)[id]
  return empire and empire.founded and empire.founded <= turn and empire or nil
end

---@param world World
---@return Empire[] living the largest first
function realms.by_size(world)
  local living = defined("family", "empires") and world:empires_living() or {}
  table.sort(living, function(a, b) return a.size > b.size end)
  return living
end

---What tales measure importance by.
---@param world World
---@param hexes integer
---@return number percent of the land
function realms.percent(world, hexes)
  return defined("family", "empires") and 100 * world:empire_share(hexes) or 0
end

---@param world World
---@param id integer?
---@return number percent of the land that the empire holds, up to 8
function realms.standing(world, id)
  local empire = realms.all(world)[id]
  return empire and math.min(realms.percent(world, empire.size or 0), 8) or 0
end

---@param empire Empire
---@param ruler Ruler
---@return string? style such as "Queen", if the realm's title gives one
function realms.style(empire, ruler)
  if not (ruler.sex and empire.title and realms.is_hereditary(empire)) then return nil end
  for _, row in ipairs(tuning.chronicle_words.styles) do
    if empire.title:find(row[1], 1, true) then return row[ruler.sex == "female" and 3 or 2] end
  end
end

---@param empire Empire
---@return boolean
function realms.is_hereditary(empire)
  return not empire.government or empire.government.succession == "birth"
end

---@param world World
---@param id integer
---@return string words "Queen Dido of Carthage", or the realm alone if it has no ruler
function realms.leader(world, id)
  local empire, realm = world.empires[id], names.of(world, "empires", id)
  local ruler = defined("family", "rulers") and world:ruler_of(empire)
  if not ruler then return realm --[[@as string]] end
  local style = realms.style(empire, ruler)
  local facts = { ruler = (style and style .. " " or "") .. names.of(world, "rulers", ruler.id), realm = realm }
  return (tuning.chronicle_words.ruler_of:gsub("{(%l+)}", facts))
end

return realms
