-- Colours as 0xrrggbb, in plain numbers or in expressions, where a float holds one exactly.

local colors = {}

colors.LIGHT_FROM = 140

local parsed = {} -- by text, since styles give the same few again and again

---@alias Channels any[] red, green and blue from 0 to 255, as numbers or expressions

---@param color any "#rrggbb" or 0xrrggbb
---@return integer? color nil if it is neither
function colors.read(color)
  if parsed[color] then return parsed[color] end
  if type(color) == "string" then
    parsed[color] = color:match("^#%x%x%x%x%x%x$") and tonumber(color:sub(2), 16) or nil
    return parsed[color]
  end
  return math.type(color) == "integer" and color >= 0 and color <= 0xFFFFFF and color or nil
end

---@param color any a number or an expression
---@return Channels
function colors.split(color)
  return { color // 0x10000, color // 0x100 % 0x100, color % 0x100 }
end

---@param channels Channels of expressions
---@return table expression
function colors.join(channels)
  local packed = 0
  for _, channel in ipairs(channels) do packed = packed * 0x100 + channel:round():clamp(0, 255) end
  return packed
end

---@param value table expression
---@param ramp table[] { value, color } in rising order
---@return Channels
function colors.ramp(value, ramp)
  local channels = {}
  for channel = 1, 3 do
    local points = {}
    for i, stop in ipairs(ramp) do points[i] = { stop[1], colors.split(colors.read(stop[2]))[channel] } end
    channels[channel] = value:curve(points)
  end
  return channels
end

---@param a integer
---@param b integer
---@return number difference 0 for the same colour
function colors.difference(a, b)
  local red, green, blue = (a >> 16) - (b >> 16), (a >> 8 & 255) - (b >> 8 & 255), (a & 255) - (b & 255)
  return math.sqrt(red * red + green * green + blue * blue)
end

---@param color integer
---@return boolean
function colors.is_light(color)
  return 0.3 * (color >> 16) + 0.59 * (color >> 8 & 255) + 0.11 * (color & 255) >= colors.LIGHT_FROM
end

return colors
