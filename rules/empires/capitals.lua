-- Where an empire puts its capital.
local arguments = require "common.arguments"
local naming = require "empires.naming"
local scale = require "empires.scale"

local capitals = {}

local SIDES = { { 1, 0 }, { -1, 0 }, { 0.5, 1 }, { -0.5, 1 }, { 0.5, -1 }, { -0.5, -1 } }
local MOST_CANDIDATES = 2000
local SAFE_SIDE, EMPTY_HEX, VILLAGE, TOWN = 12, 60, 120, 60 -- against a point for each house and each of the population

---@param world World
---@param cells Cells all of one owner, and at least one
---@return integer cell well peopled, and far from rivals
function capitals.site(world, cells)
  local owner, depth = world.empire, tuning.coupling_details.capital_depth * scale(world)
  local points = world.population - world.population:is(0) * EMPTY_HEX
  if defined("layer", "houses") then points = points + world.houses + world.houses:gt(0) * VILLAGE end
  if defined("layer", "townsfolk") then points = points + world.townsfolk:gt(0) * TOWN end
  for _, side in ipairs(SIDES) do
    local there = owner:shift(side[1] * depth, side[2] * depth)
    points = points + (there:is(owner) + there:is(0) / 2) * SAFE_SIDE
  end
  if #cells > MOST_CANDIDATES then
    local towns = defined("layer", "townsfolk") and cells:where(world.townsfolk:gt(0)) or world:cells {}
    cells = towns .. cells:sample(MOST_CANDIDATES / #cells, world:rng("capital", cells[1]))
  end
  return (cells:best(points)) --[[@as integer]]
end

---@param world World
---@param empire Empire alive
function capitals.choose(world, empire)
  local land = world:cells(world.empire:is(empire.id))
  if #land == 0 then return end -- a hook has just taken it all, as the next census will find
  empire.cell, empire._exiled, empire.beyond = capitals.site(world, land), nil, nil
  empire.capital = naming.city(world, empire.cell)
end

---@param world World
---@param empire Empire one that no longer holds its capital
---@param cause string
function capitals.lose(world, empire, cause)
  if empire.beyond then -- its capital lies outside this zoom, and its `cell` only stands for the way there
    empire.cell = world:cells(world.empire:is(empire.id)):best(-world.here:distance(empire.cell)) or empire.cell
    return
  elseif tuning.couplings.capitals <= 0 then
    empire._exiled = true
    return
  end
  local cell, city, captor = empire.cell, empire.capital, world.empire[empire.cell]
  capitals.choose(world, empire)
  world:emit("capital_lost", {
    empire = empire.id, rival = captor > 0 and captor or nil, cell = cell, city = city, cause = cause,
  })
end

define.action "move_capital" {
  doc = "world:move_capital(empire, cell) seats an empire in another of its hexes.",
  run = function(world, empire, cell)
    if type(empire) == "number" then empire = world.empires[empire] end
    if type(empire) ~= "table" or world.empires[empire.id] ~= empire then
      error("move_capital needs an entry of world.empires, and a cell", 2)
    end
    cell = arguments.cells(world, arguments.whole("cell", cell))[1]
    if world.empire[cell] ~= empire.id then error(("cell %d does not belong to %s"):format(cell, empire.name), 2) end
    empire.cell, empire.capital, empire._exiled, empire.beyond = cell, naming.city(world, cell), nil, nil
  end,
}

return capitals
