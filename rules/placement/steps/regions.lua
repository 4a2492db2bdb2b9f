-- One region of about equal fertility for each player, and what each is mostly made of.
local divide = require "placement.lib.divide"
local regions = require "placement.lib.regions"
local sites = require "placement.lib.sites"
local symmetry = require "placement.lib.symmetry"
local values = require "placement.lib.values"

---Refuses more players than fit, or lowers a default that does not.
---@param world World
---@param open Cells
local function settle_players(world, open)
  local settings, t = world.settings, tuning.starts
  local wanted = settings.players
  local fit = sites.pack(world, open, wanted)
  local teams = settings.teams
  if fit < wanted and (world:was_set("players") or teams > 0 or fit < #rules.player or #tuning.regions.players > 0) then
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
---@return Piece[] pieces on a symmetric map, those of the leading half
---@return string mode
local function cut_up(world, open)
  local players, pieces, used = world.settings.players // symmetry.copies(world), {}, 0
  if world.settings.regions ~= "whole_map" or #tuning.regions.players > 0 then
    local fertility, masses = world:snapshot(values.fertility(world, true)), {}
    local by_landmass = symmetry.half(world, world:cells(world.surface.land)):group(world.landmass)
    for id in pairs(symmetry.half(world, open):tally(world.landmass)) do
      masses[#masses + 1] = { id = id, fertility = by_landmass[id]:sum(fertility), size = #by_landmass[id] }
    end
    for _, mass in ipairs(divide.hand_out(masses, players, world.settings) or {}) do
      if mass.players > 0 then
        for _, piece in ipairs(divide.area(world, by_landmass[mass.id], fertility, mass.players)) do
          pieces[#pieces + 1], piece.landmass = piece, mass.id
        end
        used = used + 1
      end
    end
    if used > 0 then return pieces, used == 1 and "largest" or "landmasses" end
  end
  local fertility = world:snapshot(values.fertility(world, false))
  return divide.area(world, symmetry.half(world, world.all), fertility, players), "whole_map"
end

---@param world World
---@param piece Piece
local function add(world, piece)
  local region = world.regions:add {
    west = piece.west, north = piece.north, width = piece.width, height = piece.height,
    fertility = piece.fertility, landmass = piece.landmass,
  }
  piece.cells:set(world.region, region.id)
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
    for _, piece in ipairs(pieces) do add(world, piece) end
    if symmetry.kind(world) then
      for _, piece in ipairs(pieces) do
        local cells = piece.cells:follow(symmetry.twin(world))
        local twin = divide.area(world, cells, values.fertility(world, mode ~= "whole_map"), 1)[1]
        twin.landmass = piece.landmass and cells[1] and world.landmass[cells[1]]
        add(world, twin)
      end
    end
    regions.add_shores(world)
  end,
}

define.stage "region_types" {
  doc = "Says what each region is mostly made of.",
  after = "regions",
  run = function(world) regions.find_types(world) end,
}
