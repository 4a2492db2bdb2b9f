-- How a hex changes hands: by a step, a siege or a jump. Each gives bids, and the strongest bidder takes the hex.
-- `home` is a hex of the side that wins, and `prize` the hex that it wins. Strength comes from strength.lua.
local scale = require "empires.scale"

local moves = {}

---Any empire beats empty land. Of two that are equally strong, the older wins.
---@param world World
---@param home Expr cell
---@param prize Expr cell
---@return Expr mask
local function beats(world, home, prize)
  local one, other = world.empire:at(home), world.empire:at(prize)
  local stronger = one.strength:gt(other.strength) | one.strength:is(other.strength) & one:lt(other)
  return one:gt(0) & (other:is(0) | stronger)
end

---City states seldom advance, and are hard to take.
---@param world World
---@param home Expr cell
---@param prize Expr cell
---@return Expr chance
local function past_walls(world, home, prize)
  local details, winner, loser = tuning.coupling_details, world.empire:at(home), world.empire:at(prize)
  return where(winner.city_state, details.city_state_boldness, 1) * (1 - loser.city_state * details.city_state_walls)
end

---Mountains, deserts and rivers slow an army, unless a road crosses them.
---@param world World
---@param prize Expr cell
---@return Expr chance
local function past_terrain(world, prize)
  local resistance = world.resistance * (tuning.couplings.terrain / 100)
  if defined("layer", "traffic") then resistance = resistance * (1 - world.traffic:gt(0) * tuning.couplings.roads) end
  return (1 - resistance:at(prize)):max(0)
end

---An advance is slow to enter a foreign people's land.
---@param world World
---@param home Expr cell
---@param prize Expr cell
---@return Expr|number chance
local function past_homelands(world, home, prize)
  if not defined("layer", "culture") then return 1 end
  local people = world.culture:at(prize)
  local foreign = people:ne(0, world.culture:at(home), world.empire:at(home).culture)
  return 1 - foreign * tuning.couplings.homelands
end

---Nobody settles the great wastes, or the province of another.
---@param world World
---@param target Expr cell
---@return Expr mask for the empire that tries
local function may_settle(world, target)
  local open = world.surface.land:at(target)
  if tuning.couplings.wastes > 0 then open = open & ~world._waste:at(target) end
  if not defined("family", "provinces") then return open end
  local settler = world.province:at(target):field("_settler")
  return open & (settler:is(0) | settler:is(world.empire))
end

---@class Terms what bears on all the moves of a turn
---@field odds Odds
---@field has_passive boolean whether any empire is a player's

---@param world World
---@param terms Terms
---@param home Expr cell
---@param prize Expr cell
---@return Expr factor
local function by_rules(world, terms, home, prize)
  local winner = world.empire:at(home)
  local factor = terms.odds(winner, world.empire:at(prize))
  return terms.has_passive and factor * (1 - winner.passive) or factor
end

---@param world World
---@param cells Cells
---@param succeeds Expr mask
---@param home Expr cell
---@param prize Expr cell
---@return Bids
local function bid(world, cells, succeeds, home, prize)
  local winner = world.empire:at(home)
  return cells:bid { at = where(succeeds, prize, -1), by = { winner.strength, -winner }, set = { empire = winner } }
end

---A hex tries for one of its six neighbours. It settles empty land. Against a rival there is a fight, and the stronger
---side may take the other's hex, whichever tried, if it gets past walls, terrain and a foreign people.
---@param world World
---@param terms Terms
---@param border Cells some of which may have changed hands since they were listed
---@param name string for the draws
---@param settling number the chance of a try at empty land
---@param fighting number the chance of a fight
---@return Bids
function moves.steps(world, terms, border, name, settling, fighting)
  local target = world.here:neighbor(roll(name .. ".way", 6))
  local rival = world.empire:at(target)
  local faces_other = fighting > 0 and rival:ne(world.empire) or rival:is(0)
  local can_fight = (terms.odds(world.empire, rival) + terms.odds(rival, world.empire)):gt(0)
  local tries = chance(name, where(rival:is(0), settling, can_fight * fighting)) & world.empire:gt(0)
  local is_open = where(rival:is(0), may_settle(world, target), world.surface.land:at(target))
  local wins = beats(world, world.here, target)
  local home, prize = where(wins, world.here, target), where(wins, target, world.here)
  local odds = past_walls(world, home, prize) * past_terrain(world, prize) * past_homelands(world, home, prize)
  local succeeds = chance(name .. ".odds", odds * by_rules(world, terms, home, prize))
  return bid(world, border:where(faces_other):where(tries):where(is_open), succeeds, home, prize)
end

---A hex that is cut off yields to its strongest neighbour, whatever the terrain. Without this, lost wars leave specks
---all over the hills and coasts.
---@param world World
---@param terms Terms
---@param border Cells
---@return Bids
function moves.sieges(world, terms, border)
  local home, owner, strength = world.here, world.empire, world.empire.strength
  for direction = 0, 5 do
    local neighbor = world.here:neighbor(direction)
    local rival = world.empire:at(neighbor)
    local wins = rival:gt(0) & (rival.strength:gt(strength) | rival.strength:is(strength) & rival:lt(owner))
    home, owner = where(wins, neighbor, home), where(wins, rival, owner)
    strength = where(wins, rival.strength, strength)
  end
  local cut_off = border:where(world.empire:same_neighbors():le(tuning.empires.cut_off))
  local odds = past_walls(world, home, world.here) * by_rules(world, terms, home, world.here)
  local yields = home:ne(world.here) & chance("empires.siege", odds)
  return bid(world, cut_off, yields, home, world.here)
end

---A jump settles empty land further off. Now and then it storms a weaker empire's coast on another landmass.
---@param world World
---@param rng Rng
---@return Cells jumpers
---@return Expr target cell
function moves.jumpers(world, rng)
  local t, nearest = tuning.empires, math.max(round(tuning.empires.nearest_jump), 1)
  local farthest = ((1 + world.empire:field("_seafaring")) * (t.farthest_jump * scale(world))):round():max(nearest)
  local distance = nearest + roll("empires.jump.distance", farthest - nearest + 1)
  local target = world.here:random_within("empires.jump", distance, distance)
  local overseas = world.landmass:ne(world.landmass:at(target)) & world.surface.land:at(target)
  local invades = overseas & world.coast_distance:at(target):is(1) & chance("empires.jump.invasion", t.invasion_chance)
  local open = world.empire:gt(0) & where(world.empire:at(target):is(0), may_settle(world, target), invades)
  return world.all:sample(t.spread_chance * t.jump_share / scale(world) ^ 2, rng):where(open), target
end

---@param world World
---@param terms Terms
---@param jumpers Cells
---@param target Expr cell
---@return Bids
function moves.jumps(world, terms, jumpers, target)
  local odds = past_walls(world, world.here, target) * past_terrain(world, target)
    * by_rules(world, terms, world.here, target)
  local succeeds = beats(world, world.here, target) & chance("empires.jump.odds", odds)
  return bid(world, jumpers, succeeds, world.here, target)
end

return moves
