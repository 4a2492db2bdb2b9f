-- Runs the files of the base rules, the script and the mods, and freezes what they declare.
local builtin = require("wgsim.rules.builtin")
local core = require("wgsim.core")
local edits = require("wgsim.rules.edits")
local errors = require("wgsim.runtime.errors")
local families = require("wgsim.rules.families")
local freeze = require("wgsim.rules.freeze")
local limits = require("wgsim.runtime.limits")
local mods = require("wgsim.rules.mod")
local Packages = require("wgsim.rules.packages")
local precompiled = require("wgsim.runtime.precompiled")
local ranges = require("wgsim.rules.ranges")
local record = require("wgsim.rules.record")
local registries = require("wgsim.rules.registry")
local running = require("wgsim.runtime.running")
local sandbox = require("wgsim.runtime.sandbox")
local set_tunings = require("wgsim.rules.set_tunings")
local settings = require("wgsim.world.settings")
local source = require("wgsim.rules.source")
local stable = require("wgsim.util.stable")
local suggest = require("wgsim.util.suggest")
local worlds = require("wgsim.world.world")

local loader = {}

---Everything that one run's rules are. Any number of worlds can be made from it.
---@class Ruleset: Frozen
---@field registry Registry
---@field base? Mod
---@field script? Mod
---@field mods Mod[] as given
---@field loaded Mod[] every mod that was loaded, with those that `use` found
---@field families table<string, boolean> those of the base rules, and whether each is on
---@field edits table<string, Edit> what takes the place of base files
---@field tuned table<string, any> the values that --set gave to tunings, by path
---@field signature? string stands for the files that ran and their order, if all is as it was built
---@field env table the base rules' environment
---@field print fun(line: string)

---@class Loading
---@field ruleset Ruleset
---@field globals table shared by all mods
---@field states table<string, { mod: Mod, env: table, results: table<string, any> }> by the mod's key
---@field presentation? Mod
---@field packages Packages
---@field off table<string, string> why each family is off
---@field as_built? string[] the files that have run, until one differs from the build's
---@field again? boolean a mod has changed which base files load, so loading must start again
---@field unseen? boolean nothing will be shown, so the presentation is left out
---@field broken? boolean a file did not run to its end
local Loading = {}
Loading.__index = Loading

local RUNNING = {}
local FOR_PRESENTATION = {
  ["wgsim.viewer.page"] = true, ["wgsim.viewer.tables"] = true, ["wgsim.past.past"] = true,
  ["wgsim.world.lifetime"] = true,
}

---@param mod Mod
---@param file string
---@return boolean found, any result
function Loading:run_file(mod, file)
  local state = self.states[mod.key]
  if state.results[file] == RUNNING then errors.raise("%s%s requires itself, through other files", mod.prefix, file) end
  if state.results[file] == nil then
    local text = state.mod.files[file] or mod.read(file)
    if not text then return false, nil end
    local edit = mod.base and not mod.presents and self.ruleset.edits[file]
    local label = edit and edit.mod and edit.mod.prefix .. edits.FOLDER .. file or mod.prefix .. file
    state.mod.files[file] = text
    local chunk, is_as_built = source.compile(text, label, state.env)
    if not is_as_built then self.as_built = nil end
    if self.as_built then table.insert(self.as_built, mod.base and label or "+" .. label) end
    errors.in_base["@" .. label] = mod.base and not edit
    state.results[file] = RUNNING
    local _ <close> = setmetatable({}, {
      __close = function()
        if state.results[file] == RUNNING then state.results[file] = nil end
      end,
    })
    local result = chunk()
    state.results[file] = result == nil or result
  end
  return true, state.results[file]
end

