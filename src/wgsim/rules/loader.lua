-- Runs the files of the base rules, the script and the mods, and freezes what they declare.
local builtin = require("wgsim.rules.builtin")
local claims = require("wgsim.rules.claims")
local errors = require("wgsim.errors")
local families = require("wgsim.rules.families")
local freeze = require("wgsim.rules.freeze")
local limits = require("wgsim.limits")
local mods = require("wgsim.rules.mod")
local ranges = require("wgsim.rules.ranges")
local record = require("wgsim.rules.record")
local registries = require("wgsim.rules.registry")
local running = require("wgsim.running")
local sandbox = require("wgsim.sandbox")
local settings = require("wgsim.world.settings")
local source = require("wgsim.rules.source")
local stable = require("wgsim.stable")
local suggest = require("wgsim.suggest")
local worlds = require("wgsim.world.world")

local loader = {}

---Everything that one run's rules are. Any number of worlds can be made from it.
---@class Ruleset: Frozen
---@field registry Registry
---@field base? Mod
---@field script? Mod
---@field mods Mod[] as given
---@field loaded Mod[] every mod that was loaded, with those that `use` found
---@field env table the base rules' environment
---@field print fun(line: string)

---@class Loading
---@field ruleset Ruleset
---@field globals table shared by all mods
---@field states table<string, { mod: Mod, env: table, results: table<string, any> }> by the mod's key
---@field presentation? Mod
---@field plan? AsidePlan
---@field unseen? boolean nothing will be shown, so the presentation is left out
---@field broken? boolean a file did not run to its end
local Loading = {}
Loading.__index = Loading

local RUNNING = {}

---@param mod Mod
---@param file string
---@return boolean found, any result
function Loading:run_file(mod, file)
  local state = self.states[mod.key]
  if state.results[file] == RUNNING then errors.raise("%s%s requires itself, through other files", mod.prefix, file) end
  if state.results[file] == nil then
    local text = state.mod.files[file] or mod.read(file)
    if not text then return false, nil end
    state.mod.files[file], self.ruleset.registry.our_sources["@" .. mod.prefix .. file] = text, mod.ours
    local chunk = source.compile(text, mod.prefix .. file, state.env)
    errors.in_base["@" .. mod.prefix .. file] = mod.base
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
  if mod.presents and name == "wgsim.viewer.page" then return (require(name)) end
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
      -- A tail call leaves no sign of which file is asking.
      local unspelt = mod.ours and next(registry.moved) and debug.getinfo(1, "t").istailcall
      kind = mod.ours and registry.moved.kind and registry.moved.kind[kind] or kind
      if name == nil then return registry:names(kind) end
      local rules = registry.kinds[kind]
      local entry = rules and rules.named[mod.ours and registry:name_meant(kind, name, unspelt) or name]
      answer = entry ~= nil and not entry.removed
      if rules and registry.frozen and not next(registry.moved) and type(name) == "string" then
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
      mod.uses[name] = self:load(mod.find(name))
    end,
  })
end

---@param mod Mod
function Loading:begin(mod)
  mod.files, mod.uses = self.plan and mod.files or {}, {} -- a pipe can be read only once
  self.states[mod.key] = { mod = mod, env = self:environment(mod), results = {} }
  table.insert(self.ruleset.loaded, mod)
  mod.run = mod.list()
end

---Goes on after a file fails, so that one run reports them all.
---@param mod Mod
---@param files string[]
function Loading:run_files(mod, files)
  local registry = self.ruleset.registry
  for _, file in ipairs(files) do
    local place = { source = "@" .. mod.prefix .. file, line = 1 }
    local ok, result = true, true
    if not (self.plan and self.plan.files[place.source]) then
      ok, result = errors.try(running.call, { place = place }, self.run_file, self, mod, file)
    end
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
  if self.states[mod.key] then return self.states[mod.key].mod end
  self:begin(mod)
  self:run_files(mod, mod.run)
  return mod
end

---Rules that state no order hold their own presentation, as those of 1.0.0 do, and load as any mod does.
---@param base? Mod
function Loading:load_base(base)
  local registry = self.ruleset.registry
  if base then
    self:begin(base)
    base.ours = families.are_ordered(base)
  end
  if base and base.ours then
    registry.knows_shipped = true
    self:run_files(base, { families.ORDER_FILE })
    local order = self.states[base.key].results[families.ORDER_FILE]
    local deciding, looks = families.files(base, order, self.plan and self.plan.files or {})
    self:run_files(base, deciding)
    self.presentation = not self.unseen and self:load(mods.presentation()) or nil
    if self.presentation then self:run_files(base, looks) end
  end
  if self.plan then require("wgsim.rules.aside").apply(registry, self.plan) end
  if base and not base.ours then self:run_files(base, base.run) end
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
    local list = ruleset.lists[registry:name_meant("kind", kind, true)]
    if not list then
      errors.raise("there is no kind of rule called %s.%s", record.show(kind), suggest(kind, ruleset.lists))
    end
    if not (registry.moved.kind and registry.moved.kind[kind]) then lists[kind] = list end
    return list
  end)
  debug.getmetatable(globals.rules).__pairs = function() return next, ruleset.lists end
  globals.tuning = record.view(tunings, "tuning", function(_, name)
    local rule = ruleset.lists.tuning[registry:name_meant("tuning", name, true)]
    if not (registry.moved.tuning and registry.moved.tuning[name]) then tunings[name] = rule end
    return rule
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
---@field thorough? boolean
---@field unseen? boolean nothing will be shown, so the presentation is left out

---@param parts Parts
---@param plan? AsidePlan
---@return Loading
local function run_everything(parts, plan)
  local registry = registries.new()
  builtin(registry)
  local ruleset = { registry = registry, lists = {}, domains = {}, loaded = {}, mods = {}, env = {}, base = parts.base }
  local loading = setmetatable({
    ruleset = ruleset, globals = rule_globals(ruleset), states = {}, plan = plan, unseen = parts.unseen,
  }, Loading)
  -- What the files print was shown the first time.
  ruleset.print = plan and function() end or print
  loading:load_base(parts.base)
  ruleset.script = parts.script and loading:load(parts.script)
  for index, mod in ipairs(parts.mods or {}) do ruleset.mods[index] = loading:load(mod) end
  ruleset.print = print
  for _, note in ipairs(plan and plan.notes or {}) do table.insert(registry.warnings, { message = note }) end
  return loading
end

---@param parts Parts
---@return Ruleset
function loader.load(parts)
  limits.start(0)
  local loading = run_everything(parts)
  local plan = claims.plan(loading.ruleset.registry, function(mod, file)
    return loading.states[mod.key].results[file] ~= true
  end)
  if plan then loading = run_everything(parts, plan) end
  local ruleset, registry = loading.ruleset, loading.ruleset.registry
  if ruleset.loaded[1] then ruleset.env = loading.states[ruleset.loaded[1].key].env end
  for _, mod in ipairs(parts.thorough and ruleset.loaded or {}) do
    require("wgsim.rules.lint").globals(mod, loading.states[mod.key].env, registry.problems)
  end
  -- What a broken file left undefined would only add misleading errors.
  if loading.broken then freeze.stop_on_problems(registry) end
  running.call({ title = "the checks of the rules" }, function()
    freeze.run(registry, ruleset)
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
