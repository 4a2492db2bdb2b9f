-- Saves building the same expression on every turn. Nothing kept here is state: it can always be built again.

---Wraps `build` so that it runs once for each world and key.
---@generic T
---@param build fun(world: World, key: any): T
---@return fun(world: World, key?: any): T
local function remember(build)
  local owner, results
  return function(world, key)
    if world ~= owner then owner, results = world, {} end
    local slot = key or true
    local result = results[slot]
    if result == nil then
      result = build(world, key)
      results[slot] = result
    end
    return result
  end
end

return remember
