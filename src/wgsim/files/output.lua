-- Writes a run's files into a hidden folder, and gives them their names only when all are whole.
-- What they would destroy is kept under another name.
local console = require("wgsim.runtime.console")
local core = require("wgsim.core")
local errors = require("wgsim.runtime.errors")
local host_facts = require("wgsim.runtime.host_facts")
local lfs = require("lfs")
local record = require("wgsim.rules.record")
local stable = require("wgsim.util.stable")
local viewer_watch = require("wgsim.viewer.watch")
local written = require("wgsim.files.written")

local output = {}

-- A run clears away only those hidden folders whose locks it can see.
local HIDDEN = ".wgsim-" .. (host_facts.lock_kind or "")
local HIDDEN_NAME, HIDDEN_PATTERN = HIDDEN .. "%016x.tmp", "^" .. HIDDEN:gsub("%p", "%%%0") .. "%x+%.tmp$"
local ATTEMPTS = 20
-- A run locks a folder only for a moment. A longer lock is another program's, and may never be released.
local LOCK_MILLISECONDS = 3000

---@class StagedFile
---@field name string
---@field path string
---@field temporary string
---@field handle file*
---@field is_save? boolean
---@field kept? string the path under which the file that it replaces is kept
---@field failure? string
---@field unfinished? boolean

---Declare it <close>: whatever was not committed is then removed.
---@class Staging
---@field folder string
---@field author Author
---@field subject? string a hash of the world or sweep that its files show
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
---@param author? Author
---@param subject? string a hash of the world or sweep that the files will show
---@return Staging
function output.open(folder, author, subject)
  return setmetatable({
    folder = folder:gsub("(.)/+$", "%1"), author = author or written.author(), subject = subject, files = {},
    made_folders = {},
  }, Staging)
end

---Fails now if the folder cannot be written, rather than after a long run. It leaves nothing behind.
---@param folder string
function output.probe(folder)
  local staging <close> = output.open(folder)
  staging:begin()
end

---@return boolean? ok, string? problem
function Staging:make_folders()
  for position in (self.folder .. "/"):gmatch("[^/]()/") do
    local path = self.folder:sub(1, position - 1)
    local made, problem = lfs.mkdir(path)
    if made then table.insert(self.made_folders, 1, path) end
    local mode = lfs.attributes(path, "mode")
    if not mode then return nil, problem end
    check(path, mode == "directory", "it is not a folder")
  end
  local turn <close> = core.lock(self.folder, LOCK_MILLISECONDS)
  if turn then remove_abandoned(self.folder) end
  local hidden = self.folder .. "/" .. HIDDEN_NAME:format(core.hash(core.process_id(), math.random(0)))
  local made, problem = lfs.mkdir(hidden)
  if made then self.hidden, self.hold = hidden, core.lock(hidden, 0) end
  return made, problem
end

function Staging:begin()
  for attempt = 1, ATTEMPTS do
    if self.hidden then return end
    local ok, problem = self:make_folders()
    -- Another run may have just removed an empty folder that it made.
    local may_pass = problem == "No such file or directory" or problem == "File exists"
    check(self.folder, ok or attempt < ATTEMPTS and may_pass, problem)
  end
end

