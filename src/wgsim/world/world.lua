-- The world that rules are handed: the grid, its layers, lists and settings, and the methods that reach them.
local cells = require("wgsim.world.cells")
local core = require("wgsim.core")
local domains = require("wgsim.expr.domain")
local errors = require("wgsim.runtime.errors")
local evaluate = require("wgsim.expr.evaluate")
local events = require("wgsim.world.events")
local fields = require("wgsim.world.fields")
local history = require("wgsim.past.history")
local layers = require("wgsim.world.layers")
local limits = require("wgsim.runtime.limits")
local lists = require("wgsim.world.lists")
local nearby = require("wgsim.expr.nearby")
local node = require("wgsim.expr.node")
local record = require("wgsim.rules.record")
local running = require("wgsim.runtime.running")
local settings = require("wgsim.world.settings")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")

local worlds = {}

---Rules can reach the fields that start with _, so none of them may lead to the file system.
---@class World
---@field _ruleset Frozen
---@field _grid any
---@field _shape Shape
---@field _space any what C knows of this world
---@field _seed integer
---@field _scheduler any
---@field _pending table<integer, { turn: integer, event: string, data: table? }> scheduled events, by ticket
---@field _systems table<integer, Rule> by ticket
---@field _stored table<string, Expr> the named layers that have been used, and so have storage
---@field _given table<string, any> the settings that were asked for
---@field _settings table<string, any> the settings that have been read or assigned
---@field _history table<string, Track> by layer
---@field _notes string[]
---@field _hooks table<string, Audience>
---@field _scratch table<Storage, any[]>
---@field _import table|false during generation: see src/wgsim/import/resample.lua
---@field _draft table|false while an export runs: room for what must not outlast it
---@field _is_past boolean while a past year is visited, in which `state` is still that of the present
---@field _for_all_years boolean during a rename, whose changes to entries are not dated
---@field _private table
local World = {}

-- Kept beside the worlds, since a ruleset knows its files' paths.
local rulesets = setmetatable({}, { __mode = "k" })

local MIN_WRAPPED_COLUMNS = 3
local WHITE = 65535 -- as the reader of heightmaps gives it, at any bit depth
local FIELDS = {
  "columns", "rows", "cell_count", "wrap", "seed", "turn", "all", "state", "settings", "heightmap", "x", "y", "u", "v",
  "here", "disk_size",
}

World.snapshot, World.layer, World.map = layers.snapshot, layers.nameless, layers.map
World.components, World.accumulate, World.blur = fields.components, fields.accumulate, fields.blur
World.emit, World.listening, World.schedule = events.emit, events.listening, events.schedule
World.history = history.of_cell
World.cells, World.matches, World.spread = cells.from, require("wgsim.world.condition"), require("wgsim.world.spread")
World.rename = require("wgsim.world.rename")
World.impact, World.array = require("wgsim.world.impact"), require("wgsim.world.array")
World._keep_past_of = lists.keep_past_of
World.find, World._lookup_pairs = require("wgsim.world.find"), require("wgsim.world.pair_table")
World.rng = require("wgsim.world.rng")
for _, name in ipairs { "cell", "xy", "neighbor", "neighbors", "ring", "disk", "distance" } do
  World[name] = core.grid_methods[name]
end

---@param what any a mask or a condition
---@return integer
function World:count(what)
  return self.all:count(what)
end

---@param name string
---@param x number
---@param y number
---@return number
function World:perlin(name, x, y)
  return core.perlin(core.hash(self._seed, name), x, y)
end

---@param name string
---@return boolean
function World:was_set(name)
  return self._ruleset.lists.setting[name] ~= nil and self._given[name] ~= nil
end

---Sorts the rules of a kind by the names that `keys` gives for each, once for each function.
---@param list Rule[]
---@param keys fun(rule: Rule): Rule[]
---@return table<string, Rule[]>
function World:_rules_by(list, keys)
  local found = self._private.indexes[keys]
  if found then return found end
  found = {}
  for _, rule in ipairs(list) do
    for _, key in ipairs(keys(rule)) do
      found[key.name] = found[key.name] or {}
      table.insert(found[key.name], rule)
    end
  end
  self._private.indexes[keys] = found
  return found
