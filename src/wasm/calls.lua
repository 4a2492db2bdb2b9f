-- What worker.js asks of a world, beyond wgsim.h. A request is a name, and then a space and its text.
local describe = require("wgsim.rules.describe")
local errors = require("wgsim.errors")
local json = require("wgsim.json")
local page = require("wgsim.viewer.page")
local pipeline = require("wgsim.pipeline")
local settings = require("wgsim.world.settings")
local stable = require("wgsim.stable")

local calls = {}

---These draw with Cairo.
local COMMAND_LINE_ONLY = { png = true, svg = true, gif = true, heightmap = true }

---@param setting Rule
---@param ruleset Ruleset
---@return table
local function declaration(setting, ruleset)
  local default = (ruleset.registry.defaults[setting.name] or { value = setting.default }).value
  local choices = setting.type == "choice" and {} or nil
  for index, choice in ipairs(choices and settings.choices(setting) or {}) do choices[index] = stable.text(choice) end
  return {
    name = setting.name, doc = setting.doc, type = setting.parse and "text" or setting.type, min = setting.min,
    max = setting.max, choices = choices,
    default = type(default) ~= "function" and type(default) ~= "table" and stable.text(default) or nil,
  }
end

---@param simulation Simulation
---@return string json as `Declared` in types.d.ts
function calls.declared(simulation)
  local ruleset = simulation.ruleset
  local declared = { settings = {}, exports = {}, sizes = {}, turns = pipeline.turns(ruleset, simulation.request) }
  for index, setting in ipairs(describe.public(ruleset.lists.setting)) do
    declared.settings[index] = declaration(setting, ruleset)
  end
  for _, export in ipairs(describe.public(ruleset.lists.export)) do
    local offered = not export.early and not COMMAND_LINE_ONLY[export.name]
    declared.exports[#declared.exports + 1] = offered and { name = export.name, doc = export.doc or "" } or nil
  end
  for index, size in ipairs(ruleset.lists.size) do declared.sizes[index] = size.name end
  return json.encode(declared)
end

---Ends the history, once.
---@param simulation Simulation
---@return string json the summary's lines
function calls.finish(simulation)
  pipeline.finish(simulation.world)
  return json.encode(pipeline.summary(simulation.world))
end

---@param simulation Simulation
---@param name string
---@return string json the paths and the notes
function calls.export(simulation, name)
  local exports = pipeline.exports(simulation.ruleset, name)
  pipeline.check_exports(simulation.world, exports)
  return json.encode { pipeline.export(simulation.world, exports, "/out") }
end

---@param simulation Simulation
---@return string html
function calls.viewer(simulation)
  calls.export(simulation, "html")
  if not page.written then errors.fail("the playground shows only wgsim's own viewer, and a mod has replaced it") end
  return page.written --[[@as string]]
end

---@param simulation Simulation
---@param request string
---@return string
return function(simulation, request)
  local name, text = request:match("^(%l+) ?(.*)")
  return calls[name](simulation, text)
end
