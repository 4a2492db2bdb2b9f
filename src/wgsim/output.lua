-- Writes a run's files under temporary names, and renames them only when all are whole.
local arithmetic = require("wgsim.expr.arithmetic")
local core = require("wgsim.core")
local errors = require("wgsim.errors")
local evaluate = require("wgsim.evaluate")
local lfs = require("lfs")
local record = require("wgsim.rules.record")

local output = {}

local NUMBERS_PER_WRITE = 1 << 16

---@class StagedFile
---@field path string
---@field temporary string
---@field handle file*

---Declare it <close>: whatever was not committed is then removed.
---@class Staging
---@field folder string
---@field files StagedFile[]
---@field made_folders string[]
---@field notes string[]
local Staging = {}
Staging.__index = Staging

---@param path string
---@param ok any
---@param problem? string
local function check(path, ok, problem)
  if not ok then errors.fail(("cannot write %s: %s"):format(path, tostring(problem):match("[^:]*$"):gsub("^ ", ""))) end
end

---@param folder string
---@return Staging
function output.open(folder)
  return setmetatable({ folder = folder:gsub("(.)/+$", "%1"), files = {}, made_folders = {}, notes = {} }, Staging)
end

function Staging:make_folder()
  for position in (self.folder .. "/"):gmatch("[^/]()/") do
    local path = self.folder:sub(1, position - 1)
    local made, problem = lfs.mkdir(path)
    if made then table.insert(self.made_folders, 1, path) end
    local mode = lfs.attributes(path, "mode")
    check(path, mode == "directory", mode and "it is not a folder" or problem)
  end
end

---@param name any
---@return { write: fun(self: table, ...: string|number) }
function Staging:file(name)
  if type(name) ~= "string" or not name:find("^[^./\\%c][^/\\%c]*$") then
    errors.raise("a file needs a plain name, with no folder and no leading dot, not %s", record.show(name))
  end
  local path = self.folder .. "/" .. name
  for _, file in ipairs(self.files) do
    if file.path == path then errors.raise("%s is written twice", name) end
  end
  self:make_folder()
  check(path, lfs.symlinkattributes(path, "mode") ~= "directory", "it is a folder")
  local temporary = ("%s/.%s.%d.tmp"):format(self.folder, name, core.process_id())
  os.remove(temporary)
  local handle, problem = io.open(temporary, "wb")
  check(path, handle, problem)
  ---@cast handle file*
  table.insert(self.files, { path = path, temporary = temporary, handle = handle })
  return {
    write = function(_, ...) check(path, handle:write(...)) end,
  }
end

---What an export is handed. It holds only closures, so that rules cannot reach the folder's path.
---@param world World
---@return table
function Staging:for_rules(world)
  local out = {}
  function out.note(_, text)
    table.insert(self.notes, tostring(text))
  end
  function out.file(_, name)
    local file = self:file(name)
    function file.numbers(_, expr, separator)
      expr, separator = arithmetic.operand(expr), separator or ","
      local storage = evaluate.storage(expr)
      local values = evaluate.borrowed(world, expr, storage)
      for start = 0, world.cell_count - 1, NUMBERS_PER_WRITE do
        local count = math.min(NUMBERS_PER_WRITE, world.cell_count - start)
        file:write(start > 0 and separator or "", values:join(separator, start, count))
      end
      evaluate.release(world, storage, values)
    end
    return file
  end
  function out.picture(_, name, width, height, draw)
    -- Loaded only now, since Cairo and Pango take a while.
    require("wgsim.canvas").picture(out, name, width, height, draw)
  end
  return out
end

---@return string[] paths
function Staging:commit()
  local paths = {}
  for _, file in ipairs(self.files) do check(file.path, file.handle:close()) end
  for index, file in ipairs(self.files) do
    check(file.path, os.rename(file.temporary, file.path))
    paths[index] = file.path
  end
  self.files, self.made_folders = {}, {}
  return paths
end

function Staging:__close()
  for _, file in ipairs(self.files) do
    if io.type(file.handle) == "file" then file.handle:close() end
    os.remove(file.temporary)
  end
  for _, folder in ipairs(self.made_folders) do lfs.rmdir(folder) end
end

return output
