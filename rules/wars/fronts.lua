-- The fighting is that of the empires' advance. This keeps the score, and names the battles.
local wars = require "wars.war"

local NEAR = 2 -- steps within which a town or a landmark gives a battle its name

define.advantage "war_allies" { doc = "The others on its side of a war.", value = function(empire, world)
  if not empire._enemies then return 0 end
  local friends = 0
  for _, war in ipairs(wars.open(world)) do
    local side = wars.side_of(war, empire.id)
    for _, friend in ipairs(side and wars.members(world, war, side) or {}) do
      friends = friends + (friend ~= empire and friend.size or 0)
    end
  end
  return tuning.wars.allies_strength * friends / (friends + empire.size + 1)
end }

---@param world World
---@param cell integer
---@return string list, table entry that a battle there is named after: a town, a river or a range, or the province
local function place_near(world, cell)
  local near = world:cells(world:disk(cell, round(NEAR * world:empire_scale())))
  local town = defined("family", "towns") and near:first(world.townsfolk:gt(0))
  if town and world.towns[world.town[town]] then return "towns", world.towns[world.town[town]] end
  local landmark = defined("family", "places") and world.places[world.landmark[cell]]
  if landmark then return "places", landmark end
  return "provinces", world.provinces[world.province[cell]]
end

---@param world World
---@param war War
---@param event table with the `empire` that won, the `rival` and the `cell`
---@param cause string
local function battle(world, war, event, cause)
  local list, place = place_near(world, event.cell)
  local is_first = not war._battle_turn
  war._battle_turn = world.turn
  world:emit("battle", {
    war = war.id, empire = event.empire, rival = event.rival, cell = event.cell, cause = cause, _is_first = is_first,
    place = place and place.name, town = list == "towns" and place.id or nil,
    landmark = list == "places" and place.id or nil, province = world.province[event.cell],
  })
end

define.hook "_war_scores" {
  doc = "Keeps the score of each war. The first fight is a battle, and so is one that turns the front.",
  on = "land_taken",
  run = function(world, event)
    local winner, loser = world.empires[event.empire], world.empires[event.rival]
    local war = wars.between(world, winner, loser.id)
    if not war then return end
    local side, theirs, margins = wars.side_of(war, winner.id), world:empire_advantages(loser), war._margins
    for name, ours in pairs(world:empire_advantages(winner)) do
      margins[name] = (margins[name] or 0) + (ours - (theirs[name] or 0)) * event.hexes * side
    end
    war._score, war._last = war._score + side * event.hexes, world.turn
    -- An ally's front may go the other way all along.
    local leads = winner.id == war.attackers[1] or winner.id == war.defenders[1]
    leads = leads and (loser.id == war.attackers[1] or loser.id == war.defenders[1])
    local gaining = war._gaining
    war._gaining = leads and side or gaining
    if not war._battle_turn then
      battle(world, war, event, war._is_overseas and "landing" or "first")
    elseif gaining and gaining ~= war._gaining and war._battle_turn < world.turn then
      battle(world, war, event, "turn")
    end
  end,
}

define.hook "war_sieges" {
  doc = "The fall of a town is a battle.",
  on = "town_taken",
  run = function(world, event)
    local war = wars.between(world, world.empires[event.empire], event.rival)
    if war then battle(world, war, event, "town") end
  end,
}

define.system "war_landings" {
  doc = "In a war over the sea, the attacker tries to land in the province that it wants.",
  after = "empire_advance", before = "empire_splits",
  run = function(world, rng)
    for _, war in ipairs(wars.open(world)) do
      local attacker = war._is_overseas and not (war.ended or war._last) and world.empires[war.attackers[1]]
      if attacker and not attacker.passive and rng:chance(tuning.wars.landing) then
        local shore = world:cells(world.province:is(war.goal)):where(world.by_sea & world.empire:is(war.defenders[1]))
        local beach = shore:best(-world.here:distance(attacker.cell))
        if beach then world:attack(attacker, beach) end
      end
    end
  end,
}
