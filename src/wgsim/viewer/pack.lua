-- Packs expressions, with their past, into the bytes that src/viewer/data/series.js reads.
local codec = require("wgsim.codec")
local core = require("wgsim.core")
local evaluate = require("wgsim.expr.evaluate")
local history = require("wgsim.past.history")
local json = require("wgsim.util.json")
local replay = require("wgsim.past.replay")

local pack = {}

-- Base64 adds a third, and the last frame may pass the limit: together they stay under 30 MB.
pack.MOST_BYTES = 19e6
pack.MOST_HEXES = 1200000
local FEWEST_PAST_BYTES_SHARE = 0.1
-- Expressions that read the recorded layers add about this much to them.
local DERIVED_GROWTH = 1.4
local NUMBERS_AT_ONCE = 4096 -- on the stack

---@class Sample the hexes that the page shows
---@field columns integer
---@field rows integer
---@field step integer one in this many, each way
---@field cells? Cells nil for all

---@class Series
---@field expr Expr
---@field sources Reel[]
---@field storage Storage
---@field known any a core layer with the values that the page has so far
---@field in_place? boolean whether `now` is kept up to date hex by hex
---@field now? any a core layer
---@field scratch? any a core layer, which those of one storage share
---@field track? Track if it is a recorded layer, in all of its hexes
---@field taken integer the turn of those
---@field parts string[]
---@field start? integer its place among all the bytes
---@field stop? integer