---@param name any
---@param is_save? boolean
---@return { write: fun(self: table, ...: string|number), [string]: function }
function Staging:file(name, is_save)
  if type(name) ~= "string" or not name:find("^[^./\\%c][^/\\%c]*$") then
    errors.raise("a file needs a plain name, with no folder and no leading dot, not %s", record.show(name))
  end
  local path = self.folder .. "/" .. name
  if self:find(name) then errors.raise("%s is written twice", name) end
  self:begin()
  check(path, lfs.symlinkattributes(path, "mode") ~= "directory", "it is a folder")
  local file = { name = name, path = path, temporary = self.hidden .. "/" .. name, is_save = is_save }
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
---@param is_save? boolean
function Staging:whole_file(name, write, is_save)
  local file = self:file(name, is_save)
  local staged = self.files[#self.files]
  staged.unfinished = true
  write(file)
  staged.unfinished = false
end

---If one file cannot take its name, those before it give theirs back.
function Staging:rename_all()
  local earlier = {}
  for index, file in ipairs(self.files) do
    local ok, problem, mode = true, nil, lfs.symlinkattributes(file.path, "mode")
    if mode and mode ~= "directory" then
      local to_keep = file.kept and not lfs.symlinkattributes(file.kept, "mode")
      earlier[index] = to_keep and file.kept or ("%s/.earlier-%d"):format(self.hidden, index)
      -- A link leaves no moment at which the name has no file, but some file systems have none.
      if not lfs.link(file.path, earlier[index]) then ok, problem = os.rename(file.path, earlier[index]) end
    end
    if ok then ok, problem = os.rename(file.temporary, file.path) end
    for done = 1, ok and 0 or index do
      local path = self.files[done].path
      -- Renaming one link of a file to another does nothing, hence the removal.
      if earlier[done] and os.rename(earlier[done], path) then os.remove(earlier[done]) end
      if not earlier[done] and done < index then os.remove(path) end
    end
    check(file.path, ok, problem)
  end
end

---@param listed table<string, WrittenFile>
function Staging:write_list(listed)
  local path, temporary = self.folder .. "/" .. written.FILE, self.hidden .. "/" .. written.FILE
  local file = next(listed) and io.open(temporary, "wb")
  local whole = file and file:write(written.text(listed))
  if not (file and file:close() and whole and os.rename(temporary, path)) then os.remove(path) end
end

---@param listed table<string, WrittenFile>
---@param unlisted_save boolean the list lacked a save that gave way, and so may lack that world's other files
function Staging:tell_what_stays(listed, unlisted_save)
  local kept, others = {}, {}
  for _, file in ipairs(self.files) do kept[#kept + 1] = file.kept and ("%s as %s"):format(file.path, file.kept) end
  for name, file in stable.pairs(listed) do
    local is_other = self.subject and file.subject and file.subject ~= self.subject
    if is_other and name ~= viewer_watch.FILE then others[#others + 1] = name end
  end
  for _, name in ipairs(self.subject and unlisted_save and names_in(self.folder) or {}) do
    if not (listed[name] or name:find("^%.") or name:find("-earlier", 1, true)) then
      console.note(self.folder .. " may still hold files of another world or year")
      break
    end
  end
  if kept[1] then console.note("kept the earlier " .. table.concat(kept, ", and ")) end
  if others[1] then
    local names = table.concat(others, ", ")
    console.note(("%s still holds %s, from another world, year or sweep"):format(self.folder, names))
  end
end

function Staging:publish()
  local _ <close> = core.lock(self.folder, LOCK_MILLISECONDS)
  local listed, unlisted_save = written.read(self.folder), false
  for _, file in ipairs(self.files) do
    local old, there = listed[file.name], written.hash_file(file.path)
    local new = { hash = written.hash_file(file.temporary), is_save = file.is_save, subject = self.subject }
    check(file.path, new.hash, "it cannot be read back")
    -- A save that is rewritten unchanged keeps the author that first wrote it.
    new.command = old and old.hash == new.hash and old.command or file.is_save and self.author.command or nil
    if lfs.symlinkattributes(file.path, "mode") and not written.may_replace(there, old, new, self.author) then
      file.kept = self:path_to_keep(file.name, there)
    end
    listed[file.name] = new
    if file.is_save and not old and there and there ~= new.hash then unlisted_save = true end
  end
  self:rename_all()
  for _, file in ipairs(self.files) do self.author.saves[listed[file.name].hash] = file.is_save end
  self:write_list(listed)
  self:tell_what_stays(listed, unlisted_save)
end

---Removes a save that the author's world continues, and no other file that has since taken its name.
---@param name string
function Staging:remove_save(name)
  self:begin()
  local _ <close> = core.lock(self.folder, LOCK_MILLISECONDS)
  local path = self.folder .. "/" .. name
  if self.author.saves[written.hash_file(path)] then os.remove(path) end
  self:write_list(written.read(self.folder))
end

---@return string[] paths
function Staging:commit()
  local paths, synced = {}, false
  for index, file in ipairs(self.files) do
    check(file.path, not file.failure, file.failure)
    check(file.path, not file.unfinished, "an error that a rule caught left it unfinished")
    if io.type(file.handle) == "file" then file.failure = select(2, file.handle:close()) end
    check(file.path, not file.failure, file.failure)
    -- Otherwise a power cut could leave an empty file where a whole one was.
    if file.is_save or lfs.attributes(file.path, "mode") then
      check(file.path, core.sync(file.temporary))
      synced = true
    end
    paths[index] = file.path
  end
  if #paths > 0 then self:publish() end
  if synced then core.sync(self.folder) end
  self.files, self.made_folders = {}, {}
  return paths
end

---@param name string
---@return StagedFile?
function Staging:find(name)
  for _, file in ipairs(self.files) do
    if file.name == name then return file end
  end
end

---@param name string of a file that must be kept
---@param hash? string its hash
---@return string path that is free, or holds the same bytes already
function Staging:path_to_keep(name, hash)
  local number = 1
  while true do
    local other = name:gsub("^[^.]*", number == 1 and "%0-earlier" or "%0-earlier-" .. number)
    local path = self.folder .. "/" .. other
    local fits = not lfs.symlinkattributes(path, "mode") or hash and written.hash_file(path) == hash
    if fits and not self:find(other) then return path end
    number = number + 1
  end
end

---After a failure, commits one whole file alone, under another name.
---@param name string
---@param new_name string
---@return string? path
function Staging:rescue(name, new_name)
  local file = self:find(name)
  if not file or not lfs.attributes(file.temporary, "mode") then return nil end
  self:close_files(file)
  file.name, file.path, file.kept = new_name, self.folder .. "/" .. new_name, nil
  self.files, self.subject = { file }, nil
  local ok, paths = errors.try(self.commit, self)
  return ok and paths[1] or nil
end

---@param spared? StagedFile
function Staging:close_files(spared)
  for _, file in ipairs(self.files) do
    if file ~= spared and io.type(file.handle) == "file" then file.handle:close() end
    if file ~= spared then os.remove(file.temporary) end
  end
end

function Staging:__close()
  self:close_files()
  if self.hidden and not lfs.rmdir(self.hidden) then remove_hidden(self.hidden) end
  if self.hold then self.hold:release() end
  for _, folder in ipairs(self.made_folders) do lfs.rmdir(folder) end
end

return output
