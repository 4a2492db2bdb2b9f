-- Why rulers go to war. Each motive is a fact about a province that the defender owns, or has a part of.

local GRUDGE_TURNS, HUNGER_TURNS = 80, 5

---@param world World
---@param province Entry.provinces
---@param defender Empire
---@return Town? town its chief one, if the defender holds that
local function chief_town(world, province, defender)
  local town = defined("family", "towns") and world.towns[world.town[province.cell]]
  return town and not town.abandoned and world.empire[town.cell] == defender.id and town or nil
end

---@param world World
---@param province Entry.provinces
---@param empire Empire
---@return Cells
local function held_in(world, province, empire)
  return world:cells(world.province:is(province.id)):where(world.empire:is(empire.id))
end

---@param holds function
---@return function holds only of a province that the defender owns, and has not wholly lost
local function owned(holds)
  return function(attacker, defender, province, world)
    local found = province.empire == defender.id and holds(attacker, defender, province, world)
    return found and #held_in(world, province, defender) > 0 and found
  end
end

define.war_motive "kin" {
  doc = "The attacker's people live there, under another's rule.", chance = 0.9,
  names = { "{province} War", "War for {province}" },
  holds = owned(function(attacker, defender, province)
    return province.culture == attacker.culture and attacker.culture ~= defender.culture
  end),
}

define.war_motive "faith" {
  doc = "Its chief town has the faith of the attacker's court, and the defender's court has another.", chance = 0.9,
  names = { "Holy War for {province}", "War of the Altars of {province}" },
  holds = owned(function(attacker, defender, province, world)
    local town = defined("family", "faiths") and chief_town(world, province, defender)
    local faith = town and world.faith[town.cell]
    return town and faith > 0 and faith == world.faith[attacker.cell] and faith ~= world.faith[defender.cell]
      and { faith = faith, town = town.id }
  end),
}

define.war_motive "lost_province" {
  doc = "The attacker owned it last, within living memory.", chance = 0.9,
  names = { "{province} War", "War of Return to {province}" },
  holds = owned(function(attacker, _, province, world)
    return province.former == attacker.id and world.turn - province.taken <= GRUDGE_TURNS and { lost = province.taken }
  end),
}

define.war_motive "deposit" {
  doc = "It has a strategic resource.", chance = 0.2,
  names = { "{province} War", "War for the Riches of {province}" },
  holds = owned(function(_, defender, province, world)
    if not defined("layer", "resource") then return false end
    local deposits = held_in(world, province, defender):where(world.amount:gt(0))
    for name in pairs(deposits:tally(world.resource)) do
      local resource = name ~= "none" and rules.resource[name]
      if resource and resource.class == "strategic" and resource.historical then return { resource = resource } end
    end
  end),
}

define.war_motive "port" {
  doc = "Its chief town is a port.", chance = 0.4,
  names = { "{province} War", "War for the Harbours of {province}" },
  holds = owned(function(_, defender, province, world)
    local town = chief_town(world, province, defender)
    return town and world.by_sea[town.cell] and { town = town.id }
  end),
}

define.war_motive "famine" {
  doc = "Its chief town has lately starved.", chance = 1,
  names = "Hunger War of {province}",
  holds = owned(function(_, defender, province, world)
    local town = chief_town(world, province, defender)
    local last = town and town.suffered
    return town and last and last.cause == "famine" and world.turn - (last.ended or world.turn) <= HUNGER_TURNS
      and { town = town.id, because = last.id }
  end),
}

define.war_motive "enclave" {
  doc = "The defender holds a part of the attacker's own province.", chance = 0.3,
  names = "{defender} War",
  holds = function(attacker, defender, province, world)
    return province.empire == attacker.id
      and #held_in(world, province, defender) > 0
  end,
}

define.war_motive "ambition" {
  doc = "The attacker has twice the defender's land.", chance = 0.2,
  names = { "{province} War", "{defender} War" },
  holds = owned(function(attacker, defender) return attacker.size >= 2 * defender.size end),
}

-- These follow from events: see dynasties.lua, diplomacy.lua and vassals.lua.
define.war_motive "claim" {
  doc = "The defender's line has just ended, and the two houses were joined by marriage.",
  names = "War of the {defender} Succession",
}
define.war_motive "revolt" { doc = "The defender has just broken from the attacker.", names = "{defender} Revolt" }
define.war_motive "independence" { doc = "The attacker was the defender's vassal.", names = "{attacker} Rising" }
