-- What becomes of the sea among Unciv's neighbours: some of it comes to touch land, and some is cut off.
local grid = require("exports.unciv_grid")

local NEAR = 2 -- the game's neighbours are within this many of our steps

---@param world World
---@param land boolean[] by cell + 1
---@param near Cells
---@return Cells
local function shores(world, land, near)
  local neighbor, found = grid.neighbor(world), {}
  for cell in near:each() do
    for side = 0, 5 do
      local other = neighbor(cell, side)
      if other and land[other + 1] then
        found[#found + 1] = cell
        break
      end
    end
  end
  return world:cells(found)
end

---Pieces too small to be a sea by our own rules. The greater part of a small sea is none.
---@param world World
---@param land boolean[] by cell + 1
---@param shore Cells
---@return Cells
local function scraps(world, land, shore)
  local neighbor, columns, padded = grid.neighbor(world), world.columns, grid.width(world) > world.columns
  local least, piece_of, found = shore:values((world.body_size / 2):min(tuning.water.sea_size)), {}, {}
  for place, first in ipairs(shore:array()) do
    local piece, open = { first }, piece_of[first] ~= nil
    piece_of[first] = place
    for _, cell in ipairs(piece) do
      open = open or #piece >= least[place] or padded and (cell + 1) % columns <= 1 -- the added column is sea
      if open then break end
      for side = 0, 5 do
        local other = neighbor(cell, side)
        if other and not land[other + 1] then
          -- An earlier search that came this far stopped short, so it had found open sea.
          open = open or (piece_of[other] or place) ~= place
          if not piece_of[other] then piece[#piece + 1], piece_of[other] = other, place end
        end
      end
    end
    if not open then table.move(piece, 1, #piece, #found + 1, found) end
  end
  return world:cells(found):where(world.surface.sea)
end

---@param world World
---@return Cells shore the sea that touches land
---@return Cells landlocked
return function(world)
  local land = world.all:values(world.surface.land)
  local shore = shores(world, land, world:cells(world.surface.sea & world.coast_distance:ge(-NEAR)))
  return shore, scraps(world, land, shore)
end
