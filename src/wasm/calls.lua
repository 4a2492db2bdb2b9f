-- What worker.js asks of a world, beyond wgsim.h. A request is a name, and then a space and its text.
local describe = require("wgsim.rules.describe")
local errors = require("wgsim.runtime.errors")
local explain = require("wgsim.world.explain")
local exporter = require("wgsim.run.exporter")
local json = require("wgsim.util.json")
local page = require("wgsim.viewer.page")
local pipeline = require("wgsim.run.pipeline")
local planner = require("wgsim.run.planner")
local settings = require("wgsim.world.settings")
local stable = require("wgsim.util.stable")

local calls = {}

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

---@param export Rule
---@return string? why it cannot be written on request
local function lacking(export)
  if export.early and export.name ~= "save" then
    return ("the export %s must come before the history ends, which only the command line does"):format(export.name)
  end
  return exporter.lacking(export)
end

---@param simulation Simulation
---@return string json as `Declared` in types.d.ts
function calls.declared(simulation)
  local ruleset, request = simulation.ruleset, simulation.request
  if request.year then errors.usage("--year is only for the command line. Set picture_year instead") end
  if request.file then require("wgsim.commands.resume").finish_by_default(request, simulation.world) end
  local declared = {
    settings = {}, exports = {}, sizes = {}, turns = planner.turns(ruleset, request),
    usual = { size = planner.usual_size(ruleset), turns = planner.turns(ruleset, {}) },
  }
  for index, setting in ipairs(describe.public(ruleset.lists.setting)) do
    declared.settings[index] = declaration(setting, ruleset)
  end
  for index, export in ipairs(describe.public(ruleset.lists.export)) do
    declared.exports[index] = { name = export.name, doc = export.doc or "", lacking = lacking(export) }
  end
  for index, size in ipairs(ruleset.lists.size) do declared.sizes[index] = size.name end
  return json.encode(declared)
end

---Ends the history, once.
---@param simulation Simulation
---@return string json part of `Made` in types.d.ts
function calls.finish(simulation)
  local world = simulation.world
  pipeline.finish(world)
  return json.encode {
    summary = pipeline.summary(world), seed = world.seed, turn = world.turn, columns = world.columns, rows = world.rows,
  }
end

---@param simulation Simulation
---@param name string
---@return string json the paths and the notes
function calls.export(simulation, name)
  local exports = exporter.chosen(simulation.ruleset, name)
  for _, export in ipairs(exports) do
    local why = lacking(export)
    if why then errors.fail(why) end
  end
  exporter.check(simulation.world, exports)
  return json.encode { exporter.export(simulation.world, exports, "/out") }
end

---@param simulation Simulation
---@param text string X,Y, and perhaps a space and what to explain
---@return string json
function calls.explain(simulation, text)
  local hex, name = text:match("^(%S*) ?(.*)")
  if not hex:find("^%d+,%d+$") then errors.fail(hex .. " is off the map") end
  return json.encode(explain(simulation.world, simulation.ruleset, hex, name ~= "" and name or nil))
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
