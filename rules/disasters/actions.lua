-- What a script can do to the land between turns.
local announce = require "common.announce"
local arguments = require "common.arguments"
local effects = require "disasters.effects"
local overflow = require "disasters.overflow"
local remember = require "common.remember"
local slots = require "disasters.slots"

define.event "card_played" { doc = "A script or a village played a `card` on `cells`." }

---@param world World
---@param routine Routine
---@param cells Cells
---@param cause string
local function perform(world, routine, cells, cause)
  local outcome, touched = effects.decide(world, routine, cells), cells
  if outcome.starters then
    for _, bid in ipairs(routine.bids) do touched = touched .. outcome.starters:follow(bid.cell) end
  end
  effects.carry_out(outcome)
  if routine.after.water_level then overflow(world, cells) end
  slots.award(world, touched)
  effects.follow_up(world, outcome, cause)
end

local playing = remember(function(world, card)
  local stream, steps = "card." .. card.name, {}
  effects.card_steps(world, card, world.disaster:is("none"), stream, steps)
  for _, disaster in ipairs(rules.disaster) do
    local effect = card.against[disaster.name]
    if effect then
      steps[#steps + 1] = { effect = effect, due = world.disaster:is(disaster), stream = stream, present = disaster }
    end
  end
  return effects.fold(world, steps)
end)

local laying = remember(function(world, tile)
  return effects.fold(world, { { effect = { becomes = tile }, due = world.here:ge(0), stream = "" } })
end)

local starting = remember(function(world, disaster)
  return slots.bid(world, disaster)
end)

define.action "play_card" {
  doc = "world:play_card(card, cells) plays a card once on each of these hexes.",
  run = function(world, name, given)
    local card, cells = arguments.rule("card", name), arguments.cells(world, given)
    if not card then return end
    perform(world, playing(world, card), cells, card.name)
    announce(world, "card_played", cells, { card = card })
  end,
}

define.action "set_tile" {
  doc = "world:set_tile(tile, cells) lays a tile, and ends any village or disaster that cannot stand on it.",
  run = function(world, name, given)
    local tile, cells = arguments.rule("tile", name), arguments.cells(world, given)
    if not tile then error(('the tile "%s" was removed'):format(name), 0) end
    perform(world, laying(world, tile), cells, tile.name)
  end,
}

define.action "start_disaster" {
  doc = "world:start_disaster(disaster, cells) starts it in those of these hexes that it can take.",
  run = function(world, name, given)
    local disaster, cells = arguments.rule("disaster", name), arguments.cells(world, given)
    if not disaster then return end
    slots.claim(world, cells, world.here, starting(world, disaster))
    slots.award(world, cells)
  end,
}