---@param mod Mod
---@param name any
---@return any
function Loading:require(mod, name)
  if mod.presents and FOR_PRESENTATION[name] then return (require(name)) end
  if type(name) ~= "string" or not ("." .. name):gsub("%.[%w_%-\128-\255]+", ""):find("^$") then
    errors.raise('require takes a name such as "folder.file", inside this mod, not %s', record.show(name))
  end
  local file, base = name:gsub("%.", "/") .. ".lua", self.ruleset.base
  if base and file:find("^rules/") and not mod.read(file) then
    if not mod.base then
      local place = errors.caller()
      table.insert(self.ruleset.registry.warnings, { source = place.source, line = place.line,
        message = ('warning: "%s" is private to the base rules, and may change in any release'):format(name) })
    end
    file = file:sub(#"rules/" + 1)
    mod = self.presentation and not base.read(file) and self.presentation.read(file) and self.presentation or base
  end
  local found, result = self:run_file(mod, file)
  if not found then errors.raise('cannot require "%s": there is no %s%s', name, mod.prefix, file) end
  return result
end

---@param mod Mod
---@return table
function Loading:environment(mod)
  local registry, answers = self.ruleset.registry, {}
  return sandbox.environment(self.globals, {
    define = registry:verb("define", mod),
    patch = registry:verb("patch", mod),
    remove = registry:verb("remove", mod),
    defined = function(kind, name)
      local answer = answers[kind] and answers[kind][name]
      if answer ~= nil then return answer end
      if name == nil then return registry:names(kind) end
      local rules, is_family = registry.kinds[kind], kind == "family" and not registry.kinds.kind.named.family
      local entry = rules and rules.named[name]
      answer = is_family and registry.families[name] == true or not is_family and entry ~= nil and not entry.removed
      if (rules or is_family) and registry.frozen and type(name) == "string" then
        answers[kind] = answers[kind] or {}
        answers[kind][name] = answer
      end
      return answer
    end,
    require = function(name) return self:require(mod, name) end,
    use = function(name)
      if registry.frozen then errors.raise("use works only while files load, not in a running rule") end
      if type(name) ~= "string" or not name:find("^[^./\\][^/\\]*$") then
        errors.raise('use takes the name of a script or mod, such as "standard", not %s', record.show(name))
      end
      local met = #self.packages.all
      local used = self.packages:find(mod, name)
      if not used then errors.raise("%s", mods.not_found(name, mod)) end
      mod.uses[name] = self:load(used --[[@as Mod]])
      for index = met + 1, #self.packages.all do
        if next(self.packages.all[index].edits) then self.again = true end
      end
    end,
  })
end

---@param mod Mod
function Loading:begin(mod)
  if mod.base then mod.files, mod.uses, mod.run = {}, {}, mod.list() end
  self.states[mod.key] = { mod = mod, env = self:environment(mod), results = {} }
  table.insert(self.ruleset.loaded, mod)
end

---Goes on after a file fails, so that one run reports them all.
---@param mod Mod
---@param files string[]
function Loading:run_files(mod, files)
  local registry = self.ruleset.registry
  for _, file in ipairs(files) do
    local place = { source = "@" .. mod.prefix .. file, line = 1 }
    local ok, result = errors.try(running.call, { place = place }, self.run_file, self, mod, file)
    if not ok then
      self.broken, registry.unfinished = true, nil
      local problem, last = result.problems[1], registry.problems[#registry.problems]
      if not last or errors.format(last) ~= errors.format(problem) then table.insert(registry.problems, problem) end
    elseif not result then
      registry:complain({}, "cannot read %s%s", mod.prefix, file)
    end
    registry:finish_statement()
  end
end

---@param mod Mod
---@return Mod mod or the same one as loaded before
function Loading:load(mod)
  mod = self.packages:add(mod, {})
  if self.states[mod.key] then return mod end
  self:begin(mod)
  for _, earlier in ipairs(self.packages:before(mod)) do self:load(earlier) end
  local files = {}
  for _, file in ipairs(mod.run) do
    files[#files + 1] = not mod.edits[file:match("^" .. edits.FOLDER .. "(.*)")] and file or nil
  end
  self:run_files(mod, files)
  return mod
end

---@param name string
---@param place Change
function Loading:remove_family(name, place)
  local registry = self.ruleset.registry
  if name == "terrain" or name == "common" then
    registry:complain(place, 'the family "%s" cannot be removed, since all the others need it', name)
  elseif registry.families[name] then
    self.off[name], self.again = "was removed at " .. errors.describe(place), true
  elseif registry.families[name] == nil and not mods.ships("(families)", name) then
    registry:complain(place, 'there is no family "%s".%s', name, suggest(name, registry.families))
  end
end

---Rules with no families are a game of someone's own, which brings its own exports.
---@param base Mod
---@param kept? table<string, true> the families that a save has
function Loading:load_base(base, kept)
  local registry = self.ruleset.registry
  self:begin(base)
  local manifests = families.read(base)
  if not next(manifests) then
    require("migrations.old_rules").refuse(base)
    return self:run_files(base, base.run)
  end
  for name in pairs(manifests) do
    registry.families[name] = false
    if kept and not kept[name] then self.off[name] = "this save lacks: --current-rules turns it on" end
  end
  local order = families.order(manifests, self.off)
  for _, name in ipairs(order) do registry.families[name] = true end
  registry.knows_shipped = true
  local deciding, looks = families.files(base.run, manifests, order)
  self:run_files(base, deciding)
  if self.unseen then return end
  self.presentation = mods.presentation()
  self:begin(self.presentation)
  local eager = {}
  for _, file in ipairs(self.presentation.run) do eager[#eager + 1] = not families.is_lazy(file) and file or nil end
  self:run_files(self.presentation, eager)
  self:run_files(base, looks)
end

---@param ruleset Ruleset
---@return table
local function rule_globals(ruleset)
  local registry, globals = ruleset.registry, sandbox.globals(function(line) ruleset.print(line) end)
  local lists, tunings = {}, {}
  globals.rules = record.view(lists, "rules", function(_, kind)
    if not registry.frozen then
      errors.raise("rules cannot be read while files load: read them inside a function, or use patch with a function")
    end
    local list = ruleset.lists[kind]
    if not list then
      errors.raise("there is no kind of rule called %s.%s", record.show(kind), suggest(kind, ruleset.lists))
    end
    lists[kind] = list
    return list
  end)
  debug.getmetatable(globals.rules).__pairs = function() return next, ruleset.lists end
  globals.tuning = record.view(tunings, "tuning", function(_, name)
    tunings[name] = ruleset.lists.tuning[name]
    return ruleset.lists.tuning[name]
  end)
  globals.ranged = ranges.new
  globals.unset = registries.UNSET
  function globals.defaults(values)
    if registry.frozen then errors.raise("defaults works only while files load, not in a running rule") end
    for name, value in stable.pairs(values) do registry.defaults[name] = { value = value, place = errors.caller() } end
  end
  return globals
end

---@class Parts
---@field base? Mod
---@field script? Mod
---@field mods? Mod[]
---@field thorough? Thoroughness
---@field unseen? boolean nothing will be shown, so the presentation is left out
---@field set? string[] as after --set
---@field families? table<string, true> from a save: the others stay off
---@field edits? table<string, Edit> from a save
---@field tuned? table<string, any> from a save
---@field stand_ins? fun(registry: Registry) makes loading lenient, and defines whatever a saved world then lacks

---@param parts Parts
---@param packages Packages
---@param off table<string, string>
---@return Loading
---@return string[] printed what the files printed, which counts only if loading does not start again
local function run_everything(parts, packages, off)
  local registry, chosen, printed = registries.new(), packages:edits(parts.edits or {}), {}
  local ruleset = {
    registry = registry, lists = {}, domains = {}, loaded = {}, mods = {}, env = {}, families = registry.families,
    edits = chosen, base = parts.base and edits.apply(parts.base, chosen),
    print = function(line) printed[#printed + 1] = line end,
  }
  local loading = setmetatable({
    ruleset = ruleset, globals = rule_globals(ruleset), states = {}, packages = packages, off = off,
    unseen = parts.unseen, as_built = {},
  }, Loading)
  registry.lenient, registry.strict = parts.stand_ins ~= nil, parts.thorough and true
  function registry.remove_family(...) loading:remove_family(...) end
  builtin(registry)
  if ruleset.base then loading:load_base(ruleset.base, parts.families) end
  ruleset.script = parts.script and loading:load(parts.script)
  for index, mod in ipairs(parts.mods or {}) do ruleset.mods[index] = loading:load(mod) end
  return loading, printed
end

---@param parts Parts
---@return Loading
local function run_until_settled(parts)
  local given, off = { parts.script }, {}
  table.move(parts.mods or {}, 1, #(parts.mods or {}), #given + 1, given)
  local packages = Packages.new(parts.base, given)
  local loading, printed
  repeat loading, printed = run_everything(parts, packages, off) until not loading.again
  local ruleset = loading.ruleset
  ruleset.print = print
  for _, line in ipairs(printed) do print(line) end
  -- Where these are wrong, the errors in the rules are only their consequences.
  local problems = packages:problems(ruleset.families, off)
  for file, edit in pairs(ruleset.edits) do
    if ruleset.families[families.of(file)] ~= false then
      problems[#problems + 1] = edits.problem(file, edit, parts.base)
    end
  end
  if problems[1] then ruleset.registry.problems, loading.broken = problems, true end
  return loading
end

---@param parts Parts
---@return Ruleset
function loader.load(parts)
  limits.start(0)
  local loading = run_until_settled(parts)
  local ruleset, registry = loading.ruleset, loading.ruleset.registry
  if ruleset.loaded[1] then ruleset.env = loading.states[ruleset.loaded[1].key].env end
  for _, mod in ipairs(parts.thorough and ruleset.loaded or {}) do
    require("wgsim.rules.lint").globals(mod, loading.states[mod.key].env, registry.problems, parts.thorough)
  end
  -- What a broken file left undefined would only add misleading errors.
  if loading.broken then freeze.stop_on_problems(registry) end
  ruleset.tuned = set_tunings.apply(registry, parts.tuned or {}, parts.set or {})
  if parts.stand_ins then parts.stand_ins(registry) end
  if loading.as_built and not (parts.thorough or parts.stand_ins or next(ruleset.tuned)) then
    ruleset.signature = ("%016x"):format(core.hash(table.concat(loading.as_built, "\n")))
  end
  registry.was_checked = precompiled.was_checked(ruleset.signature)
  running.call({ title = "the checks of the rules" }, function()
    freeze.run(registry, ruleset)
    if registry.was_checked then return end
    settings.check(ruleset)
    worlds.check(ruleset)
  end)
  freeze.stop_on_problems(registry)
  for _, mod in ipairs(ruleset.loaded) do
    if not (mod.shipped or mod.base) or parts.thorough then
      require("wgsim.rules.lint").warn(ruleset, mod, parts.thorough)
    end
  end
  return ruleset
end

return loader
