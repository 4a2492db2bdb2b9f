-- Evens out the starts' room to grow: the land that is nearer to each than to any other.
local choose = require "placement.lib.choose"
local symmetry = require "placement.lib.symmetry"

local room = {}

local SAMPLES = 60 -- hexes of land for each start, on which room is measured
local TRIES, ROUNDS = 7, 5
local ABSENT = 1e6 -- added to the distance of a start that is being moved

---@param rooms table<integer, integer> by start
---@param count integer
---@param mean number
---@return number unevenness, number ratio of the most to the least
local function judge(rooms, count, mean)
  local sum, least, most = 0, math.huge, 0
  for id = 1, count do
    local share = ((rooms[id] or 0) + 1) / (mean + 1)
    local off = share < 1 and 1 / share - 1 or share - 1
    sum = sum + off * off * off
    if share < least then least = share end
    if share > most then most = share end
  end
  return sum, most / least
end

---Moves one start at a time, the most unequal first, to whichever of a few sites leaves the rooms most even.
---@param world World
---@param sites Site[] by region
---@param options fun(site: Site, widely: boolean): Cells where it could as fairly be
---@param rng Rng
function room.even_out(world, sites, options, rng)
  local t, count, land = tuning.fairness, #sites, world:cells(world.surface.land)
  local step = math.max(1, math.floor(math.sqrt(#land / (count * SAMPLES))))
  local sample = land:where((world.x % step):is(0) & (world.y % step):is(0))
  local mean, cells, absent, trial = #sample / count, world:array(count + 1), world:array(count + 1), world:array(4)
  ---@type Value, Value
  local nearest, owner = ABSENT, 0
  for id, site in ipairs(sites) do
    cells[id] = site.cell
    local distance = world.here:distance(cells:at(id)) + absent:at(id)
    nearest, owner = distance:min(nearest), where(distance:lt(nearest), id, owner)
  end
  -- The nearest of the starts that stay, and then who would own each hex with the moving ones at the cells on trial.
  local others, other = world:layer { type = "integer" }, world:layer { type = "integer", min = 0, max = count }
  local reach, tried = others, other
  for copy = 0, symmetry.copies(world) - 1 do
    local distance = world.here:distance(trial:at(copy))
    reach, tried = reach:min(distance), where(distance:lt(reach), trial:at(2 + copy), tried)
  end

  local rooms = sample:tally(owner)
  local unevenness, ratio = judge(rooms, count, mean)

  local function move(site, widely)
    local movers = { site, site.twin }
    for copy, mover in ipairs(movers) do absent[mover.region], trial[copy + 1] = ABSENT, mover.region end
    sample:set(others, nearest, other, owner)
    local clear = nearest:ge(math.min(nearest[site.cell], #tuning.starts.crowding + 1))
    for cell in options(site, widely):where(clear):shuffle(rng):slice(1, widely and 3 * TRIES or TRIES):each() do
      local pair = symmetry.both(world, world:cells { cell })
      for copy = 1, #movers do trial[copy - 1] = pair[copy] end
      local after = sample:tally(tried)
      local judged, judged_ratio = judge(after, count, mean)
      if judged < unevenness then
        rooms, unevenness, ratio = after, judged, judged_ratio
        for copy, mover in ipairs(movers) do mover.cell = pair[copy] end
      end
    end
    for _, mover in ipairs(movers) do cells[mover.region], absent[mover.region] = mover.cell, 0 end
  end

  local function inequality(site) return -math.abs(math.log(((rooms[site.region] or 0) + 1) / mean)) end
  for round = 1, ROUNDS do
    for _, site in ipairs(choose.in_order(symmetry.leaders(world, sites), inequality)) do
      if ratio <= (round <= 2 and t.room or t.most_room) then return end
      if not (site.fixed or site.twin and site.twin.fixed) then move(site, round > 2) end
    end
  end
end

return room
