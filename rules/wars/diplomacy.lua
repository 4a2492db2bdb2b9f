-- What rulers choose: wars, allies and marriages; and when vassals rise or are taken over.
local frontiers_of = require "wars.neighbors"
local treaties = require "wars.treaty"
local wars = require "wars.war"

local MOST_PROVINCES = 3 -- that a ruler weighs as the goal of a war
local FREE_CITY = 0.08   -- how tempting one is, against other neighbours
local OVERSEAS = 0.3
local THREAT = 1.5       -- times a realm's size: a neighbour this large is feared
local LEAST_VASSALAGE = 30 -- years before a lord may take a vassal over

---@param world World
---@param empire Empire
---@return number factor from its ruler's traits
local function boldness(world, empire)
  local ruler, factor = defined("family", "rulers") and world:ruler_of(empire), 1
  for _, trait in ipairs(ruler and ruler.traits or {}) do factor = factor * trait.boldness end
  return factor
end

---@param world World
---@param empire Empire
---@return boolean
local function is_free_to_attack(world, empire)
  local led = 0
  for _, war in ipairs(empire._enemies and wars.open(world) or {}) do
    if war.attackers[1] == empire.id or war.defenders[1] == empire.id then led = led + 1 end
  end
  return led < tuning.wars.most_wars and not treaties.lord_of(world, empire)
end

---@param world World
---@param a Empire
---@param b Empire
---@return boolean whether they are enemies, or on one side of a war
local function share_a_war(world, a, b)
  for _, id in pairs(b._enemies and a._enemies or {}) do
    if wars.side_of(world.wars[id], b.id) then return true end
  end
  return false
end

