-- A start in every region: first for the players who ask for something, and then for the rest.
local choose = require "placement.lib.choose"
local deal = require "placement.players.deal"
local pick = require "placement.lib.pick"
local places = require "placement.players.places"
local put = require "placement.lib.put"
local regions = require "placement.lib.regions"
local room = require "placement.lib.room"
local sites = require "placement.lib.sites"
local symmetry = require "placement.lib.symmetry"

---@class Site a start that is not yet on the map
---@field cell integer
---@field region integer
---@field player? Rule who asked for it
---@field fixed? boolean
---@field twin? Site

---@param world World
---@param picker Picker
---@param chosen Site[] by region
---@param cell integer
---@param id? integer its region; by default the nearest that is free
---@return Site
local function claim(world, picker, chosen, cell, id)
  local first
  for each in symmetry.both(world, world:cells { cell }):each() do
    local site = { cell = each, region = not first and id or regions.nearest_free(world, each, chosen), twin = first }
    chosen[site.region] = site
    picker.crowd(each)
    if first then first.twin = site else first = site end
  end
  return first
end

---A fixed place may be anywhere on land: a mountain there becomes hills.
---@param world World
---@param picker Picker
---@param chosen Site[]
local function seat_fixed(world, picker, chosen)
  local twins = {}
  for id, cell in pairs(places.on_land(world)) do
    local player, here = rules.player[id], world:cells { cell }
    if #symmetry.apart(world, here, 1) == 0 or not (twins[cell] or regions.nearest_free(world, cell, chosen)) then
      fail(("player %q needs another start opposite its own: move it off the mirror's line, or raise `players`")
        :format(player.name), player)
    end
    put.change(world, here:where(world.plot.impassable), { plot = "hills" })
    if player.on and not here:first(player.on) then
      fail(("player %q is at %s, where its `on` does not hold: drop one of them")
        :format(player.name, places.show(world, cell)), player)
    end
    local site = twins[cell] or claim(world, picker, chosen, cell)
    site.player, site.fixed = player, true
    if site.twin then twins[site.twin.cell] = site.twin end
  end
end

---@param world World
---@param chosen Site[]
---@param wish any a condition
---@return Site? site the twin of an earlier player's, if it is still to be had and suits
local function spare_twin(world, chosen, wish)
  for _, site in pairs(chosen) do
    if not site.player and world:matches(wish)[site.cell] then return site end
  end
  return nil
end

---Demands come first, the hardest to meet before the others, and then biases.
---@param world World
---@param picker Picker
---@param chosen Site[]
---@param open Cells
local function seat_wishes(world, picker, chosen, open)
  local wishing, choices = {}, {}
  for _, player in ipairs(rules.player) do
    if not player.at and (player.on or player.prefers) then
      wishing[#wishing + 1], choices[player] = player, player.on and open:count(player.on) or math.huge
    end
  end
  for _, player in ipairs(choose.in_order(wishing, function(player) return choices[player] end)) do
    local demand = world:matches(player.on or {})
    local wish = demand & world:matches(player.prefers or {})
    local site, has_region = spare_twin(world, chosen, wish), regions.nearest_free(world, 0, chosen)
    local cell = not site and has_region and (picker.fair(chosen, wish)
      or player.on and (picker.fair(chosen, demand) or picker.any(open:where(demand))))
    site = cell and claim(world, picker, chosen, cell) or site or player.on and spare_twin(world, chosen, demand)
    if site then
      site.player = player
    elseif player.on then
      fail(("no start can meet the demand of player %q: %s. Loosen its `on`, make it `prefers`, or try another seed")
        :format(player.name, choices[player] == 0 and "no hex that a start may have fits it"
          or "the hexes that fit it are too near other starts"), player)
    end
  end
end

---@param world World
---@param open Cells
---@param rng Rng
---@param packed? boolean as tightly as they go, because some region found no room
---@return Site[] by region
local function pick_all(world, open, rng, packed)
  local picker, chosen, t = pick.new(world, open, rng), {}, tuning.fairness
  seat_fixed(world, picker, chosen)
  seat_wishes(world, picker, chosen, open)
  for _, region in ipairs(choose.in_order(world.regions, function(r) return r.fertility / (r.width * r.height) end)) do
    if not chosen[region.id] then
      local cell = packed and open:first(picker.free) or not packed and (picker.within(region.id) or picker.any(open))
      if not cell and not packed then return pick_all(world, open, rng, true) end
      if not cell then fail("the declared players leave no room for the others: lower `players`, or raise the size") end
      ---@cast cell integer
      claim(world, picker, chosen, cell, region.id)
    end
  end
  if world.settings.balance and #chosen > symmetry.copies(world) and #chosen <= t.most_regions then
    room.even_out(world, chosen, picker.alternatives, rng)
  end
  return chosen
end

define.stage "starts" {
  doc = "Picks a start in each region, and deals the starts to the players.",
  after = "region_types",
  run = function(world, rng)
    local count = #world.regions
    if count < #rules.player or count % symmetry.copies(world) > 0 then
      fail(("there are %d regions: each declared player needs one, and a symmetric map an even number"):format(count))
    end
    if count == 0 then return end
    local chosen, strayed = pick_all(world, sites.for_starts(world), rng), false
    for _, seat in ipairs(deal(world, chosen, rng)) do
      local player, site = seat.player or {}, seat.site --[[@as table]]
      local name = player.title or player.name and capitalize((player.name:gsub("_", " ")))
      world.starts:add {
        cell = site.cell, region = site.region, name = name or sites.name(world, site.cell, rng), team = seat.team,
        player = player.name, title = player.title, capital = player.capital, color = player.color,
      }
      strayed = strayed or site.player ~= nil and world.region[site.cell] ~= site.region
      put.site(world, "start", site.cell)
    end
    if strayed then regions.draw_around(world, chosen) end
  end,
}

define.stage "_check_starts" {
  doc = "Refuses the starts of a script that cannot be played, and marks those that it left unmarked.",
  before = "start_support",
  run = function(world)
    local taken = {}
    for id, start in ipairs(world.starts) do
      local who, cell = ("the start %q"):format(start.name or id), start.cell
      if not world.surface[cell].land then places.refuse_water(world, who, cell, rules.stage.starts) end
      if taken[cell] then
        fail(("%s and %s are both at %s"):format(taken[cell], who, places.show(world, cell)), rules.stage.starts)
      end
      taken[cell] = who
      if world.site[cell] ~= "start" then put.site(world, "start", cell) end
    end
  end,
}
