-- Turns what the user asked for into rules, and into the plan of a world: its size, settings, turns and input file.
local errors = require("wgsim.runtime.errors")
local host_facts = require("wgsim.runtime.host_facts")
local loader = require("wgsim.rules.loader")
local mods = require("wgsim.rules.mod")
local running = require("wgsim.runtime.running")
local settings = require("wgsim.world.settings")
local stable = require("wgsim.util.stable")

local planner = {}

local DEFAULT_SIZE, DEFAULT_TURNS, HEIGHTMAP_HEXES = "128x80", "500", 10000
local ROW_HEIGHT = math.sqrt(3) / 2

---What the user asked for, as it was typed.
---@class Request
---@field script? string
---@field mod? string[]
---@field rules? string
---@field seed? string
---@field size? string
---@field turns? string
---@field heightmap? string
---@field import? string
---@field set? string[] each KEY=VALUE
---@field unseen? boolean nothing will be shown, so what only shows a world need not load
---@field [string] any

---@param request Request
---@return Ruleset
function planner.load(request)
  local parts = { base = mods.base(request.rules), mods = {}, thorough = request.thorough, set = request.set }
  parts.script = request.script and mods.named(request.script, "scripts")
  for index, path in ipairs(request.mod or {}) do parts.mods[index] = mods.named(path, "mods") end
  if request.unseen and parts.script and parts.script.shipped and not (request.rules or parts.mods[1]) then
    parts.unseen, request.unseen = true, false
    -- The script or --set may name a setting of the pictures, and then those must load after all.
    local ok, ruleset = errors.try(loader.load, parts)
    ok = ok and errors.try(planner.assigned_settings, ruleset, request.set or {})
    return ok and ruleset or planner.load(request)
  end
  return loader.load(parts)
end

---@param ruleset Ruleset
---@param name string
---@return string?
local function default_text(ruleset, name)
  local default = ruleset.registry.defaults[name]
  return default and stable.text(default.value)
end

---@param ruleset Ruleset
---@param assignments string[]
---@return table<string, any>
function planner.assigned_settings(ruleset, assignments)
  local given = {}
  for _, assignment in ipairs(assignments) do
    local name, text = assignment:match("^(.-)=(.*)$")
    if not name then errors.usage(('--set takes KEY=VALUE, not "%s"'):format(assignment)) end
    -- A name with a dot is a tuning's, which loading has set.
    if not name:find(".", 1, true) then
      local value, name_or_problem = settings.read(ruleset, name, text)
      if value == nil then errors.usage(name_or_problem) end
      given[name_or_problem] = value
    end
  end
  return given
end

---@param ruleset Ruleset
---@param assignments string[]
---@return table<string, any> settings those, over the script's defaults
function planner.given_settings(ruleset, assignments)
  local given = {}
  for name in stable.pairs(ruleset.registry.defaults) do
    if name ~= "size" and name ~= "turns" then
      local value, proper_name = settings.read(ruleset, name, default_text(ruleset, name) --[[@as string]])
      given[proper_name] = value
    end
  end
  for name, value in pairs(planner.assigned_settings(ruleset, assignments)) do given[name] = value end
  return given
end

---@param width number
---@param height number
---@return string size with those proportions
local function size_like(width, height)
  local columns = math.sqrt(HEIGHTMAP_HEXES * width / height * ROW_HEIGHT)
  columns = math.max(1, math.min(math.floor(columns + 0.5), HEIGHTMAP_HEXES))
  return ("%dx%d"):format(columns, math.floor(HEIGHTMAP_HEXES / columns + 0.5))
end

---@class Ground what a file tells of where it lies
---@field latitude? number of its middle
---@field km? number from its top edge to its bottom
---@field aspect? number height over width, on the ground

---@param path string
---@return string size, Ground? ground
local function probe_heightmap(path)
  local width, height, ground = require("wgsim.heightmap").image_size(path)
  if not width then errors.fail(height) end
  return ground and size_like(1, ground.aspect) or size_like(width, height), ground
end

