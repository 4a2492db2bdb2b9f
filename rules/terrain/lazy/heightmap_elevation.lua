-- Turns a heightmap's greys into elevation.
local find_coast = require("terrain.lazy.heightmap_coast")
local heights = require("terrain.heights")
local relief = require("terrain.relief")

local TINY = 1e-6

---@param world World
---@param coast Coast
---@return Expr heights, string assumed
local function land_heights(world, coast)
  local file, t = world.heightmap, tuning.heightmap
  local given = world.settings.white_metres
  local metres = given > 0 and given or coast.metres
  local white = not metres and file.high < t.narrow_range and file.high or 1
  local share = (coast.grey - coast.shore):max(0) / math.max(white - coast.shore, TINY)
  if not metres then return share:curve(t.heights), "heights are guessed (or --set white_metres=N)" end
  local assumed = given > 0 and ("white is %g m"):format(given) or "values are metres"
  return heights.of_metres(share * metres), assumed
end

---The land, with the straits and isthmuses that are too narrow to show in the average of a hex.
---@param world World
---@param coast Coast
---@return Expr
local function with_narrows(world, coast)
  local narrows, land = world.heightmap._narrows, world:snapshot(coast.land)
  if narrows then world:cells(narrows(world:cells(land):array(), coast.least_land)):set(land, ~land) end
  return land
end

---@param world World
---@return Expr
return function(world)
  local file, coast = world.heightmap, find_coast(world)
  local by_share = world:was_set("land")
  local land = by_share and coast.land or with_narrows(world, coast)
  world.state.heightmap_read, world.state.heightmap_absolute = true, not coast.mask and not by_share
  if file.colored then
    world:warn("the heightmap is in colour: its brightness is taken as height, which may be wrong")
  end
  if not by_share then world.settings.land = world:count(land) / world.cell_count * 100 end
  if coast.mask then
    world:note(("heightmap: a mask, in which %s; the relief is generated"):format(coast.assumed))
    local nearby = world:blur(land, world.columns / 16)
    local above_shore = where(land, (nearby - 0.3):max(0.05), nearby - 1.05)
    return relief.raise(world, above_shore, relief.ranges())
  end
  -- A picture's flat areas have no lowest part, and both the cut at sea level and the rivers need one.
  local ripple = noise("heightmap_ripple", { hexes = 6, octaves = 2, ridged = true })
  if by_share then
    local grey = coast.flat_sea and file._clear and where(file._clear:le(0.5), coast.grey, file.low) or coast.grey
    local share = (grey - file.low) / math.max(file.high - file.low, TINY)
    return share + world:blur(share, world.columns / 16) * 0.003 + ripple * 0.001
  end
  local above, assumed = land_heights(world, coast)
  local hint = world:was_set("sea_level") and "" or " (or --set sea_level=N)"
  local filled = file._filled > 0 and "; inland gaps are filled from around them" or ""
  world:note(("heightmap: %s%s; %s%s"):format(coast.assumed, hint, assumed, filled))
  local depths = coast.flat_sea and world:blur(land, tuning.heightmap.shelf) * 2
    or coast.grey / math.max(coast.shore, TINY)
  return where(land, above + ripple * 0.5, depths:min(1) * (heights.SHORE - 0.1))
end
