-- Tells a modder what became of each rule that a script or mod added, so that none fails in silence.

local LINE_WIDTH = 100

---@param count integer
---@param one string
---@param many string
---@return string?
local function counted(count, one, many)
  return count > 0 and ("%d %s"):format(count, count == 1 and one or many) or nil
end

---@param world World
---@param rule table
---@param layer string
---@return string?
local function hexes(world, rule, layer)
  return counted(rules.layer[layer] and world:count(world[layer]:is(rule)) or 0, "hex", "hexes")
end

---@param list string
---@param field string
---@param one string
---@return fun(world: World, rule: table): string?
local function entries(list, field, one)
  return function(world, rule)
    local count = 0
    if rules.list[list] then
      for _, entry in world[list]:each() do
        if entry[field] == rule or entry[field] == rule.name then count = count + 1 end
      end
    end
    return counted(count, one, one .. "s")
  end
end

---@param world World
---@param disaster table
---@return string?
local function last_strike(world, disaster)
  local memory, now = (world.state.worst_disasters or {})[disaster.name], hexes(world, disaster, "disaster")
  -- A disaster strikes from where it stood at the end of the turn before, and that turn's map is the one that shows it.
  return now and now .. " now" or memory and memory.last and "last on turn " .. memory.last - 1
end

---@param resource table
---@return string
local function why_no_resource(resource)
  for _, deposit in ipairs(rules.deposit) do
    if deposit.resource == resource then return "its deposits found no plot" end
  end
  if resource.class ~= "luxury" then
    return ('it needs a deposit, such as define.deposit "%s" { resource = "%s", %sfrequency = 40 }')
      :format(resource.name, resource.name, #resource.on == 0 and 'on = { plot = "hills" }, ' or "")
  end
  if #resource.on == 0 then return 'it needs a place to lie, such as on = { plot = "hills" }' end
  return "a world draws only some luxuries. Raise its `weight`, or widen `on`"
end

---@param disaster table
---@param world World
---@return string
local function why_no_disaster(disaster, world)
  if world.turn == 0 then return "no turns were run" end
  if next(disaster.causes) == nil then return "it has no `causes`, and nothing else has started it" end
  return "it has not struck yet. Raise the `chance` of a cause, or widen its `on`"
end

local KINDS = {
  { name = "biome", found = hexes, absent = "its `on` fits no hex, or a higher `priority` took them" },
  {
    name = "culture_type", found = entries("cultures", "type", "culture"),
    absent = "no culture began where its `on` holds. Widen that, or try another seed",
  },
  { name = "feature", found = hexes, absent = "see its `on` and `chance`" },
  { name = "resource", found = hexes, absent = why_no_resource },
  { name = "wonder", found = entries("wonders", "kind", "wonder"), absent = "it was not drawn, or found no site" },
  { name = "village_type", found = hexes, absent = "no village has drawn it" },
  { name = "disaster", found = last_strike, absent = why_no_disaster },
}

-- Presentation loads between the base rules and the mods, so all that is defined by now is a base rule.
local is_base = {}
for _, kind in ipairs(KINDS) do
  is_base[kind.name] = {}
  if defined("kind", kind.name) then
    for _, name in ipairs(defined(kind.name)) do is_base[kind.name][name] = true end
  end
end

---@param world World
---@return string[] present, string[] absent
local function survey(world)
  local present, absent = {}, {}
  for _, kind in ipairs(KINDS) do
    if defined("kind", kind.name) then
      for _, rule in ipairs(rules[kind.name]) do
        local added = not is_base[kind.name][rule.name]
        local found = added and kind.found(world, rule, kind.name)
        if found then
          present[#present + 1] = ("%s (%s)"):format(rule.name, found)
        elseif added then
          local reason = type(kind.absent) == "function" and kind.absent(rule, world) or kind.absent
          absent[#absent + 1] = ("no %s: %s"):format(rule.name, reason)
        end
      end
    end
  end
  return present, absent
end

define.summary "additions" {
  doc = "What came of the biomes, resources, disasters and the like that mods added.",
  lines = function(world)
    local present, absent = survey(world)
    local lines = {}
    for _, text in ipairs(present) do
      local last = lines[#lines]
      if last and #last[2] + #text < LINE_WIDTH then
        last[2] = last[2] .. ", " .. text
      else
        lines[#lines + 1] = { "", text }
      end
    end
    for _, text in ipairs(absent) do lines[#lines + 1] = { "", text } end
    if lines[1] then lines[1][1] = "Added" end
    return lines
  end,
}
