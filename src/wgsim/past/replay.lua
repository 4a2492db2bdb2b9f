-- Puts the recorded past back into a world's layers, turn by turn, so that any expression can be seen as it was.
local core = require("wgsim.core")
local evaluate = require("wgsim.expr.evaluate")
local history = require("wgsim.past.history")
local ids = require("wgsim.expr.ids")
local layers = require("wgsim.world.layers")
local stable = require("wgsim.util.stable")

local replay = {}

---@class Reel one track, being played
---@field recording Recording
---@field layer Expr holds the past
---@field present any a core layer with the values to go back to
---@field zeros any a core layer. Unlike a fill, copying it passes the layer's limits
---@field played integer frames
---@field changed integer the turn that it last changed on
---@field cells? any a core list of those that the last seek changed, if it played one frame

---Declare it <close>: the layers then get their present values back.
---@class Replay
---@field reels Reel[]
local Replay = {}
Replay.__index = Replay

---@param world World
---@return Replay
function replay.open(world)
  local reels, zeros = {}, {}
  for _, recording in ipairs(history.recordings(world)) do
    local layer, present = recording.layer, evaluate.layer(world, recording.layer, recording.storage)
    if layer._op ~= "load" then
      local raw = evaluate.layer(world, layer, recording.storage)
      layer = layers.new(world, layer._low, layer._high, layer._whole, layer._domain, raw, recording.storage)
    end
    zeros[recording.storage] = zeros[recording.storage] or evaluate.layer(world, 0, recording.storage)
    reels[#reels + 1] = {
      recording = recording, layer = layer, present = present, zeros = zeros[recording.storage],
      played = 0, changed = -1,
    }
  end
  return setmetatable({ reels = reels }, Replay)
end

---@param expr Expr|false|nil
---@param near table<any, boolean> gains the nodes and core layers that a hex reads in its own place
---@param far table<any, boolean> gains those that it may read in other hexes
local function trace(expr, near, far)
  if not expr or near[expr] then return end
  local operands, reach = expr._op == "deferred" and far or near, expr._op == "load" and near or far
  near[expr], reach[expr._layer] = true, true
  trace(expr._a, operands, far)
  trace(expr._b, operands, far)
  trace(expr._c, operands, far)
  if not ids.is_field(expr) then trace(expr._extra and expr._extra.source, far, far) end
end

---@param expr Expr
---@param raws table<any, any> by core layer
---@return boolean
function replay.reads_any(expr, raws)
  local near, far = {}, {}
  trace(expr, near, far)
  for raw in pairs(raws) do
    if near[raw] or far[raw] then return true end
  end
  return false
end

---@param expr Expr
---@return Expr played what to evaluate in its place
---@return Reel[] sources empty if it has no past
---@return boolean in_place whether it changes only in hexes where its sources do
function Replay:follow(expr)
  local near, far, sources, in_place = {}, {}, {}, true
  trace(expr, near, far)
  for _, reel in ipairs(self.reels) do
    local raw = reel.layer._layer
    if rawequal(reel.recording.layer, expr) then return reel.layer, { reel }, true end
    if near[raw] or far[raw] then sources[#sources + 1], in_place = reel, in_place and not far[raw] end
  end
  return expr, sources, in_place
end

---@return integer[] turns on which any track has a frame, rising
function Replay:turns()
  local turns = {}
  for _, reel in ipairs(self.reels) do
    for _, turn in ipairs(reel.recording.track.turns) do turns[turn] = true end
  end
  return stable.keys(turns)
end

---Only forwards. A track that begins later shows its first frame until then.
---@param turn integer
function Replay:seek(turn)
  for _, reel in ipairs(self.reels) do
    local track, raw = reel.recording.track, reel.layer._layer
    local before = reel.played
    while track.frames[reel.played + 1] and (reel.played == 0 or track.turns[reel.played + 1] <= turn) do
      if reel.played == 0 then core.take_changes(raw, reel.zeros) end
      reel.played, reel.changed = reel.played + 1, turn
      core.apply_changes(raw, track.frames[reel.played])
    end
    reel.cells = before > 0 and reel.played == before + 1 and core.changed_cells(track.frames[reel.played]) or nil
  end
end

function Replay:restore()
  for _, reel in ipairs(self.reels) do
    reel.layer._layer:put(nil, reel.present)
    reel.changed, reel.cells = math.maxinteger, nil
  end
end

Replay.__close = Replay.restore

return replay
