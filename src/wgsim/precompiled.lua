-- Bytecode that the build made from the engine and the base rules, which halves the start-up. It is used only for a
-- file whose text is still exactly the same, so an edit needs no rebuild. No other bytecode is ever loaded.
local precompiled = {}

---The folder that holds src/, rules/, scripts/ and mods/.
precompiled.root = debug.getinfo(1, "S").source:match("^@(.*)/src/wgsim/precompiled%.lua$") or "."

local archive, places = "", {}

---@param path string
---@return string?
local function read(path)
  local file <close> = io.open(path, "rb")
  local size = file and file:seek("end")
  return file and size and file:seek("set") and file:read(size) or nil
end

---@param name string the file's path below the root
---@param text string
---@param env table
---@return function?
function precompiled.load(name, text, env)
  if not places[name] then return nil end
  local original, bytecode = string.unpack("s4s4", archive, places[name])
  return original == text and load(bytecode, name, "b", env) or nil
end

---@param module string
---@return function?
local function find_module(module)
  local name = "src/" .. module:gsub("%.", "/") .. ".lua"
  local text = module:find("^wgsim%.") and read(precompiled.root .. "/" .. name)
  return text and (precompiled.load(name, text, _G) or assert(load(text, "@" .. name, "t"))) or nil
end

---@param path string of the archive, which need not exist
function precompiled.open(path)
  archive = read(path) or ""
  local position = 1
  while position < #archive do
    local name, after_name = string.unpack("s4", archive, position)
    places[name], position = after_name, after_name
    for _ = 1, 2 do position = position + 4 + string.unpack("I4", archive, position) end
  end
  table.insert(package.searchers, 2, find_module)
end

return precompiled
