-- Begins and ends wars. Each empire at war has `_enemies`: the id of the war, by the id of each enemy.
local treaties = require "wars.treaty"

local wars = {}

local ORDINALS = { "", "Second ", "Third ", "Fourth ", "Fifth ", "Sixth ", "Seventh ", "Eighth ", "Ninth ", "Tenth " }

---@class War: Entry.wars
---@field _score number the hexes that the attackers have taken, less those that they have lost
---@field _margins table<string, number> their lead in each advantage, summed over the hexes that changed hands
---@field _last integer? the turn on which a hex last did
---@field _gaining integer? 1 if that went to the attackers, and else -1
---@field _event integer? the chronicle's id for its declaration

---@param world World
---@return integer[] ids of the open wars
function wars.open_ids(world)
  world.state._open_wars = world.state._open_wars or {}
  return world.state._open_wars
end

---@param world World
---@return War[] open a new array
function wars.open(world)
  local open = {}
  for place, id in ipairs(wars.open_ids(world)) do open[place] = world.wars[id] end
  return open
end

---@param world World
---@param a Empire
---@param b integer an id
---@return War?
function wars.between(world, a, b)
  local enemies = a._enemies
  return enemies and enemies[b] and world.wars[enemies[b]]
end

---@param war War
---@param id integer
---@return integer? side 1 for an attacker, and -1 for a defender
function wars.side_of(war, id)
  for side = 1, -1, -2 do
    for _, other in ipairs(side > 0 and war.attackers or war.defenders) do
      if other == id then return side end
    end
  end
end

