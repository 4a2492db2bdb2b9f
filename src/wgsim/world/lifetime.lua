-- The turns in which an entry of a list existed, for showing a past year.

local lifetime = {}

---@param value any
---@return integer? turn nil for a mod's field of the same name that holds something else
local function turn_of(value)
  return type(value) == "number" and math.floor(value) or nil
end

---@param entry table
---@return integer? from nil if it was always there
---@return integer? to the first turn without it; nil if it still is
function lifetime.of(entry)
  local from = entry.founded or entry.opened or entry.began or entry.signed or entry.turn
  local to = entry.fell or entry.abandoned or entry.closed or entry.ended or entry.vanished
  return from and turn_of(from) or nil, to and turn_of(to) or nil
end

---@param entry table
---@return table copy that has not ended
function lifetime.before_end(entry)
  local copy = {}
  for field, value in pairs(entry) do copy[field] = value end
  copy.fell, copy.abandoned, copy.closed, copy.ended, copy.vanished = nil, nil, nil, nil, nil
  return copy
end

---@param entry table
---@param turn integer
---@return boolean
function lifetime.holds(entry, turn)
  local from, to = lifetime.of(entry)
  return (from or turn) <= turn and turn < (to or math.huge)
end

return lifetime
