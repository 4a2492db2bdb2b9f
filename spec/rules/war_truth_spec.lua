-- Replays histories, and checks each change of owner, motive and cause against the map as it then was.
local support = require("spec.support")

local WATCH = [[define.hook "watch" {
  on = { "war_declared", "war_joined", "battle", "treaty_signed", "war_ended" }, before = "chronicle",
  run = function(world, event) world.state.watch(event) end,
}]]
local ruleset = support.once(function() return support.load { script = WATCH } end)

local function has(list, id)
  for _, other in ipairs(list) do
    if other == id then return true end
  end
  return false
end

local function hexes_of(world, province, empire)
  local found = {}
  for cell in world:cells(world.province:is(province)):each() do
    found[#found + 1] = (not empire or world.empire[cell] == empire) and cell or nil
  end
  return found
end

-- A treaty of that kind which stood until this turn at least.
local function treaty_of(world, kind, a, b)
  for _, treaty in ipairs(world.treaties) do
    local stands = (treaty.ended or world.turn) == world.turn
    if stands and treaty.kind == kind and has(treaty.parties, a) and has(treaty.parties, b) then return treaty end
  end
end

local function reign_just_ended(world, empire, fate)
  for _, ruler in ipairs(world.rulers) do
    if ruler.empire == empire and ruler.ended == world.turn and (not fate or ruler.fate == fate) then return true end
  end
  return false
end

local function holds_town(world, event, defender)
  local town = world.towns[event.town]
  return not town.abandoned and world.empire[town.cell] == defender.id and world.province[town.cell] == event.province,
    town
end

local MOTIVES = {
  kin = function(world, event, attacker, defender)
    local counts = {}
    for _, cell in ipairs(hexes_of(world, event.province)) do
      counts[world.culture[cell]] = (counts[world.culture[cell]] or 0) + 1
    end
    for culture, count in pairs(counts) do
      if culture > 0 and count > (counts[attacker.culture] or 0) then return false end
    end
    return attacker.culture ~= defender.culture and #hexes_of(world, event.province, defender.id) > 0
  end,
  faith = function(world, event, attacker, defender)
    local holds, town = holds_town(world, event, defender)
    local faith = world.faith[town.cell]
    return holds and faith == event.faith and faith == world.faith[attacker.cell]
      and faith ~= world.faith[defender.cell]
  end,
  lost_province = function(world, event, attacker, defender, held)
    return held[attacker.id .. " " .. event.province] and #hexes_of(world, event.province, defender.id) > 0
  end,
  deposit = function(world, event, _, defender)
    for _, cell in ipairs(hexes_of(world, event.province, defender.id)) do
      if world.resource[cell] == event.resource then return event.resource.historical end
    end
  end,
  port = function(world, event, _, defender)
    local holds, town = holds_town(world, event, defender)
    for _, cell in ipairs(world:neighbors(town.cell)) do
      if world.surface[cell].name == "sea" then return holds end
    end
  end,
  famine = function(world, event, _, defender)
    local holds, town = holds_town(world, event, defender)
    return holds and town.suffered.cause == "famine" and world.turn - (town.suffered.ended or world.turn) <= 5
  end,
  enclave = function(world, event, attacker, defender)
    return #hexes_of(world, event.province, defender.id) > 0 and world.provinces[event.province].empire == attacker.id
  end,
  ambition = function(world, _, attacker, defender)
    return world:count(world.empire:is(attacker.id)) >= 2 * world:count(world.empire:is(defender.id))
  end,
  claim = function(world, _, attacker, defender)
    return treaty_of(world, "marriage", attacker.id, defender.id) and reign_just_ended(world, defender.id, "no_heir")
  end,
  revolt = function(world, _, attacker, defender)
    return defender.parent == attacker.id and defender.founded == world.turn
  end,
  independence = function(world, _, attacker, defender)
    return treaty_of(world, "vassalage", attacker.id, defender.id).parties[1] == defender.id
  end,
}

local REASONS = {
  threat = function(world, event, a, b) return world.empires[event.threat].size > math.max(a.size, b.size) end,
  kin = function(_, _, a, b) return a.culture == b.culture end,
  faith = function(world, event, a, b)
    return world.faith[a.cell] == event.faith and world.faith[b.cell] == event.faith
  end,
  protection = function(_, _, a, b) return a.size >= 8 * b.size end,
  vassalage = function(world, _, a, b) return treaty_of(world, "vassalage", a.id, b.id) end,
  inheritance = function(world, _, a, b)
    return treaty_of(world, "marriage", a.id, b.id) and reign_just_ended(world, b.id, "no_heir")
  end,
  peace = function(world, _, a, b) return treaty_of(world, "peace", a.id, b.id).signed == world.turn end,
}

local function are_enemies(war, a, b)
  return has(war.attackers, a) and has(war.defenders, b) or has(war.attackers, b) and has(war.defenders, a)
end

local CHECKS = {
  war_declared = function(world, event, ...) return MOTIVES[event.cause](world, event, ...) end,
  treaty_signed = function(world, event, ...) return not event.reason or REASONS[event.reason](world, event, ...) end,
  war_joined = function(world, event, a, b)
    return treaty_of(world, event.cause, a.id, event.ally) and are_enemies(world.wars[event.war], a.id, b.id)
  end,
  battle = function(world, event, a, b)
    local is_there = event.cause ~= "town" or world.townsfolk[event.cell] > 0
    return is_there and are_enemies(world.wars[event.war], a.id, b.id) and not world.wars[event.war].ended
  end,
  war_ended = function(world, event, a, b)
    local counted = event.cause == "stalemate" or event.cause == "fortune" or event.margins[event.cause] > 0
    return counted and (event.reason ~= "new_ruler" or reign_just_ended(world, a.id) or reign_just_ended(world, b.id))
  end,
}

-- Who may have had land from whom in this turn: by a war, a treaty or a split.
local function ways_of_the_turn(world)
  local ways = {}
  local function allow(from, to) ways[from] = ways[from] or {}; ways[from][to] = true end
  for _, war in ipairs(world.wars) do
    for _, attacker in ipairs((war.ended or world.turn) == world.turn and war.attackers or {}) do
      for _, defender in ipairs(war.defenders) do allow(attacker, defender); allow(defender, attacker) end
    end
  end
  for _, treaty in ipairs(world.treaties) do
    if treaty.signed == world.turn and treaty.kind == "union" then allow(treaty.parties[2], treaty.parties[1]) end
  end
  for _, empire in ipairs(world.empires) do
    if empire.founded == world.turn then allow(empire.parent, empire.id) end
  end
  return ways
end

local function leads(ways, from, to, steps)
  for next_owner in pairs(steps > 0 and ways[from] or {}) do
    if next_owner == to or leads(ways, next_owner, to, steps - 1) then return true end
  end
  return false
end

local function replay(seed, size, turns, seen)
  local world, held = support.world { ruleset = ruleset(), seed = seed, size = size }, {}
  world.state.watch = function(event)
    local is_true = CHECKS[event.kind](world, event, world.empires[event.empire], world.empires[event.rival], held)
    if not is_true then
      error(("seed %d, turn %d: %s %s is false"):format(seed, world.turn, event.kind, event.cause))
    end
    seen[event.kind .. " " .. event.cause] = true
  end
  for _ = 1, turns do
    local before = world:snapshot(world.empire)
    support.advance(world, 1)
    local ways = ways_of_the_turn(world)
    for _, treaty in ipairs(world.treaties) do
      local term = treaty.signed == world.turn and treaty.terms and treaty.terms[1]
      assert(not term or term == "submission" or treaty_of(world, term, table.unpack(treaty.parties)), term)
    end
    for cell in world:cells(world.empire:ne(before)):each() do
      local from, to = before[cell], world.empire[cell]
      held[to .. " " .. world.province[cell]], held[from .. " " .. world.province[cell]] = true, true
      assert(from == 0 or leads(ways, from, to, 3), ("seed %d, turn %d: %d to %d"):format(seed, world.turn, from, to))
    end
  end
end

describe("a history", function()
  it("moves land only by war, treaty or revolt, for motives and causes that were true", function()
    local seen = {}
    replay(2, "small", 400, seen)
    assert.is_true(seen["war_declared kin"] and seen["treaty_signed alliance"] and seen["battle town"])
  end)

  it("does so on many seeds, which show every motive #slow", function()
    local seen = {}
    for seed = 1, 5 do replay(seed, nil, 900, seen) end
    for motive in pairs(MOTIVES) do assert.is_true(seen["war_declared " .. motive], motive) end
  end)
end)
