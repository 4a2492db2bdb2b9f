-- Makes a world again from a save, with its own mods or with others.
local bundle = require("wgsim.save.bundle")
local codec = require("wgsim.codec")
local container = require("wgsim.save.container")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local history = require("wgsim.past.history")
local json = require("wgsim.util.json")
local limits = require("wgsim.runtime.limits")
local lists = require("wgsim.world.lists")
local loader = require("wgsim.rules.loader")
local planner = require("wgsim.run.planner")
local record = require("wgsim.rules.record")
local saved_layers = require("wgsim.save.layers")
local shape = require("wgsim.save.shape")
local stable = require("wgsim.util.stable")
local worlds = require("wgsim.world.world")

local read = {}

local MAX_HEADER_BYTES = 256 << 20

---@class Reopening
---@field base? Mod in place of the base rules as they were: every family is then on, and edited files are dropped
---@field family? string to turn on, though the save is older than it
---@field mods? Mod[] to load after the saved ones
---@field set? string[] each KEY=VALUE
---@field warn? fun(text: string)
---@field salvage? "with mods"|"without mods" the rules need only show the world: see salvage.lua

---@param reader SaveReader
---@param name "header"|"data"
---@param part any
---@return table
local function checked(reader, name, part)
  local fits, field = shape[name](part)
  reader:expect(fits, ('"%s" is wrong in its %s'):format(field, name))
  return part
end

---@param reader SaveReader
---@param bytes string
---@return table data in which each rule is only its name
local function peek(reader, bytes)
  return checked(reader, "data", reader:decode(codec.unpack, bytes, function(rule) return rule:match("[^.]*$") end))
end

---@param reader SaveReader
---@param header table
local function start_limits(reader, header)
  reader:expect(shape.size(header), "its header has no size")
  reader:expect(header.columns * header.rows <= core.max_cells, "its map is larger than any can be")
  limits.start(header.columns * header.rows)
end

---@param reader SaveReader
---@return table header in the newest format
---@return string? data still packed, if the migration had to look at it
function read.header(reader)
  limits.start(0)
  local header = reader:decode(codec.unpack, reader:block(MAX_HEADER_BYTES), function() error("it names a rule", 0) end)
  local bytes
  if reader.format < container.FORMAT then
    start_limits(reader, header)
    bytes = reader:block()
    require("migrations.steps").header(reader, header, peek(reader, bytes))
  end
  start_limits(reader, header)
  return checked(reader, "header", header), bytes
end

---@param header table
---@param options Reopening
---@param stand_ins? fun(registry: Registry)
---@return Ruleset
local function load_rules(header, options, stand_ins)
  local parts, replaced = bundle.parts(header.rules, options.mods or {})
  parts.set, parts.stand_ins = options.set, stand_ins
  if options.family then parts.families[options.family] = true end
  if options.base then parts.base, parts.families, parts.edits = options.base, nil, nil end
  if options.salvage == "without mods" then parts.script, parts.mods, parts.edits = nil, nil, nil end
  local ruleset = loader.load(parts)
  for _, name in ipairs(replaced) do
    table.insert(ruleset.registry.warnings, {
      message = ('note: "%s" replaces the copy that the save holds'):format(name),
    })
  end
  return ruleset
end

---@param reader SaveReader
---@param bytes string
---@param ruleset Ruleset
---@return table
local function read_data(reader, bytes, ruleset)
  return checked(reader, "data", reader:decode(codec.unpack, bytes, function(reference)
    local kind, name = reference:match("^([^.]*)%.?(.*)$")
    local domain = ruleset.domains[kind]
    return domain and domain.values[domain.ids[name]] or ruleset.registry.lenient and name
      or reader:misfit('the world refers to the %s "%s", which these rules lack', kind, name)
  end))
end

---The base rules read their settings only while they generate, except for those of pictures.
---@param setting Rule
---@return boolean
local function is_spent(setting)
  local place = record.entries[setting].place
  return place.mod and place.mod.base and not place.mod.presents or false
end