---A ruler picks a neighbour that looks weaker, and attacks it if there is a motive.
---@param world World
---@param empire Empire
---@param rng Rng
local function seek_war(world, empire, rng)
  if not is_free_to_attack(world, empire) then return end
  local believed, claim = empire.strength + rng:number(-1, 1) * tuning.wars.misjudgement, empire._claim
  local frontier = rng:weighted(frontiers_of(world, empire), function(one)
    local other = one.empire
    if other.strength >= believed or treaties.between(world, empire, other) or share_a_war(world, empire, other) then
      return 0
    end
    return (claim and claim.empire == other.id and 10 or 1) * (other.city_state and FREE_CITY or one.overseas and OVERSEAS or 1)
  end)
  if not frontier or rng:chance(frontier.empire.city_state and 1 - FREE_CITY or 0) then return end
  local reasons, provinces = {}, rng:shuffle(frontier.provinces)
  for place = 1, math.min(#provinces, MOST_PROVINCES) do
    for _, motive in ipairs(rules.war_motive) do
      local data = motive.holds and motive.holds(empire, frontier.empire, provinces[place], world)
      reasons[#reasons + 1] = data and { weight = motive.weight, motive = motive, province = provinces[place], data = data } or nil
    end
  end
  local reason = rng:weighted(reasons)
  if not reason then return end
  local data = type(reason.data) == "table" and reason.data or {}
  data.cause, data.province, empire._claim = reason.motive.name, reason.province.id, nil
  wars.declare(world, empire, frontier.empire, data)._is_overseas = frontier.overseas
end

---@param world World
---@param a Empire
---@param b Empire
---@return boolean
local function can_ally(world, a, b)
  if a == b or b.passive or wars.between(world, a, b.id) or treaties.between(world, a, b) then return false end
  return not treaties.lord_of(world, b) and #treaties.of(world, b, "alliance") < tuning.wars.most_allies
end

---Against its largest neighbour if that is a threat, and else with a neighbour of its own people or faith.
---@param world World
---@param empire Empire
---@param rng Rng
local function seek_ally(world, empire, rng)
  if treaties.lord_of(world, empire) or #treaties.of(world, empire, "alliance") >= tuning.wars.most_allies then return end
  local frontiers, threat = frontiers_of(world, empire), nil
  for _, frontier in ipairs(frontiers) do
    if frontier.empire.size > (threat and threat.size or THREAT * empire.size) then threat = frontier.empire end
  end
  if threat and treaties.between(world, empire, threat) then threat = nil end
  local frontier = rng:pick(threat and frontiers_of(world, threat) or frontiers)
  local friend = frontier and frontier.empire
  if not friend or friend.city_state or not can_ally(world, empire, friend) then return end
  local faith = defined("family", "faiths") and world.faith[empire.cell] or 0
  local reason = threat and friend.size < threat.size and "threat" or friend.culture == empire.culture and "kin"
    or faith > 0 and faith == world.faith[friend.cell] and "faith"
  if not reason then return end
  treaties.sign(world, "alliance", empire, friend, {
    reason = reason, threat = reason == "threat" and threat.id or nil, faith = reason == "faith" and faith or nil,
  })
end

---@param world World
---@param vassal Empire
---@param lord Empire
---@param treaty Treaty
---@param rng Rng
local function chafe(world, vassal, lord, treaty, rng)
  if share_a_war(world, vassal, lord) then return end
  if vassal.strength > lord.strength and not vassal.passive and rng:chance(tuning.wars.risings) then
    wars.declare(world, vassal, lord, { cause = "independence", since = treaty.signed })
  elseif world.turn - treaty.signed >= LEAST_VASSALAGE and rng:chance(tuning.wars.annexation)
    and not (lord.passive or vassal.passive or vassal._enemies) then
    treaties.sign(world, "union", lord, vassal, { reason = "vassalage", since = treaty.signed })
    world:annex(lord, vassal)
  end
end

define.system "war_councils" {
  doc = "Rulers declare wars and make alliances, and vassals rise.",
  after = "empire_strength", before = "empire_advance",
  run = function(world, rng)
    local t = tuning.wars
    for _, empire in ipairs(world:empires_living()) do
      local provinces = empire._provinces
      local luck = provinces and rng:number() or 1
      local odds = provinces and t.quarrels * math.sqrt(#provinces)
      if luck < 1 and (luck < 2 * odds or luck > 1 - t.alliances) and not (empire.fell or empire.passive or empire.city_state) then
        if luck > 1 - t.alliances then
          seek_ally(world, empire, rng)
        elseif luck < odds * boldness(world, empire) then
          seek_war(world, empire, rng)
        end
      end
    end
  end,
}

define.system "war_vassals" {
  doc = "Vassals rise, or are taken over.",
  every = 3, after = "war_councils", before = "empire_advance",
  run = function(world, rng)
    for _, empire in ipairs(world:empires_living()) do
      local lord, treaty = treaties.lord_of(world, empire)
      if lord and treaty then chafe(world, empire, lord, treaty, rng) end
    end
  end,
}

define.hook "war_revolts" {
  doc = "An empire may try to win back those who break from it.",
  on = "empire_split", after = "chronicle",
  run = function(world, event, rng)
    local empire, rebels = world.empires[event.rival], world.empires[event.empire]
    if event.cause == "script" or empire.passive or empire.fell or rebels.fell then return end
    if rng:chance(tuning.wars.suppression) and not wars.between(world, empire, rebels.id) then
      local province = world.province[rebels.cell]
      wars.declare(world, empire, rebels, { cause = "revolt", province = province > 0 and province or nil, because = event.id })
    end
  end,
}

if not defined("family", "rulers") then return end

---@param empire Empire
---@return boolean
local function is_dynastic(empire)
  return empire.government ~= nil and empire.government.succession == "birth" and not empire.passive
end

define.hook "war_dynasties" {
  doc = "A new monarch may marry. When a line ends, a house that it married into inherits the realm, or claims it.",
  on = "reign_ended", after = "chronicle",
  run = function(world, event, rng)
    local empire = world.empires[event.empire]
    if empire.fell or not is_dynastic(empire) then return end
    local marriage = treaties.of(world, empire, "marriage")[1]
    if marriage and event.cause == "no_heir" then
      local kin = world.empires[treaties.other(marriage, empire.id)]
      if kin.size > empire.size and not (empire._enemies or kin.passive) and rng:chance(tuning.wars.unions) then
        treaties.sign(world, "union", kin, empire, { reason = "inheritance", because = event.id })
        return world:annex(kin, empire)
      end
      kin._claim = { empire = empire.id, turn = world.turn, event = event.id }
      treaties.finish(world, marriage, "time")
    elseif not marriage and world.turn - (world.rulers[event.heir].born or 0) >= 14 and rng:chance(tuning.wars.marriages) then
      local frontier = rng:pick(frontiers_of(world, empire))
      local other = frontier and frontier.empire
      if other and is_dynastic(other) and not wars.between(world, empire, other.id)
        and not treaties.of(world, other, "marriage")[1] then
        treaties.sign(world, "marriage", empire, other, { ruler = event.heir })
      end
    end
  end,
}
