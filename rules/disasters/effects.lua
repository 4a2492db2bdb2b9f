-- What an effect of a disaster or a card does. Effects are first all decided, then carried out, and then put in
-- their claims. Each changes only its own hex, so the order in which hexes are visited cannot matter.
local claims = require "disasters.claims"

local effects = {}

local EVERY_HOUSE = -1000000

---@class Deed an effect, and the hexes where it applies
---@field effect table
---@field cells Cells
---@field stream? string names its random draws
---@field cause string what to blame for lost villages
---@field present? table the disaster in those hexes
---@field aims? { cells: Cells, at: Expr }[] who starts a disaster where
---@field lost? integer houses
---@field worst_hit? integer a cell

---@param world World
---@param deed Deed
---@return Expr[] cells the one or six where a hex starts its disasters
local function targets(world, deed)
  local at, here = deed.effect.at, world.here
  if at == "neighbor" then return { here:random_neighbor(deed.stream .. ".at") } end
  if at == "untried_neighbor" then return { here:nth_neighbor("untried_neighbor", world._disaster_tries, 0) } end
  if at ~= "neighbors" then return { here } end
  local all = {}
  for direction = 0, 5 do
    all[direction + 1] = where(here:neighbor(direction):ne(here), here:neighbor(direction), -1)
  end
  return all
end

---@param world World
---@param deeds Deed[] gains the deed, and those of its card
---@param deed Deed whose hexes all meet the effect's `on`
function effects.add(world, deeds, deed)
  local effect = deed.effect
  deeds[#deeds + 1] = deed
  if effect.starts and effect.starts[1] then
    deed.aims = {}
    for place, at in ipairs(targets(world, deed)) do
      deed.aims[place] = {
        at = at, cells = effect.onto and deed.cells:where(world:matches(effect.onto):at(at)) or deed.cells,
      }
    end
  end
  if effect.card then effects.decide_card(world, deeds, effect.card, deed.cells, deed.stream .. ".card", deed.cause) end
end

---@param world World
---@param deeds Deed[] gains the deed, in those of its hexes that meet the effect's `on`
---@param deed Deed
function effects.decide(world, deeds, deed)
  if deed.effect.on then deed.cells = deed.cells:where(deed.effect.on) end
  if #deed.cells > 0 then effects.add(world, deeds, deed) end
end

---What a card does to hexes, leaving aside any disaster there.
---@param world World
---@param deeds Deed[]
---@param card table
---@param cells Cells
---@param stream string
---@param cause string
function effects.decide_card(world, deeds, card, cells, stream, cause)
  if card.village then
    effects.decide(world, deeds, {
      effect = card.village, cells = cells:where(world.houses:gt(0)), stream = stream, cause = cause,
    })
    cells = cells:where(world.houses:is(0))
  end
  if card.land then
    effects.decide(world, deeds, { effect = card.land, cells = cells, stream = stream, cause = cause })
  end
end

---@param world World
---@param deed Deed
function effects.carry_out(world, deed)
  local effect, cells = deed.effect, deed.cells
  if effect.becomes or effect.green or effect.water then
    world:change_tiles(cells, effect.becomes, effect.green, effect.water)
  end
  local houses = effect.becomes and effect.becomes.destroys_villages and EVERY_HOUSE or effect.houses
  if houses and defined("action", "add_houses") then
    local villages = cells:where(world.houses:gt(0))
    deed.worst_hit = #villages > 0 and houses < 0 and villages:best(world.houses:min(-houses)) or nil
    deed.lost = #villages > 0 and world:add_houses(villages, houses, deed.cause) or 0
  end
  if effect.prolongs then cells:set(world.disaster_age, world.disaster_age - effect.prolongs) end
  if effect.ends then cells:set(world.disaster, "none") end
end

---A disaster's copy of itself has one less reach.
---@param world World
---@param bids Bids[]
---@param deed Deed
function effects.claim(world, bids, deed)
  for place = 1, deed.aims and #deed.aims or 0 do
    local aim = deed.aims[place]
    local new = claims.arrival(world, deed.effect.starts, aim.at)
    local reach = deed.present and where(new:is(deed.present), (world._disaster_reach - 1):max(0), new.reach)
      or new.reach
    bids[#bids + 1] = claims.bid(aim.cells, aim.at, new, 0, reach)
  end
  if deed.effect.at == "untried_neighbor" then deed.cells:set(world._disaster_tries, world._disaster_tries + 1) end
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
  local run = deed.effect.run
  if not run then return end
  for cell in deed.cells:each() do run(world, cell, world:rng(deed.stream, cell)) end
end

return effects
