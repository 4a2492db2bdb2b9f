-- A past year is a world: for as long as it is visited, the world's layers, lists and turn are as they were then.
local entries = require("wgsim.world.entries")
local errors = require("wgsim.runtime.errors")
local history = require("wgsim.past.history")
local lifetime = require("wgsim.world.lifetime")
local list_history = require("wgsim.past.list_history")
local lists = require("wgsim.world.lists")
local replay = require("wgsim.past.replay")
local stable = require("wgsim.util.stable")
local worlds = require("wgsim.world.world")

local past = {}

---@param store Store
---@param turn integer
---@param unknown table<string, true> gains the fields that should be known and are not
---@return table<integer, table> by_id the fields that each entry had
local function fields_then(store, turn, unknown)
  local by_id, known = {}, {}
  for id, entry in store.list:each() do
    local present, fields = entries.values_of(entry), {}
    ---@cast present table
    for key, value in next, present._added <= turn and present or fields do
      if known[key] == nil then
        local field = entries.field(store, key) --[[@as FieldRule]]
        known[key] = field.recorded and list_history.known_from(store.past, key) <= turn and field or false
        unknown[key] = field.recorded and not known[key] and not key:find("^_") and key ~= "id" or nil
      end
      -- What is inside a table may have changed unseen, unless the list declares it.
      local is_seen = known[key] and (type(value) ~= "table" or known[key].type)
      if is_seen then fields[key] = value end
    end
    if present._added <= turn then by_id[id], fields.id, fields._added = fields, id, present._added end
  end
  for key, changes in pairs(store.past.fields) do
    if list_history.known_from(store.past, key) <= turn then
      for id, near in pairs(changes.near) do
        if by_id[id] then by_id[id][key] = near end
      end
      list_history.undo(changes, turn, function(id, before)
        if by_id[id] then by_id[id][key] = before end
      end)
    end
  end
  return by_id
end

