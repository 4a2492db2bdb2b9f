-- Why a hex holds a resource, or does not. It reads only what a save holds.
local why = {}

---@param world World
---@param cell integer
---@param condition any
---@return boolean
local function holds(world, cell, condition)
  return world:cells({ cell }):count(world:matches(condition)) > 0
end

---@param world World
---@param cell integer
---@return string? nil when the hex has no resource
function why.present(world, cell)
  local resource, deposit, stage = world.resource[cell], world.deposit[cell], world._placed_by[cell]
  if not resource then return nil end
  if deposit then return ("%s was placed by the deposit %q"):format(resource.name, deposit.name) end
  return stage and ("%s was placed by the stage %q"):format(resource.name, stage.name)
    or resource.name .. " was placed by a mod"
end

---@param world World
---@param cell integer
---@param resource table
---@return table|false impact the one that governs it here; false if the land does not fit
local function governing(world, cell, resource)
  for _, deposit in ipairs(rules.deposit) do
    local offers = deposit.resource == resource
    for _, other in ipairs(deposit.instead) do offers = offers or other.resource == resource end
    if offers and deposit.resource and holds(world, cell, deposit.on or deposit.resource.on) then
      return deposit.impact or rules.impact[deposit.resource.class]
    end
  end
  local fits = #resource.on > 0 and holds(world, cell, resource.on)
  for _, places in pairs(resource.uses) do
    for _, place in ipairs(type(places) == "table" and places or {}) do fits = fits or holds(world, cell, place.on) end
  end
  return fits and rules.impact[resource.class]
end

---@param world World
---@param cell integer
---@param resource table
---@return string? reason nil when the hex holds it
---@return Rule? impact if that is the reason
function why.absent(world, cell, resource)
  local held, feature = world.resource[cell], world.feature[cell]
  if held == resource then return nil end
  local barren = world.plot[cell].impassable or feature and (feature.impassable or feature.waters)
  local impact = not barren and governing(world, cell, resource)
  if not impact then
    local cover = feature and " with " .. feature.name or ""
    local plot = world.plot[cell].name == "water" and "" or world.plot[cell].name .. " "
    return ("the land does not fit: it is %s%s%s"):format(plot, world.terrain[cell].name, cover)
  end
  local site = world.site[cell]
  if site ~= "none" and site ~= "ruin" then return ("a %s stands here"):format((site:gsub("_", " "))) end
  if held then return "the hex already holds " .. held.name end
  if resource.class == "luxury" and world:count(world.resource:is(resource)) == 0 then
    return "this luxury was not drawn for this world"
  end
  local level = world[impact.layer.name][cell]
  if level > 0 then
    return ("it is barred by the %s impact layer (%d here)"):format(impact.name, level), impact
  end
  return "the land fits and is free, but other plots were drawn"
end

return why
