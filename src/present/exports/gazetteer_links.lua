-- How the gazetteer links to entries.
local markdown = require "exports.markdown"

local plain = markdown.plain

local links = {}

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