---@param world World whose layers are those of the year
---@param store Store
---@param gaps string[] gains what the year lacks, in words
---@return table list
local function recorded_list(world, store, gaps)
  local left = store.past.left
  local unknown, remembered, count = {}, {}, left and left.last or 0
  local by_id = fields_then(store, world.turn, unknown)
  for key, field in pairs(store.declared) do
    local sizes = field.counts and world.all:tally(world[field.counts.name])
    for id in pairs(sizes or {}) do count = math.max(count, id) end
    for id, fields in pairs(sizes and by_id or {}) do fields[key] = sizes and sizes[id] or 0 end
  end
  for _, id in ipairs(stable.keys(by_id)) do
    remembered[#remembered + 1], count = entries.read_only(by_id[id]), math.max(count, id)
  end
  if next(unknown) then
    gaps[#gaps + 1] = ("the %s of %s"):format(table.concat(stable.keys(unknown), ", "), store.name)
  end
  if #remembered + (left and left.count or 0) < count or (store.past.forgotten_from or math.huge) <= world.turn then
    gaps[#gaps + 1] = ("the %s that are forgotten"):format(store.name)
  end
  return lists.recorded(store.name, remembered, count, nil, left)
end

---A plain list has no history, but its entries may say when they began and ended.
---@param present table[]
---@param copies { turn: integer }[] from before edits
---@param turn integer
---@return table[] list
local function plain_list(present, copies, turn)
  local list, count = {}, 0
  for place = #copies, 1, -1 do present = copies[place].turn > turn and copies[place] or present end
  for place, entry in ipairs(present) do
    local from, to = lifetime.of(type(entry) == "table" and entry or {})
    if from and from > turn then
      entry = { id = place }
    elseif to and to > turn then
      entry = lifetime.before_end(entry)
    end
    list[place], count = entry, (from or turn) <= turn and place or count
  end
  return lists.plain(table.move(list, 1, count, 1, {}))
end

---@param world World
---@param turn integer
---@return integer turn that one if every layer is known on it, or else the last before it that is
function past.nearest(world, turn)
  local tracks, shown, asked = {}, math.min(math.max(turn, world._private.first_turn), world.turn), nil
  for index, recording in ipairs(history.recordings(world)) do tracks[index] = recording.track end
  -- A layer that a later mod brought has nothing to say of the turns before it.
  while shown ~= asked do
    asked = shown
    for _, track in ipairs(tracks) do shown = math.min(shown, history.turn_known(track, shown, world.turn)) end
  end
  return shown
end

---Layers that change on every turn and are not exported have no past, so they are blank in it.
---@param world World
---@return table<any, any> held a copy of each, by its core layer
local function blank_unrecorded_layers(world)
  local held = {}
  for name, layer in pairs(world._stored) do
    local rule = world._ruleset.lists.layer[name]
    if not rule.export and (rule.changes or (world._history[name] or {}).dropped) then
      held[layer._layer] = layer._layer:clone()
      layer._layer:fill(rule.type == "cell" and -1 or 0)
    end
  end
  return held
end

---While `visit` runs, it may put the world back to earlier years. The world is itself again afterwards.
---@param world World
---@param visit fun(seek: fun(turn: integer): string[]) `seek` goes only forwards, and returns what that year lacks
function past.visit(world, visit)
  local members, now = worlds.members(world), world.turn
  local played, present, held = replay.open(world), { turn = now, _is_past = members._is_past }, nil
  for _, rule in ipairs(world._ruleset.lists.list) do present[rule.name] = members[rule.name] end
  for _, reel in ipairs(played.reels) do present[reel.recording.name] = members[reel.recording.name] end
  local function restore()
    played:restore()
    for raw, values in pairs(held or {}) do raw:put(nil, values) end
    for name, member in pairs(present) do members[name] = member end
    held, errors.in_past = nil, present._is_past
  end
  local _ <close> = setmetatable({}, { __close = restore })
  visit(function(turn)
    local gaps = {}
    if turn >= now then return restore() or gaps end
    played:seek(turn)
    held, members.turn, members._is_past, errors.in_past = held or blank_unrecorded_layers(world), turn, true, true
    for _, reel in ipairs(played.reels) do members[reel.recording.name] = reel.layer end
    for _, rule in ipairs(world._ruleset.lists.list) do
      local store, copies = world._private.stores[rule.name], world._private.list_copies[rule.name] or {}
      local list = present[rule.name] --[[@as table[] ]]
      members[rule.name] = store and recorded_list(world, store, gaps) or plain_list(list, copies, turn)
    end
    for _, rule in ipairs(world._ruleset.lists.layer) do
      if rule.export and rule.value and not rule.changes and replay.reads_any(world[rule.name], held) then
        gaps[#gaps + 1] = "what the layer " .. rule.name .. " is worked out from"
      end
    end
    if turn < world._private.undated then gaps[#gaps + 1] = "the dates of any edits to the land" end
    return gaps
  end)
end

---Calls `visit` in one year, and warns of whatever was not kept of it.
---@param world World
---@param year integer
---@param what string that shows it, for the warnings
---@param visit fun()
function past.in_year(world, year, what, visit)
  local shown = past.nearest(world, year)
  if shown ~= year then
    world:warn(("%s shows the year %d, since the year %d was not recorded"):format(what, shown, year))
  end
  if shown == world.turn then return visit() end
  past.visit(world, function(seek)
    local gaps = table.concat(seek(shown), "; ")
    if gaps ~= "" then world:warn(("%s lacks what was not kept of the year %d: %s"):format(what, shown, gaps)) end
    visit()
  end)
end

---@alias Timeline { turn: integer, value: any }[] rising. The first holds from the entry's beginning, or `known_from`

---@param world World
---@param name string of a list
---@return table<integer, table<string, Timeline>> by id and field, for those that changed up to the world's turn
function past.timelines(world, name)
  local store, all = world._private.stores[name], {}
  for key, changes in pairs(store and store.past.fields or {}) do
    local backwards, near = {}, changes.near
    list_history.undo(changes, -1, function(id, before, turn)
      local steps = backwards[id] or { { value = near[id] or store.list[id][key] } }
      -- Of several changes in one turn, only the first says what held before it.
      if steps[#steps - 1] and steps[#steps - 1].turn == turn then table.remove(steps) end
      steps[#steps].turn, steps[#steps + 1], backwards[id] = turn, { value = before }, steps
    end)
    for id, steps in pairs(backwards) do
      local timeline = {}
      steps[#steps].turn = math.max(store.list[id]._added, list_history.known_from(store.past, key))
      for place = #steps, 1, -1 do timeline[#timeline + 1] = steps[place].turn <= world.turn and steps[place] or nil end
      if timeline[2] then
        all[id] = all[id] or {}
        all[id][key] = timeline
      end
    end
  end
  return all
end

---@param world World
---@param name string of a list
---@param key string
---@return integer? turn the first on which that field is known; nil if only its present value is
function past.known_from(world, name, key)
  local store = world._private.stores[name]
  local field = store and entries.field(store, key)
  return field and field.recorded and list_history.known_from(store.past, key) or nil
end

---@param world World
---@param name string of a list
---@return integer count of its entries that lay outside a zoom's frame
function past.left_behind(world, name)
  local store = world._private.stores[name]
  return store and store.past.left and store.past.left.count or 0
end

return past
