---@param list Rule[] rules with a `priority`
---@return Rule[] sorted highest first; on a tie, in their own order
return function(list)
  local sorted = table.move(list, 1, #list, 1, {})
  table.sort(sorted, function(a, b) return a.priority > b.priority end)
  return sorted
end
