-- What an effect of a disaster or a card does. Effects are first all decided, then carried out, and then put in
-- their claims. Each changes only its own hex, so the order in which hexes are visited cannot matter.
local claims = require "disasters.claims"

local effects = {}

local EVERY_HOUSE = -1000000

---@class Act an effect, and who brings it about
---@field effect table
---@field cause string what to blame for lost villages
---@field stream? string names its random draws
---@field due? Expr mask of the hexes where it applies, if not all
---@field aims? { onto: Expr?, claim: table }[] one for each hex in which it starts a disaster
---@field card? CardActs

---@class CardActs
---@field land? Act
---@field village? Act

---@class Deed an act, and the hexes where it is done
---@field act Act
---@field cells Cells
---@field [integer] Cells those that claim, for each of its aims
---@field lost? integer houses
---@field worst_hit? integer a cell

---@param world World
---@param at string
---@param stream string
---@return Expr[] cells the one or six where a hex starts its disasters
local function targets(world, at, stream)
  local here = world.here
  if at == "neighbor" then return { here:random_neighbor(stream .. ".at") } end
  if at == "untried_neighbor" then return { here:nth_neighbor("untried_neighbor", world._disaster_tries, 0) } end
  if at ~= "neighbors" then return { here } end
  local all = {}
  for direction = 0, 5 do
    all[direction + 1] = where(here:neighbor(direction):ne(here), here:neighbor(direction), -1)
  end
  return all
end

---A disaster's copy of itself has one less reach.
---@param world World
---@param effect table
---@param stream string
---@param cause string
---@param present? table the disaster in the hexes where it is done
---@return Act
function effects.act(world, effect, stream, cause, present)
  local aims = {}
  for place, at in ipairs(effect.starts and effect.starts[1] and targets(world, effect.at, stream) or {}) do
    local new = claims.arrival(world, effect.starts, at)
    local reach = present and where(new:is(present), (world._disaster_reach - 1):max(0), new.reach) or new.reach
    aims[place] = { onto = effect.onto and world:matches(effect.onto):at(at), claim = claims.on(at, new, 0, reach) }
  end
  return {
    effect = effect, stream = stream, cause = cause, aims = aims, due = effect.on and world:matches(effect.on),
    card = effect.card and effects.card_acts(world, effect.card, stream .. ".card", cause),
  }
end

---@param world World
---@param card table
---@param stream string
---@param cause string
---@return CardActs
function effects.card_acts(world, card, stream, cause)
  return {
    village = card.village and effects.act(world, card.village, stream, cause),
    land = card.land and effects.act(world, card.land, stream, cause),
  }
end

---@param world World
---@param deeds Deed[] gains a deed if the act is due in any of the hexes, and those of its card
---@param act Act
---@param cells Cells
function effects.decide(world, deeds, act, cells)
  if act.due then cells = cells:where(act.due) end
  if #cells == 0 then return end
  local deed = { act = act, cells = cells }
  for place = 1, #act.aims do
    local onto = act.aims[place].onto
    deed[place] = onto and cells:where(onto) or cells
  end
  deeds[#deeds + 1] = deed
  if act.card then effects.decide_card(world, deeds, act.card, cells) end
end

---What a card does to hexes, leaving aside any disaster there.
---@param world World
---@param deeds Deed[]
---@param card CardActs
---@param cells Cells
function effects.decide_card(world, deeds, card, cells)
  if card.village then
    effects.decide(world, deeds, card.village, cells:where(world.houses:gt(0)))
    cells = cells:where(world.houses:is(0))
  end
  if card.land then effects.decide(world, deeds, card.land, cells) end
end

---@param world World
---@param deed Deed
function effects.carry_out(world, deed)
  local effect, cells = deed.act.effect, deed.cells
  if effect.becomes or effect.green or effect.water then
    world:change_tiles(cells, effect.becomes, effect.green, effect.water)
  end
  local houses = effect.becomes and effect.becomes.destroys_villages and EVERY_HOUSE or effect.houses
  if houses and defined("action", "add_houses") then
    local villages = cells:where(world.houses:gt(0))
    deed.worst_hit = #villages > 0 and houses < 0 and villages:best(world.houses:min(-houses)) or nil
    deed.lost = #villages > 0 and world:add_houses(villages, houses, deed.act.cause) or 0
  end
  if effect.prolongs then cells:set(world.disaster_age, world.disaster_age - effect.prolongs) end
  if effect.ends then cells:set(world.disaster, "none") end
end

---@param world World
---@param bids Bids[]
---@param deed Deed
function effects.claim(world, bids, deed)
  local act = deed.act
  for place = 1, #deed do bids[#bids + 1] = deed[place]:bid(act.aims[place].claim) end
  if act.effect.at == "untried_neighbor" then deed.cells:set(world._disaster_tries, world._disaster_tries + 1) end
end

---A lake that holds more than its capacity starts the disaster that its tile names.
---@param world World
---@param bids Bids[]
---@param cells Cells
function effects.overflow(world, bids, cells)
  local t = tuning.water_level
  local brimming = cells:where(world.water_level:gt(0)):where(world.water_level:gt(t.capacity))
  if #brimming > 0 then
    for _, tile in ipairs(rules.tile) do
      if tile.overflows then
        local lakes = brimming:where(world.tile:is(tile))
        -- Or a flood would fill its lake, overflow it, and so start again for ever.
        if t.spills then lakes = lakes:where(world.disaster:ne(tile.overflows)) end
        bids[#bids + 1] = claims.start(world, lakes, tile.overflows)
      end
    end
  end
  if t.spills then brimming:set(world.water_level, t.capacity) end
end

---Calls the effect's `run`, once the hexes are settled.
---@param world World
---@param deed Deed
function effects.run(world, deed)
  local run = deed.act.effect.run
  if not run then return end
  for cell in deed.cells:each() do run(world, cell, world:rng(deed.act.stream, cell)) end
end

return effects
