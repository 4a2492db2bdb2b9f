-- Keeps a list of things that come and go from growing for ever.

---Adds an entry. Once the list has `most`, the entry takes the place and the id of one that ended long ago.
---@generic T: table
---@param list List
---@param entry T
---@param most integer
---@param ended string the field that holds the turn on which an entry ended
---@return T
local function recycle(list, entry, most, ended)
  local oldest
  for id = 1, #list >= most and #list or 0 do
    local turn = list[id][ended]
    if turn and (not oldest or turn < oldest[ended]) then oldest = list[id] end
  end
  if not oldest then return list:add(entry) end
  entry.id = oldest.id
  for field in pairs(oldest) do oldest[field] = nil end
  for field, value in pairs(entry) do oldest[field] = value end
  return oldest
end

return recycle
