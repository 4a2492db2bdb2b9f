-- All that a save holds of a world besides its layers, and its bytes.
local codec = require("wgsim.codec")
local entries = require("wgsim.world.entries")
local errors = require("wgsim.runtime.errors")
local record = require("wgsim.rules.record")
local stable = require("wgsim.util.stable")
local world_lists = require("wgsim.world.lists")
local worlds = require("wgsim.world.world")

local saved_data = {}

---@param world World
---@return table
function saved_data.of(world)
  local lists, histories, pending = {}, {}, {}
  for _, list in ipairs(world._ruleset.lists.list) do lists[list.name] = world[list.name] end
  for name, store in pairs(world._private.stores) do histories[name] = store.past end
  for index, ticket in ipairs(stable.keys(world._pending)) do
    local event = world._pending[ticket]
    -- A rule may have worked the turn out as a float.
    pending[index] = { turn = math.tointeger(event.turn), event = event.event, data = event.data }
  end
  return {
    state = world.state, lists = lists, pending = pending, settings = world._settings, given = world._given,
    notes = world._notes, history = rawget(worlds.members(world), "_history"), list_history = histories,
    list_copies = world._private.list_copies, undated = world._private.undated, first_turn = world._private.first_turn,
  }
end

---@param value table
---@return table contents what a save holds in its place
local function contents_of(value)
  return entries.values_of(value) and entries.copy(value) or world_lists.remembered(value) or value
end

---Where a value lies, as a rule would write it.
---@param data table
---@param wanted any
---@return string
local function path_to(data, wanted)
  local queue, paths = { data, data.lists }, { [data] = "world", [data.lists] = "world" }
  for _, holder in ipairs(queue) do
    for key, value in next, contents_of(holder) do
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

---The line of a mod that assigns the last name in a path.
---@param world World
---@param path string
---@return Place
local function assignment(world, path)
  local key = path:match(".*%.([%a_][%w_]*)")
  for _, mod in ipairs(key and worlds.ruleset_of(world).loaded or {}) do
    for file in stable.pairs(not mod.base and mod.files or {}) do
      local source = "@" .. mod.prefix .. file
      local before = (errors.sources[source] or ""):match("^(.-)%f[%w_]" .. key .. "%s*=[^=]")
      if before then return { source = source, line = select(2, before:gsub("\n", "")) + 1 } end
    end
  end
  return {}
end

---@param data table
---@param world World
---@return string[] pieces
function saved_data.pack(data, world)
  local is_list, pieces = {}, {}
  for _, list in pairs(data.lists or {}) do is_list[list] = true end
  local last = codec.pack(data, function(value)
    local entry = record.entries[value]
    if entry then return entry.kind .. "." .. entry.name end
    if is_list[value] or entries.values_of(value) then return contents_of(value) end
    local what = record.show(value)
    if what == "a table" and debug.getmetatable(value) then what = "a table with a metatable" end
    local path = path_to(data, value)
    errors.raise_at(assignment(world, path), ("cannot save the world: %s is %s. Lists and world.state may hold only "
      .. "numbers, strings, booleans, rules and plain tables, and a table cannot be a key"):format(path, what))
  end, pieces)
  table.insert(pieces, last)
  return pieces
end

return saved_data
