-- Bytecode that the build made from the engine, argparse and the base rules, which halves the start-up. It is used only
-- for a file whose text is still exactly the same, so an edit needs no rebuild. No other bytecode is ever loaded.
local precompiled = {}

---The folder that holds src/, rules/, scripts/ and mods/.
precompiled.root = debug.getinfo(1, "S").source:match("^@(.*)/src/wgsim/precompiled%.lua$") or "."

local host = package.loaded["wgsim.host"]

---@param path string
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
  local text = module:find("^wgsim%.") and read(precompiled.root .. "/" .. name)
  return text and (precompiled.load(name, text, _G) or assert(load(text, "@" .. name, "t"))) or nil
end

---@param path string of the archive, which need not exist
function precompiled.open(path)
  host.open_archive(path)
  table.insert(package.searchers, 2, find_module)
end

return precompiled
