-- Writes a run's files into a hidden folder, and gives them their names only when all are whole.
local core = require("wgsim.core")
local errors = require("wgsim.errors")
local lfs = require("lfs")
local record = require("wgsim.rules.record")

local output = {}

local HIDDEN_NAME, HIDDEN_PATTERN = ".wgsim-%016x.tmp", "^%.wgsim%-%x+%.tmp$"
local ATTEMPTS, NO_SUCH_FILE, EXISTS = 20, 2, 17
-- Runs hold a folder only for a moment. Whatever holds it longer is something else, and may never let go.
local LOCK_MILLISECONDS = 3000

---@class StagedFile
---@field path string
---@field temporary string
---@field handle file*
---@field precious? boolean
---@field failure? string
---@field unfinished? boolean

---Declare it <close>: whatever was not committed is then removed.
---@class Staging
---@field folder string
---@field hidden? string
---@field hold? any the lock that tells other runs that the hidden folder is in use
---@field files StagedFile[]
---@field made_folders string[]
local Staging = {}
Staging.__index = Staging

---Stops the run if a call on that file failed.
---@param path string
---@param ok any
---@param problem? string
function output.check(path, ok, problem)
  if not ok then errors.fail(("cannot write %s: %s"):format(path, tostring(problem):match("[^:]*$"):gsub("^ ", ""))) end
end
local check = output.check

