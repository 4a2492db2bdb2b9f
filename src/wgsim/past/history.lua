-- Records the exported layers that turns change, and from its first change any layer that they should not.
-- `world._history` holds a track for each, by name, as plain data.
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local evaluate = require("wgsim.expr.evaluate")
local layers = require("wgsim.world.layers")
local options_of = require("wgsim.util.options")

local history = {}

-- Layers are recorded every N turns, where N is the count of hexes over this, rounded up to a power of two.
local HEXES_PER_TURN, LONGEST_STRIDE = 1 << 17, 32
-- History has a budget of bytes that grows with the turns. While it is spent, turns are not recorded.
local HEXES_PER_BYTE, FEWEST_BYTES, MOST_BYTES = 16, 1 << 14, 1 << 18
-- A hidden layer that has changed on more turns than this may spend only this share.
local MOST_HIDDEN_FRAMES, HIDDEN_SHARE = 16, 1 / 16
local TURNS_IN_ADVANCE, EARNINGS_HALVE_AT, BYTES_PER_FRAME = 32, 1024, 64

---@class Track
---@field turns integer[] the turn of each frame, rising
---@field frames string[] the changes since the frame before, as in src/core/changes.h; the first starts from zeros
---@field names? string[] what the values stand for, from 1; 0 is none
---@field float boolean
---@field bytes integer spent since the first frame
---@field dropped? boolean its layer is hidden and proved to be working memory, so nothing is kept
---@field thinned? integer the first turn that was passed over. From then on, every recorded turn has a frame

---@class Recording
---@field name string of the layer
---@field layer Expr
---@field track Track
---@field storage Storage
---@field is_hidden boolean
---@field known any a core layer with the values of the last frame

---@param cell_count integer
---@return integer turns
local function stride_for(cell_count)
  local stride = 1
  while stride * HEXES_PER_TURN < cell_count and stride < LONGEST_STRIDE do stride = stride * 2 end
  return stride
end

