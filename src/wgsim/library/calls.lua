-- What src/library/world.c calls. Each call takes a number and texts.
local messages = require("wgsim.library.messages")
messages.capture()

local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local json = require("wgsim.util.json")
local Simulation = require("wgsim.library.simulation")

-- Lua's own seed is the second and an address, which two worlds may share.
math.randomseed(math.floor(core.now() * 1e9), math.random(0))

---@type Simulation
local simulation
local calls = {}

function calls.open(_, ...)
  simulation = Simulation.open { ... }
end

---@param turns number
function calls.step(turns)
  simulation:step(math.tointeger(turns))
end

---@param count number
---@param name string
---@return any floats
function calls.read_layer(count, name)
  local hexes = simulation.world.cell_count
  if count ~= hexes then errors.fail(("the count must be %d, one for each hex, not %.0f"):format(hexes, count)) end
  return simulation:layer(name)
end

---@param folder string
---@param formats? string
function calls.export(_, folder, formats)
  simulation:export(formats, folder)
end

---@param name string
---@return string
function calls.legend(_, name)
  return json.encode((simulation:legend(name)))
end

---@param name string
---@return string
function calls.list(_, name)
  return json.encode(simulation.world[simulation:rule("list", name).name])
end

---@return string
function calls.events()
  return json.encode(simulation:events())
end

---@param text string
---@return string
function calls.eval(_, text)
  return simulation:as_rule(json.encode, simulation:eval(text))
end

calls.messages = messages.take

---@param message string
---@return string
function calls.exchange(_, message)
  return require("wgsim.library.serve")(simulation, message)
end

---@param module string it returns a function of the simulation and a text
---@param text string
---@return string
function calls.module(_, module, text)
  return require(module)(simulation, text)
end

for name, call in pairs(calls) do
  calls[name] = function(...)
    local ok, result = errors.try(call, ...)
    if not ok then result = tostring(result) end
    if not simulation then return ok, result end
    if not ok then simulation:renew_limits() end
    return ok, result, simulation.world.columns, simulation.world.rows, simulation.world.turn
  end
end

return calls
