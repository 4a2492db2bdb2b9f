-- The mods of one run, with all that they require: what loads before what, and whether they fit together.
local edits = require("wgsim.rules.edits")
local errors = require("wgsim.runtime.errors")
local manifest = require("wgsim.rules.manifest")
local mods = require("wgsim.rules.mod")
local stable = require("wgsim.util.stable")
local version = require("wgsim.version")

---@class Packages
---@field base? Mod
---@field all Mod[] in the order in which they were met
---@field by_key table<string, Mod>
---@field resolved table<Mod, true>
local Packages = {}
Packages.__index = Packages

---@param base? Mod
---@param given Mod[] the script and the mods of the command line
---@return Packages
function Packages.new(base, given)
  local self = setmetatable({ base = base, all = {}, by_key = {}, resolved = {} }, Packages)
  for _, mod in ipairs(given) do self:meet(mod) end
  for _, mod in ipairs(given) do self:add(mod, {}) end
  return self
end

---@param mod Mod
---@return Mod mod or the same one as met before
function Packages:meet(mod)
  if self.by_key[mod.key] then return self.by_key[mod.key] end
  local twin = mod.manifest and self:named(mod.name)
  if twin and twin.manifest then
    errors.fail(('%s and %s are both the mod "%s": leave one out')
      :format(twin.path or "the save's", mod.path or "the save's", mod.name))
  end
  self.by_key[mod.key], self.all[#self.all + 1] = mod, mod
  local text = mod.manifest and mod.read(manifest.FILE)
  mod.files, mod.uses, mod.run = text and { [manifest.FILE] = text } or {}, {}, mod.list()
  mod.edits = edits.of_mod(mod, self.base)
  return mod
end

---@param name string
---@param but? Mod
---@return Mod?
function Packages:named(name, but)
  for _, mod in ipairs(self.all) do
    if mod.name == name and mod ~= but then return mod end
  end
end

---What a name means to a mod: another mod of this run, or else one that it can find.
---@param mod Mod
---@param name string
---@return Mod?
function Packages:find(mod, name)
  -- What came with wgsim, or lies in a save, must not be replaced by another mod of the same name.
  local is_fixed = mod.shipped or mod.saved
  local found = is_fixed and mod.find(name) or self:named(name, mod) or not is_fixed and mod.find(name) or nil
  return found and self:meet(found)
end

---@param name string
---@return boolean
function Packages:is_family(name)
  return self.base ~= nil and self.base.read(name .. "/" .. manifest.FILE) ~= nil or mods.ships("(families)", name)
end

---Finds what a mod requires, and what those require.
---@param mod Mod
---@param chain table the names of those that are waiting for it, and by each of those mods its place
---@return Mod
function Packages:add(mod, chain)
  mod = self:meet(mod)
  if self.resolved[mod] or not mod.manifest then return mod end
  chain[#chain + 1], chain[mod] = mod.name, #chain + 1
  for _, needed in ipairs(mod.manifest.requires) do
    local other = self:named(needed.name, mod) or not self:is_family(needed.name) and self:find(mod, needed.name)
    if needed.name == mod.name and not self:is_family(mod.name) then other = mod end
    if chain[other] then
      errors.raise_at(needed.place, ("these mods require each other in a circle: %s requires %s")
        :format(table.concat(chain, " requires ", chain[other]), needed.name))
    elseif other then
      mod.uses[needed.name] = self:add(other, chain)
    elseif not self:is_family(needed.name) then
      local reason = mods.not_found(needed.name, mod)
      errors.raise_at(needed.place, ("%s requires %s, but %s"):format(mod.name, needed.text, reason))
    end
  end
  chain[#chain], chain[mod], self.resolved[mod] = nil, nil, true
  return mod
end

---@param mod Mod
---@return Mod[] earlier those that must load before it
function Packages:before(mod)
  local earlier = {}
  for _, needed in ipairs(mod.manifest and mod.manifest.requires or {}) do
    earlier[#earlier + 1] = mod.uses[needed.name]
  end
  for _, wanted in ipairs(mod.manifest and mod.manifest.optional or {}) do
    local other = self:named(wanted.name, mod)
    if other and not mods.builds_on(other, mod) then earlier[#earlier + 1], mod.uses[wanted.name] = other, other end
  end
  return earlier
end

---@param saved table<string, Edit> those that a save holds, which give way
---@return table<string, Edit>
function Packages:edits(saved)
  local chosen = {}
  for file, edit in pairs(saved) do chosen[file] = edit end
  for _, mod in ipairs(self.all) do
    for file, edit in stable.pairs(mod.edits) do
      local other = chosen[file] and chosen[file].mod
      if not other or mods.builds_on(mod, other) then
        chosen[file] = edit
      elseif not mods.builds_on(other, mod) and edit.text ~= chosen[file].text then
        errors.raise_at({ source = "@" .. mod.prefix .. edits.FOLDER .. file }, ("%s and %s both replace %s. Leave one "
          .. "out, or let the one that should win require the other"):format(other.name, mod.name, file))
      end
    end
  end
  return chosen
end

---@param mod Mod
---@param on table<string, boolean> the families
---@param off table<string, string> why each of the others is off
---@param complain fun(place: Place, format: string, ...: any)
function Packages:check_one(mod, on, off, complain)
  local own = mod.manifest --[[@as Manifest]]
  if own.wgsim and manifest.compare(version, own.wgsim) < 0 then
    complain(own.place_of("wgsim"), "%s needs wgsim %s or later, and this is %s", mod.name, own.wgsim, version)
  end
  for _, field in ipairs { "requires", "optional", "conflicts" } do
    for _, relation in ipairs(own[field]) do
      local other = self:named(relation.name, mod)
      local present, has = other or on[relation.name], version ---@type any, string?
      if other then has = other.manifest and other.manifest.version end
      if field == "conflicts" then
        if present and manifest.allows(relation, has) then
          complain(relation.place, "%s conflicts with %s: %s", mod.name, relation.text,
            other and "leave one of them out" or ('add remove.family "%s" to it'):format(relation.name))
        end
      elseif present and not manifest.allows(relation, has) then
        complain(relation.place, "%s needs %s, but %s %s", mod.name, relation.text,
          other and other.path or relation.name, has and "is version " .. has or "states no version")
      elseif not present and field == "requires" then
        complain(relation.place, "%s requires the family %s, which %s", mod.name, relation.name,
          off[relation.name] or "these rules lack")
      end
    end
  end
end

---@param on table<string, boolean>
---@param off table<string, string>
---@return Problem[]
function Packages:problems(on, off)
  local problems = {}
  local function complain(place, format, ...)
    problems[#problems + 1] = { source = place.source, line = place.line, message = format:format(...) }
  end
  for _, mod in ipairs(self.all) do
    if mod.manifest then self:check_one(mod, on, off, complain) end
  end
  return problems
end

return Packages
