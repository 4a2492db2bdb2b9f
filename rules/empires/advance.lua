-- Empires settle and conquer. All the moves of a round read the same map, so their order never matters.
local arguments = require "common.arguments"
local ledger = require "empires.ledger"
local moves = require "empires.moves"
local odds = require "empires.odds"
local register = require "empires.register"
local scale = require "empires.scale"
local survey = require "empires.survey"

local SETTLED = 0.95      -- from this share of the land on, what is left is not worth rounds of its own
local LATE_JUMP_TURNS = 5 -- from then on, where fights need a war: between jumps, and between tries in times of peace

---@param world World
---@param jumpers Cells
---@param target Expr cell
---@return table[] landings each as the data of its event, should it succeed
local function landings_of(world, jumpers, target)
  local landings = {}
  for place, cell in ipairs(jumpers:values(target)) do
    local rival = world.empire[cell]
    landings[#landings + 1] = world.landmass[cell] ~= world.landmass[jumpers[place]] and {
      empire = world.empire[jumpers[place]], cell = cell, rival = rival > 0 and rival or nil,
      cause = rival > 0 and "invasion" or "settlers",
    } or nil
  end
  return landings
end

---@param world World
---@param landing table
local function announce_colony(world, landing)
  local shores, landmass = world.empires[landing.empire]._shores, world.landmass[landing.cell]
  if not shores or shores[landmass] or world.empire[landing.cell] ~= landing.empire then return end
  shores[landmass] = true
  world:emit("colony_founded", landing)
end

---An empire that has lost a hex loses all the rest to the same winner.
---@param world World
---@param prizes Cells
---@return Cells changed
local function take_whole(world, prizes)
  local winners = {}
  for _, transfer in ipairs(prizes:transfers(world._empire_counted, world.empire)) do
    winners[transfer.from] = transfer.from > 0 and transfer.to or nil
  end
  local winner = lookup(winners, world.empire, 0)
  local rest = world:cells(winner:gt(0))
  rest:set(world.empire, winner)
  return (prizes .. rest):unique()
end

---Hands each hex to its strongest bidder. A newly settled one may splinter off, and a conquered village is plundered.
---@param world World
---@param bids Bids
---@param landings table[]
---@return Cells prizes
local function award(world, bids, landings)
  local won, empty, plunder = bids:settle {}, world.empire:is(0), round(tuning.couplings.plunder)
  local breaks_away = chance("empires.splinter", tuning.empires.splinter_chance / scale(world) ^ 2)
  local splinters = won.prizes:where(empty & breaks_away)
  local plundered = plunder > 0 and defined("action", "add_houses") and won.prizes:where(~empty & world.houses:gt(0))
  won:award()
  local transfers = ledger.count_conquests(world,
    tuning.empires.takes_whole and take_whole(world, won.prizes) or won.prizes)
  for cell in splinters:each() do
    if not register.has_room(world) then break end
    local parent = world.empire[cell]
    ledger.found(world, { cell = cell, parent = parent }, world:cells { cell }, { cause = "splinter", rival = parent })
  end
  for _, landing in ipairs(landings) do announce_colony(world, landing) end
  ledger.settle(world, transfers, "war")
  if plundered and #plundered > 0 then world:add_houses(plundered, -plunder, "war") end
  return won.prizes
end

---@param world World
---@param living Empire[]
---@return number share of the land that has an owner, or never will
---@return boolean has_passive
---@return boolean has_enemies
local function take_stock(world, living)
  local hexes, has_passive, has_enemies = 0, false, false
  for _, empire in ipairs(living) do
    if not empire.strength then fail(("empire %d has no strength"):format(empire.id)) end
    hexes, has_passive = hexes + empire.size, has_passive or empire.passive or false
    has_enemies = has_enemies or empire._enemies ~= nil
  end
  local state = register.state(world)
  return world:empire_share(hexes + (state.waste or 0) + (state.unseen or 0)), has_passive, has_enemies
