-- A mod is a file, a folder or a zip of Lua. The base rules and map scripts are mods too.
local errors = require("wgsim.runtime.errors")
local host_facts = require("wgsim.runtime.host_facts")
local lfs = require("lfs")
local manifest = require("wgsim.rules.manifest")
local precompiled = require("wgsim.runtime.precompiled")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")

local mods = {}

local MAX_FILE_BYTES, PIECE_BYTES, MAX_DEPTH = 64 << 20, 1 << 16, 16
local SPEC_ENDING = "_spec.lua"

---Loading reads a mod only through these fields, so one can as well come from a save.
---@class Mod
---@field name string
---@field key string the same for two mods that are one
---@field prefix string goes before a file's name in messages
---@field list fun(): string[] the files to run, in order
---@field read fun(file: string): string?
---@field find fun(name: string): Mod? what a name means here, if no mod of the run has it
---@field manifest? Manifest
---@field folder? string on disk
---@field path? string on disk: the folder, or the one file
---@field shipped? string its path below the installation, if it came with wgsim
---@field base? boolean the base rules, or the presentation
---@field saved? boolean it comes from a save
---@field presents? boolean the presentation
---@field joined? boolean it was first given to `resume`
---@field run? string[] what `list` gave when it was loaded
---@field files? table<string, string> the text of each file that loading read
---@field uses? table<string, Mod> what it requires, and what each `use` found
---@field edits? table<string, Edit> the base files that it replaces

---The folder that holds rules/, scripts/ and mods/.
mods.ROOT = precompiled.root
local PRESENTATION = mods.ROOT .. "/src/present"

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

---@param file string
---@return boolean
local function is_lua(file)
  return file:sub(-4):lower() == ".lua"
end

