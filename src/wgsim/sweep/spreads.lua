-- What a sweep's columns add up to, gathered row by row, and how it is printed.
local spreads = {}

---@class Spread
---@field count integer
---@field mean number
---@field squares number the sum of squared distances from the mean
---@field least number
---@field most number
---@field nonzero integer

local AS_NUMBER = { [true] = 1, [false] = 0 }

---@param by_place table<integer, Spread>
---@param place integer
---@param value any anything but a number or a boolean is passed over
local function add(by_place, place, value)
  value = AS_NUMBER[value] or value
  if type(value) ~= "number" then return end
  local spread = by_place[place] or { count = 0, mean = 0, squares = 0, least = value, most = value, nonzero = 0 }
  local before = value - spread.mean
  by_place[place], spread.count = spread, spread.count + 1
  spread.mean = spread.mean + before / spread.count
  spread.squares = spread.squares + before * (value - spread.mean)
  if value < spread.least then spread.least = value elseif value > spread.most then spread.most = value end
  if value ~= 0 then spread.nonzero = spread.nonzero + 1 end
end

---@param by_place table<integer, Spread>
---@param setup Setup
---@param values any[]
function spreads.add_row(by_place, setup, values)
  for place = 2, setup.places.error - 1 do add(by_place, place, values[place]) end
end

---@class Comparison spreads over the seeds that both sweeps measured, by the place of a column in `names`
---@field names string[]
---@field without table<integer, Spread>
---@field with table<integer, Spread>
---@field change table<integer, Spread>

---@param without Setup
---@param with Setup
---@return Comparison, fun(old: any[], new: any[]) add_pair
function spreads.comparison(without, with)
  local comparison, counted = { names = {}, without = {}, with = {}, change = {} }, {}
  for _, setup in ipairs { with, without } do
    for _, column in ipairs(setup.columns) do
      if column.measure and counted[column.name] == nil then table.insert(comparison.names, column.name) end
      counted[column.name] = column.rule ~= nil
    end
  end
  -- A rule that only one side has was counted 0 times on the other.
  local function number(setup, values, name)
    local value = values[setup.places[name]]
    return tonumber(type(value) ~= "string" and (AS_NUMBER[value] or value) or counted[name] and 0 or "")
  end
  return comparison, function(old_values, new_values)
    for place, name in ipairs(comparison.names) do
      local old, new = number(without, old_values, name), number(with, new_values, name)
      add(comparison.without, place, old)
      add(comparison.with, place, new)
      add(comparison.change, place, old and new and new - old)
    end
  end
end

---@param value? number
---@return string with about four digits
local function figure(value)
  if not value then return "-" end
  return (math.abs(value) >= 1000 and "%.0f" or "%.4g"):format(value)
end

---@param spread Spread
---@return number?
local function deviation(spread)
  return spread.count > 1 and math.sqrt(spread.squares / (spread.count - 1)) or nil
end

local FIGURES = ("%10s"):rep(5)

---@param by_place table<integer, Spread>
---@param setup Setup
---@return string[][] lines
function spreads.lines(by_place, setup)
  local lines = { { "", FIGURES:format("least", "mean", "most", "std dev", "not 0 in") } }
  for place, column in ipairs(setup.columns) do
    local spread = by_place[place]
    if spread and (spread.nonzero > 0 or not column.rule) then
      local share = 100 * spread.nonzero / spread.count
      lines[#lines + 1] = { column.name, FIGURES:format(figure(spread.least), figure(spread.mean), figure(spread.most),
        figure(deviation(spread)), ("%.3g%%"):format(share)) }
    end
  end
  return #lines > 1 and lines or {}
end

---@param comparison Comparison
---@return string[][] lines for the columns that differ
function spreads.comparison_lines(comparison)
  local lines = { { "", FIGURES:format("without", "with", "change", "std error", "seeds") } }
  for place, name in ipairs(comparison.names) do
    local old, new, change = comparison.without[place], comparison.with[place], comparison.change[place]
    if change and change.nonzero > 0 or not change and (old or new) then
      local standard_error = change and deviation(change) and deviation(change) / math.sqrt(change.count)
      lines[#lines + 1] = { name, FIGURES:format(figure(old and old.mean), figure(new and new.mean),
        (change and change.mean > 0 and "+" or "") .. figure(change and change.mean), figure(standard_error),
        figure(change and change.nonzero)) }
    end
  end
  return #lines > 1 and lines or { { "No number differs with the mod.", "" } }
end

---@param by_place table<integer, Spread>
---@param setup Setup
---@return string[] lines each a kind and its rules that no measure ever counted
function spreads.never_appeared(by_place, setup)
  local seen, kinds, missing = {}, {}, {}
  for place, column in ipairs(setup.columns) do
    if column.rule and by_place[place] and by_place[place].nonzero > 0 then seen[column.rule] = true end
  end
  for place, column in ipairs(setup.columns) do
    if column.rule and by_place[place] and not seen[column.rule] and (setup.turns > 0 or not column.measure.summed) then
      local kind = column.measure.of.name
      if not missing[kind] then kinds[#kinds + 1] = kind end
      seen[column.rule], missing[kind] = true, (missing[kind] and missing[kind] .. ", " or "") .. column.rule.name
    end
  end
  for index, kind in ipairs(kinds) do kinds[index] = ("%s: %s"):format(kind, missing[kind]) end
  return kinds
end

return spreads
