-- Each hex has one slot for a disaster. Those that want it put in a claim, a number that is greater for the higher
-- priority, then for the younger, then for the longer reach. The greatest wins, so visiting order cannot matter.
local announce = require "ecology.announce"
local remember = require "ecology.remember"

local REACHES, AGES, RANKS = 16, 16384, 64 -- together they fill the 24 bits that an expression holds exactly
local YOUNGEST = -1000
local SPENT = YOUNGEST + AGES - 1 -- the age of a disaster that has been told to end

define.layer "disaster" { of = "disaster", optional = true, changes = true, doc = "The disaster in the hex." }
define.layer "disaster_age" {
  type = "integer", min = YOUNGEST, max = SPENT, default = 0, changes = true, export = false,
  doc = "The turns on which it has acted, less any by which it was prolonged.",
}
define.layer "_disaster_reach" {
  type = "integer", min = 0, max = REACHES - 1, export = false,
  doc = "The generations of copies that it may still make.",
}
define.layer "_disaster_tried" {
  type = "integer", min = 0, max = 63, export = false, doc = "The directions in which it has spread, one bit each.",
}

define.event "disaster_started" { doc = "A `disaster` appeared in `cells`. It first acts in the next turn." }

local slots = { SPENT = SPENT }

local ranked, rank_by_name

---@param disaster table?
---@return integer rank from 1 for the lowest priority; 0 for none
local function rank_of(disaster)
  if not ranked then
    if #rules.disaster >= RANKS then fail(("there can be at most %d kinds of disaster"):format(RANKS - 1)) end
    ranked, rank_by_name = {}, {}
    for place, rule in ipairs(rules.disaster) do ranked[place] = rule end
    table.sort(ranked, function(a, b) return a.priority < b.priority end)
    for rank, rule in ipairs(ranked) do rank_by_name[rule.name] = rank end
  end
  return disaster and rank_by_name[disaster.name] or 0
end

---@param rank integer
---@return string name
local function name_at(rank)
  rank_of(nil)
  return ranked[rank] and ranked[rank].name or "none"
end

---@param disaster table?
---@return integer
local function lifespan_of(disaster)
  return disaster and disaster.lifespan or SPENT
end

---@param rank integer|Expr
---@param age integer|Expr
---@param reach integer|Expr
---@return integer|Expr
local function claim(rank, age, reach)
  return (rank * AGES + (SPENT - age)) * REACHES + reach
end

local board = remember(function(world)
  local claims = world:layer { type = "integer", min = 0, max = RANKS * AGES * REACHES - 1 } -- all 0 between uses
  local rank = tabulate(rank_of, world.disaster)
  local held = claim(rank, world.disaster_age, world._disaster_reach)
  local best = claims:max(held)
  local best_rank = (best // (AGES * REACHES)):clamp(0, #rules.disaster)
  return {
    claims = claims, taken = claims:gt(held),
    winner = tabulate(name_at, best_rank), age = SPENT - best // REACHES % AGES, reach = best % REACHES,
    tried = world._disaster_tried * rank:is(best_rank),
  }
end)

---The mask of the hexes where a disaster can stand.
---@type fun(world: World, disaster: table): Expr
slots.ground_for = remember(function(world, disaster)
  return disaster.occupies and world:matches(disaster.occupies) or world.here:ge(0)
end)

---The mask of the disasters that have had their last turn.
---@type fun(world: World): Expr
slots.expired = remember(function(world)
  return world.disaster_age:ge(tabulate(lifespan_of, world.disaster))
end)

---The mask of the disasters that have expired, or cannot stand where they are.
---@type fun(world: World): Expr
slots.over = remember(function(world)
  local over = slots.expired(world)
  for _, disaster in ipairs(rules.disaster) do
    if disaster.occupies then over = over | world.disaster:is(disaster) & ~slots.ground_for(world, disaster) end
  end
  return over
end)

---@alias Lineage "new"|"copy"|"same" how a claim is related to the disaster in the hex that it comes from

---@class Bid the claim that a hex puts in, on itself or on another
---@field cell Expr
---@field value Expr 0 where there is none
---@field made Expr

---@param world World
---@param disaster table
---@param lineage Lineage
---@return integer|Expr
local function claim_of(world, disaster, lineage)
  if lineage == "same" then return claim(rank_of(disaster), world.disaster_age, world._disaster_reach) end
  if lineage == "copy" then return claim(rank_of(disaster), 0, (world._disaster_reach - 1):max(0)) end
  return claim(rank_of(disaster), 0, disaster.reach or 0)
end

---The claim of a disaster on the hexes where it can stand, and of its `or_else` on those where only that can.
---@param world World
---@param disaster table
---@param lineage Lineage
---@param pick Pick? where it goes, if not here
---@param onto Expr? a mask that limits that further
---@return Bid
function slots.bid(world, disaster, lineage, pick, onto)
  ---@param mask Expr
  ---@return Expr
  local function there(mask)
    return pick and mask:at(pick.cell) or mask
  end
  local other = disaster.or_else
  local fallback = other and there(slots.ground_for(world, other)) * claim_of(world, other, "new") or 0
  local value = where(there(slots.ground_for(world, disaster)), claim_of(world, disaster, lineage), fallback)
  if pick then value = value * pick.possible end
  if onto then value = value * there(onto) end
  return { cell = pick and pick.cell or world.here, value = value, made = value:gt(0) }
end

---@param world World
---@param cells Cells
function slots.vacate(world, cells)
  if #cells == 0 then return end
  cells:set(world.disaster, "none", world.disaster_age, 0, world._disaster_reach, 0, world._disaster_tried, 0)
end

---@class Contest the claims that are settled together. No hook may run between its first claim and its award.
---@field claimed? Cells

---@param world World
---@param contest Contest
---@param cells Cells
---@param bid Bid
function slots.claim(world, contest, cells, bid)
  if #cells == 0 then return end
  local bidders = cells:where(bid.made)
  if #bidders == 0 then return end
  bidders:send(board(world).claims, bid.cell, bid.value, "max")
  local claimed = bidders:follow(bid.cell)
  contest.claimed = contest.claimed and contest.claimed .. claimed or claimed
  if #contest.claimed > world.cell_count then contest.claimed = contest.claimed:unique() end
end

local newborn = remember(function(world, disaster)
  return world.disaster:is(disaster) & world.disaster_age:is(0)
end)

---Gives each claimed hex to the greatest claim on it, counting that of the disaster already there.
---@param world World
---@param contest Contest
function slots.award(world, contest)
  local cells, won = contest.claimed, board(world)
  if not cells then return end
  local taken = world:listening("disaster_started") and cells:where(won.taken):unique()
  cells:set(world.disaster, won.winner, world.disaster_age, won.age, world._disaster_reach, won.reach,
    world._disaster_tried, won.tried, won.claims, 0)
  if not taken then return end
  local started = {}
  for place, disaster in ipairs(rules.disaster) do started[place] = taken:where(newborn(world, disaster)) end
  for place, disaster in ipairs(rules.disaster) do
    announce(world, "disaster_started", started[place], { disaster = disaster })
  end
end

return slots
