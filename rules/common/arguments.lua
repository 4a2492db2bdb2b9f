-- Reads the arguments of the actions that scripts call.
local arguments = {}

---@param kind string
---@param given any a rule or its name
---@return table? rule nil if it was removed
function arguments.rule(kind, given)
  local name = type(given) == "table" and given.name or given
  if type(name) ~= "string" then error(("expected the name of a %s, not %s"):format(kind, tostring(given)), 0) end
  return rules[kind][name]
end

---@param world World
---@param given integer|integer[]|Cells|Expr|table one cell, or whatever `world:cells` takes
---@return Cells cells each of them once
function arguments.cells(world, given)
  if given == nil then error("expected a cell or a list of cells, not nil", 0) end
  return world:cells(type(given) == "number" and { given } or given):unique()
end

---@param what string
---@param given any
---@return integer
function arguments.whole(what, given)
  local whole = type(given) == "number" and math.tointeger(given)
  return whole or error(("%s must be a whole number, not %s"):format(what, tostring(given)), 0)
end

return arguments
