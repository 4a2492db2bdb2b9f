-- wgsim explain: the rule that placed a hex's resource, and what kept the others out.
local conditions = require "rules.explain.conditions" -- in src/present

local NEARBY, MOST_LISTED = 7, 3
local SITES = { start = "a start", city_state = "a city state", wonder = "a wonder" }

---@param deposit Rule
---@param resource Rule
---@return boolean
local function offers(deposit, resource)
  for _, other in ipairs(deposit.instead) do
    if other.resource == resource then return deposit.resource ~= nil end
  end
  return deposit.resource == resource
end

---@param world World
---@param cell integer
---@return string? nil when the hex has no resource
local function why_present(world, cell)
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
    if offers(deposit, resource) and world:matches(deposit.on or deposit.resource.on)[cell] then
      return deposit.impact or rules.impact[deposit.resource.class]
    end
  end
  local fits = #resource.on > 0 and world:matches(resource.on)[cell]
  for _, places in pairs(resource.uses) do
    if type(places) == "table" then
      for _, use in ipairs(places) do fits = fits or world:matches(use.on)[cell] end
    end
  end
  return fits and rules.impact[resource.class]
end

---@param world World
---@param cell integer
---@param resource table
---@return string? reason nil when the hex holds it
---@return Rule? impact if that is the reason
local function why_absent(world, cell, resource)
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

---@param world World
---@param cell integer
---@return table[]
local function present(world, cell)
  local resource, feature, amount = world.resource[cell], world.feature[cell], world.amount[cell]
  local land = { world.plot[cell].name, world.terrain[cell].name, feature and feature.name }
  local units = amount > 0 and (", amount %d"):format(amount) or ""
  local held = resource and ("%s, %s%s"):format(resource.name, resource.class, units)
  local lines = { { "Plot", table.concat(land, ", ") }, { "Resource", held or "none", resource } }
  if resource then lines[3] = { "", why_present(world, cell), world.deposit[cell] or world._placed_by[cell] } end
  return lines
end

---@param world World
---@param cell integer
---@param class string
---@return string? text the sites, and resources of that class, which lie nearest
local function crowding(world, cell, class)
  local found = {}
  for _, near in ipairs(world:disk(cell, NEARBY)) do
    local resource = world.resource[near]
    local site = class ~= "strategic" and SITES[world.site[near]]
    local what = site or resource and resource.class == class and resource.name
    if what and near ~= cell and #found < MOST_LISTED then
      found[#found + 1] = ("%s at %s (%d away)"):format(what, conditions.hex(world, near), world:distance(cell, near))
    end
  end
  return found[1] and "deposits keep their distance; nearest: " .. table.concat(found, ", ")
end

---@param world World
---@param cell integer
---@param resource Rule
---@return table[]
local function absent(world, cell, resource)
  local reason, impact = why_absent(world, cell, resource)
  local lines = { { "No " .. resource.name, reason, impact or resource } }
  local function add(text, rule) lines[#lines + 1] = text and { "", text, rule } end
  if impact then add(crowding(world, cell, resource.class)) end
  if #resource.on > 0 then
    local verdict, fits = conditions.verdict(world, cell, resource.on)
    add(resource.name .. " " .. (fits and "may lie on such land" or verdict), resource)
  end
  local misfits = {}
  for _, deposit in ipairs(rules.deposit) do
    if offers(deposit, resource) then
      local verdict, fits = conditions.verdict(world, cell, deposit.on or deposit.resource.on)
      local odds = deposit.frequency and (", and takes 1 such plot in %g"):format(deposit.frequency) or ""
      local name = deposit.name .. (deposit.resource == resource and "" or (" (at times %s)"):format(resource.name))
      table.insert(fits and lines or misfits, { "", name .. " " .. (fits and "fits" .. odds or verdict), deposit })
    end
  end
  return table.move(misfits, 1, #misfits, #lines + 1, lines)
end

define.explanation "resource" {
  doc = "The rule that placed the resource. Name any other resource to see why it is not here.",
  after = "culture",
  lines = function(world, cell)
    local lines, reasons, names = present(world, cell), {}, {}
    for _, resource in ipairs(rules.resource) do
      local reason = resource.class == "strategic" and why_absent(world, cell, resource)
      if reason and not names[reason] then reasons[#reasons + 1], names[reason] = reason, {} end
      if reason then table.insert(names[reason], resource.name) end
    end
    for _, reason in ipairs(reasons) do
      lines[#lines + 1] = { "", ("no %s: %s"):format(table.concat(names[reason], ", "), reason) }
    end
    lines[#lines + 1] = { "", "for more, put a resource's name after X,Y" }
    return lines
  end,
  about = function(world, cell, name)
    if not defined("resource", name) then return nil end
    local lines, resource = present(world, cell), rules.resource[name]
    local more = world.resource[cell] ~= resource and absent(world, cell, resource) or {}
    return table.move(more, 1, #more, #lines + 1, lines)
  end,
}