---A mod's busted specs, which `wgsim test` runs, are no part of its rules. Outside a spec folder, a rule file may
---happen to have such a name.
---@param file string its path inside the mod
---@param read fun(): string?
---@return boolean
local function is_rule_file(file, read)
  if file:sub(-#SPEC_ENDING) ~= SPEC_ENDING then return is_lua(file) end
  local text = "\n" .. (read() or "")
  return not (("/" .. file):find("/spec/") or text:find("\n%s*describe%s*%(") or text:find("\n%s*it%s*%("))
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
    if is_lua(name) then
      local file = prefix .. name
      found[#found + 1] = is_rule_file(file, function() return mods.read_file(path) end) and file or nil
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

---@param files string[]
---@return string[] files in the order of a folder's: what is in `look/` comes before `look.lua`
function mods.in_load_order(files)
  stable.sort(files, function(a, b) return a:gsub("/", "\1") < b:gsub("/", "\1") end)
  return files
end

---Called with each file or folder before it is looked for. --watch replaces it.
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

---@param mod Mod
---@return Mod mod with its manifest, if it has one
function mods.with_manifest(mod)
  local text = mod.read(manifest.FILE)
  mod.manifest = text and manifest.read(text, mod.prefix .. manifest.FILE)
  mod.name = mod.manifest and mod.manifest.name or mod.name
  return mod
end

---@param path string
---@return fun(): string[] list, fun(file: string): string? read
local function unzip(path)
  local files, problem = require("wgsim.zip").read(path)
  if not files then errors.fail(problem) end
  -- People zip a mod's folder as often as its contents.
  local top = (next(files) or ""):match("^[^/]*/") or ""
  for name in pairs(files) do
    if name:sub(1, #top) ~= top or top == "replace/" then top = "" end
  end
  return function()
    local found = {}
    for name, text in pairs(files) do
      local file = name:sub(#top + 1)
      found[#found + 1] = is_rule_file(file, function() return text end) and file or nil
    end
    return mods.in_load_order(found)
  end, function(file) return files[top .. file] end
end

---@param folder string
---@param name string
---@param but? string the key of a mod to pass over
---@return Mod?
local function open_in(folder, name, but)
  for _, ending in ipairs { ".lua", "", ".zip" } do
    local mod = identity(folder .. name .. ending) ~= (but or false) and mods.open(folder .. name .. ending)
    if mod then return mod end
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
  local label, is_zip = shipped or path, not is_folder and file:lower():find("%.zip$")
  local is_installed = shipped or path == PRESENTATION
  local function list() return is_folder and mods.lua_files(folder) or { file } end
  local function read(name)
    local whole_path = folder .. "/" .. name
    mods.observe(whole_path)
    local small = is_installed and precompiled.read_small(whole_path) or nil
    if small or not lfs.attributes(whole_path, "mode") then return small end
    local text, problem = mods.read_file(whole_path)
    return text or errors.fail("cannot read " .. problem)
  end
  if is_zip then list, read = unzip(path) end
  local mod = {
    name = file:gsub(is_zip and "....$" or "%.[Ll][Uu][Aa]$", ""), key = key, path = path, shipped = shipped,
    folder = is_zip and path or folder, prefix = (is_folder or is_zip) and label .. "/" or label:match("^.*/") or "",
    read = read,
  }
  function mod.list()
    local files = list()
    if #files == 0 and not mod.manifest then errors.fail(("%s holds no .lua files"):format(path)) end
    return files
  end
  function mod.find(name)
    local beside = is_folder and file:find("^%.%.?$") and path .. "/../" or path:match("^.*/") or ""
    return open_in(beside, name, key) or mods.shipped(name, "scripts") or mods.shipped(name, "mods")
      or mods.installed(name)
  end
  return (is_folder or is_zip) and mods.with_manifest(mod) or mod
end

---@return string? folder where the user keeps mods
local function user_folder()
  local data, home = os.getenv("XDG_DATA_HOME") or "", os.getenv("HOME")
  data = host_facts.data_folder or data:find("^/") and data or home and home .. "/.local/share" or ""
  return data ~= "" and data .. "/wgsim/mods" or nil
end

---@param name string
---@return Mod? mod in the user's folder: the file of that name, or else the latest whose manifest has it
function mods.installed(name)
  local folder = user_folder()
  if not (folder and identity(folder) and manifest.is_name(name)) then return nil end
  local best = open_in(folder .. "/", name)
  for _, entry in ipairs(best and {} or names_in(folder)) do
    -- A broken mod that is likely the one meant must say so. Any other is ignored.
    local ok, mod = errors.try(mods.open, folder .. "/" .. entry)
    if not ok and entry:sub(1, #name) == name then error(mod) end
    if ok and mod and mod.manifest and mod.name == name
      and not (best and manifest.compare(best.manifest.version or "0", mod.manifest.version or "0") >= 0) then
      best = mod
    end
  end
  return best
end

---@param name string
---@param asker Mod
---@return string words that say where a mod was looked for
function mods.not_found(name, asker)
  if asker.saved then return ('the save holds no mod "%s"'):format(name) end
  return ('there is no script or mod "%s" beside this one, among the shipped or in %s.%s')
    :format(name, user_folder() or "a mods folder", suggest(name, mods.shipped_names("scripts", "mods")))
end

---Whether a mod knows of another: it is that mod, or requires or `use`s it, directly or not.
---@param mod? Mod
---@param other? Mod
---@param seen? table<Mod, true>
---@return boolean
function mods.builds_on(mod, other, seen)
  if mod == other or other and other.base then return true end
  seen = seen or {}
  if not mod or seen[mod] then return false end
  seen[mod] = true
  for _, used in pairs(mod.uses or {}) do
    if mods.builds_on(used, other, seen) then return true end
  end
  return false
end

---@param group string a kind, or "(families)"
---@param name any
---@return boolean whether the base rules, as shipped, have that name
function mods.ships(group, name)
  local names = type(name) == "string" and name:find("^[%w_]+$") and require("shipped.names")[group]
  return names and names:find("%f[%w_]" .. name .. "%f[^%w_]") ~= nil or false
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

---A script or mod named on the command line: where given, among the shipped, or in the user's folder.
---@param path string
---@param folder "scripts"|"mods"
---@return Mod?
function mods.by_name(path, folder)
  local is_script = folder == "scripts"
  local stray_folder = is_script and lfs.attributes(path, "mode") == "directory"
  return not stray_folder and mods.open(path) or mods.open(path .. ".lua") or mods.shipped(path, folder)
    or mods.open(path) or mods.shipped(path, is_script and "mods" or "scripts") or mods.open(path .. ".zip")
    or mods.installed(path)
end

---@param path string
---@param folder "scripts"|"mods"
---@return Mod
function mods.named(path, folder)
  local mod, is_script = mods.by_name(path, folder), folder == "scripts"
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
  local mod = mods.base(PRESENTATION)
  mod.prefix, mod.shipped, mod.presents = "src/present/", "src/present", true
  return mod
end

return mods
