-- The founding of villages.
local announce = require "common.announce"
local houses = require "villages.houses"
local limits = require "common.limits"
local remember = require "common.remember"

local FARTHEST = 32
local HOUSES, CHANCE = { 1, houses.MOST, whole = true }, { 0, 1 }

define.event "village_founded" { doc = "Villages were founded in `cells`." }

local settlers = {}

---@return integer[] slants from 0, one for each hex that settlers can reach: columns east along a slanting axis
---@return integer[] rows
local function journeys()
  local nearest, farthest = tuning.villages.nearest, tuning.villages.farthest
  local slants, rows, count = {}, {}, 0
  for row = -farthest, farthest do
    for slant = -farthest, farthest do
      local steps = (math.abs(slant) + math.abs(row) + math.abs(slant + row)) // 2
      if steps >= nearest and steps <= farthest then slants[count], rows[count], count = slant, row, count + 1 end
    end
  end
  return slants, rows
end

---@param world World
---@return Expr cell a random one within the settlers' reach
---@return Expr mask whether that is on the map
local function destination(world)
  local slants, rows = journeys()
  local journey = roll("settlers.journey", #rows + 1)
  local y = world.y + lookup(rows, journey, 0)
  local x = world.x + lookup(slants, journey, 0) + y // 2 - world.y // 2
  if world.wrap then x = x % world.columns end
  return y * world.columns + x, x:between(0, world.columns - 1) & y:between(0, world.rows - 1)
end

---@param place integer
---@return string name
local function type_at(place)
  return place <= #rules.village_type and rules.village_type[place].name or "none"
end

local drawn_type = remember(function(world)
  local total, passed, place = 0, 0, world.here:clamp(1, 1)
  for _, kind in ipairs(rules.village_type) do total = total + kind.weight end
  local draw = random("village_type") * total
  for _, kind in ipairs(rules.village_type) do
    passed = passed + kind.weight
    place = place + draw:ge(passed)
  end
  return tabulate(type_at, place)
end)

local sites = remember(function(world)
  local villages = tuning.villages
  limits("villages", {
    first_houses = HOUSES, max_houses = HOUSES, settlers_chance = CHANCE, wanderers_chance = CHANCE,
    nearest = { 1, villages.farthest, whole = true }, farthest = { 1, FARTHEST, whole = true },
    spacing = { 0, FARTHEST, whole = true },
  })
  local home = world:layer { type = "cell" } -- where the settlers who want a hex come from; -1 between uses
  local target, on_map = destination(world)
  local fertile = world.tile.attracts_settlers & world.disaster:is("none")
  local spaced = villages.spacing > 0
  return {
    home = home, target = where(on_map, target, world.here), fertile = fertile,
    free = fertile & (spaced and world.houses:disk_max(villages.spacing) or world.houses):is(0),
    first_choice = home:is(spaced and home:disk_max(villages.spacing) or home),
    sending = world.houses:ge(math.max(villages.settlers_from, villages.first_houses + 1))
      & world.tile.sends_settlers & world.disaster:is("none") & on_map,
    thinned = world.houses - villages.first_houses,
  }
end)

---Founds a village in each hex, whatever is there.
---@param world World
---@param cells Cells
---@param kind table? a village type; drawn for each if nil
---@param size integer? houses
function settlers.found(world, cells, kind, size)
  if #cells == 0 then return end
  cells:set(world.houses, size or tuning.villages.first_houses, world.village_type, kind or drawn_type(world),
    world.village_charge, 0)
  announce(world, "village_founded", cells, {})
end

---@param world World
---@param wanted Cells hexes
---@return Cells those that are free, and not too near another of them
local function spaced_out(world, wanted)
  local site = sites(world)
  local free = #wanted > 0 and wanted:where(site.free) or wanted
  if #free < 2 then return free end
  free = free:unique()
  free:set(site.home, world.here)
  local won = free:where(site.first_choice)
  free:set(site.home, -1)
  return won
end

---Large villages send settlers, and wanderers settle.
---@param world World
---@param villages Cells
---@param rng Rng
function settlers.spread(world, villages, rng)
  local site, tune = sites(world), tuning.villages
  local senders = villages:sample(tune.settlers_chance, rng):where(site.sending)
  local won = spaced_out(world, senders:follow(site.target))
  if #won > 0 then
    -- Where several villages chose one hex, only one of them sends its houses.
    senders:send(site.home, site.target, world.here, "max")
    local homes = won:follow(site.home)
    senders:follow(site.target):set(site.home, -1)
    homes:set(world.houses, site.thinned)
    settlers.found(world, won)
  end
  settlers.found(world, spaced_out(world, world.all:sample(tune.wanderers_chance, rng)))
end

define.stage "first_villages" {
  doc = "Scatters the first villages over fertile land.",
  after = "tiles", before = "first_empires",
  run = function(world, rng)
    local hexes = tuning.villages.hexes_per_village
    if hexes <= 0 then return end
    local wanted = math.max(round(world.cell_count / hexes), 1)
    local fertile = world:cells(sites(world).fertile):shuffle(rng)
    local spaced = spaced_out(world, fertile:slice(1, math.min(wanted * 2, #fertile))) -- spares for those too close
    settlers.found(world, spaced:slice(1, math.min(wanted, #spaced)))
  end,
}

return settlers
