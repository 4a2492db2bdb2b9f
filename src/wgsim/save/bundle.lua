-- What a save holds of its rules: all that did not come from the installation, with no path of this machine in it.
local core = require("wgsim.core")
local edits = require("wgsim.rules.edits")
local json = require("wgsim.util.json")
local mods = require("wgsim.rules.mod")
local stable = require("wgsim.util.stable")

local bundle = {}

---@class BundledMod
---@field name string
---@field prefix string
---@field run string[] its Lua files, in order
---@field files table<string, string>
---@field uses table<string, integer>
---@field joined? boolean

---Numbers are places in `mods`.
---@class Bundle
---@field mods BundledMod[] in the order of loading
---@field base? integer only for rules with no families
---@field script? integer
---@field given integer[] the mods of the command line
---@field families string[] those that are on
---@field edits table<string, Edit> the base files that its user edited
---@field tuned table<string, any> what --set gave to tunings
---@field shipped? string a hash of the other base files, to tell worlds apart by

---A running rule may yet require a file that loading did not.
---@param mod Mod
---@return table<string, string>
local function reachable_files(mod)
  local files, unread = {}, {}
  for file, text in pairs(mod.files) do files[file], unread[#unread + 1] = text, text end
  for _, file in ipairs(mod.run) do files[file] = files[file] or mod.read(file) end
  while #unread > 0 and not mod.base do
    for name in table.remove(unread):gmatch("require[%s(]*[\"']([%w_%-\128-\255][%w_.%-\128-\255]*)[\"']") do
      local file = name:gsub("%.", "/") .. ".lua"
      if not files[file] then
        files[file] = mod.read(file)
        unread[#unread + 1] = files[file]
      end
    end
  end
  return files
end

---Messages tell files apart by prefix and name, so no two mods may share both.
---@param mod Mod
---@param place integer
---@param taken table<string, true>
---@return string
local function portable_prefix(mod, place, taken)
  local prefix = mod.prefix
  if mod.path and not mod.shipped then
    prefix = mod.path ~= mod.folder and "" or mod.base and "rules/" or mod.name .. "/"
  end
  for _, file in ipairs(mod.run) do
    if taken[prefix .. file] then prefix = ("%d/%s"):format(place, prefix) end
  end
  for _, file in ipairs(mod.run) do taken[prefix .. file] = true end
  return prefix
end

---@return string
local function shipped_hash()
  local sum = 0
  for file, hash in pairs(require("shipped.hashes")) do sum = sum + core.hash(file, hash) end
  return ("%016x"):format(sum)
end

---@param ruleset Ruleset
---@return Bundle
function bundle.of(ruleset)
  local kept, places, taken, result = {}, {}, {}, { mods = {}, given = {}, edits = {}, families = {} }
  result.tuned = ruleset.tuned
  for name, is_on in stable.pairs(ruleset.families) do result.families[#result.families + 1] = is_on and name or nil end
  if next(ruleset.families) then result.edits, result.shipped = edits.of_base(ruleset), shipped_hash() end
  for _, mod in ipairs(ruleset.loaded) do
    if not (mod.base and result.shipped) then kept[#kept + 1], places[mod] = mod, #kept + 1 end
  end
  for place, mod in ipairs(kept) do
    local uses = {}
    for name, used in pairs(mod.uses) do uses[name] = places[used] end
    result.mods[place] = {
      name = mod.base and "rules" or mod.name, prefix = portable_prefix(mod, place, taken), run = mod.run,
      files = reachable_files(mod), uses = uses, joined = mod.joined,
    }
  end
  for index, mod in ipairs(ruleset.mods) do result.given[index] = places[mod] end
  result.base, result.script = places[ruleset.base], places[ruleset.script]
  return result
end

---@param rules Bundle
---@return string hash of every file's name and text, in hexadecimal
function bundle.hash(rules)
  local hash = core.hash(rules.shipped or "", json.encode { rules.families, rules.tuned })
  for file, edit in stable.pairs(rules.edits) do hash = core.hash(hash, file, edit.text or "") end
  for _, mod in ipairs(rules.mods) do
    for file, text in stable.pairs(mod.files) do hash = core.hash(hash, file, text) end
  end
  return ("%016x"):format(hash)
end

---A mod that has the name of a saved one takes its place. The others load last.
---@param rules Bundle
---@param more Mod[]
---@return Parts parts for the loader
---@return string[] replaced names
function bundle.parts(rules, more)
  local saved_mods, given, places, replaced = {}, {}, {}, {}
  for place, saved in ipairs(rules.mods) do
    local mod = {
      name = saved.name, key = "saved " .. place, prefix = saved.prefix, base = place == rules.base, saved = true,
      joined = saved.joined == true or nil,
      list = function() return saved.run end,
      read = function(file) return saved.files[file] end,
      find = function(name) return saved_mods[saved.uses[name]] end,
    }
    if place ~= rules.base then places[saved.name] = places[saved.name] or place end
    saved_mods[place] = mods.with_manifest(mod)
  end
  local added, kept_edits = {}, rules.edits
  for _, mod in ipairs(more) do
    local place, find = places[mod.name], mod.find
    if mod.name == edits.UNPACKED then kept_edits = {} end
    local uses = place and rules.mods[place].uses or {}
    mod.find = function(name) return saved_mods[uses[name] or places[name]] or find(name) end
    mod.joined = not place or saved_mods[place].joined
    if place then saved_mods[place], replaced[#replaced + 1] = mod, mod.name else added[#added + 1] = mod end
  end
  for index, place in ipairs(rules.given) do given[index] = saved_mods[place] end
  table.move(added, 1, #added, #given + 1, given)
  local families = {}
  for _, name in ipairs(rules.families) do families[name] = true end
  return {
    base = saved_mods[rules.base] or rules.shipped and mods.base() or nil, script = saved_mods[rules.script],
    mods = given, families = families, edits = kept_edits, tuned = rules.tuned,
  }, replaced
end

return bundle
