-- The columns of a sweep that tell of wars and treaties.

---@param kind string
---@return fun(world: World): integer
local function standing(kind)
  return function(world)
    local count = 0
    for _, treaty in world.treaties:each() do count = count + (treaty.kind == kind and not treaty.ended and 1 or 0) end
    return count
  end
end

define.measure "wars_declared" { doc = "In all of history.", value = function(world) return #world.wars end }
define.measure "war_years" { doc = "The median length of the wars that have ended, or 0.", value = function(world)
  local lengths = {}
  for _, war in world.wars:each() do lengths[#lengths + 1] = war.ended and war.ended - war.began end
  table.sort(lengths)
  return lengths[(#lengths + 1) // 2] or 0
end }
define.measure "alliances" { doc = "Those that stand.", value = standing "alliance" }
define.measure "vassals" { doc = "The realms that have a lord.", value = standing "vassalage" }
