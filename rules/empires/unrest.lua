-- Unrest is the sum of an empire's grievances. It weakens the empire in war, and makes it likelier to break.

define.grievance "culture" {
  doc = "The share of its land where another people lives.", divides = "culture",
  value = function(empire) return tuning.couplings.foreign_unrest * empire.foreign end,
}

define.grievance "hardship" {
  doc = "The share of its houses that were lately ruined or stricken, by anything but war.",
  value = function(empire, world)
    local last, details = empire._hardship, tuning.coupling_details
    if not last then return 0 end
    local lost = last.houses * 0.5 ^ ((world.turn - last.turn) / details.hardship_turns)
    return tuning.couplings.hardship * lost / (lost + empire.houses + details.half_houses),
      world.turn - (last.told or last.turn) <= details.hardship_turns and last.id or nil
  end,
}

---@param world World
---@param empire Empire?
---@param houses number
---@param id integer? of the chronicle's entry for it
local function suffer(world, empire, houses, id)
  if not empire or empire.fell then return end
  local last = empire._hardship or { houses = 0, turn = world.turn }
  local since, memory = world.turn - last.turn, tuning.coupling_details.hardship_turns
  empire._hardship = {
    houses = last.houses * 0.5 ^ (since / memory) + houses, turn = world.turn,
    id = id or last.id, told = id and world.turn or last.told or last.turn, -- an old one is no longer the cause
  }
end

define.hook "ruined_villages" {
  doc = "A ruined village is a hardship to its empire.",
  on = "village_destroyed",
  run = function(world, event)
    if event.cause ~= "war" then
      for id, villages in pairs(event.cells:tally(world.empire)) do
        suffer(world, world.empires[id], villages * tuning.villages.max_houses)
      end
    end
  end,
}

define.hook "stricken_towns" {
  doc = "So is a famine or a plague, by the size of the town.",
  on = "town_stricken", after = "chronicle",
  run = function(world, event)
    if event.disaster.towns.respite == 0 then return end -- a fire is soon forgotten
    suffer(world, world.empires[event.empire], tuning.villages.max_houses * math.sqrt(event.population / 1000),
      event.id)
  end,
}