end

---What `build` makes of the world's layers and the rules, so that a system need not put it together on every turn.
---A condition that is a function may give another mask each time, so what was built from one is not kept.
---@generic T
---@param build fun(world: World, rule: any): T
---@param rule? Rule
---@return T
function World:_once(build, rule)
  if self._is_past then return build(self, rule) end
  local private = self._private
  local by_rule = private.built[build] or {}
  local built = by_rule[rule or build]
  if built then return built end
  local asked = private.functions_asked
  built = build(self, rule)
  if asked == private.functions_asked then private.built[build], by_rule[rule or build] = by_rule, built end
  return built
end

---@param text string
function World:note(text)
  table.insert(self._notes, stable.text(text))
end

---@param text string
function World:warn(text)
  self._private.warn(stable.text(text))
end

---Reports layers, lists and actions that would hide each other or a part of the world.
---@param ruleset Ruleset
---@return table<string, Entry|string> members what each name in a world is
function worlds.check(ruleset)
  local taken = {}
  for name in pairs(World) do taken[name] = "a method" end
  for _, name in ipairs(FIELDS) do taken[name] = "a field" end
  for _, kind in ipairs { "layer", "list", "action" } do
    for _, rule in ipairs(ruleset.lists[kind]) do
      local entry, other = record.entries[rule], taken[rule.name]
      if type(other) == "string" then
        ruleset.registry:complain(entry.place, "%s is already defined, as %s of the world. Rename yours", entry.title,
          other)
      elseif other then
        if entry.place.mod.base then entry, other = other, entry end
        ruleset.registry:clash(entry.title, entry.place, other)
      end
      taken[rule.name] = entry
    end
  end
  return taken
end

