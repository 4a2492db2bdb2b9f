-- Each hex has one slot for a disaster. Those that want it put in a claim, a number that is greater for the higher
-- priority, then for the younger, then for the longer reach. The greatest wins, so visiting order cannot matter.
local announce = require "common.announce"
local remember = require "common.remember"

local REACHES, AGES, RANKS = 16, 16384, 64 -- together they fill the 24 bits that an expression holds exactly
local YOUNGEST = -1000
local SPENT = YOUNGEST + AGES - 1 -- the age of a disaster that has been told to end

define.layer "disaster" { of = "disaster", optional = true, changes = true, doc = "The disaster in the hex." }
define.layer "disaster_age" {
  type = "integer", min = YOUNGEST, max = SPENT, default = 0, changes = true, export = false,
  doc = "The turns on which it has acted, less any by which it was prolonged.",
}
define.layer "_disaster_reach" {
  type = "integer", min = 0, max = REACHES - 1, changes = true, export = false,
  doc = "The generations of copies that it may still make.",
}
define.layer "_disaster_tried" {
  type = "integer", min = 0, max = 63, changes = true, export = false,
  doc = "The directions in which it has spread, one bit each.",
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

---@param age Expr
---@param turns integer
---@return Expr age that much later, unless the disaster has been told to end
function slots.older(age, turns)
  return where(age:is(SPENT), SPENT, (age + turns):clamp(YOUNGEST, SPENT - 1))
end

---The mask of the hexes where a disaster can stand.
---@type fun(world: World, disaster: table): Expr
slots.ground_for = remember(function(world, disaster)
  return world:matches(disaster.occupies or {})
end)

---@param world World
---@param rank Expr
---@return Expr mask of the hexes where the disaster of that rank can stand
local function stands(world, rank)
  local mask = rank:gt(0)
  for _, disaster in ipairs(rules.disaster) do
    if disaster.occupies then mask = mask & (rank:ne(rank_of(disaster)) | slots.ground_for(world, disaster)) end
  end
  return mask
end

local board = remember(function(world)
  local claims = world:layer { type = "integer", min = 0, max = RANKS * AGES * REACHES - 1 } -- all 0 between uses
  local rank = tabulate(rank_of, world.disaster)
  local stays = stands(world, rank) & world.disaster_age:lt(tabulate(lifespan_of, world.disaster))
  local held = where(stays, claim(rank, world.disaster_age, world._disaster_reach), claim(0, 0, 0))
  local offered = claims * stands(world, claims // (AGES * REACHES))
  local best = offered:max(held)
  local best_rank = (best // (AGES * REACHES)):clamp(0, #rules.disaster)
  local age = SPENT - best // REACHES % AGES
  return {
    claims = claims, claimed = claims:gt(0), begun = offered:gt(held) & age:is(0),
    winner = tabulate(name_at, best_rank), age = age, reach = best % REACHES,
    tried = world._disaster_tried * (stays & rank:is(best_rank)),
  }
end)

---@param disaster table
---@param age integer|Expr
---@param reach? integer|Expr that of a new one if nil
---@return integer|Expr
local function claim_of(disaster, age, reach)
  return claim(rank_of(disaster), age, reach or disaster.reach or 0)
end

---The claim of a disaster on a hex where it can stand, or of its `or_else` where only that can; otherwise 0.
---@param world World
---@param disaster table
---@param how? { cell: Expr?, age: Expr?, reach: Expr? } the hex, if not this one; its state, if it is not new
---@return Expr
function slots.bid(world, disaster, how)
  how = how or {}
  ---@param rule table
  ---@return Expr
  local function can_stand(rule)
    return how.cell and slots.ground_for(world, rule):at(how.cell) or slots.ground_for(world, rule)
  end
  local other = disaster.or_else
  local fallback = other and can_stand(other) * claim_of(other, 0) or 0
  return where(can_stand(disaster), claim_of(disaster, how.age or 0, how.reach), fallback)
end

---@param world World
---@param cells Cells that bid
---@param target Expr the cell that each bids for
---@param bid Expr
function slots.claim(world, cells, target, bid)
  cells:send(board(world).claims, target, bid, "max")
end

---@param world World
---@return Cells every hex that has been claimed
function slots.claimed(world)
  return world:cells(board(world).claimed)
end

local holds = remember(function(world, disaster)
  return world.disaster:is(disaster)
end)

---Gives each hex to the greatest claim on it, counting that of the disaster there unless it has expired or cannot
---stand. No hook may run between a claim and its award.
---@param world World
---@param cells Cells
function slots.award(world, cells)
  local won = board(world)
  local begun = world:listening("disaster_started") and cells:where(won.begun):unique()
  cells:set(world.disaster, won.winner, world.disaster_age, won.age, world._disaster_reach, won.reach,
    world._disaster_tried, won.tried, won.claims, 0)
  if not begun or #begun == 0 then return end
  local started = {}
  for place, disaster in ipairs(rules.disaster) do started[place] = begun:where(holds(world, disaster)) end
  for place, disaster in ipairs(rules.disaster) do
    announce(world, "disaster_started", started[place], { disaster = disaster })
  end
end

return slots
