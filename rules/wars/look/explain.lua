-- wgsim explain: the wars and treaties of a hex's owner.

-- By kind: what the first party is to the second, and the second to the first.
local ROLES = { vassalage = { "lord of", "vassal of" }, tribute = { "is paid tribute by", "pays tribute to" } }

---@param world World
---@param ids integer[]
---@return string
local function names(world, ids)
  local found = {}
  for place, id in ipairs(ids) do found[place] = world.empires[id].name or "a forgotten realm" end
  return table.concat(found, ", ")
end

---@param ids integer[]
---@param id integer
---@return integer? place
local function place_of(ids, id)
  for place, other in ipairs(ids) do
    if other == id then return place end
  end
end

define.explanation "diplomacy" {
  doc = "The wars that the hex's owner is fighting, and the treaties that bind it.",
  after = "strength", before = "history",
  lines = function(world, cell, asked)
    local id, lines = world.empire[cell], {}
    for _, war in world.wars:each() do
      if not war.ended and (place_of(war.attackers, id) or place_of(war.defenders, id)) then
        lines[#lines + 1] = { #lines == 0 and "At war" or "", ("%s, since %d: %s against %s; motive: %s"):format(
          war.name or "a war", war.began, names(world, war.attackers), names(world, war.defenders),
          ((war.motive or "none"):gsub("_", " "))) }
      end
    end
    local wars = #lines
    for _, treaty in world.treaties:each() do
      local place = not treaty.ended and place_of(treaty.parties, id)
      if place then
        local role = ROLES[treaty.kind] and ROLES[treaty.kind][place] or treaty.kind:gsub("_", " ") .. " with"
        lines[#lines + 1] = { #lines == wars and "Treaties" or "",
          ("%s %s, since %d"):format(role, names(world, { treaty.parties[3 - place] }), treaty.signed) }
      end
    end
    return #lines == 0 and asked and { { "Diplomacy", "none" } } or lines
  end,
}