---@param folder string
---@return string[]
local function names_in(folder)
  local names, ok, iterate, state = {}, pcall(lfs.dir, folder)
  if not ok then return names end
  for name in iterate, state do names[#names + 1] = name ~= "." and name ~= ".." and name or nil end
  return names
end

---@param hidden string
local function remove_hidden(hidden)
  for _, name in ipairs(names_in(hidden)) do os.remove(hidden .. "/" .. name) end
  lfs.rmdir(hidden)
end

---A run that was killed leaves its hidden folder behind, but not its lock on it.
---@param folder string
local function remove_abandoned(folder)
  for _, name in ipairs(names_in(folder)) do
    local path = folder .. "/" .. name
    if name:find(HIDDEN_PATTERN) and lfs.symlinkattributes(path, "mode") == "directory" then
      local hold <close> = core.lock(path, 0)
      if hold then remove_hidden(path) end
    end
  end
end

---@param folder string
---@return Staging
function output.open(folder)
  return setmetatable({ folder = folder:gsub("(.)/+$", "%1"), files = {}, made_folders = {} }, Staging)
end

---Fails now if the folder cannot be written, rather than after a long run. It leaves nothing behind.
---@param folder string
function output.probe(folder)
  local staging <close> = output.open(folder)
  staging:begin()
end

---@return boolean? ok, string? problem, integer? code
function Staging:make_folders()
  for position in (self.folder .. "/"):gmatch("[^/]()/") do
    local path = self.folder:sub(1, position - 1)
    local made, problem, code = lfs.mkdir(path)
    if made then table.insert(self.made_folders, 1, path) end
    local mode = lfs.attributes(path, "mode")
    if not mode then return nil, problem, code end
    check(path, mode == "directory", "it is not a folder")
  end
  local turn <close> = core.lock(self.folder, LOCK_MILLISECONDS)
  if turn then remove_abandoned(self.folder) end
  local hidden = self.folder .. "/" .. HIDDEN_NAME:format(core.hash(core.process_id(), math.random(0)))
  local made, problem, code = lfs.mkdir(hidden)
  if made then self.hidden, self.hold = hidden, core.lock(hidden, 0) end
  return made, problem, code
end

function Staging:begin()
  for attempt = 1, ATTEMPTS do
    if self.hidden then return end
    local ok, problem, code = self:make_folders()
    -- Another run may have just removed an empty folder that it made.
    check(self.folder, ok or attempt < ATTEMPTS and (code == NO_SUCH_FILE or code == EXISTS), problem)
  end
end

---@param name any
---@param precious? boolean it must outlast a power cut, even if it replaces nothing
---@return { write: fun(self: table, ...: string|number), [string]: function }
function Staging:file(name, precious)
  if type(name) ~= "string" or not name:find("^[^./\\%c][^/\\%c]*$") then
    errors.raise("a file needs a plain name, with no folder and no leading dot, not %s", record.show(name))
  end
  local path = self.folder .. "/" .. name
  if self:find(name) then errors.raise("%s is written twice", name) end
  self:begin()
  check(path, lfs.symlinkattributes(path, "mode") ~= "directory", "it is a folder")
  local file = { path = path, temporary = self.hidden .. "/" .. name, precious = precious }
  local handle, problem = io.open(file.temporary, "wb")
  check(path, handle, problem)
  ---@cast handle file*
  file.handle, self.files[#self.files + 1] = handle, file
  return {
    write = function(_, ...)
      local ok, failure = handle:write(...)
      -- Remembered, in case the rule catches the error.
      file.failure = file.failure or failure
      check(path, ok, failure)
    end,
  }
end

---Has `write` make the whole file. If that fails, so does the commit, even when a rule catches the error.
---@param name any
---@param write fun(file: table)
---@param precious? boolean
function Staging:whole_file(name, write, precious)
  local file = self:file(name, precious)
  local staged = self.files[#self.files]
  staged.unfinished = true
  write(file)
  staged.unfinished = false
end

---If one file cannot take its name, those before it give theirs back.
function Staging:rename_all()
  local _ <close> = core.lock(self.folder, LOCK_MILLISECONDS)
  local function earlier(index) return ("%s/.earlier-%d"):format(self.hidden, index) end
  local replaced = {}
  for index, file in ipairs(self.files) do
    replaced[index] = lfs.symlinkattributes(file.path, "mode")
    if replaced[index] then lfs.link(file.path, earlier(index)) end
  end
  for index, file in ipairs(self.files) do
    local ok, problem = os.rename(file.temporary, file.path)
    for done = 1, ok and 0 or index - 1 do
      if replaced[done] then os.rename(earlier(done), self.files[done].path) else os.remove(self.files[done].path) end
    end
    check(file.path, ok, problem)
  end
end

---@return string[] paths
function Staging:commit()
  local paths, synced = {}, false
  for index, file in ipairs(self.files) do
    check(file.path, not file.failure, file.failure)
    check(file.path, not file.unfinished, "an error that a rule caught left it unfinished")
    local closed, problem = file.handle:close()
    file.failure = not closed and problem or nil
    check(file.path, closed, problem)
    -- Otherwise a power cut could leave an empty file where a whole one was.
    if file.precious or lfs.attributes(file.path, "mode") then
      check(file.path, core.sync(file.temporary))
      synced = true
    end
    paths[index] = file.path
  end
  if #paths > 0 then self:rename_all() end
  if synced then core.sync(self.folder) end
  self.files, self.made_folders = {}, {}
  return paths
end

---@param name string
---@return StagedFile?
function Staging:find(name)
  for _, file in ipairs(self.files) do
    if file.path == self.folder .. "/" .. name then return file end
  end
end

---@param stem string
---@param extension string
---@return string name that no file in the folder has
function Staging:free_name(stem, extension)
  local name, number = stem .. extension, 1
  while lfs.symlinkattributes(self.folder .. "/" .. name, "mode") do
    number = number + 1
    name = ("%s-%d%s"):format(stem, number, extension)
  end
  return name
end

---After a failure, keeps one whole file under a name that replaces nothing.
---@param name string
---@param stem string of its new name
---@return string? path
function Staging:rescue(name, stem)
  local file = self:find(name)
  if not file or file.failure or file.unfinished then return nil end
  if io.type(file.handle) == "file" and not file.handle:close() then return nil end
  local path = self.folder .. "/" .. self:free_name(stem, name:match("%.[^.]*$"))
  return core.sync(file.temporary) and os.rename(file.temporary, path) and path or nil
end

function Staging:__close()
  for _, file in ipairs(self.files) do
    if io.type(file.handle) == "file" then file.handle:close() end
    os.remove(file.temporary)
  end
  if self.hidden and not lfs.rmdir(self.hidden) then remove_hidden(self.hidden) end
  if self.hold then self.hold:release() end
  for _, folder in ipairs(self.made_folders) do lfs.rmdir(folder) end
end

return output
