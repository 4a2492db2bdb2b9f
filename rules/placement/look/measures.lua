-- The columns of `wgsim sweep` that say how even the starts are.
local report = require "placement.report"

---@param field string of a start
---@return fun(world: World): number?
local function fairness(field)
  return function(world) return #world.starts > 0 and report.ratio(world.starts, field) or nil end
end

define.measure "fairness" { doc = "The worst start's worth over the best's.", value = fairness("worth") }
define.measure "land_fairness" { doc = "The same, counting land only.", value = fairness("land_worth") }