---@param world World
---@return Sample
local function sample_of(world)
  local step, columns, rows = 1, world.columns, world.rows
  while columns * rows > pack.MOST_HEXES do
    step = step + 1
    columns, rows = math.max(world.columns // step, 1), math.max(world.rows // step, 1)
  end
  if step == 1 then return { columns = columns, rows = rows, step = 1 } end
  local x, y = world.x, world.y
  local indent = y // step % 2 * math.min(step // 2, world.columns - 1)
  local kept = (y % step):is(0) & y:lt(rows * step) & (x % step - indent):is(0) & x:lt(columns * step)
  return { columns = columns, rows = rows, step = step, cells = world:cells(kept) }
end

---@param series Series
---@param turn integer
---@param frame string
---@return integer bytes
local function add_frame(series, turn, frame)
  if frame == "" then return 0 end
  local part = string.pack("<I4s4", turn, frame)
  series.parts[#series.parts + 1] = part
  return #part
end

---@param world World
---@param sample Sample
---@param series Series
---@param turn integer
---@return integer bytes
local function take(world, sample, series, turn)
  local frame
  if series.in_place then
    -- A turn changes few hexes, so most expressions need only be computed in those.
    series.now = series.now or evaluate.layer(world, series.expr, series.storage)
    local now, sources, scratch = series.now, series.sources, series.scratch
    for place = 1, #sources do
      local reel = sources[place]
      if reel.changed > series.taken then
        core.run(world._space, series.expr, reel.cells, scratch)
        now:put(reel.cells, scratch)
      end
    end
    frame = core.take_changes(series.known, now)
  else
    frame = history.take(world, series.expr, series.storage, series.known, sample.cells)
  end
  series.taken = turn
  return frame == "" and 0 or add_frame(series, turn, frame)
end

---Recorded layers send the frames that they have. Only what the other series read is then left to play.
---@param world World
---@param past Replay
---@param moving Series[]
---@return Series[] others
---@return integer bytes
local function copy_tracks(world, past, moving)
  local others, is_read, reels, bytes = {}, {}, {}, 0
  for _, series in ipairs(moving) do
    local track = series.track
    if track then
      for place, frame in ipairs(track.frames) do
        local turn = place > 1 and track.turns[place] or 0
        if turn >= world.turn then break end
        core.apply_changes(series.known, frame)
        bytes = bytes + add_frame(series, turn, frame)
      end
      bytes = bytes + add_frame(series, world.turn, history.take(world, series.expr, series.storage, series.known))
    else
      others[#others + 1] = series
      for _, reel in ipairs(series.sources) do is_read[reel] = true end
    end
  end
  for _, reel in ipairs(past.reels) do reels[#reels + 1] = is_read[reel] and reel or nil end
  past.reels = reels
  return others, bytes
end

---The layers of a migrated save may each lack different turns.
---@param past Replay
---@param turns integer[]
---@return table<integer, true> partial those on which some layer is not known
local function partial_turns(past, turns)
  local partial = {}
  for _, reel in ipairs(past.reels) do
    local track, place = reel.recording.track, 1
    for _, turn in ipairs(track.thinned and turns or {}) do
      while (track.turns[place] or turn) < turn do place = place + 1 end
      if turn >= track.thinned and track.turns[place] ~= turn then partial[turn] = true end
    end
  end
  return partial
end

---@param reels Reel[]
---@param moving Series[]
---@return Series[][] readers of each reel
local function readers_of(reels, moving)
  local readers, by_reel = {}, {}
  for place, reel in ipairs(reels) do
    readers[place] = {}
    by_reel[reel] = readers[place]
  end
  for _, series in ipairs(moving) do
    for _, reel in ipairs(series.sources) do table.insert(by_reel[reel], series) end
  end
  return readers
end

---All series take their frames on the same turns, so that a mask never lags the layer that it comes from.
---@param world World
---@param sample Sample
---@param past Replay
---@param moving Series[]
---@param budget number bytes
---@return integer? thinned the first turn that may not be exact
---@return integer[] exact the turns from then on that are
local function take_past(world, sample, past, moving, budget)
  local recorded, thinned, spent, exact = 0, math.maxinteger, 0, {}
  for _, reel in ipairs(past.reels) do
    local track = reel.recording.track
    recorded, thinned = recorded + track.bytes, math.min(thinned, track.thinned or thinned)
  end
  local paced = recorded * DERIVED_GROWTH > budget * sample.step ^ 2
  local turns = past:turns()
  local partial = partial_turns(past, turns)
  if not paced then moving, spent = copy_tracks(world, past, moving) end
  local reels, readers, last = past.reels, readers_of(past.reels, moving), -2
  local function take_changed(turn)
    for place = 1, #reels do
      local own = readers[place]
      for index = 1, reels[place].changed > last and #own or 0 do
        if own[index].taken ~= turn then spent = spent + take(world, sample, own[index], turn) end
      end
    end
    last = turn
  end
  for place, turn in ipairs(turns) do
    if turn >= world.turn then break end
    if place == 1 or spent <= (paced and budget * turn / world.turn or budget) then
      past:seek(turn)
      take_changed(turn)
      if turn >= thinned and not partial[turn] then exact[#exact + 1] = turn end
    else
      thinned = math.min(thinned, turn)
    end
  end
  past:restore()
  take_changed(world.turn)
  return thinned < world.turn and thinned or nil, exact
end

---@param world World
---@param expressions Expr[]
---@return table facts as `Facts` in src/viewer/data.d.ts
---@return string[] blocks deflated, and read as one run of bytes
function pack.layers(world, expressions)
  local past <close> = replay.open(world)
  local sample, all, moving, still = sample_of(world), {}, {}, {}
  for index, expr in ipairs(expressions) do
    local played, sources, in_place = past:follow(expr)
    local storage = played._storage
    all[index] = { expr = played, sources = sources, storage = storage, taken = -2, parts = {} }
    all[index].in_place = in_place and #sources > 0 and played._op ~= "load" and not sample.cells
    local is_recorded = sources[1] and rawequal(played, sources[1].layer) and storage == sources[1].recording.storage
    all[index].track = is_recorded and not sample.cells and sources[1].recording.track or nil
    table.insert(#sources > 0 and moving or still, all[index])
  end
  local facts = { columns = sample.columns, rows = sample.rows, step = sample.step, series = {} }
  local blocks, start = {}, 0
  local function seal(list)
    local parts = {}
    for _, series in ipairs(list) do
      local bytes = table.concat(series.parts)
      parts[#parts + 1], series.parts = bytes, {}
      series.start, series.stop, start = start, start + #bytes, start + #bytes
    end
    blocks[#blocks + 1] = codec.deflate(table.concat(parts))
    return #blocks[#blocks]
  end
  for _, series in ipairs(still) do
    series.known = evaluate.layer(world, 0, series.storage, sample.cells)
    take(world, sample, series, 0)
    series.known = nil
  end
  local budget = math.max(pack.MOST_BYTES - seal(still), pack.MOST_BYTES * FEWEST_PAST_BYTES_SHARE)
  local scratch = {}
  for _, series in ipairs(moving) do
    local storage = series.storage
    series.known = evaluate.layer(world, 0, storage, sample.cells)
    if series.in_place then
      scratch[storage] = scratch[storage] or evaluate.layer(world, 0, storage)
      series.scratch = scratch[storage]
    end
  end
  facts.thinned, facts.exact = take_past(world, sample, past, moving, budget)
  seal(moving)
  for index, series in ipairs(all) do
    local since = 0
    for _, reel in ipairs(series.sources) do since = math.max(since, reel.recording.track.turns[1] or 0) end
    facts.series[index] = {
      storage = series.storage, start = series.start, stop = series.stop, changes = #series.sources > 0,
      since = since > 0 and since or nil,
    }
  end
  return facts, blocks
end

---@param values any[]
---@return string? bytes four for each; nil unless all are whole numbers that fit
local function packed_numbers(values)
  local parts = {}
  for first = 1, #values, NUMBERS_AT_ONCE do
    local last = math.min(first + NUMBERS_AT_ONCE - 1, #values)
    local fits, part = pcall(string.pack, "<" .. ("i"):rep(last - first + 1), table.unpack(values, first, last))
    if not fits then return nil end
    parts[#parts + 1] = part
  end
  return table.concat(parts)
end

---JSON is slow to write and large, so their numbers go as bytes.
---@param changes { turns: integer[], ids: integer[], values: any[], near: table, numeric?: boolean }[]
---@return string described deflated JSON, as `PackedChanges[]` in src/viewer/data.d.ts
---@return string numbers deflated
function pack.changes(changes)
  local described, parts = {}, {}
  for index, field in ipairs(changes) do
    local values = field.numeric and packed_numbers(field.values)
    described[index] = { count = #field.turns, near = field.near, values = not values and field.values or nil }
    parts[index] = packed_numbers(field.turns) .. packed_numbers(field.ids) .. (values or "")
  end
  return codec.deflate(json.encode(described)), codec.deflate(table.concat(parts))
end

return pack