---@param data table
---@param ruleset Ruleset
local function forget_settings_of_one_run(data, ruleset)
  local defaults = planner.given_settings(ruleset, {})
  for _, setting in ipairs(ruleset.lists.setting) do
    local name = setting.name
    if setting._one_run and data.given[name] ~= nil then
      data.given[name], data.settings[name] = defaults[name], defaults[name] or setting.default
    end
  end
end

---@param reader SaveReader
---@param data table
---@param ruleset Ruleset
---@param options Reopening
local function change_settings(reader, data, ruleset, options)
  for name, value in stable.pairs(planner.assigned_settings(ruleset, options.set or {})) do
    local used = data.settings[name]
    if name == "wrap" and value ~= used then reader:refuse("wrap cannot change once the world exists") end
    if not is_spent(ruleset.lists.setting[name]) then
      data.given[name], data.settings[name] = value, value
    elseif options.warn and json.encode(value) ~= json.encode(used) then
      options.warn(("--set %s has no effect on a world that is already generated%s")
        :format(name, used == nil and "" or (": it stays %s"):format(json.encode(used))))
    end
  end
end

---@param reader SaveReader
---@param header table
---@return (fun(): any, table)?
local function heightmap_of(reader, header)
  return header.heightmap and function()
    local raw = core.layer(header.columns * header.rows)
    reader:expect(not saved_layers.read_values(reader, #raw, "f32", raw), "its heightmap holds an impossible value")
    return raw, header.heightmap
  end
end

---@param reader SaveReader
---@param world World
---@param data table
local function restore_data(reader, world, data)
  local members, domains = worlds.members(world), world._ruleset.domains
  members.state, members._notes, members._history = data.state, data.notes, data.history or {}
  world._private.undated, data.list_history = data.undated or 0, data.list_history or {}
  world._private.list_copies, world._private.first_turn = data.list_copies or {}, data.first_turn or 0
  for name, entries in stable.pairs(data.lists) do
    if domains.list.ids[name] then
      local rule, past = world._ruleset.lists.list[name], data.list_history[name]
      reader:expect(not rule.recorded or shape.entries(entries, past), ('its list "%s" is out of order'):format(name))
      if past and past.count > #entries and not rule.recorded then
        reader:misfit('its list "%s" has forgotten entries, so it must stay recorded', name)
      end
      lists.open(world, members, rule, entries, past)
    elseif next(entries) then
      world:warn(('these rules have no list "%s", so the saved one is left out'):format(name))
    end
  end
  for _, pending in ipairs(data.pending) do
    if domains.event.ids[pending.event] then world._pending[world._scheduler:add(pending.turn, 0, 0)] = pending end
  end
end

---@param reader SaveReader
---@param options Reopening
---@return World, Ruleset
function read.world(reader, options)
  local header, bytes = read.header(reader)
  local stand_ins
  if options.salvage then
    bytes = bytes or reader:block()
    stand_ins = require("wgsim.save.salvage").stand_ins(header, peek(reader, bytes))
  end
  local ok, ruleset = errors.try(load_rules, header, options, stand_ins)
  if not ok then
    ruleset.misfit = ruleset.status == 1
    error(ruleset)
  end
  start_limits(reader, header)
  local data = read_data(reader, bytes or reader:block(), ruleset)
  if reader.format < container.FORMAT then require("migrations.steps").data(reader, header, data) end
  -- A save with a goal is from the middle of a run, which now goes on.
  if not header.goal then forget_settings_of_one_run(data, ruleset) end
  change_settings(reader, data, ruleset, options)
  local world = worlds.new(ruleset, {
    columns = header.columns, rows = header.rows, seed = header.seed, turn = header.turn, given = data.settings,
    heightmap = heightmap_of(reader, header), warn = options.warn, origin = header.origin,
  })
  worlds.members(world)._given, world._private.goal = data.given, header.goal
  restore_data(reader, world, data)
  for _, saved in ipairs(header.layers) do saved_layers.read(reader, world, saved) end
  reader:finish()
  history.watch(world)
  if reader.format < container.FORMAT then require("migrations.steps").world(reader, world) end
  return world, ruleset
end

return read
