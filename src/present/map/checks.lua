-- What the fields' types cannot say about views, paints, marks and symbols. Each returns a complaint, or nothing.

local colors = require("map.colors")

local checks = {}

local PATH_NUMBERS = { M = 2, L = 2, Q = 4, C = 6, Z = 0 }

---Reading a name that never existed raises the engine's error, with its suggestion. A removed rule is allowed.
---@param kind string
---@param name string?
---@return string? complaint
local function unknown(kind, name)
  if not name then return nil end
  local known, problem = pcall(function() return rules[kind][name] end)
  return not known and tostring(problem) or nil
end

---@param ramp table
---@return boolean
local function is_ramp(ramp)
  for index, stop in ipairs(ramp) do
    if type(stop) ~= "table" or type(stop[1]) ~= "number" or not colors.read(stop[2]) then return false end
    if index > 1 and stop[1] <= ramp[index - 1][1] then return false end
  end
  return #ramp >= 2
end

---@param path string
---@return boolean
local function is_path(path)
  for command, text in path:gmatch("([MLQCZ])([^MLQCZ]*)") do
    local count, wanted = 0, PATH_NUMBERS[command]
    for number in text:gsub("([%d.])%-", "%1 -"):gmatch("[^%s,]+") do
      if not tonumber(number) or number:find("[xX]") then return false end
      count = count + 1
    end
    if (count == 0) ~= (wanted == 0) or wanted > 0 and count % wanted ~= 0 then return false end
  end
  return path:find("^%s*M") ~= nil
end

---@param view table
---@return string?
function checks.view(view)
  local source = view.territories
  return source and (unknown("layer", source.layer) or unknown("list", source.list) or unknown("layer", source.parts))
end

---@param paint table
---@return string?
function checks.paint(paint)
  if (paint.color == nil) == (paint.layer == nil) then return "it needs either a color or a layer" end
  if (paint.list == nil) ~= (paint.ids == nil) then return "`list` and `ids` go together" end
  if paint.list and defined("list", paint.list) and not rules.list[paint.list].fields[paint.ids] then
    return ('the list "%s" declares no field "%s"'):format(paint.list, paint.ids)
  end
  local problem = unknown("list", paint.list)
  if problem then return problem end
  if not paint.layer then return (paint.ramp or paint.colors) and "ramp and colors need a layer to read" or nil end
  if not defined("layer", paint.layer) then return unknown("layer", paint.layer) end
  local layer = rules.layer[paint.layer]
  if not paint.ramp and not layer.of and not layer.names then return "a layer of numbers needs a ramp" end
  if paint.ramp and (layer.of or layer.names) then return "a layer of names takes colors, not a ramp" end
  if paint.ramp and not is_ramp(paint.ramp) then
    return 'a ramp is two or more { value, "#rrggbb" } with the values rising'
  end
end

---@param mark table
---@return string?
function checks.mark(mark)
  if not (mark.list or mark.on or mark.layer) then return "it needs list, on or layer, to say where it goes" end
  return unknown("list", mark.list) or unknown("layer", mark.layer)
end

---@param line table
---@return string?
function checks.line(line)
  return unknown("list", line.list)
end

---@param label table
---@return string?
function checks.label(label)
  if (label.fit == "course") ~= (label.along ~= nil) then return 'fit = "course" and `along` go together' end
  if label.smallest > label.largest then return "`smallest` must not be above `largest`" end
  return unknown("list", label.list) or unknown("layer", label.layer) or unknown("layer", label.along)
end

---@param symbol table
---@return string?
function checks.symbol(symbol)
  for index, shape in ipairs(symbol.shapes) do
    if not is_path(shape.path) then
      return ("the path of shape %d must be SVG path data with only the commands M, L, Q, C and Z"):format(index)
    end
  end
end

return checks
