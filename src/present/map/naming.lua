-- The name of the world, which comes from the language of one of its peoples.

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

return naming
