-- Finds mistakes in the text of rule files: those that Lua hides, and those in functions that have not yet run.
local edits = require("wgsim.rules.edits")
local errors = require("wgsim.runtime.errors")
local globals_of = require("wgsim.rules.globals")
local suggest = require("wgsim.util.suggest")
local tokens_of = require("wgsim.rules.tokens")
local worlds = require("wgsim.world.world")

local lint = {}

---@alias Thoroughness boolean|"shipped too"

---@param words string
---@return table<string, boolean>
local function set(words)
  local members = {}
  for word in words:gmatch("%S+") do members[word] = true end
  return members
end

-- A larger file is data that a program wrote.
local MAX_BYTES = 1 << 19
local GEOMETRY = set "x y u v here disk_size"
local OPERATORS = set "+ - * / % ^ .. & | ~ << >> #"
local OPENS_VALUE = set "( , = { return if elseif while until"
local CONTINUES = set '[ ( { " .'
local NESTING = { ["("] = 1, ["{"] = 1, ["["] = 1, [")"] = -1, ["}"] = -1, ["]"] = -1 }
local WHOLE_MAP = "Test one hex with [cell], or choose for every hex with where(mask, a, b)"
local RULE_AND_NAME = "this layer holds rules, which never equal text: compare its .name"
local COMPLAINTS = {
  ["=="] = "== on a layer is always false: write :is(...), or test one hex with [cell]",
  ["~="] = "~= on a layer is always true: write :ne(...), or test one hex with [cell]",
  ["and"] = '"and" ignores the layer before it: write & between masks, or test one hex with [cell]',
  ["or"] = '"or" ignores what follows a layer: write | between masks, or test one hex with [cell]',
  ["not"] = '"not" of a layer is always false: write ~ before a mask, or test one hex with [cell]',
  ["then"] = "a layer always counts as true. " .. WHOLE_MAP,
  ["<"] = "< does not work on a layer: write :lt(...)", ["<="] = "<= does not work on a layer: write :le(...)",
  [">"] = "> does not work on a layer: write :gt(...)", [">="] = ">= does not work on a layer: write :ge(...)",
}

---@param word fun(index: integer): string
---@param index integer of an opening bracket
---@return integer index of the token after its partner
local function skip_brackets(word, index)
  local depth = 0
  repeat
    depth, index = depth + (NESTING[word(index)] or 0), index + 1
  until depth <= 0
  return index
end

---Fields and method calls of an expression are expressions too.
---@param word fun(index: integer): string
---@param index integer just after `world.LAYER`
---@return integer index of the first token after them
local function skip_chain(word, index)
  while word(index) == "." or word(index) == ":" do
    index = word(index) == ":" and skip_brackets(word, index + 2) or index + 2
  end
  return index
end

---@param before string
---@param after string
---@param other string the token after that
---@return string?
local function misuse(before, after, other)
  if CONTINUES[after] or OPERATORS[before] then return nil end
  if before == "not" then return COMPLAINTS["not"] end
  local literal = other == '"' or other == "-" or other == "true" or other == "false" or other:find("^%.?%d")
  if before == "==" or before == "~=" then return nil end
  if (after == "==" or after == "~=") and not (literal or other == "rules") then return nil end
  -- `test and layer or other` is sound Lua.
  if after == "or" and not OPENS_VALUE[before] then return nil end
  return COMPLAINTS[after]
end

