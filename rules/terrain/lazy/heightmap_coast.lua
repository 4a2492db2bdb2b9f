-- Decides where a heightmap's maker meant the sea to be. The file's fields that start with _ are the reader's measures.

---@class Coast
---@field land Expr
---@field grey Expr from 0 to 1, without the pixels that hold no height
---@field shore number the grey where land begins
---@field least_land number the darkest pixel that is land
---@field assumed string for the summary
---@field mask? boolean the file has no relief
---@field flat_sea? boolean the file has no depths
---@field metres? number from the shore up to white, where the file tells

local TINY = 1e-6
local HIGHEST_METRES = 9000
local HALF_STEP = 0.5 / 65535 -- between two greys
local RIPPLE = 0.5 / 255 -- what JPEG's noise leaves in the average of a hex

---@param file table
---@param value number in the file's own units
---@return number
local function grey_of(file, value)
  return (value - file._bottom) / (file._top - file._bottom)
end

---@param file table
---@param grey number
---@return integer
local function value_of(file, grey)
  return round(file._bottom + grey * (file._top - file._bottom))
end

---Measurements are metres, unless they only run from 0 to 1.
---@param file table
---@return boolean
local function in_metres(file)
  return file._measured and file._top > 1
end

---@param world World
---@return number
local function grey_at_sea_level(world)
  local level = world.settings.sea_level
  return type(level) == "number" and grey_of(world.heightmap, level) or tonumber(level:sub(1, -2)) / 100
end

---@param file table
---@return Expr
local function opaque_grey(file)
  return file._clear and ((file.value - file._clear_grey) / (1 - file._clear):max(TINY)):clamp(0, 1) or file.value
end

---Whether the sea is all of one value, or none, with land starting just above it.
---@param file table
---@param shore number
---@return boolean
local function has_blank_sea(file, shore)
  local t, raised, clear = tuning.heightmap, file._raised_pixels, file._clear_pixels
  local black = file._opaque_pixels.share - raised.share
  local cut_out = clear.high >= shore and clear.share >= t.least_share and black < t.least_share
  return cut_out and raised.low < shore or 1 - raised.share >= t.black_sea and raised.median < shore
end

---Whether the sea is a flat floor that is not black. It is judged as black would be if the greys began there, but
---above the usual shore it is a plain if there is a sea below it.
---@param world World
---@param shore number
---@return boolean
local function has_grey_sea(world, shore)
  local file, t = world.heightmap, tuning.heightmap
  if not file._floor or file._clear_pixels.share >= t.least_share then return false end
  local floor, above = file._floor_grey, file._above_floor_pixels
  if floor < shore then return 1 - above.share >= t.black_sea and above.median < floor + shore * (1 - floor) end
  return world:count(file.value:lt(shore - RIPPLE)) < t.least_share * world.cell_count
end

---Whether the clear pixels are a sea floor that rises past the usual shore.
---@param file table
---@param shore number
---@return boolean
local function has_clear_depths(file, shore)
  local clear = file._clear_pixels
  return clear.levels > 1 and clear.high >= shore and clear.high < file._opaque_pixels.low
end

---Whether a picture's 16 bits are more likely metres than shades.
---@param file table
---@return boolean
local function is_narrow(file)
  return file.full_scale == 65535 and file._raised_pixels.high * file.full_scale <= HIGHEST_METRES
end

---@param file table
---@return Coast
local function above_zero(file)
  local shore, clear = grey_of(file, 0), file._clear_pixels.share >= tuning.heightmap.least_share
  local sea = in_metres(file) and "0 m, less and no data are" or clear and "transparent and black are" or "black is"
  return {
    land = file._blank:le(0.5), grey = opaque_grey(file), shore = shore, flat_sea = shore == 0 or clear,
    least_land = shore + HALF_STEP,
    metres = (in_metres(file) or is_narrow(file)) and file._top or nil, assumed = sea .. " sea",
  }
end