end

---@param world World
---@param terms Terms
---@param living Empire[]
---@param border Cells
---@param rng Rng
---@return Bids? jumps
---@return table[] landings
local function jump(world, terms, living, border, rng)
  local jumpers, target = moves.jumpers(world, rng)
  if #jumpers == 0 then return nil, {} end
  if #rules.conquest_odds > 0 and not defined("family", "wars") then
    terms.odds = odds.now(world, living, border, jumpers:transfers(world.empire, world.empire:at(target)))
  end
  return moves.jumps(world, terms, jumpers, target), landings_of(world, jumpers, target)
end

define.system "empire_advance" {
  doc = "Each owned hex may try for a neighbour, or for a hex further off.",
  after = "empire_strength",
  run = function(world, rng)
    ledger.reconcile(world)
    local t, living, has_wars = tuning.empires, register.living(world), defined("family", "wars")
    if #living == 0 then return end
    local settled, has_passive, has_enemies = take_stock(world, living)
    -- On a large map a hex has more than one try in a turn, so they are made in rounds.
    local tries = clamp(t.spread_chance, 0, 1) * (1 - clamp(t.jump_share, 0, 1)) * scale(world)
    local fights = tries * clamp(t.fight_chance, 0, 1)
    local rounds, fight_rounds = math.max(1, math.ceil(tries)), math.max(1, math.ceil(fights))
    if has_wars then fights, fight_rounds = math.min(fights * tuning.wars.fight_factor, 1), 1 end
    local jumps_are_due = not has_wars or settled < SETTLED or world.turn % LATE_JUMP_TURNS == 0
    if not (jumps_are_due or has_enemies) then return end
    local border, prizes
    for round = 1, settled < SETTLED and rounds or fight_rounds do
      -- Once the fights are over, only the hexes just won can have come to lie beside empty land.
      border = round > fight_rounds and border .. prizes or survey.border(world)
      local landings, jumps = {}, nil
      local terms = { odds = odds.now(world, living, border), has_passive = has_passive }
      local fighting = round <= fight_rounds and fights / fight_rounds or 0
      local bids = moves.steps(world, terms, border, "empires.step" .. round, tries / rounds, fighting)
      if round == 1 and jumps_are_due then jumps, landings = jump(world, terms, living, border, rng) end
      if jumps then bids = bids .. jumps end
      if round == 1 and t.siege_turns >= 1 and world.turn % math.floor(t.siege_turns) == 0 then
        bids = bids .. moves.sieges(world, terms, border)
      end
      prizes = #bids > 0 and award(world, bids, landings) or world:cells {}
    end
  end,
}

define.action "attack" {
  doc = "world:attack(empire, cell) takes the hex if it is empty or its owner is weaker, and declares war if need be. "
    .. "It returns whether it did, or nil and why it cannot try.",
  run = function(world, which, where)
    local empire, cell = arguments.entry(world, "empires", which), arguments.cell(world, where)
    ledger.reconcile(world)
    local rival = world.empires[world.empire[cell]]
    if empire.fell or empire.forgotten then return nil, "the empire has fallen" end
    if not world.surface[cell].land then return nil, "that hex is water" end
    if rival == empire then return nil, "the empire has that hex already" end
    if rival and odds.of(world, empire, rival) == 0 then return nil, "a rule forbids that conquest" end
    if rival and defined("family", "wars") and not world:at_war(empire, rival) then
      world:declare_war(empire, rival)
      -- A hook may have answered the declaration.
      if not world:at_war(empire, rival) or world.empire[cell] ~= rival.id then return false end
    end
    if rival and (rival.strength > empire.strength or rival.strength == empire.strength and rival.id < empire.id) then
      return false
    end
    local cells = world:cells { cell }
    cells:set(world.empire, empire.id)
    ledger.settle(world, ledger.count_conquests(world, cells), "war")
    return true
  end,
}
