-- What a script can do to the land between turns.
local announce = require "common.announce"
local arguments = require "common.arguments"
local claims = require "disasters.claims"
local effects = require "disasters.effects"

---@param world World
---@param deeds Deed[]
---@param cells Cells
local function perform(world, deeds, cells)
  local bids, watered = {}, false
  for _, deed in ipairs(deeds) do effects.carry_out(world, deed) end
  for _, deed in ipairs(deeds) do
    effects.claim(world, bids, deed)
    watered = watered or deed.act.effect.water ~= nil
  end
  if watered then effects.overflow(world, bids, cells) end
  claims.clear(world, cells:where(~(world._disaster_stands & world._disaster_lasts)))
  claims.settle(world, bids)
  for _, deed in ipairs(deeds) do effects.run(world, deed) end
end

---@param world World
---@param card table
---@return { on_land: CardActs, against: table<string, Act> }
local function acts_of(world, card)
  local stream, against = "card." .. card.name, {}
  for _, disaster in ipairs(rules.disaster) do
    local effect = disaster.cards[card.name] or card.against[disaster.name]
    against[disaster.name] = effect and effects.act(world, effect, stream, card.name, disaster)
  end
  return { on_land = effects.card_acts(world, card, stream, card.name), against = against }
end

define.action "play_card" {
  doc = "world:play_card(card, cells) plays a card once on each of these hexes.",
  run = function(world, name, given)
    local card, cells, deeds = arguments.rule("card", name), arguments.cells(world, given), {}
    if not card then return end
    local acts, by_name = world:_once(acts_of, card), cells:group(world.disaster)
    if by_name.none then effects.decide_card(world, deeds, acts.on_land, by_name.none) end
    for _, disaster in ipairs(rules.disaster) do
      local struck = by_name[disaster.name]
      local act = struck and acts.against[disaster.name]
      if act then effects.decide(world, deeds, act, struck) end
    end
    perform(world, deeds, cells)
    announce(world, "card_played", cells, { card = card })
  end,
}

define.action "set_tile" {
  doc = "world:set_tile(tile, cells) lays a tile, and ends any village or disaster that cannot stand on it.",
  run = function(world, name, given)
    local tile, cells = arguments.rule("tile", name), arguments.cells(world, given)
    if not tile then error(('the tile "%s" was removed'):format(name), 0) end
    perform(world, { { act = { effect = { becomes = tile }, cause = tile.name }, cells = cells } }, cells)
  end,
}

define.action "start_disaster" {
  doc = "world:start_disaster(disaster, cells) starts it in those of these hexes that it can take.",
  run = function(world, name, given)
    local disaster, cells = arguments.rule("disaster", name), arguments.cells(world, given)
    if not disaster then return end
    claims.clear(world, cells:where(~world._disaster_stands))
    claims.settle(world, { claims.start(world, cells, disaster) })
  end,
}