---@param file table
---@return Coast
local function above_floor(file)
  local shore = file._floor_grey
  local level = file._top == 1 and ("%.0f%% of white"):format(shore * 100)
    or ("%d of %d"):format(value_of(file, shore), value_of(file, 1))
  return {
    land = file._floor:le(0.5), grey = opaque_grey(file), shore = shore, flat_sea = true,
    least_land = shore + HALF_STEP,
    metres = is_narrow(file) and (1 - shore) * file._top or nil,
    assumed = ("the flat floor at %s is sea"):format(level),
  }
end

---@param file table
---@param shore number
---@return Coast
local function above_level(file, shore)
  local coast = { grey = file.value, land = file.value:ge(shore), shore = shore, least_land = shore - HALF_STEP }
  coast.assumed = file._top == 1 and ("land begins at %.0f%% of white"):format(shore * 100)
    or ("land begins at %d of %d"):format(value_of(file, shore), value_of(file, 1))
  coast.metres = in_metres(file) and (1 - shore) * (file._top - file._bottom) or nil
  -- Clear pixels that are darker than the shore are sea as they stand, and keep their depths.
  if file._clear and (file._clear_pixels.high >= shore or file._measured) then
    coast.grey, coast.flat_sea = opaque_grey(file), true
    coast.land = file._clear:le(0.5) & coast.grey:ge(shore - TINY)
    coast.assumed = "transparent is sea, and " .. coast.assumed
  end
  return coast
end

---@param world World
---@return Coast
local function read(world)
  local file, shore, given = world.heightmap, grey_at_sea_level(world), world:was_set("sea_level")
  local coast
  if file._clear and file._opaque_pixels.levels == 1 then
    coast = { land = file._clear:le(0.5), grey = 1 - file._clear, shore = 0.5, least_land = 0, mask = true }
    coast.assumed = "transparent is sea"
  elseif given or world.settings.sea_level == 0 then
    coast = (shore == grey_of(file, 0)) and above_zero(file) or above_level(file, shore)
  elseif file.levels == 2 then
    coast = above_level(file, (file.low + file.high) / 2)
    coast.assumed = "the darker shade is sea"
  elseif has_clear_depths(file, shore) then
    coast = above_level(file, file._opaque_pixels.low)
    coast.assumed = "transparent is sea"
  elseif in_metres(file) or has_blank_sea(file, shore) then
    coast = above_zero(file)
    if not world:was_set("land") then world.settings.sea_level = 0 end
  elseif has_grey_sea(world, shore) then
    coast = above_floor(file)
  else
    coast = above_level(file, shore)
  end
  coast.mask = coast.mask or file.levels <= 2
  return coast
end

---@param share number
---@return boolean
local function is_plausible(share)
  return share >= tuning.heightmap.least_share and share <= 1 - tuning.heightmap.least_share
end

---Other sea levels that give both land and sea.
---@param world World
---@return string[]
local function levels_to_try(world)
  local file, options = world.heightmap, {}
  local function offer(level, land)
    local share = world:count(land) / world.cell_count
    if is_plausible(share) then
      options[#options + 1] = ("--set sea_level=%d for %.0f%% land"):format(level, share * 100)
    end
  end
  local fifth = value_of(file, file.low + (file.high - file.low) / 5)
  if fifth ~= 0 then offer(fifth, file.value:ge(grey_of(file, fifth))) end
  offer(0, file._blank:le(0.5))
  return options
end

---@param world World
---@return Coast
return function(world)
  local file, coast = world.heightmap, read(world)
  local share = world:count(coast.land) / world.cell_count
  if not world:was_set("land") and not is_plausible(share) then
    local options = levels_to_try(world)
    options[#options + 1] = "--set land=35 for the highest 35%"
    fail(("at a sea level of %s, %.0f%% of the heightmap is land. Its values run from %d to %d. Try %s"):format(
      world.settings.sea_level, share * 100, value_of(file, file.low), value_of(file, file.high),
      table.concat(options, ", or ")))
  end
  return coast
end
