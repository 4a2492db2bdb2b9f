-- Keeps a list of things that come and go from growing for ever.

---Adds an entry. Once the list has `most`, the entry takes the place and the id of one that has ended, each in turn.
---@param world World
---@param name string of the list
---@param entry table
---@param most integer
---@param ended string the field that holds the turn on which an entry ended
---@return table
local function recycle(world, name, entry, most, ended)
  local list, key = world[name], "_last_reused_" .. name
  for step = 1, #list >= most and #list or 0 do
    local id = ((world.state[key] or 0) + step - 1) % #list + 1
    if list[id][ended] and list[id][ended] < world.turn then
      entry._forgotten = (list[id]._forgotten or 0) + 1 -- how many had this id before
      entry.id, list[id], world.state[key] = id, entry, id
      return entry
    end
  end
  return list:add(entry)
end

return recycle
