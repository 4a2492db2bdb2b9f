-- The text of a ruleset as plain data, with no path of this machine in it, and the way back to mods.
local core = require("wgsim.core")
local errors = require("wgsim.errors")
local stable = require("wgsim.stable")

local bundle = {}

---@class BundledMod
---@field name string
---@field prefix string
---@field run string[] the files that loading runs
---@field files table<string, string>
---@field uses table<string, integer>
---@field joined? boolean

---Numbers are places in `mods`.
---@class Bundle
---@field mods BundledMod[] in the order of loading
---@field base? integer
---@field script? integer
---@field given integer[] the mods of the command line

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

---@param ruleset Ruleset
---@return Bundle
function bundle.of(ruleset)
  local kept, places, taken, result = {}, {}, {}, { mods = {}, given = {} }
  for _, mod in ipairs(ruleset.loaded) do
    if not mod.presents then kept[#kept + 1], places[mod] = mod, #kept + 1 end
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
  local hash = 0
  for _, mod in ipairs(rules.mods) do
    for file, text in stable.pairs(mod.files) do hash = core.hash(hash, file, text) end
  end
  return ("%016x"):format(hash)
end

---A mod that has the name of a saved one takes its place. The others load last.
---@param rules Bundle
---@param more Mod[]
---@return { base?: Mod, script?: Mod, mods: Mod[] } parts for the loader
---@return string[] replaced names
function bundle.parts(rules, more)
  local mods, given, places, replaced = {}, {}, {}, {}
  for place, saved in ipairs(rules.mods) do
    mods[place] = {
      name = saved.name, key = "saved " .. place, prefix = saved.prefix, base = place == rules.base,
      joined = saved.joined == true or nil,
      list = function() return saved.run end,
      read = function(file) return saved.files[file] end,
      find = function(name) return mods[saved.uses[name]] or errors.raise('the save holds no mod "%s"', name) end,
    }
    if place ~= rules.base then places[saved.name] = place end
  end
  local added = {}
  for _, mod in ipairs(more) do
    local place, find = places[mod.name], mod.find
    mod.find = function(name) return mods[places[name]] or find(name) end
    mod.joined = not place or mods[place].joined
    if place then mods[place], replaced[#replaced + 1] = mod, mod.name else added[#added + 1] = mod end
  end
  for index, place in ipairs(rules.given) do given[index] = mods[place] end
  table.move(added, 1, #added, #given + 1, given)
  return { base = mods[rules.base], script = mods[rules.script], mods = given }, replaced
end

return bundle
