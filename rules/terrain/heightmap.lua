-- Reads the land from a picture.
local relief = require("terrain.relief")

local heightmap = {}

local TINY = 1e-6

define.setting "sea_level" {
  doc = "For a heightmap: the grey value where land begins, or a share of the full scale such as 20%.",
  type = "text",
  default = "20%",
  parse = function(text)
    local digits, percent = text:match("^([%d.]+)%s*(%%?)$")
    local number = digits and tonumber(digits)
    if number and number <= (percent == "" and 65535 or 100) and (percent ~= "" or number == 0 or number >= 1) then
      return percent == "" and number or digits .. "%"
    end
    return nil, "a grey value such as 51, or a share of the full scale such as 20%"
  end,
}

define.tuning "heightmap" {
  replaces_script = true, -- whether the picture gives the land even where a script makes its own
  least_share = 0.02, -- of land, and of sea: any less means that the sea level is wrong
  narrow_range = 0.25, -- a file that uses less of its scale than this is in units of its own, such as metres
  heights = { { 0, 20 }, { 0.25, 36 }, { 0.6, 56 }, { 1, 80 } }, -- from the shore (0) to white (1)
}

---@param world World
---@return boolean
local function is_mask(world)
  return world.heightmap.levels <= 2
end

---@param world World
---@return number
local function grey_at_shore(world)
  local file, level = world.heightmap, world.settings.sea_level
  if is_mask(world) and file.low < file.high and not world:was_set("sea_level") then
    return (file.low + file.high) / 2
  end
  return type(level) == "number" and level / file.full_scale or tonumber(level:sub(1, -2)) / 100
end

---@param world World
---@return Expr
local function checked_land(world)
  local file, least = world.heightmap, tuning.heightmap.least_share
  local land = file.value:ge(grey_at_shore(world))
  local share = world:count(land) / world.cell_count
  if not world:was_set("land") and (share < least or share > 1 - least) then
    fail(("at a sea level of %s, %.0f%% of the heightmap is land. Its values run from %d to %d, of a possible %d. "
      .. "Give the value where land begins with --set sea_level=VALUE, or the share of land with --set land=PERCENT")
      :format(world.settings.sea_level, share * 100, round(file.low * file.full_scale),
        round(file.high * file.full_scale), file.full_scale))
  end
  return land
end

---Whether `elevation` is already on the scale of `height`, with the shore at 20.
---@param world World
---@return boolean
function heightmap.is_absolute(world)
  return world.state.heightmap_read and not is_mask(world) and not world:was_set("land")
end

---@param world World
---@return Expr
function heightmap.elevation(world)
  local file, t = world.heightmap, tuning.heightmap
  world.state.heightmap_read = true
  if file.colored then
    world:warn("the heightmap is in colour: its brightness is taken as height, which may be wrong")
  end
  local land = checked_land(world)
  if not world:was_set("land") then world.settings.land = world:count(land) / world.cell_count * 100 end
  if is_mask(world) then
    local nearby = world:blur(land, world.columns / 16)
    local above_shore = where(land, (nearby - 0.3):max(0.05), nearby - 1.05)
    return relief.raise(world, above_shore, relief.ranges())
  end
  -- A picture's flat areas have no lowest part, and both the cut at sea level and the rivers need one.
  local shore, ripple = grey_at_shore(world), noise("heightmap_ripple", { hexes = 6, octaves = 2, ridged = true })
  if world:was_set("land") then
    local share = (file.value - file.low) / math.max(file.high - file.low, TINY)
    return share + world:blur(share, world.columns / 16) * 0.003 + ripple * 0.001
  end
  local white = file.high < t.narrow_range and file.high or 1
  local above = ((file.value - shore) / math.max(white - shore, TINY)):curve(t.heights) + ripple * 0.5
  return where(land, above, file.value / math.max(shore, TINY) * 19.9)
end

---Makes --heightmap hold under a script that replaced the stage which reads it.
---@param world World
function heightmap.enforce(world)
  if not world.heightmap then
    if world:was_set("sea_level") then world:warn("sea_level has no effect without --heightmap: set land instead") end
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
