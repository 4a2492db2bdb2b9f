-- wgsim explain: the routes of a town, and those that pass through a hex.

---@param world World
---@param route Route
---@return string
local function describe(world, route)
  local from, to = world.towns[route.from], world.towns[route.to]
  local worth = ("trade %.1f"):format(route.trade)
  if route.blocked then
    -- Trade is counted only now and then, so it comes back some turns after the peace.
    local at_war = from.empire and to.empire and world:at_war(from.empire, to.empire)
    worth = (at_war and "blocked by war since %d" or "not yet reopened after the blockade of %d"):format(route.blocked)
  end
  return ("%s from %s to %s, opened in %d: %s%s"):format(route.kind == "road" and "road" or "sea lane",
    from.name, to.name, route.opened, worth,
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
