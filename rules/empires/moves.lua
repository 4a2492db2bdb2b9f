-- The ways in which a hex changes hands, as expressions over the hex that tries: a step, a siege and a jump.
local pace = require "empires.pace"
local remember = require "common.remember"

local moves = {}

---@class Move
---@field succeeds Expr mask
---@field prize Expr the cell that it wins
---@field winner Expr the rank of who wins it

-- The six directions along slanting axes, and then the first two again.
local SLANTS = { [0] = 1, 0, -1, -1, 0, 1, 1, 0 }
local ROWS = { [0] = 0, 1, 1, 0, -1, -1, 0, 1 }

---@param world World
---@param ranks Ranks
---@param prize Expr
---@param winner Expr
---@param loser Expr
---@return Expr chance that nothing stops the winner
local function passage(world, ranks, prize, winner, loser)
  local terrain = 1 - world.resistance:at(prize) * (tuning.couplings.terrain / 100)
  return ranks.boldness:at(winner) * (1 - ranks.walls:at(loser)) * terrain:max(0)
end

---A turn's tries are made in rounds, so that a border on a large map can move by more than a hex.
---@param world World
---@return integer rounds
---@return integer fighting how many of them, from the first, have fights
---@return number settles the chance that a step onto empty land is made in one round
---@return number fights
function moves.rounds(world)
  local t = tuning.empires
  local tries = clamp(t.spread_chance, 0, 1) * (1 - clamp(t.jump_share, 0, 1)) * pace(world)
  local fights = tries * clamp(t.fight_chance, 0, 1)
  local rounds, fighting = math.max(1, math.ceil(tries)), math.max(1, math.ceil(fights))
  return rounds, fighting, tries / rounds, fights / fighting
end

---The stronger side takes the other's hex, whichever tried.
---@param world World
---@param ranks Ranks
---@param round integer
---@return Move|{ tries: Expr }
local function step(world, ranks, round)
  local _, fighting, settles, fights = moves.rounds(world)
  local owner, culture, name = world.empire, world.culture, "empires.step" .. round
  local target = world.here:neighbor(roll(name .. ".way", 6))
  local mine, theirs = ranks.of:at(owner), ranks.of:at(owner:at(target))
  local won, winner = mine:gt(theirs), mine:max(theirs)
  local prize = where(won, target, world.here)
  local people = culture:at(prize)
  local foreign = culture:ne(culture:at(target)) & people:gt(0) & people:ne(ranks.culture:at(winner))
  local odds = passage(world, ranks, prize, winner, mine:min(theirs)) * (1 - foreign * tuning.couplings.homelands)
  local probability = where(owner:at(target):is(0), settles, round <= fighting and fights or 0)
  return {
    tries = chance(name, probability) & owner:gt(0) & owner:ne(owner:at(target)) & world._empire_land:at(target),
    succeeds = chance(name .. ".odds", odds) & world.surface.land:at(target), prize = prize, winner = winner,
  }
end

---@type fun(world: World, ranks: Ranks): table[] one for each round
moves.steps = remember(function(world, ranks)
  local steps = {}
  for round = 1, moves.rounds(world) do steps[round] = step(world, ranks, round) end
  return steps
end)

---No terrain saves a hex that is cut off. Without this, lost wars leave specks all over the hills and coasts.
---@type fun(world: World, ranks: Ranks): table a Move, with `tries`
moves.siege = remember(function(world, ranks)
  local owner = world.empire
  local mine = ranks.of:at(owner)
  local friends, strongest = owner * 0, mine
  for direction = 0, 5 do
    local neighbor = owner:neighbor(direction)
    friends, strongest = friends + neighbor:is(owner), strongest:max(ranks.of:at(neighbor))
  end
  return {
    tries = owner:gt(0) & friends:le(tuning.empires.cut_off),
    succeeds = strongest:gt(mine) & chance("empires.siege", ranks.boldness:at(strongest) * (1 - ranks.walls:at(mine))),
    prize = world.here, winner = strongest,
  }
end)

---@param world World
---@param distance Expr
---@return Expr cell a random one that many steps away, or this one if that is off the map
local function hex_on_ring(world, distance)
  local side, along = roll("empires.jump.side", 6), roll("empires.jump.along", distance)
  local y = world.y + lookup(ROWS, side) * distance + lookup(ROWS, side + 2) * along
  local x = world.x + lookup(SLANTS, side) * distance + lookup(SLANTS, side + 2) * along + y // 2 - world.y // 2
  if world.wrap then x = x % world.columns end
  return where(x:between(0, world.columns - 1) & y:between(0, world.rows - 1), y * world.columns + x, world.here)
end

---A jump settles empty land. Now and then it storms a weaker empire's coast on another landmass.
---@type fun(world: World, ranks: Ranks): table a Move, with `chance` and `overseas`
moves.jump = remember(function(world, ranks)
  local t, owner = tuning.empires, world.empire
  local mine, nearest = ranks.of:at(owner), math.max(round(t.nearest_jump), 1)
  local farthest = ((1 + ranks.reach:at(mine)) * (t.farthest_jump * pace(world))):round():max(nearest)
  local target = hex_on_ring(world, nearest + roll("empires.jump.distance", farthest - nearest + 1))
  local theirs, overseas = ranks.of:at(owner:at(target)), world.landmass:ne(world.landmass:at(target))
  local invades = overseas & mine:gt(theirs) & world.coast_distance:at(target):is(1)
    & chance("empires.jump.invasion", t.invasion_chance)
  return {
    chance = t.spread_chance * t.jump_share / pace(world) ^ 2,
    succeeds = owner:gt(0) & world.surface.land:at(target) & (theirs:is(0) | invades)
      & chance("empires.jump.odds", passage(world, ranks, target, mine, theirs)),
    prize = target, winner = mine, overseas = overseas,
  }
end)

return moves
