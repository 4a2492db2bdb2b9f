-- How the gazetteer finds entries, and links to them.
local markdown = require "exports.markdown"

local plain = markdown.plain

local links = {}

local FAMILY_OF = {
  places = "places", towns = "towns", routes = "routes", empires = "empires", rulers = "rulers", faiths = "faiths",
  provinces = "provinces", wars = "wars", treaties = "wars",
}

---@param world World
---@param list string
---@return table[] by_id
function links.list_of(world, list)
  -- A mod that removes a family may have a list of its own by that name.
  return defined(FAMILY_OF[list] and "family" or "list", FAMILY_OF[list] or list) and world[list] or {}
end

---@param world World
---@param list string
---@return table[] array a new one, without the forgotten
function links.entries(world, list)
  local array = {}
  if #links.list_of(world, list) == 0 then return array end
  for _, entry in world[list]:each() do array[#array + 1] = entry end
  return array
end

---@param list string
---@param entry table?
---@param field? string by default its title, or else its name
---@return string Markdown; only the name of one that a zoom has left behind, and empty for no entry
function links.link(list, entry, field)
  if not entry or entry.forgotten and not entry.name then return "" end
  local text = plain(tostring(entry[field or "title"] or entry.name))
  return entry.forgotten and text or ("[%s](#%s-%d)"):format(text, list, entry.id)
end

---@param list string
---@param entry table
---@return string
function links.anchored(list, entry)
  return ('<a id="%s-%d"></a>%s'):format(list, entry.id, plain(tostring(entry.title or entry.name)))
end

return links
