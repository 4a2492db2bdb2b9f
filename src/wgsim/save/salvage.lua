-- Opens a world whose rules no longer load, so that it can still be exported. Its mods load as far as they can, and
-- plain stand-ins take the place of whatever is still missing. No turn may run on it.
local errors = require("wgsim.runtime.errors")
local json = require("wgsim.util.json")
local running = require("wgsim.runtime.running")
local stable = require("wgsim.util.stable")

local salvage = {}

local NOWHERE = {}

---@param registry Registry
---@param kind string
---@param name string
---@return Entry?
local function standing(registry, kind, name)
  local entry = registry:find(kind, name)
  return entry and not entry.removed and entry or nil
end

---Layers, lists and actions share their names, and the saved one wins.
---@param registry Registry
---@param kind string
---@param name string
local function clear_the_way(registry, kind, name)
  for _, other in ipairs { "layer", "list", "action" } do
    local entry = other ~= kind and standing(registry, other, name)
    if entry then entry.removed = NOWHERE end
  end
end

---@param registry Registry
---@param saved SavedLayer
local function stand_in_for_layer(registry, saved)
  local entry = standing(registry, "layer", saved.name)
  local rule = entry and entry.value or {}
  clear_the_way(registry, "layer", saved.name)
  if saved.legend and type(rule.of) == "string" and standing(registry, "kind", rule.of) then
    for _, name in ipairs(saved.legend) do
      if not standing(registry, rule.of, name) then registry:define(rule.of, name, {}, NOWHERE) end
    end
    return
  end
  local same_names = saved.legend and json.encode(rule.names) == json.encode(saved.legend)
  if not rule.value and (same_names or rule.type and not saved.legend) then return end
  local fields = { export = rule.export ~= false and not saved.name:find("^_") }
  fields.names = saved.legend and table.move(saved.legend, 1, #saved.legend, 2, { "none" })
  fields.type = not saved.legend and (saved.type == "f32" and "number" or "integer") or nil
  registry:define("layer", saved.name, fields, NOWHERE)
end

---@param header table
---@param data table
---@return fun(registry: Registry)
function salvage.stand_ins(header, data)
  return function(registry)
    -- Nothing of a mod's may change the world, or stop its files from being written.
    for _, kind in ipairs { "hook", "summary" } do
      for _, entry in ipairs(registry.kinds[kind] and registry.kinds[kind].list or {}) do
        entry.removed = entry.removed or (kind == "summary" or not entry.place.mod.base) and NOWHERE or nil
      end
    end
    for name in stable.pairs(data.lists) do
      clear_the_way(registry, "list", name)
      local recorded = (data.list_history or {})[name] ~= nil
      if not standing(registry, "list", name) then registry:define("list", name, { recorded = recorded }, NOWHERE) end
    end
    for _, saved in ipairs(header.layers) do
      if not saved.obsolete then stand_in_for_layer(registry, saved) end
    end
    for name in stable.pairs(data.settings) do
      if not standing(registry, "setting", name) then
        registry:define("setting", name, { type = "text", default = "" }, NOWHERE)
      end
    end
  end
end

---Keeps out of the exports whatever has to be worked out and cannot be.
---@param world World
---@param ruleset Ruleset
local function leave_out_what_fails(world, ruleset)
  local function values_of(rule) return debug.getmetatable(rule).__index end
  for _, layer in ipairs(ruleset.lists.layer) do
    if layer.export and not errors.try(function() return world:snapshot(world[layer.name]) end) then
      values_of(layer).export = false
      world:warn(('the layer "%s" is worked out by rules that fail, so it is left out'):format(layer.name))
    end
  end
  for _, key in ipairs(ruleset.lists.json_key or {}) do
    if not errors.try(running.rule, key, "value", world) then values_of(key).value = function() end end
  end
  for _, setting in ipairs(ruleset.lists.setting) do
    if not errors.try(function() return world.settings[setting.name] end) then values_of(setting).default = "" end
  end
end

---@param path string
---@param options Reopening
---@return World, Ruleset
function salvage.open(path, options)
  local function open(how)
    options.salvage = how
    local world, ruleset = require("wgsim.save.save").open(path, options)
    leave_out_what_fails(world, ruleset)
    return { world, ruleset }
  end
  local ok, result = errors.try(open, "with mods")
  if not ok then result = open("without mods") end
  return result[1] --[[@as World]], result[2] --[[@as Ruleset]]
end

return salvage