---@param world World
---@param war War
---@param side integer
---@return Empire[] standing the leader first
function wars.members(world, war, side)
  local members = {}
  for _, id in ipairs(side > 0 and war.attackers or war.defenders) do
    local empire = world.empires[id]
    members[#members + 1] = empire._enemies and wars.fights_in(empire, war) and empire or nil
  end
  return members
end

---@param empire Empire
---@param war War
---@return boolean
function wars.fights_in(empire, war)
  for _, id in pairs(empire._enemies or {}) do
    if id == war.id then return true end
  end
  return false
end

---Sets an empire against another, in a war or, with none, at peace.
---@param a Empire
---@param b Empire
---@param war? War
local function oppose(a, b, war)
  a._enemies, b._enemies = a._enemies or {}, b._enemies or {}
  a._enemies[b.id], b._enemies[a.id] = war and war.id, war and war.id
  a._enemies, b._enemies = next(a._enemies) and a._enemies, next(b._enemies) and b._enemies
end

---An empire stays out if it is bound to any of the other side, or is already fighting one.
---@param world World
---@param war War
---@param empire Empire
---@param side integer
---@return boolean joined
function wars.join(world, war, empire, side)
  local enemies = wars.members(world, war, -side)
  if empire.fell or wars.side_of(war, empire.id) then return false end
  for _, enemy in ipairs(enemies) do
    if wars.between(world, empire, enemy.id) or treaties.between(world, empire, enemy) then return false end
  end
  for _, friend in ipairs(wars.members(world, war, side)) do
    if wars.between(world, empire, friend.id) then return false end
  end
  local field = side > 0 and "attackers" or "defenders"
  war[field] = table.move({ empire.id }, 1, 1, #war[field] + 1, table.move(war[field], 1, #war[field], 1, {}))
  for _, enemy in ipairs(enemies) do oppose(empire, enemy, war) end
  return true
end

---Vassals follow their lord, a lord defends its vassals, and allies may come or not.
---@param world World
---@param war War
---@param leader Empire
---@param rival Empire
---@param side integer
local function call_friends(world, war, leader, rival, side)
  local rng = world:rng("war allies", 2 * war.id + side)
  for _, treaty in ipairs(treaties.of(world, leader)) do
    local friend = world.empires[treaties.other(treaty, leader.id)]
    local comes = treaty.kind == "vassalage" and (treaty.parties[1] == leader.id or side < 0)
      or treaty.kind == "alliance" and rng:chance(side < 0 and tuning.wars.defends or tuning.wars.follows)
    if comes and not (war.ended or friend.passive) and wars.join(world, war, friend, side) then
      world:emit("war_joined", {
        war = war.id, empire = friend.id, rival = rival.id, ally = leader.id, cause = treaty.kind, because = war._event,
      })
    end
  end
end

---@param world World
---@param war War
---@param namesakes table<string, table?> what a name's pattern may hold
local function christen(world, war, namesakes)
  local patterns = defined("war_motive", war.motive) and rules.war_motive[war.motive].names or { "{defender} War" }
  local pattern = world:rng("war name", war.id):pick(patterns)
  if not namesakes[pattern:match("{(%l+)}") or "defender"] then pattern = "{defender} War" end
  local key = pattern:match("{(%l+)}") or "defender"
  local namesake = namesakes[key] --[[@as table]]
  local stem, counts = pattern:gsub("{%l+}", function() return namesake.name end), namesake._wars_named or {}
  local number = (counts[pattern] or 0) + 1
  counts[pattern], namesake._wars_named = number, counts
  war._named_after = { key == "province" and "provinces" or "empires", namesake.id }
  war.name = ORDINALS[number] and ORDINALS[number] .. stem or ("%s of %d"):format(stem, world.turn)
end

---Any treaty between the two is torn up.
---@param world World
---@param attacker Empire
---@param defender Empire
---@param data table for the event, with the motive as `cause`, and perhaps a `province`
---@return War
function wars.declare(world, attacker, defender, data)
  local province = world.provinces[data.province]
  local war = world.wars:add {
    attackers = { attacker.id }, defenders = { defender.id }, motive = data.cause, began = world.turn,
    goal = data.province, cell = province and province.cell or defender.cell, _score = 0, _margins = {},
  }
  christen(world, war, { province = province, attacker = attacker, defender = defender })
  table.insert(wars.open_ids(world), war.id)
  oppose(attacker, defender, war)
  for _, treaty in ipairs(treaties.of(world, attacker)) do
    if treaties.other(treaty, attacker.id) == defender.id then treaties.finish(world, treaty, "war") end
  end
  data.war, data.empire, data.rival, data.cell = war.id, attacker.id, defender.id, war.cell
  war._event = world:emit("war_declared", data).id
  call_friends(world, war, defender, attacker, -1)
  call_friends(world, war, attacker, defender, 1)
  return war
end

---@param world World
---@param war War
---@param empire Empire
local function leave(world, war, empire)
  for enemy, id in pairs(empire._enemies or {}) do
    if id == war.id then oppose(empire, world.empires[enemy]) end
  end
end

---@param war War
---@param side integer
---@return table<string, number> margins that side's
---@return string cause the advantage that counted for most
function wars.margins(war, side)
  local margins, cause, most = {}, "fortune", 0
  for name, margin in pairs(war._margins or {}) do
    margins[name] = margin * side
    if margin * side > most then cause, most = name, margin * side end
  end
  return margins, cause
end

---Ends a war, and announces that.
---@param world World
---@param war War
---@param outcome string
---@param side? integer the winner's
---@param data table for the event
function wars.finish(world, war, outcome, side, data)
  local ids, leaders = wars.open_ids(world), { [1] = war.attackers[1], [-1] = war.defenders[1] }
  for place = #ids, 1, -1 do
    if ids[place] == war.id then table.remove(ids, place) end
  end
  for _, id in ipairs(war.attackers) do leave(world, war, world.empires[id]) end
  war.ended, war.outcome, war.winner = world.turn, outcome, leaders[side]
  data.margins, data.cause = wars.margins(war, side or 1)
  data.war, data.empire, data.rival = war.id, leaders[side or 1], leaders[-(side or 1)]
  data.cell, data.since, data.last, data.result = data.cell or war.cell, war.began, war._last or world.turn, outcome
  data.hexes, data.cause = data.hexes or math.max(war._score * (side or 0), 0), side and data.cause or "stalemate"
  war._score, war._margins, war._gaining = nil, nil, nil
  world:emit("war_ended", data)
end

define.hook "_wars_of_the_fallen" {
  doc = "A war ends with the fall of a leader, and a treaty with that of a party.",
  on = "empire_fell", before = "chronicle",
  run = function(world, event)
    local empire = world.empires[event.empire]
    for _, war in ipairs(wars.open(world)) do
      local side = not war.ended and wars.side_of(war, empire.id)
      if side and (war.attackers[1] == empire.id or war.defenders[1] == empire.id) then
        local outcome = event.rival and wars.side_of(war, event.rival) == -side and "conquest" or "fall"
        if outcome == "conquest" then event.war, event.since = war.id, war.began end
        wars.finish(world, war, outcome, outcome == "conquest" and -side or nil, { outcome = outcome })
      elseif side then
        leave(world, war, empire)
      end
    end
    for _, treaty in ipairs(treaties.of(world, empire)) do treaties.finish(world, treaty, "fall") end
  end,
}

define.hook "_zoomed_wars" { on = "zoomed", run = function(world) require("wars.lazy.zoomed")(world) end }

define.event "_ties_lapsed" {}
define.hook "_lapsed_ties" {
  on = "_ties_lapsed",
  run = function(world)
    local function is_outside(id) return world.empires[id].forgotten end
    for _, war in world.wars:each() do
      if not war.ended and (is_outside(war.attackers[1]) or is_outside(war.defenders[1])) then
        war.ended, war.outcome = world.turn, "lapsed"
      end
    end
    for _, treaty in world.treaties:each() do
      if is_outside(treaty.parties[1]) or is_outside(treaty.parties[2]) then treaties.finish(world, treaty, "time") end
    end
  end,
}

define.hook "_renamed_wars" {
  doc = "A war that is named after a province or an empire takes its new name.",
  on = "renamed",
  run = function(world, event)
    for _, list in ipairs { world.wars, world.treaties } do
      for _, entry in list:each() do
        local after = entry._named_after
        local first, last = (entry.name or ""):find(event.former, 1, true)
        if first and after and after[1] == event.list and after[2] == event.entry.id then
          world:rename(entry, entry.name:sub(1, first - 1) .. event.entry.name .. entry.name:sub(last + 1))
        end
      end
    end
  end,
}

return wars
