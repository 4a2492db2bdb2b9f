-- Writes a world in the newest format: its header, its data, and then its layers.
local bundle = require("wgsim.save.bundle")
local codec = require("wgsim.codec")
local container = require("wgsim.save.container")
local errors = require("wgsim.errors")
local record = require("wgsim.rules.record")
local saved_layers = require("wgsim.save.layers")
local stable = require("wgsim.stable")
local worlds = require("wgsim.world.world")

---@param world World
---@return table
local function data_of(world)
  local lists, pending = {}, {}
  for _, list in ipairs(world._ruleset.lists.list) do lists[list.name] = world[list.name] end
  for index, ticket in ipairs(stable.keys(world._pending)) do
    local event = world._pending[ticket]
    -- A rule may have worked the turn out as a float.
    pending[index] = { turn = math.tointeger(event.turn), event = event.event, data = event.data }
  end
  return {
    state = world.state, lists = lists, pending = pending, settings = world._settings, given = world._given,
    notes = world._notes, history = rawget(worlds.members(world), "_history"),
  }
end

---Where a value lies, as a rule would write it.
---@param data table
---@param wanted any
---@return string
local function path_to(data, wanted)
  local queue, paths = { data, data.lists }, { [data] = "world", [data.lists] = "world" }
  for _, holder in ipairs(queue) do
    for key, value in next, holder do
      local step = type(key) == "string" and "." .. key or ("[%s]"):format(record.show(key))
      if rawequal(key, wanted) then return "a key of " .. paths[holder] end
      if rawequal(value, wanted) then return paths[holder] .. step end
      if type(value) == "table" and not paths[value] then
        queue[#queue + 1], paths[value] = value, (paths[holder] .. step):sub(1, 200)
      end
    end
  end
  return "the world"
end

---@param data table
---@return string
local function packed(data)
  local is_list = {}
  for _, list in pairs(data.lists or {}) do is_list[list] = true end
  return codec.pack(data, function(value)
    local entry = record.entries[value]
    if entry then return entry.kind .. "." .. entry.name end
    if is_list[value] then return true end
    local what = record.show(value)
    if what == "a table" and debug.getmetatable(value) then what = "a table with a metatable" end
    errors.fail(("cannot save the world: %s is %s. Lists and world.state may hold only numbers, strings, booleans, "
      .. "rules and plain tables, and a table cannot be a key"):format(path_to(data, value), what))
  end)
end

---@param world World
---@param file { write: fun(self: table, bytes: string) }
return function(world, file)
  local rules, layers, raws = bundle.of(worlds.ruleset_of(world)), saved_layers.directory(world)
  local header = {
    release = require("wgsim.version"), seed = world.seed, columns = world.columns, rows = world.rows,
    turn = world.turn, rules = rules, rules_hash = bundle.hash(rules), layers = layers,
  }
  if world.heightmap then
    local raw, facts = table.unpack(world._private.heightmap)
    header.heightmap = facts
    table.insert(raws, 1, raw)
  end
  container.write(file, function(writer)
    writer.block(packed(header))
    writer.block(packed(data_of(world)))
    for _, raw in ipairs(raws) do saved_layers.write(writer, raw) end
  end)
end
