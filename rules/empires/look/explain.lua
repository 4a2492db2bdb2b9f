-- wgsim explain: how strong the owner of a hex is, and why its wars went as they did.

local MOST_WARS = 4

---@param values table<string, number> by advantage
---@param divisor number
---@return string
local function terms(values, divisor)
  local parts = {}
  for _, advantage in ipairs(rules.advantage) do
    local value = (values[advantage.name] or 0) / divisor
    parts[#parts + 1] = math.abs(value) >= 0.005 and ("%s %+.2f"):format(advantage.name, value) or nil
  end
  return #parts > 0 and table.concat(parts, ", ") or "nothing"
end

---@param world World
---@param war table open, or as the chronicle keeps it
---@param when string
---@return string
local function describe(world, war, when)
  local function name(id) return world.empires[id].name or "a forgotten realm" end
  return ("%s took %d hexes from %s %s, above all by %s. Its mean lead: %s"):format(name(war.empire),
    war.hexes, name(war.rival), when, war.cause, terms(war.margins or {}, war.hexes))
end

---@param world World
---@param id integer
---@return string[] wars the open ones, and then the latest that the chronicle has
local function wars_of(world, id)
  local texts, ended = {}, {}
  for _, empire in ipairs(world:empires_living()) do
    for rival, war in pairs(world:empire_wars(empire)) do
      if empire.id == id or rival == id then texts[#texts + 1] = describe(world, war, "since " .. war.since) end
    end
  end
  if defined("family", "chronicle") then
    for _, event in world.events:each() do ended[#ended + 1] = event._war end
  end
  for place = #ended, 1, -1 do
    local war = ended[place]
    if #texts < MOST_WARS and (war.empire == id or war.rival == id) then
      texts[#texts + 1] = describe(world, war, ("from %d to %d"):format(war.since, war.last))
    end
  end
  return texts
end

define.explanation "strength" {
  doc = "The advantages and grievances of the hex's owner, and what decided its wars.",
  before = "history",
  lines = function(world, cell, asked)
    local empire = world.empires[world.empire[cell]]
    if not (empire and empire._advantages) then return asked and { { "Strength", "none" } } or {} end
    local lines, grievances = { { "Strength", ("%.2f: %s"):format(empire.strength, terms(empire._advantages, 1)) } }, {}
    for _, grievance in ipairs(rules.grievance) do
      grievances[#grievances + 1] = ("%s %.2f"):format(grievance.name, (grievance.value(empire, world)))
    end
    lines[2] = { "Unrest", table.concat(grievances, ", ") }
    for place, text in ipairs(wars_of(world, empire.id)) do
      lines[#lines + 1] = { place == 1 and "Wars" or "", text }
    end
    return lines
  end,
}
