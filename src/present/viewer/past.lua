-- The names, titles and seats that territories have had, so that the replay shows each in its day.

local past = {}

---@param world table
---@param name string of a list
---@param id integer
---@return PastForm[] oldest first; none if they are not kept
function past.forms(world, name, id)
  local book = world.state.past_forms and world.state.past_forms[name]
  return book and book.forms[id] or {}
end

return past
