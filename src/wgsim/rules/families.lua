-- The base rules are families: folders with a manifest each. This finds which are on, and the order of their files.
local errors = require("wgsim.runtime.errors")
local manifest = require("wgsim.rules.manifest")
local stable = require("wgsim.util.stable")

local families = {}

---@param file string a path in the base rules
---@return string
function families.of(file)
  return file:match("^[^/]*")
end

---@param base Mod
---@return table<string, Manifest> manifests by folder; none if these rules are a plain folder of Lua
function families.read(base)
  local manifests, seen = {}, {}
  for _, file in ipairs(base.run) do
    local path = families.of(file) .. "/" .. manifest.FILE
    if file:find("/") and not seen[path] then
      seen[path], base.files[path] = true, base.read(path)
      manifests[families.of(file)] = base.files[path] and manifest.read(base.files[path], base.prefix .. path)
    end
  end
  return manifests
end

---A family is also off when one that it requires is off or missing.
---@param manifests table<string, Manifest>
---@param off table<string, string> why each family is off; it gains the others
---@return string[] order of those that are on
function families.order(manifests, off)
  local order, states = {}, {}
  local function visit(name)
    if states[name] or not manifests[name] then return end
    states[name] = "open"
    for _, needed in ipairs(manifests[name].requires) do
      if states[needed.name] == "open" then
        errors.raise_at(needed.place, ("the families %s and %s require each other"):format(name, needed.name))
      end
      visit(needed.name)
      if off[needed.name] or not manifests[needed.name] then
        off[name] = off[name] or ("requires %s, which %s"):format(needed.name, off[needed.name] or "is missing")
      end
    end
    for _, wanted in ipairs(manifests[name].optional) do visit(wanted.name) end
    states[name], order[#order + 1] = "done", not off[name] and name or nil
  end
  for name in stable.pairs(manifests) do visit(name) end
  return order
end

---Files in a lazy/ folder define nothing, and load only when a running rule needs them.
---@param file string
---@return boolean
function families.is_lazy(file)
  return file:find("/lazy/", 1, true) ~= nil
end

---Files of no family load last.
---@param files string[]
---@param manifests table<string, Manifest>
---@param order string[]
---@return string[] deciding the files that make the world
---@return string[] looks those that only say how it is shown
function families.files(files, manifests, order)
  local groups, others, deciding, looks = {}, {}, {}, {}
  for name in pairs(manifests) do groups[name] = {} end
  for _, file in ipairs(files) do table.insert(groups[families.of(file)] or others, file) end
  for place = 1, #order + 1 do
    for _, file in ipairs(groups[order[place]] or others) do
      local list = file:find("^[^/]+/look[./]") and looks or deciding
      list[#list + 1] = not families.is_lazy(file) and file or nil
    end
  end
  return deciding, looks
end

return families