---Calls `visit` for every `world.NAME`, `world:NAME`, `tuning.NAME` and `rules.NAME`.
---@param source string
---@param visit fun(word: (fun(offset: integer): string)): string? returns a complaint; offsets are from the first name
---@param warnings Problem[]
local function scan(source, visit, warnings)
  local tokens, at = tokens_of(errors.sources[source]), 0
  local function word(offset) return tokens[at + offset] and tokens[at + offset].text or "" end
  for index, token in ipairs(tokens) do
    at = index
    local complaint = (word(1) == "." or word(1) == ":") and word(-1) ~= "." and visit(word)
    if complaint then
      warnings[#warnings + 1] = { source = source, line = token.line, message = "warning: " .. complaint }
    end
  end
end

---@param mod Mod
---@param thorough? Thoroughness
---@return string[] sources its files' chunk names
local function sources_of(mod, thorough)
  local sources = {}
  for file, text in pairs(mod.files) do
    local source = "@" .. mod.prefix .. file
    -- What wgsim ships was checked before its release.
    local is_checked = thorough ~= "shipped too"
      and (mod.presents or mod.base and require("shipped.hashes")[file] == edits.hash(text))
    if errors.sources[source] and #text <= MAX_BYTES and not is_checked then sources[#sources + 1] = source end
  end
  table.sort(sources)
  return sources
end

---Lua's own operators on a layer give no error, and a wrong world.
---@param ruleset Ruleset
---@param source string
---@param warnings Problem[]
local function check_operators(ruleset, source, warnings)
  scan(source, function(word)
    if word(0) ~= "world" or not (ruleset.domains.layer.ids[word(2)] or GEOMETRY[word(2)]) then return nil end
    local layer = ruleset.domains.layer.ids[word(2)] and ruleset.lists.layer[word(2)]
    if layer and layer.of and word(3) == "[" then
      local stop = skip_brackets(word, 3)
      return (word(stop) == "==" or word(stop) == "~=") and word(stop + 1) == '"' and RULE_AND_NAME or nil
    end
    local stop = skip_chain(word, 3)
    return misuse(word(-1), word(stop), word(stop + 1))
  end, warnings)
end

---Only warnings, since a mod may ask `defined` before it uses another's rules.
---@param ruleset Ruleset
---@param source string
---@param members table<string, any> what a world has
---@param warnings Problem[]
local function check_names(ruleset, source, members, warnings)
  local tunings, shadowed = ruleset.domains.tuning, {}
  for _, name in ipairs { "rules", "tuning" } do shadowed[name] = true end
  for _, use in ipairs(globals_of(errors.sources[source])) do shadowed[use.name] = false end
  scan(source, function(word)
    local name, owner = word(2), not shadowed[word(0)] and word(0)
    if owner == "world" and not members[name] and not name:find("^_") then
      return ('the world has no "%s".%s'):format(name, suggest(name, members))
    elseif owner == "rules" and not ruleset.domains[name] then
      return ('there is no kind of rule called "%s".%s'):format(name, suggest(name, ruleset.domains))
    elseif owner == "tuning" and not tunings.was_removed(name) then
      return ('there is no tuning "%s".%s'):format(name, suggest(name, tunings.names))
    end
  end, warnings)
end

---@param env table a mod's globals, which raise the error that a run would
---@param source string
---@param problems Problem[]
local function check_globals(env, source, problems)
  local reported = {}
  for _, problem in ipairs(problems) do
    if problem.source == source then reported[problem.message:match('^"(.-)" is not ') or ""] = true end
  end
  for _, use in ipairs(globals_of(errors.sources[source])) do
    if rawget(env, use.name) == nil and not reported[use.name] then
      local _, message = pcall(function()
        if use.sets then env[use.name] = true end
        return env[use.name]
      end)
      problems[#problems + 1], reported[use.name] = { source = source, line = use.line, message = message }, true
    end
  end
end

---@param mod Mod
---@param env table
---@param problems Problem[]
---@param thorough Thoroughness
function lint.globals(mod, env, problems, thorough)
  for _, source in ipairs(sources_of(mod, thorough)) do check_globals(env, source, problems) end
end

---@param ruleset Ruleset
---@param mod Mod
---@param thorough? Thoroughness also for what a run would report when it got there
function lint.warn(ruleset, mod, thorough)
  local warnings, members = ruleset.registry.warnings, worlds.check(ruleset)
  for _, source in ipairs(sources_of(mod, thorough)) do
    check_operators(ruleset, source, warnings)
    if thorough then check_names(ruleset, source, members, warnings) end
  end
end

return lint
