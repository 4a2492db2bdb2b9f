-- Small pieces of the key's prose.
local sheets = require "hexcrawl.lazy.sheets"

local words = {}

---@param count number
---@return string with commas between the thousands
function words.number(count)
  return (("%.0f"):format(count):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", ""))
end

---@param amount string|integer
---@param one string
---@param many? string
---@return string
function words.count(amount, one, many)
  return ("%s %s"):format(amount, tostring(amount) == "1" and one or many or one .. "s")
end

---@param items string[]
---@return string
function words.list(items)
  return #items > 1 and table.concat(items, ", ", 1, #items - 1) .. " and " .. items[#items] or items[1] or ""
end

---@param entry table
---@return string
function words.title(entry)
  return tostring(entry.title or entry.name or "a forgotten place")
end

---@param world World
---@param entry table
---@return string its name, and where to find it
function words.located(world, entry)
  local is_here = entry.cell and not entry.beyond and not entry.forgotten
  return ("%s (%s)"):format(words.title(entry), is_here and sheets.number(world, entry.cell) or "off the map")
end

return words
