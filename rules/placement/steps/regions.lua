-- One region of about equal fertility for each player, and what each is mostly made of.
local divide = require "placement.lib.divide"
local sites = require "placement.lib.sites"
local values = require "placement.lib.values"

---Refuses more players than fit, or lowers a default that does not.
---@param world World
---@param open Cells
local function settle_players(world, open)
  local settings, t = world.settings, tuning.starts
  local wanted = settings.players
  local fit = #sites.pack(world, open, wanted)
  if fit < wanted and world:was_set("players") then
    fail(("%d players do not fit on this %dx%d map: at most %d would fit. Starts are %d hexes apart, on landmasses "
      .. "of %d hexes or more. Lower `players`, or raise the size or `land`.")
      :format(wanted, world.columns, world.rows, fit, t.least_distance, t.least_landmass))
  elseif fit < wanted then
    world:note(("Only %d of the usual %d players fit on this map."):format(fit, wanted))
    settings.players = fit
    if not world:was_set("city_states") then settings.city_states = fit * tuning.city_states.per_player end
  end
end

---@param world World
---@param open Cells
---@return Piece[]
---@return string mode
local function cut_up(world, open)
  local mode, players = world.settings.regions, world.settings.players
  if mode ~= "whole_map" then
    local fertility = world:snapshot(values.fertility(world, true))
    local land, masses = world:cells(world.surface.land), {}
    local totals = land:tally(world.landmass, fertility)
    for id in pairs(open:tally(world.landmass)) do masses[#masses + 1] = { id = id, fertility = totals[id] } end
    local shares, pieces = divide.hand_out(masses, players, mode == "largest"), {}
    if shares then
      for _, share in ipairs(shares) do
        for _, piece in ipairs(divide.area(world, land:where(world.landmass:is(share.id)), fertility, share.players)) do
          piece.landmass = share.id
          pieces[#pieces + 1] = piece
        end
      end
      return pieces, #shares == 1 and "largest" or "landmasses"
    end
  end
  local fertility = world:snapshot(values.fertility(world, false))
  return divide.area(world, world.all, fertility, players), "whole_map"
end

define.stage "regions" {
  doc = "Divides the land into a region for each player.",
  after = "game_view",
  run = function(world)
    if world.settings.players == 0 then return end
    local open = sites.for_starts(world)
    settle_players(world, open)
    if world.settings.players == 0 then return end
    local pieces, mode = cut_up(world, open)
    world.state.region_mode = mode
    for _, piece in ipairs(pieces) do
      local region = world.regions:add {
        west = piece.west, north = piece.north, width = piece.width, height = piece.height,
        fertility = piece.fertility, landmass = piece.landmass,
      }
      piece.cells:set(world.region, region.id)
    end
    -- The sea along a region's shore goes with it.
    world:cells(world.coastal & world.surface.sea & world.region:is(0)):set(world.region, world.region:neighbor_max())
  end,
}

---@param shares table<string, number>
---@return table? region_type
local function type_of(shares)
  local best, widest
  for _, kind in ipairs(rules.region_type) do
    local margin = shares[kind.name] - kind.threshold
    if margin >= 0 and (not kind.needs or kind.needs(shares, margin))
      and (not best or kind.priority > best.priority or kind.priority == best.priority and margin > widest) then
      best, widest = kind, margin
    end
  end
  return best
end

define.stage "region_types" {
  doc = "Says what each region is mostly made of.",
  after = "regions",
  run = function(world)
    local by_region = world:cells(world.surface.land):group(world.region)
    for _, region in ipairs(world.regions) do
      local cells, shares = by_region[region.id] or world:cells {}, {}
      local habitable = math.max(1, cells:count(world.plot:is("flat", "hills")))
      for _, kind in ipairs(rules.region_type) do
        shares[kind.name] = kind.counts and cells:count(kind.counts) / habitable or 0
      end
      region.type, region.land = type_of(shares), #cells
    end
  end,
}