---@class SettingsPlan what a setting's `_settle` is given
---@field rows integer
---@field given table<string, any> by the user or the script
---@field typed table<string, any> by the user
---@field ground Ground
---@field imported boolean

---@param ruleset Ruleset
---@param plan SettingsPlan
---@return table<string, any>
local function implied_settings(ruleset, plan)
  local implied = {}
  for _, setting in ipairs(ruleset.lists.setting) do
    if setting._settle then
      local values, problem = running.rule(setting, "_settle", plan --[[@as any]])
      for name, value in pairs(values or errors.usage(problem)) do implied[name] = value end
    end
  end
  return implied
end

---@param ruleset Ruleset
---@param request Request
---@param given table<string, any> settings, which gain the map's own
---@return Imported
local function read_import(ruleset, request, given)
  if request.heightmap then errors.usage("--import and --heightmap both give the land: leave one out") end
  if not ruleset.domains.stage.ids._imported_land then
    errors.usage("--import needs the family import, which these rules lack")
  end
  local map = require("wgsim.import.read")(request.import)
  local latitude = ("%.2f:%.2f"):format(math.max(math.min(map.north, 90), -90), math.max(math.min(map.south, 90), -90))
  given.latitude = given.latitude or settings.read(ruleset, "latitude", latitude)
  if given.wrap == nil then given.wrap = map.wrap end
  return map
end

---@param ruleset Ruleset
---@param request Request
---@return integer
function planner.turns(ruleset, request)
  local turns, problem = settings.turns(request.turns or default_text(ruleset, "turns") or DEFAULT_TURNS)
  return turns or errors.usage(problem) --[[@as integer]]
end

---@param ruleset Ruleset
---@return string size that a map has if nothing else gives one
function planner.usual_size(ruleset)
  return default_text(ruleset, "size") or DEFAULT_SIZE
end

---@param columns integer
---@param rows integer
function planner.check_size(columns, rows)
  local most = host_facts.max_hexes or require("wgsim.core").max_cells
  if columns * rows <= most then return end
  local scale = math.sqrt(most / (columns * rows))
  local fewer_rows = math.max(1, math.min(math.floor(rows * scale), most))
  local fewer_columns = math.max(1, math.min(math.floor(columns * scale), most // fewer_rows))
  if not host_facts.max_hexes then
    errors.usage(("%dx%d is too large. --size %dx%d fits"):format(columns, rows, fewer_columns, fewer_rows))
  end
  errors.fail(("%dx%d is too large for %s, where %dx%d fits. The command line can make it")
    :format(columns, rows, host_facts.title, fewer_columns, fewer_rows))
end

---@param ruleset Ruleset
---@param request Request
---@return WorldPlan plan, integer turns
function planner.plan(ruleset, request)
  local path, given = request.heightmap, planner.given_settings(ruleset, request.set or {})
  local turns = planner.turns(ruleset, request)
  local map = request.import and read_import(ruleset, request, given)
  local file_size, ground
  -- A pipe can be read only once.
  if path and (not request.size or require("lfs").attributes(path, "mode") == "file") then
    file_size, ground = probe_heightmap(path)
  end
  local size = request.size or file_size or map and size_like(1, map.aspect) or planner.usual_size(ruleset)
  local columns, rows = settings.size(ruleset, tostring(size))
  if not columns then errors.usage(rows --[[@as string]]) end
  planner.check_size(columns --[[@as integer]], rows --[[@as integer]])
  return {
    columns = columns, rows = rows, seed = request.seed, given = given, import = map,
    implied = implied_settings(ruleset, {
      rows = rows --[[@as integer]], given = given, typed = planner.assigned_settings(ruleset, request.set or {}),
      ground = ground or { km = map and map.km }, imported = map ~= nil,
    }),
    heightmap = path and function(grid)
      local layer, facts, details = require("wgsim.heightmap").read(path, grid)
      if not layer then errors.fail(facts) end
      details._placed = ground and ground.latitude ~= nil
      return layer, facts, details
    end,
  }, turns
end

return planner
