-- Joins scattered hexes into one way, for an import and a zoom.

---@param world World
---@param stops integer[] cells
---@return integer[] way of neighbouring cells, none of them twice
---@return integer[] bound_for the place in `stops` that each was heading for
return function(world, stops)
  local way, bound_for, places = {}, {}, {}
  for stop, goal in ipairs(stops) do
    local cell = way[#way] or goal
    repeat
      for _, next_door in ipairs(cell ~= goal and world:neighbors(cell) or {}) do
        if world:distance(next_door, goal) < world:distance(cell, goal) then cell = next_door end
      end
      for place = #way, places[cell] or math.maxinteger, -1 do
        places[way[place]], way[place], bound_for[place] = nil, nil, nil
      end
      way[#way + 1], bound_for[#way + 1], places[cell] = cell, stop, #way + 1
    until cell == goal
  end
  return way, bound_for
end
