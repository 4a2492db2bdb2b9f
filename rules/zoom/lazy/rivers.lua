-- Lays the parent's rivers through a zoom, cuts their valleys, and drains all other land into them.

local drainage = require "terrain.drainage"

local SHORE = require("terrain.heights").SHORE
local OFF_MIDDLE = 0.3   -- of a step of the parent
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
  local flows = where(parent.downstream:ge(0), parent.river:gt(0) | outlet, parent.river:gt(0) & parent.surface.land)
  return parent:cells(seen):expand():where(flows):sort(-parent:accumulate(1, parent.downstream))
end

---A river need not cross the very middle of a hex, or the parent's grid would show in its course.
---@param world World
---@param zoom table
---@param theirs integer a cell of the parent
---@param cost Expr
---@return integer cell, boolean inside
local function bend_in(world, zoom, theirs, cost)
  local middle, inside = zoom.middle(theirs)
  if not (inside and zoom.parent.surface[theirs].land) then return middle, inside end
  return world:cells(world:disk(middle, math.floor(zoom.factor * OFF_MIDDLE))):best(-cost) --[[@as integer]], true
end

---@param world World
---@param zoom table
---@param from integer a cell of the parent
---@param cost Expr
---@return integer[] way from its middle towards the next, without the lake that it leaves
---@return integer? outlet that lake's last hex
local function reach_of(world, zoom, from, cost)
  local start, starts_inside = bend_in(world, zoom, from, cost)
  local down = zoom.parent.downstream[from]
  local goal, ends_inside
  if down >= 0 then
    goal, ends_inside = bend_in(world, zoom, down, cost)
  else -- it flows off the edge of a parent that is itself a region
    goal = world:cells(world.disk_size:lt(7)):best(-world.here:distance(start))
  end
  if not (starts_inside or ends_inside) then return {} end
  local way, first = world:cells { start }:path_to(goal, { cost = cost }):array(), 1
  local leaves_lake = zoom.parent.surface[from].lake
  for place = 1, #way - 1 do
    if world.surface[way[place]].water and (leaves_lake or place == first) then first = place + 1 end
  end
  return table.move(way, first, #way, 1, {}), leaves_lake and way[first - 1] or nil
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
  local low = math.max(mouth and world.elevation[mouth] or parent.elevation[down >= 0 and down or from], SHORE)
  local high, named = math.max(parent.elevation[from], low), parent.river[from] > 0 and from or down
  for place = 1, length do
    local cell = way[place]
    course[cell], world.downstream[cell] = named, way[place + 1] or -1
    world.elevation[cell] = high + (low - high) * (place - 1) / length
  end
end

---Leads a lake's water to a river, unless it has a way out already, or that river comes back to it.
---@param world World
---@param outlet integer
---@param river integer
local function drain_lake(world, outlet, river)
  local way_out, cell = world:spread { from = { outlet }, through = world.surface.lake }, river
  while cell >= 0 and way_out.owner[cell] == 0 do cell = world.downstream[cell] end
  if cell >= 0 or world.downstream[outlet] >= 0 then return end
  world:cells(way_out.owner:gt(0)):set(world.downstream, way_out.parent)
  world.downstream[outlet] = river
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

---Water leaves by the edge where a valley meets it.
---@param world World
---@param course Expr
local function drain_land(world, course)
  local ground = world.elevation:max(SHORE)
  local is_low_edge = world.disk_size:lt(7) & ground:le(ground:neighbor_min())
  local outlet = world:snapshot(world.surface.water | course:ge(0) | is_low_edge)
  -- A hex may drain to any outlet beside it, so it must lie above them all.
  local drained, level, downstream = drainage.route(world, ground:max((ground * outlet):neighbor_max()), outlet)
  drained:set(world.elevation, level, world.downstream, downstream)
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
  local bends = noise("zoom_bends", { hexes = math.max(zoom.factor * 0.55, 3) }):abs()
  local cost = world:snapshot(0.1 + (bends * 6):min(2) ^ 2 + ridges * 0.5 + world.surface.water * ACROSS_WATER)
  for from in channels(world, zoom, source):each() do
    local way, outlet = reach_of(world, zoom, from, cost)
    dig(world, zoom, from, way, course)
    if outlet then drain_lake(world, outlet, way[1]) end
  end
  cut_valleys(world, zoom, world:cells(course:ge(0)))
  drain_land(world, course)
  fill_streams(world, zoom, course)
  return course
end
