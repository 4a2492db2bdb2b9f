-- Reads the land from a picture.
local heights = require("terrain.heights")
local relief = require("terrain.relief")

local heightmap = {}

local TINY = 1e-6

define.setting "sea_level" {
  doc = "For a heightmap: the value where land begins, or a share of white such as 20%. 0 makes black the sea.",
  type = "text",
  default = "20%",
  parse = function(text)
    local digits, percent = text:match("^(%-?[%d.]+)%s*(%%?)$")
    local number = digits and tonumber(digits)
    if number and percent == "%" and number >= 0 and number <= 100 then return digits .. "%" end
    -- A fraction is refused, since it is more likely a share than a value.
    if number and percent == "" and math.abs(number) <= 65535 and (number <= 0 or number >= 1) then return number end
    return nil, "a grey value such as 51, or a share of the full scale such as 20%"
  end,
}

define.setting "white_metres" {
  doc = "For a heightmap whose greys are in proportion to height: the metres at white. 0 leaves it to the file.",
  type = "number", min = 0, max = 100000, default = 0,
}

define.tuning "heightmap" {
  replaces_script = true, -- whether the picture gives the land even where a script makes its own
  least_share = 0.02, -- of land, and of sea: any less means that the sea level is wrong
  narrow_range = 0.25, -- a file that uses less of its scale than this is in units of its own, such as metres
  black_sea = 0.4, -- a flat floor with this share of a file, and most of the rest close above it, is the sea
  shelf = 4, -- hexes over which the sea deepens, where the file has no depths
  heights = { { 0, 20 }, { 0.25, 36 }, { 0.6, 56 }, { 1, 80 } }, -- from the shore (0) to white (1)
}

---Whether `elevation` is already on the scale of `height`, with the shore at 20.
---@param world World
---@return boolean
function heightmap.is_absolute(world)
  return world.state.heightmap_absolute == true
end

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
function heightmap.elevation(world)
  local file, coast = world.heightmap, require("terrain.lazy.heightmap_coast")(world)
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

---Makes --heightmap hold under a script that replaced the stage which reads it.
---@param world World
function heightmap.enforce(world)
  if not world.heightmap then
    if world:was_set("sea_level") then world:warn("sea_level has no effect without --heightmap: set land instead") end
    if world:was_set("white_metres") then
      world:warn("white_metres has no effect without --heightmap")
    end
    return
  end
  if world:was_set("sea_level") and world:was_set("land") then
    world:warn(("land=%g, from the command line or the script, overrides sea_level"):format(world.settings.land))
  end
  if not world.state.heightmap_read and tuning.heightmap.replaces_script then
    world.elevation = heightmap.elevation(world)
    local share = world:was_set("land") and (", at land=%g"):format(world.settings.land) or ""
    world:note("the heightmap replaces the script's own land" .. share)
  end
end

return heightmap