---Layers take no memory until they are used.
---@param world World
---@param members table
---@param name any
---@return Expr
local function first_use(world, members, name)
  local known = world._ruleset.domains.layer
  local rule = known.values[known.ids[name]]
  if not rule then
    local names = table.move(known.names, 1, #known.names, 1, {})
    for member in pairs(members) do names[#names + 1] = known.ids[member] == nil and member or nil end
    local hint = known.was_removed(name) and " That layer was removed." or suggest(name, names)
    errors.raise("the world has no %s.%s", record.show(name), hint)
  end
  local entry = record.entries[rule]
  local layer = running.call({ title = entry.title, place = entry.place }, layers.from_rule, world, rule)
  rawset(members, name, layer)
  if not rule.value then
    world._stored[name] = layer
    history.watch_layer(world, name)
  end
  return layer
end

---@param world World
---@param members table
---@param origin? Origin
local function add_geometry(world, members, origin)
  local shape = nearby.shape(members.columns, members.rows, members.wrap, origin)
  members._shape, members._grid = shape, core.grid(members.columns, members.rows, members.wrap)
  members._space = core.space(world, members, shape, members._grid, members._seed)
  for _, name in ipairs { "x", "y", "u", "v" } do members[name] = layers.bound(world, shape[name]) end
  members.here = layers.bound(world, node.known_as(node.HERE, 0, members.cell_count - 1, true, domains.CELL))
  members.all = cells.new(world, nil)
  local disk_size = layers.bound(world, node.constant(1)):disk_sum(1)
  members.disk_size = node.known_as(layers.snapshot(world, disk_size), 1, 7, true)
end

---@class WorldPlan
---@field columns integer
---@field rows integer
---@field seed string
---@field given table<string, any> settings
---@field implied? table<string, any> settings that follow from those, and take their place
---@field turn? integer
---@field heightmap? fun(grid: any): any, table, table? a core layer of floats, facts to save, and details to use once
---@field import? Imported
---@field origin? Origin
---@field warn? fun(text: string)

---A world with blank layers.
---@param ruleset Ruleset
---@param plan WorldPlan
---@return World
function worlds.new(ruleset, plan)
  limits.start(plan.columns * plan.rows)
  local members = {
    columns = plan.columns, rows = plan.rows, cell_count = plan.columns * plan.rows, seed = plan.seed,
    turn = plan.turn or 0, state = {}, heightmap = plan.heightmap and {} or false,
    _ruleset = { lists = ruleset.lists, domains = ruleset.domains },
    _seed = core.hash(plan.seed), _given = plan.given,
    _scheduler = core.scheduler(plan.turn or 0), _pending = {}, _systems = {}, _stored = {}, _notes = {}, _hooks = {},
    _scratch = evaluate.new_scratch(), _history = {}, _draft = false, _import = false, _is_past = false,
    _for_all_years = false,
    _private = {
      streams = {}, kept = {}, indexes = {}, stores = {}, list_copies = {}, pair_tables = {}, undated = 0,
      first_turn = 0, built = {}, functions_asked = 0, warn = plan.warn or function() end,
    },
  }
  ---@type World
  local world = setmetatable({}, {
    __index = members,
    __newindex = function(self, name, value)
      if not ruleset.domains.layer.ids[name] and self[name] ~= nil then
        errors.raise("world.%s cannot be assigned: only layers can", name)
      end
      layers.assign(self, self[name], value)
    end,
    __tostring = function() return "world" end,
    __metatable = false,
  })
  for name, method in pairs(World) do members[name] = not ruleset.domains.layer.ids[name] and method or nil end
  for _, list in ipairs(ruleset.lists.list) do lists.open(world, members, list, {}) end
  for _, action in ipairs(ruleset.lists.action) do members[action.name] = action.run end
  members.settings, members._settings = settings.view(world, plan.given, ruleset)
  for name, value in pairs(plan.implied or {}) do members._settings[name] = value end
  members.wrap = world.settings.wrap == true and plan.columns >= MIN_WRAPPED_COLUMNS
  members._settings.wrap, members._private.shaped = members.wrap, true
  add_geometry(world, members, plan.origin)
  if plan.heightmap then
    local raw, facts, details = plan.heightmap(members._grid)
    local known = members.heightmap
    for name, fact in pairs(facts) do known[name] = fact end
    for name, fact in pairs(details or {}) do
      known[name] = type(fact) == "userdata" and layers.new(world, 0, WHITE, false, nil, fact, "f32") / WHITE or fact
    end
    known.value = layers.new(world, 0, WHITE, false, nil, raw, "f32") / WHITE
    known.low, known.high, members._private.heightmap = facts.low / WHITE, facts.high / WHITE, { raw, facts }
  end
  for phase, system in ipairs(ruleset.lists.system) do
    local first = (members.turn // system.every + 1) * system.every
    members._systems[members._scheduler:add(first, phase, system.every)] = system
  end
  setmetatable(members, { __index = function(_, name) return first_use(world, members, name) end })
  members._import = plan.import and require("wgsim.import.resample")(world, plan.import) or false
  rulesets[world] = ruleset
  return world
end

---@param world World
---@return Ruleset
function worlds.ruleset_of(world)
  return rulesets[world]
end

---@param world World
---@return table members where the engine can assign the world's fields
function worlds.members(world)
  return debug.getmetatable(world).__index
end

---Gives the layers of ids the wider ranges that their lists now need. All that was built on them is built again.
---@param world World
function worlds.widen_id_layers(world)
  local members = worlds.members(world)
  history.close(world)
  for _, store in pairs(world._private.stores) do store.room = node.MAX_WHOLE end
  members.here, world._private.kept, world._private.built = layers.bound(world, members.here), {}, {}
  for _, rule in ipairs(world._ruleset.lists.layer) do
    local narrow = rule.list and rule.type == "integer" and world._stored[rule.name]
    narrow = narrow and lists.range_of(world, rule) > narrow._high and narrow
    if narrow or rule.value then members[rule.name] = nil end
    if narrow then
      local wide = layers.from_rule(world, rule)
      layers.assign(world, wide, narrow)
      members[rule.name], world._stored[rule.name] = wide, wide
      history.watch_layer(world, rule.name)
    end
  end
end

---@param world World
function worlds.begin_turn(world)
  worlds.members(world).turn = world._scheduler:advance()
  local streams = world._private.streams
  for name in next, streams do streams[name] = nil end -- a new table would have to grow again
end

return worlds
