-- What empires and their capitals are called, and whose people they are.
local scale = require "empires.scale"
local with_name = require "common.with_name"

local naming = {}

---@param world World
---@param cell integer
---@return integer id of the culture that lives there, or else of the one that began nearest, or 0
local function culture_near(world, cell)
  if not defined("list", "cultures") then return 0 end
  if world.culture[cell] > 0 then return world.culture[cell] end
  local nearest, least = 0, math.huge
  for _, culture in world.cultures:each() do
    local distance = world:distance(culture.cell, cell)
    if distance < least then nearest, least = culture.id, distance end
  end
  return nearest
end

---@param world World
---@param empire Empire
---@return Rule? type of its culture
function naming.culture_type(world, empire)
  local culture = defined("list", "cultures") and world.cultures[empire.culture]
  return culture and culture.type or nil
end

---@param empire Empire
---@param pattern string
function naming.entitle(empire, pattern)
  empire.title = with_name(pattern, empire.name)
end

---A place keeps its name, whoever rules it.
---@param world World
---@param cell integer
---@param given string?
---@return string
function naming.city(world, cell, given)
  if defined("action", "name_settlement") then return world:name_settlement(cell, given) end
  return given or ("City %d"):format(cell)
end

---@param world World
---@param empire Empire
---@return Rule? government the one whose title it bears, or else one of its people's
local function government_for(world, empire)
  for _, government in ipairs(empire.title and rules.government or {}) do
    for _, pattern in ipairs(government.titles) do
      if with_name(pattern, empire.name) == empire.title then return government end
    end
  end
  if empire.city_state and defined("government", "republic") then return rules.government.republic end
  local kind = naming.culture_type(world, empire)
  return kind and world:rng("government", empire.id):pick(kind.government) or rules.government[1]
end

---@param world World
---@param empire Empire
---@return integer rank 1 for a small realm, 2 for a middling one, and 3 for a large one
local function rank_of(world, empire)
  local t, size, held = tuning.empire_titles, empire.size / scale(world) ^ 2, empire._rank or 1
  if size >= t.large / (held >= 3 and 2 or 1) then return 3 end
  return size >= t.middling / (held >= 2 and 2 or 1) and 2 or 1
end

---Gives an empire the title that its size earns, unless a script chose one, or it is great.
---@param world World
---@param empire Empire
function naming.follow_size(world, empire)
  local rank, held = rank_of(world, empire), empire._rank
  if rank == held then return end
  empire._rank, empire.government = rank, empire.government or government_for(world, empire)
  if empire.title and (empire._named or not held or empire.great and rank == 3) then return end
  local kind, government, titles = naming.culture_type(world, empire), empire.government, tuning.empire_titles
  local own = kind and kind.titles and kind.titles[empire.id % #kind.titles + 1]
  naming.entitle(empire, empire.city_state and rank == 1 and titles.city_state or own
    or government and government.titles[rank] or titles.plain)
end

---Makes up whichever of its culture, name, government, title and capital an empire lacks.
---@param world World
---@param empire Empire
function naming.christen(world, empire)
  empire.culture = empire.culture or culture_near(world, empire.cell)
  empire.name = empire.name
    or defined("action", "coin_name") and world:coin_name(empire.cell, world:rng("empire name", empire.cell))
    or ("Realm %d"):format(empire.id)
  empire.capital = naming.city(world, empire.cell, empire.capital)
  empire._named = empire.title and true
  naming.follow_size(world, empire)
end

return naming
