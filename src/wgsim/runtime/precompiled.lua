-- Bytecode that the build made from the engine, argparse and the base rules, which halves the start-up. It is used only
-- for a file whose text is still exactly the same, so an edit needs no rebuild. No other bytecode is ever loaded.
-- The build also lists the signatures of the rules that it has checked, which a run then need not check again.
local precompiled = {}

---The folder that holds src/, rules/, scripts/ and mods/.
precompiled.root = debug.getinfo(1, "S").source:match("^@(.*)/src/wgsim/runtime/precompiled%.lua$") or "."

local host = package.loaded["wgsim.host"]
local checked, engine_is_edited = "", false

---@param path string of one of the installation's own files
---@return string? text nil unless it is a small plain file that can be read
function precompiled.read_small(path)
  return host and host.read_small(path)
end

---@param path string
---@return string?
local function read(path)
  local text = precompiled.read_small(path)
  if text then return text end
  local file <close> = io.open(path, "rb")
  return file and file:read("a")
end

---@param name string the file's path below the root
---@param text string
---@param env table
---@return function?
function precompiled.load(name, text, env)
  return host and host.load_archived(name, text, env)
end

---@param module string
---@return function?
local function find_module(module)
  if module == "argparse" then
    local path = package.searchpath(module, package.path)
    return path and precompiled.load(path, read(path) or "", _G)
  end
  local name = "src/" .. module:gsub("%.", "/") .. ".lua"
  local text = (module:find("^wgsim%.") or module:find("^shipped%.")) and read(precompiled.root .. "/" .. name)
  if not text then return nil end
  local chunk = precompiled.load(name, text, _G)
  engine_is_edited = engine_is_edited or not chunk
  return chunk or assert(load(text, "@" .. name, "t"))
end

---@param signature? string of a ruleset
---@return boolean whether the build loaded just those rules, with this engine, and found no fault
function precompiled.was_checked(signature)
  return signature ~= nil and not engine_is_edited and checked:find(signature, 1, true) ~= nil
end

---@param folder string of the build's two files, which need not exist
function precompiled.open(folder)
  host.open_archive(folder .. "/precompiled.bin")
  checked = read(folder .. "/checked.bin") or ""
  table.insert(package.searchers, 2, find_module)
end

return precompiled
