-- A world in the hands of another program: what libwgsim and its Lua module can do with it.
local cli = require("wgsim.run.cli")
local errors = require("wgsim.runtime.errors")
local evaluate = require("wgsim.expr.evaluate")
local exporter = require("wgsim.run.exporter")
local host_facts = require("wgsim.runtime.host_facts")
local limits = require("wgsim.runtime.limits")
local node = require("wgsim.expr.node")
local output = require("wgsim.files.output")
local pipeline = require("wgsim.run.pipeline")
local record = require("wgsim.rules.record")
local running = require("wgsim.runtime.running")
local session = require("wgsim.run.session")
local settings = require("wgsim.world.settings")
local source = require("wgsim.rules.source")
local suggest = require("wgsim.util.suggest")
local written = require("wgsim.files.written")

local host = package.loaded["wgsim.host"]
local watch_time = host_facts.lacks_clock and function(_) end or host.watch_time

---@class Simulation
---@field world World
---@field ruleset Ruleset
---@field request Request
---@field env table the globals of rules
---@field author Author
---@field watched boolean whether turns have a time limit
---@field events_given? integer how many places of `events` the program has been through
---@field stepping? boolean
---@field broken? string why the last turn did not end
local Simulation = {}
Simulation.__index = Simulation

---Watching the time slows Lua, and the shipped rules are known to end.
---@param ruleset Ruleset
---@param request Request
---@return boolean
local function needs_watching(ruleset, request)
  for _, mod in ipairs(ruleset.loaded) do
    if not mod.shipped then return true end
  end
  return request.time_limit ~= nil
end

---@param words string[]
---@return Simulation
function Simulation.open(words)
  local name = (words[1] == "resume" or words[1] == "zoom") and table.remove(words, 1) or "run"
  local command = require("wgsim.commands." .. name)
  local request = cli.parse(command.parser(), words)
  for _, flag in ipairs { "help", "version", "watch", "profile" } do
    if request[flag] then errors.usage(("--%s is only for the command line"):format(flag)) end
  end
  -- The program may step, so a save's rules must load even if this says 0.
  local turns = request.turns
  if name ~= "run" then request.turns = nil end
  watch_time(true)
  local world, ruleset = command.open(request)
  request.turns = turns or request.turns
  local self = { world = world, ruleset = ruleset, request = request, env = ruleset.env }
  -- The same words may not give this world again: the program can edit it.
  self.author = written.author(nil, request.file_hash)
  self.watched = needs_watching(ruleset, request)
  watch_time(self.watched)
  if name == "run" then pipeline.generate(world) end
  return setmetatable(self, Simulation)
end

function Simulation:check_between_turns()
  if self.broken then errors.fail("this world cannot go on, since a turn failed:\n" .. self.broken) end
  if self.stepping then errors.fail("this world is in the middle of a turn") end
end

---@param turns any
function Simulation:step(turns)
  local count, world = math.type(turns) and math.tointeger(turns), self.world
  if not count or count < 0 or count > settings.MAX_TURNS then
    errors.fail(("turns must be a whole number from 0 to %d, not %s"):format(settings.MAX_TURNS, record.show(turns)))
  end
  self:check_between_turns()
  watch_time(self.watched)
  self.stepping = true
  local ok, failure = errors.try(function()
    pipeline.record_edits(world)
    for _ = 1, count do pipeline.turn(world) end
  end)
  self.stepping, self.broken = false, not ok and tostring(failure) or nil
  if not ok then error(failure) end
end

---Calls `fn` as a rule, under the time limit.
---@param fn function
---@return any
function Simulation:as_rule(fn, ...)
  if not next(errors.running) then watch_time(true) end
  return (running.call({ turn = self.world.turn }, fn, ...))
end

---@param text string an expression, or statements
---@return any
function Simulation:eval(text)
  local body = load("return " .. text, "", "t") and "return " .. text or text
  return self:as_rule(source.compile("local world = ...; " .. body, "eval", self.env), self.world)
end

---The chronicle is the feed, so a program that never asks pays nothing.
---@return table[] entries those of the list `events` that no earlier call gave
function Simulation:events()
  local all, news = self.ruleset.domains.list.ids.events and self.world.events or {}, {}
  for id = (self.events_given or 0) + 1, #all do news[#news + 1] = not all[id].forgotten and all[id] or nil end
  self.events_given = #all
  return news
end

---@param kind "layer"|"list"
---@param name string
---@return Rule
function Simulation:rule(kind, name)
  local known = self.ruleset.domains[kind]
  return known.values[known.ids[name]]
    or errors.fail(("there is no %s %s.%s"):format(kind, record.show(name), suggest(name, known.names))) --[[@as Rule]]
end

---@param name string a layer's
---@return string[]? legend
---@return integer first the number that the layer holds for the legend's first name
function Simulation:legend(name)
  local layer = self:rule("layer", name)
  if not layer.of then return layer.names, layer.names and 1 or 0 end
  local names = self.ruleset.domains[layer.of.name].names or {}
  return table.move(names, 1, #names, layer.optional and 2 or 1, { "none" }), layer.optional and 0 or 1
end

---@param name string
---@return any floats a core layer
function Simulation:layer(name)
  local _, first = self:legend(name)
  return self:as_rule(function()
    return evaluate.layer(self.world, node.operand(self.world[name]) - first, "f32")
  end)
end

---Ends the history of a copy, so that this world can go on as if nothing had been written.
---@param formats? string
---@param folder string
---@return string[] paths
function Simulation:export(formats, folder)
  if type(folder) ~= "string" or folder == "" then errors.fail("an export needs a folder") end
  self:check_between_turns()
  watch_time(self.watched)
  local save, scratch <close> = require("wgsim.save.save"), output.open(folder)
  pipeline.record_edits(self.world)
  save.stage(self.world, scratch, "copy.wgs", { turn = self.world.turn })
  local staged = scratch.files[1]
  output.check(staged.path, staged.handle:close())
  local copy, ruleset = save.open(staged.temporary, { warn = self.world._private.warn })
  session.attach(ruleset)
  local exports = exporter.chosen(ruleset, formats)
  exporter.check(copy, exports)
  -- Pango's fonts are shared by all worlds.
  local ok, result = table.unpack(host.alone(function()
    return { errors.try(exporter.export, copy, exports, folder, self.author, function() pipeline.finish(copy) end) }
  end))
  return ok and result or error(result)
end

---After a failure, which may have been for lack of time or memory.
function Simulation:renew_limits()
  limits.start(self.world.cell_count)
end

return Simulation
