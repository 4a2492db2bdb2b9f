-- A wash's opacity by distance from the edge: straight lines through { pixels, opacity } stops.

local profile = {}

-- The farthest that a wash can vary, in pixels.
local MAX_REACH = 160

---@param stops number[][]
---@return number pixels
function profile.reach(stops)
  return math.max(1, math.min(stops[#stops][1], MAX_REACH))
end

---@param stops number[][]
---@param distance number
---@return number opacity
function profile.at(stops, distance)
  for i, stop in ipairs(stops) do
    if distance < stop[1] then
      local last = stops[i - 1]
      if not last then return stop[2] end
      return last[2] + (stop[2] - last[2]) * (distance - last[1]) / (stop[1] - last[1])
    end
  end
  return stops[#stops][2]
end

---@param stops number[][]
---@return number opacity what holds beyond the reach
function profile.beyond(stops)
  return stops[#stops][2]
end

return profile
