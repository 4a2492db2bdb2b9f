-- What a script can do to the land between turns.
local announce = require "ecology.announce"
local arguments = require "ecology.arguments"
local effects = require "disasters.effects"
local land = require "ecology.land"
local remember = require "ecology.remember"
local slots = require "disasters.slots"

define.event "card_played" { doc = "A script or a village played a `card` on `cells`." }

local steps_of = remember(function(world, card)
  local stream, calm, against = "card." .. card.name, {}, {}
  effects.prepare_card(world, card, { stream = stream, cause = card.name, applies = world.disaster:is("none") }, calm)
  for _, disaster in ipairs(rules.disaster) do
    local effect = card.against[disaster.name]
    if effect then
      local context = { stream = stream, cause = card.name, applies = world.disaster:is(disaster), present = disaster }
      against[#against + 1] = effects.prepare(world, effect, context)
    end
  end
  table.move(calm, 1, #calm, #against + 1, against)
  return { calm = calm, all = against, struck = world.disaster:ne("none") }
end)

local fresh = remember(function(world, disaster)
  return slots.bid(world, disaster, "new")
end)

define.action "play_card" {
  doc = "world:play_card(card, cells) plays a card once on each of these hexes.",
  run = function(world, name, given)
    local card, cells = arguments.rule("card", name), arguments.cells(world, given)
    if not card then return end
    local steps, contest = steps_of(world, card), {}
    local struck = cells:where(steps.struck)
    local firings = effects.decide(#struck > 0 and steps.all or steps.calm, cells)
    effects.change(world, firings)
    effects.claim(world, contest, firings)
    effects.overflow(world, contest, cells)
    if #struck > 0 then slots.vacate(world, struck:where(slots.over(world))) end
    slots.award(world, contest)
    effects.call(world, firings)
    announce(world, "card_played", cells, { card = card })
  end,
}

define.action "start_disaster" {
  doc = "world:start_disaster(disaster, cells) starts it in those of these hexes that it can take.",
  run = function(world, name, given)
    local disaster, cells, contest = arguments.rule("disaster", name), arguments.cells(world, given), {}
    if not disaster then return end
    slots.claim(world, contest, cells, fresh(world, disaster))
    slots.award(world, contest)
  end,
}

define.action "set_tile" {
  doc = "world:set_tile(tile, cells) lays a tile, and ends any village or disaster that cannot stand on it.",
  run = function(world, name, given)
    local tile, cells = arguments.rule("tile", name), arguments.cells(world, given)
    if not tile then error(('tile "%s" has been removed'):format(name), 0) end
    land.replace(world, cells, tile)
    slots.vacate(world, cells:where(slots.over(world)))
  end,
}
