-- Everything but the seed that decides a row: the rules, the map's size, settings and turns. It makes the rows.
local bundle = require("wgsim.save.bundle")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local json = require("wgsim.util.json")
local pipeline = require("wgsim.run.pipeline")
local planner = require("wgsim.run.planner")
local record = require("wgsim.rules.record")
local rows = require("wgsim.sweep.rows")
local running = require("wgsim.runtime.running")
local suggest = require("wgsim.util.suggest")
local worlds = require("wgsim.world.world")

---@class SweepColumn
---@field name string
---@field measure? Rule
---@field rule? Rule what it counts, in a measure with `of`

---@class Setup
---@field request Request
---@field ruleset Ruleset
---@field plan WorldPlan
---@field turns integer
---@field id string the same wherever the same rows would come out
---@field columns SweepColumn[] `seed`, the measures, `error` and `setup`
---@field places table<string, integer> of the columns, by name
---@field measured { measure: Rule, places: integer|table<string, integer|false> }[]
---@field header string
local Setup = {}
Setup.__index = Setup

local PLAIN = { ["nil"] = true, number = true, string = true, boolean = true }
local HEXES_PER_PIECE = 1 << 16

---@param name string
---@param measure? Rule
---@param rule? Rule
---@return integer place
function Setup:add_column(name, measure, rule)
  local earlier = self.columns[self.places[name]]
  if earlier then
    local entry = record.entries[measure or earlier.measure]
    errors.raise_at(entry.place, ('%s: there is already a column "%s"'):format(entry.title, name))
  end
  table.insert(self.columns, { name = name, measure = measure, rule = rule })
  self.places[name] = #self.columns
  return #self.columns
end

---@param measure Rule
---@return table<string, integer|false> places false for a rule that has no column
function Setup:add_family(measure)
  ---@type table<string, integer|false>
  local places = { none = false }
  local entry = record.entries[measure]
  for _, rule in ipairs(self.ruleset.lists[measure.of.name]) do
    local wanted = not measure.only or running.call({ title = entry.title, place = entry.place }, measure.only, rule)
    places[rule.name] = wanted and self:add_column(measure.name .. "_" .. rule.name, measure, rule) or false
  end
  return places
end

function Setup:add_columns()
  self:add_column("seed")
  for index, measure in ipairs(self.ruleset.lists.measure) do
    local places = measure.of and self:add_family(measure) or self:add_column(measure.name, measure)
    self.measured[index] = { measure = measure, places = places }
  end
  self:add_column("error")
  self:add_column("setup")
  local names = {}
  for place, column in ipairs(self.columns) do names[place] = column.name end
  self.header = table.concat(names, ",")
end

---Reads the picture once, for all seeds.
---@param plan WorldPlan
---@return integer hash
local function share_heightmap(plan)
  local raw, facts, details = plan.heightmap(core.grid(plan.columns, plan.rows, false))
  plan.heightmap = function() return raw, facts, details end
  local hash = core.hash(json.encode(facts))
  for _, layer in ipairs { raw, details and details._blank, details and details._clear } do
    for start = 0, #raw - 1, HEXES_PER_PIECE do
      hash = core.hash(hash, require("wgsim.codec").to_planes(layer, start, math.min(HEXES_PER_PIECE, #raw - start)))
    end
  end
  return hash
end

---@param request Request
---@return Setup
local function new(request)
  local ruleset = planner.load(request)
  local plan, turns = planner.plan(ruleset, request)
  local setup = setmetatable({
    request = request, ruleset = ruleset, plan = plan, turns = turns, columns = {}, places = {}, measured = {},
  }, Setup)
  setup:add_columns()
  local hash = core.hash(bundle.hash(bundle.of(ruleset)), plan.columns, plan.rows, turns, json.encode(plan.given),
    json.encode(plan.implied), plan.heightmap and share_heightmap(plan) or 0)
  if next(request.spellings or {}) then hash = core.hash(hash, json.encode(request.seeds)) end
  setup.id = ("%s-%016x"):format(require("wgsim.version"), hash)
  return setup
end

---Whether any of its rules did not come with wgsim.
---@return boolean
function Setup:is_modded()
  for _, mod in ipairs(self.ruleset.loaded) do
    if not mod.shipped then return true end
  end
  return false
end

---@param seed integer
---@return string
function Setup:seed_text(seed)
  return self.request.spellings and self.request.spellings[seed] or tostring(seed)
end

---@param seed integer
---@param values any[] all but the seed
---@return string line
function Setup:line(seed, values)
  return self:seed_text(seed) .. rows.encode(values, #self.columns)
end

---@param seed integer
---@param after_turn? fun(world: World)
---@return World world as a single run would export it
function Setup:world(seed, after_turn)
  self.plan.seed = self:seed_text(seed)
  local world = worlds.new(self.ruleset, self.plan)
  -- No shipped rule reads the recorded history in a sweep.
  if not self:is_modded() then world._private.recordings = {} end
  pipeline.generate(world)
  for _ = 1, self.turns do
    pipeline.turn(world)
    if after_turn then after_turn(world) end
  end
  pipeline.finish(world)
  return world
end

---@param measure Rule
---@param format string
local function refuse(measure, format, ...)
  local entry = record.entries[measure]
  errors.raise_at(entry.patched.value or entry.place, entry.title .. " " .. format:format(...))
end

---@param measure Rule
---@param value any
---@param earlier any
---@return any
local function combined(measure, value, earlier)
  if measure.summed or measure.of then
    if type(value) ~= "number" then refuse(measure, "must give numbers, not %s", record.show(value)) end
    return earlier + value
  end
  if record.entries[value] then return value.name end
  if not PLAIN[type(value)] then
    refuse(measure, "must return a number, text, a boolean or a rule, not %s", record.show(value))
  end
  return value
end

---@param measure Rule
---@param places table<string, integer|false>
---@param result any
---@param values any[]
local function store_family(measure, places, result, values)
  if type(result) ~= "table" then refuse(measure, "must return a table by name, not %s", record.show(result)) end
  for key, value in pairs(result) do
    local place = places[record.entries[key] and key.name or key]
    if place == nil then
      refuse(measure, "counts %s, which is no %s.%s", record.show(key), measure.of.name, suggest(key, places))
    end
    if place then values[place] = combined(measure, value, values[place]) end
  end
end

---@param world World
---@param values any[]
---@param summed boolean which measures to take
function Setup:take(world, values, summed)
  for _, measured in ipairs(self.measured) do
    local measure, places = measured.measure, measured.places
    if measure.summed == summed then
      local result = running.rule(measure, "value", world)
      if type(places) == "table" then
        store_family(measure, places, result, values)
      else
        values[places] = combined(measure, result, values[places])
      end
    end
  end
end

---@param seed integer
---@return string line
function Setup:row(seed)
  local values = { [self.places.setup] = self.id } ---@type table<integer, any>
  for place, column in ipairs(self.columns) do
    if column.rule or column.measure and column.measure.summed then values[place] = 0 end
  end
  self:take(self:world(seed, function(world) self:take(world, values, true) end), values, false)
  return self:line(seed, values)
end

---@param seed integer
---@param message string
---@return string line
function Setup:failed_row(seed, message)
  return self:line(seed, { [self.places.error] = message, [self.places.setup] = self.id })
end

return new
