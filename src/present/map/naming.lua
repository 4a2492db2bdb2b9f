-- Names that only the picture uses: the world's and its seas'. They come from the languages of its peoples.

local naming = {}

---@param world table
---@return string
function naming.world(world)
  return world.state.map_names and world.state.map_names.world or "The World"
end

---@param world table
---@return string
function naming.title(world)
  return world.settings.picture_title ~= "" and world.settings.picture_title or naming.world(world)
end

---@param world table
---@param index integer
---@param ocean boolean
---@return string?
function naming.sea(world, index, ocean)
  local name = world.state.map_names and world.state.map_names.seas[index]
  return name and (ocean and name .. " Ocean" or "Sea of " .. name)
end

return naming
