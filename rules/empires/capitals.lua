-- Where an empire puts its capital.
local pace = require "empires.pace"
local remember = require "common.remember"
local roll = require "empires.roll"

local capitals = {}

local SIDES = { { 1, 0 }, { -1, 0 }, { 0.5, 1 }, { -0.5, 1 }, { 0.5, -1 }, { -0.5, -1 } }
local MOST_CANDIDATES = 2000
local SAFE_SIDE, EMPTY_HEX = 12, 60 -- against a point for each house and each of the population

local appeal = remember(function(world)
  local owner, depth = world.empire, tuning.coupling_details.capital_depth * pace(world)
  local points = world.population - world.population:is(0) * EMPTY_HEX
  if defined("layer", "houses") then points = points + world.houses end
  for _, side in ipairs(SIDES) do
    local there = owner:shift(side[1] * depth, side[2] * depth)
    points = points + (there:is(owner) + there:is(0) / 2) * SAFE_SIDE
  end
  return points
end)

---@param world World
---@param cells Cells all of one owner, and at least one
---@return integer cell well peopled, and far from rivals
function capitals.site(world, cells)
  if #cells > MOST_CANDIDATES then cells = cells:sample(MOST_CANDIDATES / #cells, world:rng("capital", cells[1])) end
  return (cells:best(appeal(world))) --[[@as integer]]
end

---@param world World
---@param empire Empire alive
function capitals.move(world, empire)
  local land = world:cells(world.empire:is(empire.id))
  if #land == 0 then return end -- a hook has just taken it all, as the next census will find
  empire.cell = capitals.site(world, land)
  empire.capital = roll.city(world, empire.cell)
end

return capitals
