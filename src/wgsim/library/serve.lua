-- The world's end of the bridge to src/wgsim.lua.
local bridge = require("wgsim.library.bridge")
local errors = require("wgsim.runtime.errors")
local messages = require("wgsim.library.messages")
local stable = require("wgsim.util.stable")

---@type Simulation
local simulation

---These have their own limits. All others run as a rule would.
local direct = {
  open = function() return simulation.world, simulation.env end,
  step = function(turns) return simulation:step(turns) end,
  export = function(formats, folder) return table.unpack(simulation:export(formats, folder)) end,
  eval = function(text) return simulation:eval(text) end,
  events = function() return simulation:events() end,
  messages = messages.take,
}
local operations, is_direct = { pairs = stable.pairs, tostring = stable.text }, {}
for name, operation in pairs(direct) do operations[name], is_direct[operation] = operation, true end

---@param operation function
---@return table results
local function packed(operation, ...)
  return table.pack(operation(...))
end

---@param operation function
---@return boolean ok, any ...
local function try(operation, ...)
  local outer = errors.running
  local ok, result
  if is_direct[operation] then
    ok, result = errors.try(packed, operation, ...)
  else
    ok, result = errors.try(simulation.as_rule, simulation, packed, operation, ...)
  end
  errors.running = outer
  if ok then return true, table.unpack(result, 1, result.n) end
  if not next(outer) then simulation:renew_limits() end
  return false, tostring(result)
end

local near = bridge.new { send = package.loaded["wgsim.host"].ask, try = try, operations = operations }

---@param served Simulation
---@param message string
---@return string reply
return function(served, message)
  simulation = served
  return near:serve(message)
end
