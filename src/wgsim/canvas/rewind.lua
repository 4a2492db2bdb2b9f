-- Makes a world look as it did on an earlier turn, for as long as it is being drawn.
local history = require("wgsim.history")
local replay = require("wgsim.viewer.replay")
local worlds = require("wgsim.world.world")

---@class Rewind
---@field known fun(layer: string, turn: integer): integer? the nearest turn on which that layer was recorded
---@field seek fun(turn: integer, lists: table<string, table[]>) only forwards; the lists stand in for the world's own

---@param world World
---@param visit fun(rewind: Rewind)
return function(world, visit)
  local members, present = worlds.members(world), { turn = world.turn }
  local played <close> = replay.open(world)
  local _ <close> = setmetatable({}, { __close = function()
    for name, member in pairs(present) do members[name] = member end
  end })

  ---@param name string
  ---@param member any
  local function stand_in(name, member)
    present[name] = present[name] or members[name]
    members[name] = member
  end

  visit {
    known = function(layer, turn)
      local track = world._history[layer]
      return track and history.turn_known(track, turn, present.turn)
    end,
    seek = function(turn, lists)
      -- The last turns may not have been recorded, but the layers themselves hold them.
      if turn < present.turn then played:seek(turn) else played:restore() end
      members.turn = turn
      for _, reel in ipairs(played.reels) do stand_in(reel.recording.name, reel.layer) end
      for name, entries in pairs(lists) do stand_in(name, entries) end
    end,
  }
end
