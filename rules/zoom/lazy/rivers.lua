-- Lays the parent's rivers through a zoom, cuts their valleys, and drains all other land into them.

local SHORE = 20
local ACROSS_WATER = 1000 -- the cost of a hex of sea or lake to a river

---The parent's hexes from which a river flows in or near the frame, each after the one that it flows into.
---@param world World
---@param zoom table
---@param source Expr
---@return Cells
local function channels(world, zoom, source)
  local parent, seen = zoom.parent, {}
  for cell in pairs(world.all:tally(source)) do seen[#seen + 1] = cell end
  local outlet = parent.surface.lake & parent.river:at(parent.downstream):gt(0)
  return parent:cells(seen):expand():where((parent.river:gt(0) | outlet) & parent.downstream:ge(0))
    :sort(-parent:accumulate(1, parent.downstream))
end

---@param world World
---@param zoom table
---@param from integer a cell of the parent
---@param cost Expr
---@return integer[] way from its middle towards the next, without the lake that it leaves
local function reach_of(world, zoom, from, cost)
  local start, starts_inside = zoom.middle(from)
  local goal, ends_inside = zoom.middle(zoom.parent.downstream[from])
  if not (starts_inside or ends_inside) then return {} end
  local way, first = world:cells { start }:path_to(goal, { cost = cost }):array(), 1
  local leaves_lake = zoom.parent.surface[from].lake
  for place = 1, #way - 1 do
    if world.surface[way[place]].water and (leaves_lake or place == first) then first = place + 1 end
  end
  if leaves_lake and first > 1 then world.downstream[way[first - 1]] = way[first] end
  return table.move(way, first, #way, 1, {})
end

---Runs one of the parent's reaches down to the first water or river that it meets, or off the edge.
---@param world World
---@param zoom table
---@param from integer a cell of the parent
---@param way integer[]
---@param course Expr
local function dig(world, zoom, from, way, course)
  local parent, length = zoom.parent, 0
  while way[length + 1] and world.surface[way[length + 1]].land and course[way[length + 1]] < 0 do
    length = length + 1
  end
  local down, mouth = parent.downstream[from], way[length + 1]
  local low = math.max(mouth and world.elevation[mouth] or parent.elevation[down], SHORE)
  local high, named = math.max(parent.elevation[from], low), parent.river[from] > 0 and from or down
  for place = 1, length do
    local cell = way[place]
    course[cell], world.downstream[cell] = named, way[place + 1] or -1
    world.elevation[cell] = high + (low - high) * (place - 1) / length
  end
end

---@param world World
---@param zoom table
---@param rivers Cells
local function cut_valleys(world, zoom, rivers)
  if #rivers == 0 then return end
  local near = world:spread { from = rivers, through = world.surface.land, budget = zoom.factor }
  local floor = lookup(rivers:values(world.elevation), near.owner, 0) + near.cost * (2 / zoom.factor)
  local side = (near.cost / zoom.factor):curve { { 0, 0 }, { 0.15, 0.2 }, { 0.6, 1 } }
  world:cells(near.owner:gt(0)):set(world.elevation, floor + (world.elevation - floor) * side)
end

---Water leaves by the edge only where no lower hex is in sight.
---@param world World
---@param course Expr
local function drain_land(world, course)
  local land, edge = world.surface.land, world.disk_size:lt(7)
  local lakes = world:spread { from = world.surface.lake & world.downstream:ge(0), through = world.surface.lake }
  world:cells(lakes.parent:ge(0)):set(world.downstream, lakes.parent)
  local drained, level, downstream = world:_drainage(world.elevation:max(SHORE), ~land | course:ge(0) | edge)
  drained:set(world.elevation, level, world.downstream, downstream)
  local lowest, least = -1, world.elevation ---@type Expr|integer, Expr
  for side = 0, 5 do
    local there = world.elevation:neighbor(side)
    lowest, least = where(there:lt(least), world.here:neighbor(side), lowest), there:min(least)
  end
  world:cells(land & edge & course:lt(0)):set(world.downstream, lowest)
  world.height = world.elevation:floor()
end

---A stream has the flux of the rain that it gathers, which is far less than that of any river of the parent.
---@param world World
---@param zoom table
---@param course Expr
local function fill_streams(world, zoom, course)
  local parent, t = zoom.parent, tuning.water
  local gathered = world:accumulate(world.rainfall, world.downstream)
  local theirs = zoom.sample(parent.river, course:max(0))
  local share = 1 / (zoom.factor * (world.state._zoomed_by or 1)) ^ 2
  world.flux = where(course:ge(0), theirs, gathered * (t.runoff * share))
  local flows = world.surface.land & (course:ge(0) | gathered:ge(tuning.zoom.stream_hexes * t.usual_rain))
  world.river = where(flows, world.flux:floor():max(1), 0)
  world.state._zoomed_by = zoom.factor * (world.state._zoomed_by or 1)
end

---@param world World
---@param zoom table
---@param source Expr the parent's cell that each hex is part of
---@param ridges Expr
---@return Expr course the parent's cell whose river runs in the hex, or -1
return function(world, zoom, source, ridges)
  local course = world:layer { type = "integer", min = -1, max = zoom.parent.cell_count, default = -1 }
  local bends = (zoom.detail("zoom_bends", 0.5) + 0.5):max(0)
  local cost = world:snapshot(1 + (bends * bends + ridges) * 6 + world.surface.water * ACROSS_WATER)
  for from in channels(world, zoom, source):each() do dig(world, zoom, from, reach_of(world, zoom, from, cost), course) end
  cut_valleys(world, zoom, world:cells(course:ge(0)))
  drain_land(world, course)
  fill_streams(world, zoom, course)
  return course
end
