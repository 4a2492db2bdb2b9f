-- wgsim explain: a hex's owners, disasters and tiles over time.
local PER_LINE, MOST_SHOWN = 5, 20

---@param id integer
---@param world World
---@return string
local function owner_name(id, world)
  local empire = world.empires[id]
  return not empire and "nobody" or empire.name or "a forgotten realm"
end

---Each is a label, a layer, and how to name a value; a value with no name is left out.
local TRACKS = {
  { "Owners", "empire", owner_name },
  { "Disasters", "disaster", function(name) return name ~= "none" and name or nil end },
  { "Tiles", "tile", tostring },
  { "Villages", "village_type", function(name) return name ~= "none" and name or nil end },
}

---@param world World
---@param changes { turn: integer, value: any }[]
---@param name_of fun(value: any, world: World): string?
---@return string[] spells such as "flood 12-15"
local function spells_of(world, changes, name_of)
  local spells = {}
  for index, change in ipairs(changes) do
    local name = name_of(change.value, world)
    local last = changes[index + 1] and changes[index + 1].turn - 1 or world.turn
    spells[#spells + 1] = name and ("%s %d%s"):format(name, change.turn, last > change.turn and "-" .. last or "")
  end
  return spells
end

---@param world World
---@param cell integer
---@param asked? string the topic, if it was named: then nothing is left out
---@return table[]
local function history(world, cell, asked)
  local lines = {}
  for _, track in ipairs(TRACKS) do
    local changes, thinned = world:history(track[2], cell)
    local spells, label = spells_of(world, changes or {}, track[3]), track[1]
    local skipped = asked and 0 or math.max(#spells - MOST_SHOWN, 0)
    local function add(text) lines[#lines + 1], label = { label, text }, "" end
    if skipped > 0 then add(("%d earlier ones: put history after X,Y to see them"):format(skipped)) end
    for first = skipped + 1, #spells, PER_LINE do
      add(table.concat(spells, ", ", first, math.min(first + PER_LINE - 1, #spells)))
    end
    if changes and #spells == 0 then add("none") end
    if thinned then add(("from turn %d on, not every turn was recorded"):format(thinned)) end
  end
  return lines
end

define.explanation "history" {
  doc = "Owners, disasters, tiles and villages, each with its turns.", after = "resource", lines = history,
}
