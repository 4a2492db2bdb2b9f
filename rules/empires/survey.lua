-- Counts what each empire holds. These change slowly, so they are not counted on every turn.
local frontier = require "empires.frontier"
local pace = require "empires.pace"
local ranks = require "empires.ranks"
local remember = require "common.remember"
local roll = require "empires.roll"

local survey = {}

local NOTHING = {}
local RAREST = 4 -- totals are steadier on a large map, so it is surveyed up to this many times less often
local MOST_SAMPLES = 10240 -- hexes from which the foreign share is judged

---@param resource table?
---@return boolean
local function is_strategic(resource)
  return resource ~= nil and resource.class == "strategic"
end

local holdings = remember(function(world)
  local found = {}
  if defined("layer", "houses") then found.houses = { where = world.houses:gt(0), amount = world.houses } end
  if defined("layer", "resource") and defined("layer", "amount") then
    local amount = world.amount * tabulate(is_strategic, world.resource)
    found.deposits = { where = world.amount:gt(0), amount = amount }
  end
  return found
end)

---@param world World
---@param holding table?
---@return table<integer, number>
local function totals(world, holding)
  return holding and world:cells(holding.where):tally(world.empire, holding.amount) or NOTHING
end

local foreigners = remember(function(world, order)
  local culture = world.culture
  return culture:gt(0) & culture:ne(order.culture:at(order.of:at(world.empire)))
end)

---@param world World
local function count_foreigners(world)
  local share, owner = MOST_SAMPLES / world.cell_count, world.empire
  local owned = (share < 1 and world.all:sample(share, world:rng("survey", 0)) or world.all):where(owner:gt(0))
  local all, foreign = owned:tally(owner), owned:tally(owner, foreigners(world, ranks.update(world)))
  for _, id in ipairs(roll.state(world).living) do
    world.empires[id].foreign = all[id] and foreign[id] / all[id] or 0
  end
end

---Follows scripts that raise or sink land.
---@param world World
function survey.land(world)
  local changed = world:cells(world.surface.land:ne(world._empire_land))
  if #changed == 0 then return end
  changed:set(world._empire_land, world.surface.land, world.empire, world.empire * world.surface.land)
  roll.state(world).land = world:count(world._empire_land)
  frontier.forget(world)
end

---@param world World
function survey.holdings(world)
  local held = holdings(world)
  local houses, deposits = totals(world, held.houses), totals(world, held.deposits)
  for _, id in ipairs(roll.state(world).living) do
    local empire = world.empires[id]
    empire.houses, empire.deposits = houses[id] or 0, deposits[id] or 0
  end
  count_foreigners(world)
end

---@param world World
---@return boolean
function survey.is_due(world)
  local turns = tuning.empires.survey_turns * math.min(pace(world), RAREST)
  return (world.turn - 1) % math.max(round(turns), 1) == 0
end

return survey
