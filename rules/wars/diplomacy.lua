-- What rulers choose: whom to attack, whom to ally with, and whom to take under their protection.
local draw_neighbor = require "wars.neighbors"
local treaties = require "wars.treaty"
local wars = require "wars.war"

local THREAT = 1.5      -- times a realm's size: a neighbour this large is feared
local PETTY = 10        -- hexes; a smaller realm, or a free city, is not worth a war
local PROTECTOR = 8     -- times the size of such a one: it may join a neighbour this large
local MOST_BOLDNESS = 2 -- whatever traits a ruler has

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
---@param empire Empire
---@param other Empire
---@param rng Rng
---@return boolean whether its ruler is free to fight the other, and expects to win
local function dares(world, empire, other, rng)
  return other.strength < empire.strength + rng:number(-1, 1) * tuning.wars.misjudgement
    and not (treaties.between(world, empire, other) or wars.share_a_war(world, empire, other))
    and is_free_to_attack(world, empire)
end

---@param world World
---@param empire Empire
---@param petty Empire
---@param rng Rng
local function offer_protection(world, empire, petty, rng)
  if petty.passive or petty._enemies or not rng:chance(tuning.wars.protection) then return end
  treaties.sign(world, "union", empire, petty, { reason = "protection" })
  world:annex(empire, petty)
end

---A ruler looks at a neighbour, and attacks it if it seems weaker and there is a motive.
---@param world World
---@param empire Empire
---@param rng Rng
local function seek_war(world, empire, rng)
  local other, province, overseas = draw_neighbor(world, empire, rng)
  if not (other and province) then return end
  local is_petty = other.city_state or other.size < PETTY * world:empire_scale() ^ 2
  if is_petty and empire.size >= PROTECTOR * other.size then return offer_protection(world, empire, other, rng) end
  if other.city_state or not dares(world, empire, other, rng) then return end
  local motives = rules.war_motive
  local first = rng:integer(1, math.max(#motives, 1))
  for step = 1, #motives do
    local motive = motives[(first + step) % #motives + 1]
    local found = motive.holds and rng:chance(motive.chance) and motive.holds(empire, other, province, world)
    if found then
      local data = type(found) == "table" and found or {}
      data.cause, data.province = motive.name, province.id
      wars.declare(world, empire, other, data)._is_overseas = overseas or nil
      return
    end
  end
end

---@param world World
---@param a Empire
---@param b Empire
---@return boolean
local function can_ally(world, a, b)
  if a == b or b.passive or wars.between(world, a, b.id) or treaties.between(world, a, b) then return false end
  return not treaties.lord_of(world, b) and #treaties.of(world, b, "alliance") < tuning.wars.most_allies
end

---Against a large neighbour, or else with a neighbour of its own people or faith.
---@param world World
---@param empire Empire
---@param rng Rng
local function seek_ally(world, empire, rng)
  local friend = draw_neighbor(world, empire, rng)
  local threat = friend and friend.size > THREAT * empire.size and friend or nil
  if threat and treaties.between(world, empire, threat) then threat = nil end
  if threat then friend = draw_neighbor(world, threat, rng) end
  if not friend or friend.city_state or not (can_ally(world, empire, friend) and can_ally(world, friend, empire)) then
    return
  end
  local faith = defined("family", "faiths") and world.faith[empire.cell] or 0
  local reason = threat and friend.size < threat.size and "threat" or friend.culture == empire.culture and "kin"
    or faith > 0 and faith == world.faith[friend.cell] and "faith"
  if not reason then return end
  treaties.sign(world, "alliance", empire, friend, {
    reason = reason, threat = reason == "threat" and threat and threat.id or nil,
    faith = reason == "faith" and faith or nil,
  })
end

define.system "war_councils" {
  doc = "Rulers declare wars and make alliances.",
  after = "province_census", before = "empire_advance",
  run = function(world, rng)
    local quarrels, alliances = tuning.wars.quarrels, tuning.wars.alliances
    for _, empire in ipairs(world:empires_living()) do
      local provinces = not empire.city_state and empire._provinces
      if provinces and not (empire.fell or empire.passive) then
        local luck, odds = rng:number(), quarrels * math.sqrt(#provinces)
        if luck > 1 - alliances then
          seek_ally(world, empire, rng)
        elseif luck < MOST_BOLDNESS * odds and luck < odds * boldness(world, empire) then
          seek_war(world, empire, rng)
        end
      end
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
      local province = world.provinces[world.province[rebels.cell]]
      wars.declare(world, empire, rebels, { cause = "revolt", province = province and province.id, because = event.id })
    end
  end,
}

if defined("event", "_court_unseated") then
  define.hook "_unseated_realms" {
    doc = "A realm that is left with nothing but ice joins its largest neighbour, or else the one that it broke from.",
    on = "_court_unseated",
    run = function(world, event)
      local rump, protector = world.empires[event.empire], nil
      local is_petty = rump.size < PETTY * world:empire_scale() ^ 2
      if is_petty or rump.passive or rump._named or rump._enemies or world.turn == 0 then return end
      local function consider(other)
        local stands = other and not (other.fell or other.forgotten or other.passive)
        if stands and other.size > (protector or rump).size then protector = other end
      end
      for id in pairs(world:cells(world.empire:is(rump.id)):expand():tally(world.empire)) do
        consider(world.empires[id])
      end
      if not protector then consider(world.empires[rump.parent]) end
      if not protector then return end
      treaties.sign(world, "union", protector, rump, { reason = "protection" })
      world:annex(protector, rump)
    end,
  }
end

return { dares = dares }
