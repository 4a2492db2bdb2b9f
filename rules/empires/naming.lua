-- What empires and their capitals are called, and whose people they are.
local naming = {}

---@param world World
---@param cell integer
---@return integer id of the culture that lives there, or else of the one that began nearest, or 0
local function culture_near(world, cell)
  if not defined("list", "cultures") then return 0 end
  if world.culture[cell] > 0 then return world.culture[cell] end
  local nearest, least = 0, math.huge
  for _, culture in ipairs(world.cultures) do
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
  empire.title = pattern:gsub("{name}", function() return empire.name end)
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

---Makes up whichever of its culture, name, title and capital an empire lacks.
---@param world World
---@param empire Empire
function naming.christen(world, empire)
  local rng, titles = world:rng("empire name", empire.cell), tuning.empire_titles
  empire.culture = empire.culture or culture_near(world, empire.cell)
  empire.name = empire.name or defined("action", "coin_name") and world:coin_name(empire.cell, rng)
    or ("Realm %d"):format(empire.id)
  empire.capital = naming.city(world, empire.cell, empire.capital)
  empire._named = empire.title and true
  if empire._named then return end
  local kind = naming.culture_type(world, empire)
  naming.entitle(empire, empire.city_state and titles.city_state or kind and rng:pick(kind.titles) or titles.plain)
end

return naming
