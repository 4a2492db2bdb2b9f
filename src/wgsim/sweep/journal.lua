-- Keeps the rows of one setup as they arrive, in any order, so that no seed is measured twice.
-- Each line is appended whole with its checksum, so neither a kill nor a second sweep can spoil the others.
local core = require("wgsim.core")
local lfs = require("lfs")
local output = require("wgsim.files.output")

---@class Journal
---@field path string
---@field appending file*
---@field reading file*
---@field offsets table<integer, integer> by seed
---@field failed table<integer, string> the lines of failed seeds. They are not kept, so the next sweep tries again
local Journal = {}
Journal.__index = Journal

local CHECKSUM_BYTES, FORGET = 16, "forget the rows above"

---@param line string
---@return string
local function checksum(line)
  return ("%016x"):format(core.hash(line))
end

---@param folder string
---@param id string of the setup
---@param fresh? boolean forget what it holds
---@return Journal
local function open(folder, id, fresh)
  local path = ("%s/.measured/%s"):format(folder, id)
  local staging <close> = output.open(folder)
  staging:begin()
  lfs.mkdir(folder .. "/.measured")
  if fresh then os.remove(path) end
  local appending, problem = io.open(path, "ab")
  output.check(path, appending, problem)
  local reading, unreadable = io.open(path, "rb")
  output.check(path, reading, unreadable)
  ---@cast appending file*
  ---@cast reading file*
  appending:setvbuf("no")
  local offsets, offset = {}, 0
  for stored in reading:lines() do
    local line = stored:sub(CHECKSUM_BYTES + 1)
    local seed = stored:sub(1, CHECKSUM_BYTES) == checksum(line) and tonumber(line:match("^%d*"))
    if seed then offsets[seed] = offset + CHECKSUM_BYTES end
    if stored == FORGET then offsets = {} end
    offset = offset + #stored + 1
  end
  -- Ends a line that was cut short.
  if offset > reading:seek("cur") then output.check(path, appending:write("\n")) end
  local journal = { path = path, appending = appending, reading = reading, offsets = offsets, failed = {} }
  return setmetatable(journal, Journal)
end

---@param seed integer
---@param line string
---@param failed? boolean
function Journal:add(seed, line, failed)
  self.failed[seed] = failed and line or nil
  if failed then return end
  output.check(self.path, self.appending:write(checksum(line) .. line .. "\n"))
  self.offsets[seed] = self.appending:seek("cur") - #line - 1
end

---@param seed integer
---@return boolean
function Journal:has(seed)
  return self.offsets[seed] ~= nil or self.failed[seed] ~= nil
end

---@param seed integer
---@return string line
function Journal:row(seed)
  if self.failed[seed] then return self.failed[seed] end
  self.reading:seek("set", self.offsets[seed])
  return self.reading:read("l")
end

function Journal:forget()
  self.offsets, self.failed = {}, {}
  output.check(self.path, self.appending:write(FORGET, "\n"))
end

return open
