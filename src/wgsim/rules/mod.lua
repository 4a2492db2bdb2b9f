-- A mod is a file or a folder of Lua. The base rules and map scripts are mods too.
local errors = require("wgsim.errors")
local lfs = require("lfs")
local precompiled = require("wgsim.precompiled")
local suggest = require("wgsim.suggest")

local mods = {}

local MAX_FILE_BYTES, PIECE_BYTES, MAX_DEPTH = 64 << 20, 1 << 16, 16

---Loading reads a mod only through these fields, so one can as well come from a save.
---@class Mod
---@field name string
---@field key string the same for two mods that are one
---@field prefix string goes before a file's name in messages
---@field list fun(): string[] the files to run, in order
---@field read fun(file: string): string?
---@field find fun(name: string): Mod what `use` means here
---@field folder? string on disk
---@field path? string on disk: the folder, or the one file
---@field shipped? string its path below the installation, if it came with wgsim
---@field base? boolean the base rules, or the presentation
---@field ours? boolean a base whose later names give way to those of mods
---@field presents? boolean the presentation
---@field joined? boolean it was first given to `resume`
---@field run? string[] what `list` gave when it was loaded
---@field files? table<string, string> the text of each file that loading read
---@field uses? table<string, Mod> what each `use` found

---The folder that holds rules/, scripts/ and mods/.
mods.ROOT = precompiled.root

