-- A zoom goes on alone. Wars and treaties with empires outside its frame stay listed, and lapse on its first turn.
local treaties = require "wars.treaty"
local wars = require "wars.war"

local zoomed = {}

---@param world World
function zoomed.cut_ties(world)
  local empires, open, lapsed = world.empires, {}, {}
  for _, war in ipairs(wars.open(world)) do
    local goes_on = not (war.forgotten or empires[war.attackers[1]].forgotten or empires[war.defenders[1]].forgotten)
    if goes_on and war.goal and world.provinces[war.goal].forgotten then war.goal = nil end
    lapsed[war.id], open[#open + 1] = not goes_on or nil, goes_on and war.id or nil
  end
  world.state._open_wars = open
  for _, empire in ipairs(world:empires_living()) do
    local enemies, bound = {}, {}
    for id, war in pairs(empire._enemies or {}) do
      enemies[id] = not (empires[id].forgotten or lapsed[war]) and war or nil
    end
    for _, treaty in ipairs(treaties.of(world, empire)) do
      local holds = not empires[treaties.other(treaty, empire.id)].forgotten
      bound[#bound + 1] = holds and treaty.id or nil
      if not holds and empire._homage == treaty.id then empire._homage = nil end
    end
    empire._enemies, empire._treaties = next(enemies) and enemies, bound
  end
  world:schedule(world.turn + 1, "_ties_lapsed")
end

---@param world World
function zoomed.lapse(world)
  local function is_outside(id) return world.empires[id].forgotten end
  for _, war in world.wars:each() do
    if not war.ended and (is_outside(war.attackers[1]) or is_outside(war.defenders[1])) then
      war.ended, war.outcome = world.turn, "lapsed"
    end
  end
  for _, treaty in world.treaties:each() do
    if is_outside(treaty.parties[1]) or is_outside(treaty.parties[2]) then treaties.finish(world, treaty, "time") end
  end
end

return zoomed
