-- Says in words how one hex meets a condition, or fails it.
local conditions = {}

---@param world World
---@param cell integer
---@param condition any
---@return boolean
function conditions.hold(world, cell, condition)
  return world:cells({ cell }):count(world:matches(condition)) > 0
end

---@param value any what a layer holds, or a condition asks for
---@return string
function conditions.show(value)
  if math.type(value) == "float" then return ("%.4g"):format(value) end
  return value == nil and "none" or tostring(value)
end

---@param wanted any
---@return string
local function demand(wanted)
  if type(wanted) ~= "table" then return conditions.show(wanted) end
  local choices, parts = {}, {}
  for index, choice in ipairs(wanted) do choices[index] = demand(choice) end
  parts[1] = #choices > 0 and table.concat(choices, " or ") or nil
  if wanted.min and wanted.max then
    parts[#parts + 1] = ("%s to %s"):format(wanted.min, wanted.max)
  elseif wanted.min or wanted.max then
    parts[#parts + 1] = wanted.min and wanted.min .. " or more" or wanted.max .. " or less"
  end
  if wanted.except ~= nil then parts[#parts + 1] = "other than " .. demand(wanted.except) end
  return table.concat(parts, " and ")
end

---The tests along the way through a condition that the hex comes nearest to meeting.
---@param world World
---@param cell integer
---@param condition any
---@return string[] met, string[] failed
local function weigh(world, cell, condition)
  local met, failed = {}, {}
  if type(condition) == "function" then
    table.insert(conditions.hold(world, cell, condition) and met or failed, "its own function to hold")
    return met, failed
  end
  for index, choice in ipairs(condition) do
    local its_met, its_failed = weigh(world, cell, choice)
    if index == 1 or #its_failed < #failed then met, failed = its_met, its_failed end
  end
  for layer, wanted in pairs(condition) do
    if type(layer) == "string" then
      local text = ("%s %s (here %s)"):format(layer:gsub("^_", ""), demand(wanted), conditions.show(world[layer][cell]))
      table.insert(conditions.hold(world, cell, { [layer] = wanted }) and met or failed, text)
    end
  end
  return met, failed
end

---@param world World
---@param cell integer
---@param condition any
---@return string text such as "needs moisture 4 or less (here 9)"
---@return boolean holds
function conditions.verdict(world, cell, condition)
  local met, failed = weigh(world, cell, condition)
  if #failed > 0 then return "needs " .. table.concat(failed, ", "), false end
  return #met > 0 and "asks for " .. table.concat(met, ", ") or "takes any hex", true
end

---@param world World
---@param cell integer
---@return string
function conditions.hex(world, cell)
  return ("%d,%d"):format(world:xy(cell))
end

return conditions
