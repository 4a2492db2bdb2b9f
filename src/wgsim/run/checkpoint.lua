-- checkpoint.wgs: a save that a long run renews as it goes, so that a crash or a failed rule loses little.
local console = require("wgsim.runtime.console")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local lfs = require("lfs")
local output = require("wgsim.files.output")

local NAME = "checkpoint.wgs"
local USUAL_SECONDS = 60
-- Unless --checkpoint is given, the first comes early, and the waits then double up to the usual one.
local FIRST_SECONDS, FIRST_SECONDS_PER_HEX = 1, 1e-5
local WORK_PER_SAVE = 25 -- so that saving takes under a twentieth of the time
local NEARLY_DONE = 0.6 -- share of the turns after which an early checkpoint is not worth its cost

---@class Checkpoints
---@field world World
---@field folder string
---@field author Author
---@field borrowed? boolean the run began from the checkpoint, and is not the run that it was written for
---@field seconds? number as given
---@field export? string as given
---@field first_turn integer
---@field last_turn integer
---@field started number
---@field due number
---@field path? string of the one that this run wrote, or was resumed from
---@field turn? integer the one that it holds
---@field made_folders string[]
---@field warned? boolean
local Checkpoints = {}
Checkpoints.__index = Checkpoints

---@param a string
---@param b? string
---@return boolean
local function same_file(a, b)
  local one, other = lfs.attributes(a), b and lfs.attributes(b)
  return one and other and one.dev == other.dev and one.ino == other.ino or false
end

---@param world World
---@param how Completion
---@return Checkpoints
function Checkpoints.new(world, how)
  local now, seconds, path = core.now(), how.request.checkpoint_seconds, output.open(how.folder).folder .. "/" .. NAME
  local wait = seconds or math.max(FIRST_SECONDS, world.cell_count * FIRST_SECONDS_PER_HEX)
  local resumed = same_file(path, how.request.file)
  local goal = world._private.goal
  local finishes = type(goal) == "table" and goal.turn == world.turn + how.turns and goal.export == how.request.export
  return setmetatable({
    author = how.author, borrowed = resumed and not finishes,
    world = world, folder = how.folder, seconds = seconds, first_turn = world.turn, last_turn = world.turn + how.turns,
    started = now, due = wait > 0 and now + wait or math.huge, made_folders = {}, export = how.request.export,
    path = resumed and path or nil, turn = resumed and world.turn or nil,
  }, Checkpoints)
end

function Checkpoints:write()
  local staging <close> = output.open(self.folder, self.author)
  require("wgsim.save.save").stage(self.world, staging, NAME, { turn = self.last_turn, export = self.export })
  table.move(staging.made_folders, 1, #staging.made_folders, #self.made_folders + 1, self.made_folders)
  self.path, self.turn = staging:commit()[1], self.world.turn
end

---Call it between turns. A checkpoint that cannot be written does not stop the run.
function Checkpoints:write_if_due()
  local now = core.now()
  if now < self.due then return end
  local elapsed, done = now - self.started, (self.world.turn - self.first_turn) / (self.last_turn - self.first_turn)
  if not self.seconds and elapsed < USUAL_SECONDS and done > NEARLY_DONE and not self.path then return end
  local ok, failure = errors.try(self.write, self)
  if not ok and not self.warned then console.warn("no checkpoint: " .. failure.problems[1].message) end
  local after = core.now()
  self.warned = self.warned or not ok
  self.due = after + (self.seconds or math.max((after - now) * WORK_PER_SAVE, math.min(elapsed, USUAL_SECONDS)))
end

---Call it once the run has written its files.
---@param saved boolean whether a save is among them
function Checkpoints:remove(saved)
  if self.path and (saved or not self.borrowed) then
    local staging <close> = output.open(self.folder, self.author)
    errors.try(staging.remove_save, staging, NAME)
  end
  self.path = nil
  for _, folder in ipairs(self.made_folders) do lfs.rmdir(folder) end
end

return Checkpoints
