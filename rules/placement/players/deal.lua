-- Deals the starts to the players, so that allies lie together.
local choose = require "placement.lib.choose"
local symmetry = require "placement.lib.symmetry"

---@class Seat one player's place in the game
---@field player? Rule if it was declared
---@field team? integer
---@field site? Site

---@param world World
---@param count integer
---@return Seat[] seats the declared players first; each other joins the smallest team
local function make_seats(world, count)
  local teams, seats, members = world.settings.teams, {}, {}
  for team = 1, teams do members[team] = 0 end
  for i = 1, count do
    local player = rules.player[i]
    local team = player and player.team
    seats[i] = { player = player, team = team }
    if members[team or 0] then members[team] = members[team] + 1 end
  end
  for _, seat in ipairs(seats) do
    if teams > 0 and not seat.team then
      seat.team = 1
      for team = 2, teams do seat.team = members[team] < members[seat.team] and team or seat.team end
      members[seat.team] = members[seat.team] + 1
    end
  end
  return seats
end

---@param world World
---@param seat Seat
---@param site Site
---@return boolean whether moving there would cost the player nothing that it asked for
local function may_move(world, seat, site)
  local player = seat.player
  if not player then return true end
  local function meets(condition, cell) return not condition or world:matches(condition)[cell] end
  return not player.at and meets(player.on, site.cell)
    and (meets(player.prefers, site.cell) or not meets(player.prefers, seat.site.cell))
end

---Swaps two players' starts for as long as that brings allies nearer. Twin starts go to rivals.
---@param world World
---@param seats Seat[]
local function gather(world, seats)
  local far, twin, apart = world.columns + world.rows, symmetry.kind(world) and symmetry.twin(world), {}
  for _, a in ipairs(seats) do
    local cell, row = a.site.cell, {}
    for _, b in ipairs(seats) do
      local other = b.site.cell
      row[other] = world:distance(cell, other) + (world.landmass[cell] == world.landmass[other] and 0 or far)
    end
    if twin then row[twin[cell]] = far * #seats * 2 end
    apart[cell] = row
  end
  local function loneliness(seat, site)
    local sum = 0
    if seat.team then
      for _, other in ipairs(seats) do
        if other.team == seat.team and other ~= seat then sum = sum + apart[site.cell][other.site.cell] end
      end
    end
    return sum
  end
  repeat
    local swapped = false
    for i, a in ipairs(seats) do
      for j = 1, i - 1 do
        local b = seats[j]
        if a.team ~= b.team and loneliness(a, b.site) + loneliness(b, a.site) < loneliness(a, a.site)
          + loneliness(b, b.site) and may_move(world, a, b.site) and may_move(world, b, a.site) then
          a.site, b.site, swapped = b.site, a.site, true
        end
      end
    end
  until not swapped
end

---@param world World
---@param sites Site[] by region
---@param rng Rng
---@return Seat[]
return function(world, sites, rng)
  local seats, free, waiting, any_team = make_seats(world, #sites), {}, {}, false
  for _, site in ipairs(sites) do
    if site.player then seats[site.player.id].site = site else free[#free + 1] = site end
  end
  for _, seat in ipairs(seats) do
    if not seat.site then waiting[#waiting + 1] = seat end
    any_team = any_team or seat.team ~= nil
  end
  -- Regions with ids in a row lie together, so this is already a fair first try.
  for i, seat in ipairs(choose.in_order(rng:shuffle(waiting), function(seat) return seat.team or 0 end)) do
    seat.site = free[i]
  end
  if any_team and #seats <= tuning.fairness.most_regions then gather(world, seats) end
  return seats
end