---The budget grows ever more slowly, so that no run is too long to record.
---@param world World
---@return number bytes for all layers, up to this turn
local function allowance(world)
  local rate = math.min(math.max(world.cell_count // HEXES_PER_BYTE, FEWEST_BYTES), MOST_BYTES)
  return rate * (TURNS_IN_ADVANCE + EARNINGS_HALVE_AT * core.log(1 + world.turn / EARNINGS_HALVE_AT))
end

---Renumbers a track that was recorded under other rules. Names that are gone follow the present ones.
---@param track Track
---@param present string[]
local function adopt_names(track, present)
  local names, ids, replacements, moved = table.move(present, 1, #present, 1, {}), {}, {}, false
  for id, name in ipairs(names) do ids[name] = id end
  for id, name in ipairs(track.names or {}) do
    if not ids[name] then table.insert(names, name) end
    replacements[id] = ids[name] or #names
    moved = moved or replacements[id] ~= id
  end
  for index, frame in ipairs(moved and track.frames or {}) do
    track.frames[index] = core.recode_changes(frame, replacements)
  end
  track.names = names
end

---@param world World
---@param name string
---@return Recording
local function open(world, name)
  local layer, track = world[name], world._history[name]
  local storage, names = layer._op == "load" and layer._extra.storage or layer._storage, nil
  if layer._domain then names = layer._domain.names end
  if not track or track.float ~= (storage == "f32") or (track.names == nil) ~= (names == nil) then
    track = { turns = {}, frames = {}, float = storage == "f32", bytes = 0 }
    world._history[name] = track
  end
  if names then adopt_names(track, names) end
  local known = evaluate.layer(world, 0, storage)
  for _, frame in ipairs(track.frames) do core.apply_changes(known, frame) end
  local is_hidden = not world._ruleset.lists.layer[name].export
  return { name = name, layer = layer, track = track, storage = storage, known = known, is_hidden = is_hidden }
end

---@param world World
---@param name string of a stored layer
function history.watch_layer(world, name)
  local originals = world._private.originals
  if originals and not (world._ruleset.lists.layer[name].changes or world._history[name]) then
    world._stored[name]._layer:keep_original(originals)
  end
end

---@param world World
---@param recording Recording with no frames
---@param original any a core layer with the values that it has had since generation
---@return Recording
local function begin_with(world, recording, original)
  local track = recording.track
  track.turns[1], track.frames[1] = world._private.first_turn, core.take_changes(recording.known, original)
  for _, other in pairs(world._history) do track.thinned = other.thinned and world.turn or track.thinned end
  return recording
end

---What is being recorded, in the order of the rules. After a resume, this picks up from the saved tracks.
---@param world World
---@return Recording[]
function history.recordings(world)
  local private = world._private
  local originals, opened, recordings = private.originals or {}, {}, {}
  if private.recordings and not next(originals) then return private.recordings end
  for _, recording in ipairs(private.recordings or {}) do opened[recording.name] = recording end
  for _, rule in ipairs(world._ruleset.lists.layer) do
    local name = rule.name
    local raw = world._stored[name] and world._stored[name]._layer
    local is_edited = not rule.changes and raw and world._history[name] and not world._history[name].dropped
    if rule.changes and rule.export or is_edited then
      recordings[#recordings + 1] = opened[name] or open(world, name)
    elseif originals[raw] then
      recordings[#recordings + 1], originals[raw] = begin_with(world, open(world, name), originals[raw]), nil
    end
  end
  private.recordings = recordings
  return recordings
end

---From now on, a layer that is not meant to change is copied before its first write.
---@param world World just generated, or just opened
function history.watch(world)
  world._private.originals = {}
  for name in pairs(world._stored) do history.watch_layer(world, name) end
  for _, recording in ipairs(world.turn > 0 and history.recordings(world) or {}) do
    local is_new = not recording.track.frames[1] and recording.layer._op == "load"
    if is_new then begin_with(world, recording, recording.layer._layer) end
  end
end

---Call it before a layer is replaced. The next use picks up from the tracks.
---@param world World
function history.close(world)
  history.recordings(world)
  world._private.recordings = nil
end

---Brings `known` up to date with an expression.
---@param world World
---@param expr Expr
---@param storage Storage
---@param known any
---@param cells? Cells the hexes that `known` holds, if not all
---@return string frame
function history.take(world, expr, storage, known, cells)
  local stored = expr._op == "load" and expr._extra.storage == storage
  if stored and not cells then return core.take_changes(known, expr._layer) end
  local now = evaluate.borrowed(world, expr, storage, cells)
  local frame = core.take_changes(known, now)
  evaluate.release(world, storage, now)
  return frame
end

---@param recordings Recording[]
---@param turn integer the latest
---@return boolean
local function was_recorded(recordings, turn)
  local thinned = false
  for _, recording in ipairs(recordings) do
    local track = recording.track
    if track.thinned and track.turns[#track.turns] == turn then return true end
    thinned = thinned or track.thinned ~= nil
  end
  return not thinned
end

---Call it after generation and after each turn. What it keeps never depends on how long the run will be.
---All layers are taken on the same turns, so that each of those is a whole world.
---@param world World
---@param again? boolean the turn has been through here, and may have been edited since
function history.record(world, again)
  local turn, allowed, spent = world.turn, allowance(world), 0
  for _, recording in ipairs(history.recordings(world)) do
    local track = recording.track
    if track.bytes > allowed * HIDDEN_SHARE and #track.frames > MOST_HIDDEN_FRAMES and recording.is_hidden then
      world._history[recording.name] = { turns = {}, frames = {}, float = track.float, bytes = 0, dropped = true }
      history.close(world)
    else
      spent = spent + track.bytes
    end
  end
  local recordings, due = history.recordings(world), turn % stride_for(world.cell_count) == 0 and spent <= allowed
  if again then due = was_recorded(recordings, turn) end
  for _, recording in ipairs(recordings) do
    local track = recording.track
    local count = #track.frames
    if count == 0 or due then
      local frame = history.take(world, recording.layer, recording.storage, recording.known)
      if count == 0 or frame ~= "" or track.thinned and track.turns[count] < turn then
        track.turns[count + 1], track.frames[count + 1] = turn, frame
        track.bytes = track.bytes + (count > 0 and #frame + BYTES_PER_FRAME or 0)
      end
    else
      track.thinned = track.thinned or turn
    end
  end
end

---@param track Track
---@param turn integer
---@param now integer
---@return integer shown the turn itself if the track knows it; else the last before it, or the first that it has
function history.turn_known(track, turn, now)
  if turn >= now or #track.turns == 0 then return now end
  if turn <= track.turns[1] then return track.turns[1] end
  if turn < (track.thinned or math.huge) then return turn end
  local shown = track.thinned - 1
  for _, recorded in ipairs(track.turns) do
    if recorded <= turn then shown = math.max(shown, recorded) end
  end
  return shown
end

---@param world World
---@param name string of a layer
---@param turn any
---@return Expr? layer nameless; nil if that one is not recorded
---@return integer? shown
local function of_turn(world, name, turn)
  turn = type(turn) == "number" and math.tointeger(turn)
  if not turn or turn < 0 then errors.raise("world:history needs a `turn` that is a whole number, from 0") end
  for _, recording in ipairs(history.recordings(world)) do
    if recording.name == name then
      local layer, track, storage = recording.layer, recording.track, recording.storage
      ---@cast turn integer
      local shown = history.turn_known(track, turn, world.turn)
      if shown == world.turn then return layers.snapshot(world, layer), shown end
      local raw = evaluate.layer(world, 0, storage)
      for index, frame in ipairs(track.frames) do
        if track.turns[index] <= shown then core.apply_changes(raw, frame) end
      end
      -- A name that the rules no longer have lies past the layer's range, so the copy brings it within.
      local past = layers.snapshot(world, layer)
      layers.assign(world, past, layers.new(world, -math.huge, math.huge, false, nil, raw, storage))
      return past, shown
    end
  end
end

---One hex through time: an entry for the first recorded turn, and one for each turn that shows a new value.
---A value is a number, a boolean, or a name such as "none".
---@param world World
---@param name string of a layer
---@param cell integer|{ turn: integer } or the turn on which to read the whole layer instead
---@return { turn: integer, value: any }[]|Expr|nil changes nil if the layer is not recorded
---@return integer? thinned from this turn on, changes may be dated late, and brief ones missed
function history.of_cell(world, name, cell)
  if type(cell) == "table" then
    return of_turn(world, name, options_of("world:history", cell, { turn = "number" }).turn)
  end
  history.recordings(world)
  local track, rule = world._history[name], world._ruleset.domains.layer.ids[name]
  if not track or not rule then return nil end
  local layer, changes, last = world[name], {}, nil
  local function add(turn, held)
    if held == last then return end
    local value = math.tointeger(held) or held
    if track.names then value = track.names[value] or "none" end
    if layer._domain and layer._domain.title == "mask" then value = held ~= 0 end
    changes[#changes + 1], last = { turn = turn, value = value }, held
  end
  local number = 0
  for index, frame in ipairs(track.frames) do
    if track.turns[index] > world.turn then break end
    number = core.find_change(frame, cell, track.float) or number
    -- An edit gives a turn a second frame.
    if track.turns[index + 1] ~= track.turns[index] then add(track.turns[index], number) end
  end
  add(world.turn, (layer + 0)[cell])
  return changes, track.thinned
end

return history
