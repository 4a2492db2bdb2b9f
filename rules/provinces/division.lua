-- Divides the land into provinces, each grown from a town or a good site for one.
local arguments = require "common.arguments"

local SITES_PER_SEAT = 12 -- that are compared, about
local STRAIT = 3          -- steps from the coast, within which a province may cross the water

---@param counts table<integer, number>
---@return integer? key with the most
local function commonest(counts)
  local best
  for key, count in pairs(counts) do best = key > 0 and count > (counts[best] or 0) and key or best end
  return best
end

---@param world World
---@param cells Cells
---@return integer?
local function culture_of(world, cells)
  return defined("family", "cultures") and commonest(cells:tally(world.culture)) or nil
end

---@param world World
---@param cells Cells
---@param fields { cell: integer, name: string? }
---@return Entry.provinces
local function found(world, cells, fields)
  local rng = world:rng("province name", fields.cell)
  local province = world.provinces:add {
    cell = fields.cell, neighbors = {},
    name = fields.name or defined("action", "coin_name") and world:coin_name(fields.cell, rng)
      or "Province " .. #world.provinces + 1,
    culture = culture_of(world, cells),
  }
  cells:set(world.province, province.id)
  return province
end

---@param world World
---@param free Cells
---@return Cells seats
local function choose_seats(world, free)
  local t, scale = tuning.provinces, world:empire_scale()
  local apart, worth = round(t.spacing * scale), world.population + random("province seats")
  local sites = free:sample(math.min(SITES_PER_SEAT / (3 * apart * apart), 1), world:rng("province seats"))
  if defined("family", "towns") then
    sites, worth = sites .. world:cells(world.townsfolk:gt(0)):where(world.province:is(0)), worth + world.townsfolk
  end
  sites = sites:unique():where(world.body_size:ge(t.least_island * scale * scale))
  return (sites:contest { by = { worth }, apart = apart })
end

---@param world World
local function find_neighbors(world)
  local beside = {}
  for _, border in ipairs(world:cells(world.province:gt(0)):borders(world.province)) do
    if border.from > 0 and border.to > 0 then
      beside[border.from] = beside[border.from] or {}
      table.insert(beside[border.from], border.to)
    end
  end
  for id, province in world.provinces:each() do province.neighbors = beside[id] or {} end
end

---Borders come to rest where this is high.
---@param world World
---@return Expr
local function cost_of_land(world)
  local t, couplings = tuning.provinces, tuning.couplings
  local cost = 1 + world.resistance * (t.obstacle_cost * couplings.terrain)
  if not defined("family", "cultures") then return cost end
  local people = world.culture
  return cost + (people:gt(0) & people:neighbor_max():gt(people)) * (t.culture_cost * couplings.homelands)
end

---Gives a province to all land that has none.
---@param world World
---@return boolean whether anything has changed since the last time
local function divide(world)
  if world.state._land_is_divided then return false end
  local t, land = tuning.provinces, world.surface.land
  local is_free = land & world.province:is(0)
  local seats = choose_seats(world, world:cells(is_free))
  if #seats > 0 then
    local owner = world:spread {
      from = seats, through = is_free | ~land & world.coast_distance:ge(-STRAIT * world:empire_scale()),
      cost = where(land, cost_of_land(world), t.water_cost),
    }.owner
    for place, cells in pairs(world:cells(is_free & owner:gt(0)):group(owner)) do
      found(world, cells, { cell = seats[place] })
    end
  end
  for _, cells in pairs(world:cells(is_free):group(world.landmass)) do
    local beside = commonest(cells:expand():tally(world.province))
    if beside then
      cells:set(world.province, beside)
      world.provinces[beside].culture = culture_of(world, world:cells(world.province:is(beside)))
    else
      found(world, cells, { cell = cells:best(world.population) })
    end
  end
  find_neighbors(world)
  world.state._land_is_divided = true
  return true
end

---Takes hexes out of their provinces. One that loses its seat with them chooses another.
---@param world World
---@param cells Cells
local function release(world, cells)
  local losers = cells:tally(world.province)
  cells:set(world.province, 0)
  for loser in pairs(losers) do
    local province = world.provinces[loser]
    if province and world.province[province.cell] ~= loser then
      local worth = defined("family", "towns") and world.population + world.townsfolk or world.population
      province.cell = world:cells(world.province:is(loser)):best(worth) or province.cell
    end
  end
end

define.hook "_changed_provinces" {
  doc = "Land that sinks leaves its province, and land that rises gets one on the next turn.",
  on = "land_changed",
  run = function(world, event)
    release(world, world:cells(event.sunk))
    world.state._land_is_divided = nil
  end,
}

define.hook "_zoomed_neighbors" { on = "zoomed", run = find_neighbors }

local FIELDS = { name = "string", cell = "number" }

define.action "found_province" {
  doc = "world:found_province(cells, { name, cell }) returns a new province of that land, or nil and why not.",
  run = function(world, given, more)
    local fields = arguments.fields("found_province", more, FIELDS)
    local cells = arguments.cells(world, given):where(world.surface.land)
    if #cells == 0 then return nil, "none of these hexes is land" end
    local cell = fields.cell and arguments.cell(world, fields.cell) or cells:best(world.population)
    if not cells:first(world.here:is(cell)) then return nil, "its cell is not among its hexes of land" end
    world.state._land_is_divided = nil
    release(world, cells)
    return found(world, cells, { cell = cell, name = fields.name })
  end,
}

return divide
