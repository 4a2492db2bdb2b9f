-- wgsim explain: the routes of a town, and those that pass through a hex.

---@param world World
---@param route Route
---@return string
local function describe(world, route)
  local worth = route.blocked and ("blocked by war since %d"):format(route.blocked)
    or ("trade %.1f"):format(route.trade)
  return ("%s from %s to %s, opened in %d: %s%s"):format(route.kind == "road" and "road" or "sea lane",
    world.towns[route.from].name, world.towns[route.to].name, route.opened, worth,
    #route.goods > 0 and " (" .. table.concat(route.goods, ", ") .. ")" or "")
end

define.explanation "routes" {
  doc = "The roads and sea lanes through a hex, and what they carry.",
  after = "town", before = "history",
  lines = function(world, cell, asked)
    local lines = {}
    for _, route in world.routes:each() do
      for _, step in ipairs(route.closed and {} or route.path) do
        if step == cell then lines[#lines + 1] = { #lines == 0 and "Routes" or "", describe(world, route) } end
      end
    end
    return #lines == 0 and asked and { { "Routes", "none" } } or lines
  end,
}
