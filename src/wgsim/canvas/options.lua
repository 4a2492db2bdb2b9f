-- The options of each drawing call, and their checks. Backends see only what has passed through here.

local media = require("wgsim.media")
local stable = require("wgsim.util.stable")
local style = require("wgsim.canvas.style")

local LIMIT, MAX_HEXES = 30000, 1 << 24
local MAX_TEXT_BYTES = 400

---@param value any
---@return integer?
local function as_color(value)
  if type(value) == "string" then return value:match("^#%x%x%x%x%x%x$") and tonumber(value:sub(2), 16) or nil end
  local whole = type(value) == "number" and math.tointeger(value)
  return whole and whole >= 0 and whole <= 0xFFFFFF and whole or nil
end

---Valid UTF-8 of a bounded length, on one line, without the characters that XML forbids.
---@param value any
---@return string?
local function as_text(value)
  if type(value) ~= "string" and type(value) ~= "number" then return nil end
  local text = stable.text(value):sub(1, MAX_TEXT_BYTES):gsub("[\0-\31\127]", " "):gsub("\xEF\xBF[\xBE\xBF]", " ")
  while true do
    local valid, fault = utf8.len(text)
    if valid then return text end
    text = text:sub(1, fault - 1) .. "?" .. text:sub(fault + 1)
  end
end

---@param low number
---@param high number
---@return table
local function number(low, high)
  return { what = ("a number from %s to %s"):format(low, high), read = function(value)
    return type(value) == "number" and value >= low and value <= high and value or nil
  end }
end

---@param low integer
---@param high? integer
---@return table
local function whole(low, high)
  high = high or LIMIT
  return { what = ("a whole number from %d to %d"):format(low, high), read = function(value)
    value = type(value) == "number" and math.tointeger(value)
    return value and value >= low and value <= high and value or nil
  end }
end

---@param name string
---@return table
local function typed(name)
  return { what = "a " .. name, read = function(value)
    if type(value) == name then return value end
  end }
end

local PLACE, LENGTH, SHARE = number(-LIMIT, LIMIT), number(0, LIMIT), number(0, 1)
local FLAG, FUNCTION = typed("boolean"), typed("function")
local COLOR = { what = 'a colour such as "#80a0c0" or 0x80a0c0', read = as_color }
local TEXT = { what = "text", read = as_text }
local PER_HEX = { what = "an expression or a number", read = function(value)
  local kind = type(value)
  return (kind == "table" or kind == "userdata" or kind == "number") and value or as_color(value)
end }
local PATH = { what = "SVG path data with the commands M, L, Q, C and Z", read = function(value)
  return type(value) == "string" and not media.path_fault(value) and value or nil
end }
local ALIGN = { what = '"left", "center" or "right"', read = function(value)
  return (value == "left" or value == "center" or value == "right") and value or nil
end }
local PROFILE = { what = "a list of { pixels, opacity } with the pixels rising", read = function(value)
  if type(value) ~= "table" or #value == 0 then return nil end
  local stops = {}
  for i, stop in ipairs(value) do
    if type(stop) ~= "table" or not LENGTH.read(stop[1]) or not SHARE.read(stop[2]) then return nil end
    if i > 1 and stop[1] < stops[i - 1][1] then return nil end
    stops[i] = { stop[1], stop[2] }
  end
  return stops
end }
local DASHES = { what = "{ dash, gap } in pixels", read = function(value)
  if type(value) ~= "table" or not (LENGTH.read(value[1]) and LENGTH.read(value[2])) then return nil end
  return { value[1], math.max(value[2], 1) }
end }

