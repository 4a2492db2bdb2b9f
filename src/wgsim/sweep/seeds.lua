-- Lists of seeds, as --seeds takes them.
local errors = require("wgsim.runtime.errors")

local seeds = {}

local MOST = 1000000

local MAX_DIGITS = 18

---@param text string such as 1-100,250
---@return integer[] seeds rising, each once
---@return table<integer, string> spellings of those with leading zeros, which are part of a seed
function seeds.parse(text)
  local ranges, list, spellings = {}, {}, {}
  for part in (text .. ","):gmatch("%s*(.-)%s*,") do
    local first, last = part:gsub("\u{2013}", "-"):match("^(%d+)%s*%-%s*(%d+)$")
    first, last = first or part:match("^%d+$"), last or part
    if not first or #first > MAX_DIGITS or #last > MAX_DIGITS then
      errors.usage(('--seeds takes whole numbers and ranges, such as 1-100,250, not "%s"'):format(part))
    end
    if tonumber(first) > tonumber(last) then errors.usage(('--seeds: the range "%s" runs backwards'):format(part)) end
    ranges[#ranges + 1] = { tonumber(first), tonumber(last), digits = first:find("^0.") and #first or 1 }
  end
  table.sort(ranges, function(a, b) return a[1] < b[1] end)
  for _, range in ipairs(ranges) do
    local first = math.max(range[1], (list[#list] or -1) + 1)
    if #list + range[2] - first >= MOST then
      errors.usage(("a sweep takes at most %d seeds: split it into ranges"):format(MOST))
    end
    for seed = first, range[2] do list[#list + 1] = seed end
    for seed = range[1], (range.digits > 1 or next(spellings)) and range[2] or -1 do
      local spelling = ("%0" .. range.digits .. "d"):format(seed)
      if seed < first and spelling ~= (spellings[seed] or tostring(seed)) then
        errors.usage(("--seeds: %s and %s are different seeds, and need a sweep each"):format(spelling,
          spellings[seed] or seed))
      end
      spellings[seed] = spelling ~= tostring(seed) and spelling or nil
    end
  end
  return list, spellings
end

---@param list integer[]
---@param most integer
---@param setup Setup
---@return string
function seeds.show(list, most, setup)
  local texts = {}
  for place = 1, math.min(#list, most) do texts[place] = setup:seed_text(list[place]) end
  local shown = table.concat(texts, ", ")
  return #list > most and ("%s and %d more"):format(shown, #list - most) or shown
end

return seeds
