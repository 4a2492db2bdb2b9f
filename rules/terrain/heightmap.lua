-- The settings for land from a picture. The reading is in lazy/, which other worlds never load.
local heightmap = {}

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
---@return Expr
function heightmap.elevation(world)
  return require("terrain.lazy.heightmap_elevation")(world)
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