-- Each option is { name, type, default }. A default of false makes it optional, and none makes it required.
local CALLS = {
  picture = { { "name", typed("string") }, { "width", whole(1) }, { "height", whole(1) }, { "draw", FUNCTION } },
  group = { { "name", TEXT }, { "draw", FUNCTION } },
  box = { { "x", PLACE }, { "y", PLACE }, { "width", LENGTH }, { "height", LENGTH } },
  map = { { "x", whole(0) }, { "y", whole(0) }, { "width", whole(1) }, { "height", whole(1) },
    { "region", typed("table"), false } },
  region = { { "x", whole(0, MAX_HEXES) }, { "y", whole(0, MAX_HEXES) }, { "width", whole(1, MAX_HEXES) },
    { "height", whole(1, MAX_HEXES) } },
  path = { { "path", PATH }, { "fill", COLOR, false }, { "stroke", COLOR, false }, { "width", LENGTH, 1 },
    { "opacity", SHARE, 1 }, { "dashes", DASHES, false } },
  symbol = { { "symbol", typed("table") }, { "x", PLACE }, { "y", PLACE }, { "size", LENGTH },
    { "color", COLOR, 0xFFFFFF } },
  text = { { "text", TEXT }, { "x", PLACE, 0 }, { "y", PLACE, 0 }, { "size", number(0, 2000) }, { "color", COLOR, 0 },
    { "opacity", SHARE, 1 }, { "halo", COLOR, false }, { "align", ALIGN, "left" }, { "angle", number(-360, 360), 0 },
    { "bend", number(-180, 180), 0 }, { "spacing", number(0, 2), 0 }, { "italic", FLAG, false },
    { "bold", FLAG, false }, { "capitals", FLAG, false }, { "font", TEXT, style.FONT } },
  fill = { { "color", PER_HEX }, { "blend", SHARE, 0 }, { "grain", PER_HEX, false } },
  wash = { { "color", PER_HEX }, { "areas", PER_HEX }, { "opacity", PROFILE } },
  edges = { { "areas", PER_HEX }, { "color", COLOR }, { "width", number(0, 200), 1 }, { "opacity", SHARE, 1 } },
  links = { { "link", PER_HEX }, { "width", PER_HEX }, { "color", COLOR }, { "springs", PER_HEX, false } },
}

local options = {}

---@param call string
---@param name any
local function refuse_option(call, name)
  local names = {}
  for i, option in ipairs(CALLS[call]) do names[i] = option[1] end
  error(("%s has no option '%s'; it takes %s"):format(call, name, table.concat(names, ", ")), 0)
end

---Returns a checked copy with the defaults filled in.
---@param call string
---@param given any
---@return table
function options.check(call, given)
  if type(given) ~= "table" then error(("%s takes a table of options, not a %s"):format(call, type(given)), 0) end
  local checked, missing, known = {}, nil, CALLS[call]
  for index = 1, #known do
    local option = known[index]
    local name, value = option[1], given[option[1]]
    if value == nil or value == false and option[3] == false then
      value = option[3]
    else
      value = option[2].read(value)
    end
    if value == nil then missing, value = missing or option, false end
    checked[name] = value
  end
  for name in next, given do
    if checked[name] == nil then refuse_option(call, name) end
  end
  if missing then error(("%s: '%s' must be %s"):format(call, missing[1], missing[2].what), 0) end
  return checked
end

---@param given any
---@return table text checked, and in capitals if it asks for them
function options.text(given)
  local text = options.check("text", given)
  if text.capitals then text.text = as_text(media.upper_case(text.text)) end
  return text
end

---The checked shapes of a symbol, with `tint` in place of "tint".
---@param symbol table
---@param tint integer
---@return table[]
function options.shapes(symbol, tint)
  local shapes = {}
  if type(symbol.shapes) ~= "table" then error("symbol: 'symbol' must be a table with a list of shapes", 0) end
  for i, shape in ipairs(symbol.shapes) do
    if type(shape) ~= "table" then error("symbol: each shape must be a table", 0) end
    shapes[i] = options.check("path", {
      path = shape.path, width = shape.width, opacity = shape.opacity,
      fill = shape.fill == "tint" and tint or shape.fill, stroke = shape.stroke == "tint" and tint or shape.stroke,
    })
  end
  return shapes
end

return options
