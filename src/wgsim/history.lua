-- Records the exported layers that turns change. `world._history` holds a track for each, by name, as plain data.
local core = require("wgsim.core")
local errors = require("wgsim.errors")
local evaluate = require("wgsim.evaluate")
local layers = require("wgsim.world.layers")
local options_of = require("wgsim.options")

local history = {}

-- A map is looked at once in as many turns as it has this many hexes, rounded up to a power of two.
local HEXES_PER_TURN, LONGEST_STRIDE = 1 << 17, 32
-- A layer earns bytes as turns pass, and is passed over while it has spent them.
local HEXES_PER_BYTE, FEWEST_BYTES, MOST_BYTES = 64, 4096, 65536
local TURNS_IN_ADVANCE, EARNINGS_HALVE_AT, BYTES_PER_FRAME = 32, 1024, 64

---@class Track
---@field turns integer[] the turn of each frame, rising
---@field frames string[] the changes since the frame before, as in src/core/changes.h; the first starts from zeros
---@field names? string[] what the values stand for, from 1; 0 is none
---@field float boolean
---@field bytes integer spent since the first frame
---@field thinned? integer the first turn that was passed over

---@class Recording
---@field name string of the layer
---@field layer Expr
---@field track Track
---@field storage Storage
---@field known any a core layer with the values of the last frame

---@param cell_count integer
---@return integer turns
local function stride_for(cell_count)
  local stride = 1
  while stride * HEXES_PER_TURN < cell_count and stride < LONGEST_STRIDE do stride = stride * 2 end
  return stride
end

---It grows ever more slowly, so that no run is too long to record.
---@param world World
---@return number bytes for one layer, up to this turn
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
  local storage, names = layer._op == "load" and layer._extra.storage or evaluate.storage(layer), nil
  if layer._domain then names = layer._domain.names end
  if not track or track.float ~= (storage == "f32") or (track.names == nil) ~= (names == nil) then
    track = { turns = {}, frames = {}, float = storage == "f32", bytes = 0 }
    world._history[name] = track
  end
  if names then adopt_names(track, names) end
  local known = evaluate.layer(world, 0, storage)
  for _, frame in ipairs(track.frames) do core.apply_changes(known, frame) end
  return { name = name, layer = layer, track = track, storage = storage, known = known }
end

---What is being recorded, in the order of the rules. After a resume, this picks up from the saved tracks.
---@param world World
---@return Recording[]
function history.recordings(world)
  local recordings = world._private.recordings
  if recordings then return recordings end
  recordings = {}
  for _, rule in ipairs(world._ruleset.lists.layer) do
    if rule.changes and rule.export then table.insert(recordings, open(world, rule.name)) end
  end
  world._private.recordings = recordings
  return recordings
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

---Call it after generation and after each turn. What it keeps never depends on how long the run will be.
---@param world World
function history.record(world)
  local turn, due, allowed = world.turn, world.turn % stride_for(world.cell_count) == 0, allowance(world)
  for _, recording in ipairs(history.recordings(world)) do
    local track = recording.track
    local count = #track.frames
    if count == 0 or due and track.bytes <= allowed then
      local frame = history.take(world, recording.layer, recording.storage, recording.known)
      if count == 0 or frame ~= "" then track.turns[count + 1], track.frames[count + 1] = turn, frame end
      if count > 0 and frame ~= "" then track.bytes = track.bytes + #frame + BYTES_PER_FRAME end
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
  local function add(turn, number)
    if number == last then return end
    local value = math.tointeger(number) or number
    if track.names then value = track.names[value] or "none" end
    if layer._domain and layer._domain.title == "mask" then value = number ~= 0 end
    changes[#changes + 1], last = { turn = turn, value = value }, number
  end
  for index, frame in ipairs(track.frames) do
    add(track.turns[index], core.find_change(frame, cell, track.float) or last or 0)
  end
  add(world.turn, (layer + 0)[cell])
  return changes, track.thinned
end

return history
