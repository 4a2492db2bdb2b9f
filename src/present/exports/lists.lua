-- The lists of families that a world may lack.
local lists = {}

local FAMILY_OF = {
  places = "places", towns = "towns", routes = "routes", empires = "empires", rulers = "rulers", faiths = "faiths",
  provinces = "provinces", wars = "wars", treaties = "wars",
}

---@param world World
---@param list string
---@return table[] by_id
function lists.by_id(world, list)
  -- A mod that removes a family may have a list of its own by that name.
  return defined(FAMILY_OF[list] and "family" or "list", FAMILY_OF[list] or list) and world[list] or {}
end

---@param world World
---@param list string
---@return table[] array a new one, without the forgotten
function lists.entries(world, list)
  local array = {}
  if #lists.by_id(world, list) == 0 then return array end
  for _, entry in world[list]:each() do array[#array + 1] = entry end
  return array
end

return lists