---@param path string
---@param most? integer bytes
---@return string? text, string? problem
function mods.read_file(path, most)
  most = most or MAX_FILE_BYTES
  local file, problem = io.open(path, "rb")
  if not file then return nil, problem end
  -- In pieces, because read allocates all that it is asked for, and a pipe has no size.
  local pieces, size = {}, 0
  repeat
    local piece
    piece, problem = file:read(PIECE_BYTES)
    pieces[#pieces + 1], size = piece, size + #(piece or "")
  until not piece or size > most
  file:close()
  if problem then return nil, ("%s: %s"):format(path, problem) end
  if size > most then return nil, ("%s is over %d MB"):format(path, most >> 20) end
  return table.concat(pieces)
end

---@param folder string
---@return string[] names sorted, without hidden files and editors' leftovers
local function names_in(folder)
  local names = {}
  local ok, iterate, state = pcall(lfs.dir, folder)
  if not ok then errors.fail(iterate) end
  for name in iterate, state do
    if not name:find("^[.#]") then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

---A mod's busted specs, which `wgsim test` runs, are no part of its rules. Outside a spec folder, a rule file may
---happen to have such a name.
---@param path string
---@param file string its path inside the mod
---@return boolean
local function is_spec(path, file)
  if not file:find("_spec%.lua$") then return false end
  local text = "\n" .. (lfs.attributes(path, "mode") == "file" and mods.read_file(path) or "")
  return (("/" .. file):find("/spec/") or text:find("\n%s*describe%s*%(") or text:find("\n%s*it%s*%(")) ~= nil
end

---@param folder string
---@param prefix string
---@param found string[]
---@param depth integer
---@return string[]
local function lua_files(folder, prefix, found, depth)
  if depth > MAX_DEPTH then errors.fail(("%s: folders are nested over %d deep"):format(folder, MAX_DEPTH)) end
  for _, name in ipairs(names_in(folder)) do
    local path = folder .. "/" .. name
    if name:lower():find("%.lua$") then
      found[#found + 1] = not is_spec(path, prefix .. name) and prefix .. name or nil
    elseif lfs.attributes(path, "mode") == "directory" then
      lua_files(path, prefix .. name .. "/", found, depth + 1)
    end
  end
  return found
end

---@param folder string
---@return string[] files below it, in the order in which they load
function mods.lua_files(folder)
  return lua_files(folder, "", {}, 1)
end

---Hears of each file or folder before it is looked for. --watch replaces it.
---@type fun(path: string)
mods.observe = function() end

---@param path string
---@return string?
local function identity(path)
  local attributes = lfs.attributes(path)
  return attributes and attributes.dev .. ":" .. attributes.ino
end

---@param path string
---@param key string
---@return string?
local function shipped_path(path, key)
  local name = path:match("[^/]*$")
  for _, candidate in ipairs { "rules", "scripts/" .. name, "mods/" .. name } do
    if identity(mods.ROOT .. "/" .. candidate) == key then return candidate end
  end
end

---@param path string
---@return Mod?
function mods.open(path)
  path = path:gsub("(.)/+$", "%1")
  mods.observe(path)
  local key = identity(path)
  if not key then return nil end
  local is_folder, shipped = lfs.attributes(path, "mode") == "directory", shipped_path(path, key)
  local folder, file = is_folder and path or path:match("^(.*)/") or ".", path:match("[^/]*$")
  local label = shipped or path
  return {
    name = file:gsub("%.[Ll][Uu][Aa]$", ""),
    key = key,
    path = path,
    folder = folder,
    shipped = shipped,
    prefix = is_folder and label .. "/" or label:match("^.*/") or "",
    list = function()
      local files = is_folder and mods.lua_files(folder) or { file }
      if #files == 0 then errors.fail(("%s holds no .lua files"):format(path)) end
      return files
    end,
    read = function(name)
      mods.observe(folder .. "/" .. name)
      local small = precompiled.read_small(folder .. "/" .. name)
      if small or not lfs.attributes(folder .. "/" .. name, "mode") then return small end
      local text, problem = mods.read_file(folder .. "/" .. name)
      return text or errors.fail("cannot read " .. problem)
    end,
    find = function(name)
      local beside = (is_folder and path .. "/.." or folder) .. "/" .. name
      if is_folder and not file:find("^%.%.?$") then beside = (path:match("^.*/") or "") .. name end
      for _, candidate in ipairs { beside .. ".lua", beside } do
        local mod = mods.open(candidate)
        if mod and mod.key ~= key then return mod end
      end
      return mods.shipped(name, "scripts") or mods.shipped(name, "mods")
        or errors.raise('there is no script or mod "%s" beside this one or among the shipped.%s', name,
          suggest(name, mods.shipped_names("scripts", "mods")))
    end,
  }
end

---@param name string
---@param folder "scripts"|"mods"
---@return Mod?
function mods.shipped(name, folder)
  name = name:gsub("/+$", ""):gsub("^%./", ""):gsub("^" .. folder .. "/", "")
  if name == "" or name:find("^%.") or name:find("/") then return nil end
  local path = ("%s/%s/%s"):format(mods.ROOT, folder, name)
  return mods.open(path .. ".lua") or mods.open(path)
end

---@param ... "scripts"|"mods"
---@return string[]
function mods.shipped_names(...)
  local names = {}
  for _, folder in ipairs { ... } do
    local path = mods.ROOT .. "/" .. folder
    for _, name in ipairs(identity(path) and names_in(path) or {}) do names[#names + 1] = name:gsub("%.lua$", "") end
  end
  return names
end

---A script or mod named on the command line: where given, or else among the shipped.
---@param path string
---@param folder "scripts"|"mods"
---@return Mod
function mods.named(path, folder)
  local is_script = folder == "scripts"
  local stray_folder = is_script and lfs.attributes(path, "mode") == "directory"
  local mod = not stray_folder and mods.open(path) or mods.open(path .. ".lua") or mods.shipped(path, folder)
    or mods.open(path) or mods.shipped(path, is_script and "mods" or "scripts")
  if mod then return mod end
  local hint = suggest((path:match("[^/]*$"):gsub("%.lua$", "")), mods.shipped_names(folder))
  return errors.fail(("cannot find the %s %s.%s"):format(is_script and "script" or "mod", path, hint)) --[[@as Mod]]
end

---@param folder? string
---@return Mod
function mods.base(folder)
  local mod = mods.open(folder or mods.ROOT .. "/rules")
  if not mod then return errors.fail("cannot find the rules in " .. (folder or mods.ROOT)) --[[@as Mod]] end
  mod.base = true
  return mod
end

---What shows a world. It always comes from this release, so that its fixes reach old worlds.
---@return Mod
function mods.presentation()
  local mod = mods.base(mods.ROOT .. "/src/present")
  mod.prefix, mod.shipped, mod.presents, mod.ours = "src/present/", "src/present", true, true
  return mod
end

return mods
