-- What a picture is asked to show: by the settings, or by a script's call of `out:map`.

local region = require("map.region")
local views = require("map.views")

local request = {}

---@class PictureRequest
---@field view table
---@field size integer
---@field title string empty for the usual one
---@field year integer?
---@field focus string empty for the whole map

---@param value any
---@param name string
---@param low integer
---@param high number
---@return integer?
local function whole(value, name, low, high)
  if type(value) ~= "number" then return nil end
  if math.tointeger(value) and value >= low and value <= high then return math.tointeger(value) end
  error(("the %s of a map is a whole number from %d%s, not %s")
    :format(name, low, high < math.huge and " to " .. high or "", value), 0)
end

---@param world table
---@param options? table those of `out:map`
---@return PictureRequest
function request.read(world, options)
  options = options or {}
  local sizes = rules.setting.picture_size
  return {
    view = options.view and (rules.view[options.view] or error(("the view '%s' was removed"):format(options.view), 0))
      or views.chosen(world),
    size = whole(options.size, "size", sizes.min, sizes.max) or world.settings.picture_size,
    title = options.title or world.settings.picture_title,
    year = whole(options.year or world.settings.picture_year, "year", 0, math.huge),
    focus = options.focus or world.settings.picture_focus,
  }
end

---Refuses a rectangle that is off the map before the world is made. A name can be checked only afterwards.
---@param world table
function request.check(world)
  region.rectangle(world, world.settings.picture_focus)
end

return request
