-- A mod's name wins over any that wgsim took after 1.0.0. This finds such claims, and plans what steps aside; the
-- rules are then loaded again, and `aside.lua` carries the plan out.
local errors = require("wgsim.errors")
local families = require("wgsim.rules.families")
local releases = require("wgsim.releases")

local claims = {}

---These are all members of the world, so they share their names.
local MEMBERS = { layer = true, list = true, action = true }
---Under another name these would still show in the world, so they go instead.
local SHOWN = { tale = true, json_key = true }

---@class Claim
---@field ours Entry
---@field field? string if what the mod has is this field of our kind
---@field place Change where the mod defines its own

---@class AsidePlan
---@field files table<string, true> by chunk name: those that do not run
---@field claims Claim[]
---@field dropped table<Entry, true> of the claimed rules; the others go on under private names
---@field notes string[]

---@param place Change
---@return boolean
local function is_ours(place)
  return not place.mod or place.mod.ours == true
end

---@param entry Entry
---@param place Change of a definition that wants its name
---@return boolean
function claims.gives_way(entry, place)
  return is_ours(entry.place) and not is_ours(place) and releases.is_later(entry.kind, entry.name)
end

---Notes the fields that a mod's patch gives to a kind, if the kind has since gained them.
---@param registry Registry
---@param kind Entry
---@param fields any
---@param place Change
function claims.note_fields(registry, kind, fields, place)
  if is_ours(place) or not is_ours(kind.place) or type(fields) ~= "table" then return end
  for field, spec in pairs(fields) do
    local had, patch = (kind.value.fields or {})[field], kind.patched["fields." .. tostring(field)]
    local is_whole = type(spec) == "string" or type(spec) == "table" and spec.type ~= nil and spec ~= had
    if had and is_whole and (not patch or is_ours(patch)) and releases.is_later(kind.name .. " fields", field) then
      table.insert(registry.claims, { ours = kind, field = field, place = place })
    end
  end
end

---@param registry Registry
local function note_members(registry)
  for kind in pairs(MEMBERS) do
    for _, theirs in ipairs(registry.kinds[kind] and registry.kinds[kind].list or {}) do
      for other in pairs(not theirs.removed and not is_ours(theirs.place) and MEMBERS or {}) do
        local entry = other ~= kind and registry:find(other, theirs.name)
        if entry and not entry.removed and claims.gives_way(entry, theirs.place) then
          table.insert(registry.claims, { ours = entry, place = theirs.place })
        end
      end
    end
  end
end

---@param registry Registry
---@return table<string, true> sources that define a name of 1.0.0, and so must run
local function old_sources(registry)
  local sources = {}
  for kind, rules in pairs(registry.kinds) do
    for _, entry in ipairs(rules.list) do
      local source = entry.first_place.source
      if source and not sources[source] and not releases.is_later(kind, entry.name) then sources[source] = true end
    end
  end
  return sources
end

---@param registry Registry
---@param kind string
---@return boolean
local function is_held_in_a_layer(registry, kind)
  for _, layer in ipairs(registry.kinds.layer and registry.kinds.layer.list or {}) do
    if layer.value.of == kind then return true end
  end
  return false
end

---@param plan AsidePlan
---@param claim Claim
---@param registry Registry
---@param is_module fun(mod: Mod, file: string): boolean
---@return string what steps aside
local function make_room(plan, claim, registry, is_module)
  local entry, needed = claim.ours, old_sources(registry)
  local mod, source = entry.place.mod, entry.place.source or ""
  local file = mod and source:sub(#mod.prefix + 2) or ""
  local family = families.of(file)
  if claim.field or not mod then return "wgsim's own goes on under a private name" end
  if not (mod.presents or families.is_look(file) or needed[source]) and releases.is_later("(families)", family) then
    for _, other in ipairs(mod.run) do
      local chunk = "@" .. mod.prefix .. other
      if families.of(other) == family and not needed[chunk] then plan.files[chunk] = true end
    end
    return ("%s%s steps aside"):format(mod.prefix, family)
  end
  plan.dropped[entry] = MEMBERS[entry.kind] or SHOWN[entry.kind] or is_held_in_a_layer(registry, entry.kind) or nil
  if MEMBERS[entry.kind] and not needed[source] and not is_module(mod, file) then
    plan.files[source] = true
    return ("%s steps aside"):format(source:sub(2))
  end
  return plan.dropped[entry] and "wgsim's own steps aside" or "wgsim's own goes on under a private name"
end

---@param registry Registry after every file has run
---@param is_module fun(mod: Mod, file: string): boolean whether that file returned something
---@return AsidePlan?
function claims.plan(registry, is_module)
  note_members(registry)
  if #registry.claims == 0 then return nil end
  table.sort(registry.claims, function(a, b)
    return a.ours.title .. (a.field or "") < b.ours.title .. (b.field or "")
  end)
  local plan, told, kinds = { files = {}, claims = {}, dropped = {}, notes = {} }, {}, {}
  for _, claim in ipairs(registry.claims) do
    if claim.ours.kind == "kind" and not claim.field then kinds[claim.ours.name] = true end
  end
  -- The rules of a claimed kind move with it.
  for _, claim in ipairs(registry.claims) do
    if not kinds[claim.ours.kind] then table.insert(plan.claims, claim) end
  end
  for _, claim in ipairs(plan.claims) do
    local outcome, name = make_room(plan, claim, registry, is_module), claim.field or claim.ours.name
    local key = outcome:find("^wgsim's") and outcome .. name or outcome
    if not told[key] then
      table.insert(plan.notes, ('note: %s has its own "%s", so %s'):format(errors.describe(claim.place), name, outcome))
    end
    told[key] = true
  end
  return plan
end

return claims
