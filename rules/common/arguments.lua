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

---@param world World
---@param given any
---@return integer cell
function arguments.cell(world, given)
  local cell = type(given) == "number" and math.tointeger(given)
  if cell and cell >= 0 and cell < world.cell_count then return cell end
  error(("expected a cell from 0 to %d, not %s"):format(world.cell_count - 1, tostring(given)), 0)
end

---@param world World
---@param list string
---@param given any an entry of the list, or its id
---@return table entry
function arguments.entry(world, list, given)
  local id = type(given) == "table" and given.id or given
  local entry = type(id) == "number" and world[list][id]
  if entry and (entry == given or id == given) then return entry end
  local why = #world[list] == 0 and (": that list is still empty on turn %d"):format(world.turn) or ""
  error(("expected an entry of `%s` or its id, not %s%s"):format(list, tostring(given), why), 0)
end

---@param action string
---@param given any a table, or nil
---@param types table<string, string> of the fields that it may have
---@return table fields
function arguments.fields(action, given, types)
  if given == nil then return {} end
  if type(given) ~= "table" then error(("%s takes a table of fields, not %s"):format(action, tostring(given)), 0) end
  for field, value in pairs(given) do
    if not types[field] then
      local names = {}
      for name in pairs(types) do names[#names + 1] = name end
      error(('%s has no field "%s". It has %s'):format(action, field, table.concat(names, ", ")), 0)
    elseif type(value) ~= types[field] then
      error(("the %s of %s must be a %s, not %s"):format(field, action, types[field], tostring(value)), 0)
    end
  end
  return given
end

return arguments
