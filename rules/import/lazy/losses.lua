-- Tells the summary what an import could not keep.
local losses = {}

local MOST_NAMED = 8

---@param world World
---@param what string
---@param names string[] none makes no note
function losses.name(world, what, names)
  local distinct, seen = {}, {}
  for _, name in ipairs(names) do
    if not seen[name] then distinct[#distinct + 1], seen[name] = name, true end
  end
  if #distinct == 0 then return end
  local more = #distinct > MOST_NAMED and (" and %d more"):format(#distinct - MOST_NAMED) or ""
  world:note(("import: %s: %s%s"):format(what, table.concat(distinct, ", ", 1, math.min(#distinct, MOST_NAMED)), more))
end

return losses
