-- Lists of seeds, as --seeds takes them.
local errors = require("wgsim.errors")

local seeds = {}

seeds.MOST = 1000000

local MAX_DIGITS = 18

---@param text string such as 1-100,250
---@return integer[] seeds rising, each once
function seeds.parse(text)
  local ranges, list = {}, {}
  for part in (text .. ","):gmatch("%s*(.-)%s*,") do
    local first, last = part:gsub("\u{2013}", "-"):match("^(%d+)%s*%-%s*(%d+)$")
    first, last = first or part:match("^%d+$"), last or part
    if not first or #first > MAX_DIGITS or #last > MAX_DIGITS then
      errors.usage(('--seeds takes whole numbers and ranges, such as 1-100,250, not "%s"'):format(part))
    end
    if tonumber(first) > tonumber(last) then errors.usage(('--seeds: the range "%s" runs backwards'):format(part)) end
    ranges[#ranges + 1] = { tonumber(first), tonumber(last) }
  end
  table.sort(ranges, function(a, b) return a[1] < b[1] end)
  for _, range in ipairs(ranges) do
    local first = math.max(range[1], (list[#list] or -1) + 1)
    if #list + range[2] - first >= seeds.MOST then
      errors.usage(("a sweep takes at most %d seeds: split it into ranges"):format(seeds.MOST))
    end
    for seed = first, range[2] do list[#list + 1] = seed end
  end
  return list
end

---@param list integer[]
---@param most integer
---@return string
function seeds.show(list, most)
  local shown = table.concat(list, ", ", 1, math.min(#list, most))
  return #list > most and ("%s and %d more"):format(shown, #list - most) or shown
end

return seeds
