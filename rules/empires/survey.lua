-- Counts what each empire holds. These change slowly, so they are not counted on every turn.
local naming = require "empires.naming"
local register = require "empires.register"
local scale = require "empires.scale"

local survey = {}

local RAREST = 4 -- totals are steadier on a large map, so it is surveyed up to this many times less often

---@param resource table?
---@return boolean
local function is_strategic(resource)
  return resource ~= nil and resource.class == "strategic" and resource.historical
end

---@param world World
---@return boolean
function survey.is_due(world)
  local turns = tuning.empires.survey_turns * math.min(scale(world), RAREST)
  return (world.turn - 1) % math.max(round(turns), 1) == 0
end

---Follows scripts that raise or sink land.
---@param world World
function survey.land(world)
  world:cells(world.empire:gt(0) & ~world.surface.land):set(world.empire, 0)
  local state = register.state(world)
  state.land, state.area = world:count(world.surface.land) + (state.unseen or 0), scale(world) ^ 2
end

---@param world World
---@return Cells border the owned hexes beside land of another owner, or of none
function survey.border(world)
  local owner = world.empire
  local above_all = #world.empires < 65535 and 65535 or 2 ^ 24 -- the smaller is quicker to compare
  local lowest, highest = where(world.surface.land, owner, above_all):neighbor_min(), owner:neighbor_max()
  return world:cells(owner:gt(0) & (lowest:lt(owner) | highest:gt(owner)))
end

---@param world World
---@param empire Empire
local function weigh_grievances(world, empire)
  empire._unrest = 0
  for _, grievance in ipairs(rules.grievance) do
    local value = grievance.value(empire, world)
    if type(value) ~= "number" then fail(("a grievance must be a number, not %s"):format(value), grievance) end
    empire._unrest = empire._unrest + math.max(value, 0)
  end
end

---@param world World
function survey.holdings(world)
  local owner, houses, deposits, foreign, trade = world.empire, {}, {}, {}, {}
  if defined("layer", "houses") then houses = world:cells(world.houses:gt(0)):tally(owner, world.houses) end
  if defined("layer", "resource") then
    deposits = world:cells(world.amount:gt(0)):tally(owner, world.amount * tabulate(is_strategic, world.resource))
  end
  if defined("layer", "culture") then
    foreign = world:cells(owner:gt(0)):tally(owner, world.culture:ne(0, owner.culture))
  end
  if defined("layer", "trade") then trade = world:cells(world.trade:gt(0)):tally(owner, world.trade) end
  for _, empire in ipairs(register.living(world)) do
    local id, kind = empire.id, naming.culture_type(world, empire)
    empire.houses, empire.deposits, empire._trade = houses[id] or 0, deposits[id] or 0, trade[id] or 0
    empire.foreign = (foreign[id] or 0) / math.max(empire.size, 1)
    empire._seafaring = kind and kind.jump_bonus * tuning.couplings.seafaring or 0
    weigh_grievances(world, empire)
  end
end

return survey
