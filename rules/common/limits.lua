-- Checks that tuned numbers make sense, so that a mistake is reported by its name and not by its effects.

---@param name string of the tuning
---@param ranges table<string, { [1]: number, [2]: number, whole: boolean? }> the lowest and highest of each field
local function limits(name, ranges)
  for field, range in pairs(ranges) do
    local value = tuning[name][field]
    if not (value >= range[1] and value <= range[2]) or range.whole and value % 1 ~= 0 then
      local sort = range.whole and "a whole number" or "a number"
      fail(('tuning "%s": %s must be %s from %s to %s, not %s'):format(name, field, sort, range[1], range[2], value))
    end
  end
end

return limits
