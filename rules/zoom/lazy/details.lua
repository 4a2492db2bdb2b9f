-- What a parent's hexes are too large to show: hamlets, the tracks to them, fords and ruins.

---@param name string
---@return Expr luck that follows from the place alone, so that zooms which overlap agree
local function luck(name)
  return noise(name, { hexes = 0.73 })
end

---@param world World
---@param zoom table
local function found_hamlets(world, zoom)
  local spacing, draw = tuning.zoom.hamlet_spacing, world:snapshot(luck("zoom_hamlets"))
  local free = world.tile.attracts_settlers & world.houses:disk_max(spacing):is(0) & world.population:gt(0)
  if defined("family", "placement") then free = free & world.site:is("none") end
  if defined("family", "towns") then free = free & world.town:is(0) end
  local peopled = zoom.smooth(zoom.parent.houses:disk_max(1):gt(0))
  local worth = draw + world.river:gt(0) * 0.4 + world.water_neighbors:gt(0) * 0.2 + peopled * 0.6
  for cell in world:cells(free & worth:gt(0.75)):contest { by = { worth }, apart = spacing }:each() do
    local rng = world:rng("hamlet", math.floor(draw[cell] * 2 ^ 40))
    world:found_village(cell, rng:weighted(rules.village_type), rng:integer(2, 7))
    if defined("family", "cultures") then world:name_settlement(cell, world:coin_name(cell, rng)) end
  end
end

---@param world World
---@return Expr mask of the roads and towns
local function network(world)
  local on = defined("family", "towns") and world.townsfolk:gt(0) or world.here:lt(0)
  return defined("family", "routes") and on | world.traffic:gt(0) & world.surface.land or on
end

---@param world World
local function beat_tracks(world)
  local reached = world:snapshot(network(world))
  for _, track in ipairs(world.zoom_tracks) do world:cells(track.path):set(reached, true) end
  local slope = (world.elevation:neighbor_max() - world.elevation:neighbor_min()) / 10
  local ways = world:spread {
    from = reached, through = world.surface.land & ~world.tile.destroys_villages, budget = tuning.zoom.track_length * 2,
    cost = 1 + slope + world.river:gt(0) * 2 + (luck("zoom_tracks") + 0.5):max(0),
  }
  for hamlet in world:cells(world.houses:gt(0) & ways.parent:ge(0)):sort(ways.cost):each() do
    local path = { hamlet }
    while not reached[path[#path]] do path[#path + 1] = ways.parent[path[#path]] end
    world:cells(path):set(reached, true)
    if path[2] then world.zoom_tracks:add { path = path } end
  end
end

---@param world World
---@param path integer[]
---@param kind string
---@param marked table<integer, true>
local function mark_crossings(world, path, kind, marked)
  local rivers = world:cells(path):values(world.river * world.houses:is(0))
  for place = 2, #path - 1 do
    local cell = path[place]
    if rivers[place] > 0 and rivers[place - 1] == 0 and rivers[place + 1] == 0 and not marked[cell] then
      marked[cell] = true
      world.zoom_fords:add { cell = cell, kind = kind }
    end
  end
end

---@param world World
local function find_fords(world)
  local marked = {}
  for place = #world.zoom_fords, 1, -1 do world.zoom_fords[place] = nil end
  if defined("family", "routes") then
    for _, route in world.routes:each() do
      if route.kind == "road" and not route.closed then mark_crossings(world, route.path, "bridge", marked) end
    end
  end
  for _, track in ipairs(world.zoom_tracks) do mark_crossings(world, track.path, "ford", marked) end
end

---Each ruin is what a true event left behind, near where that happened.
---@param world World
---@param zoom table
local function leave_ruins(world, zoom)
  local told, free = {}, world.surface.land & world.site:is("none") & world.resource:is("none")
  if defined("layer", "houses") then free = free & world.houses:is(0) end
  if defined("family", "towns") then free = free & world.town:is(0) end
  for _, ruin in ipairs(world.ruins) do told[(world.events[ruin.event] or {}).cell or -1] = true end
  for id, event in world.events:each() do
    local kind = tuning.zoom.ruins[event.kind]
    if kind and event.cell and not told[event.cell] then
      local cell = world:cells(world:disk(event.cell, round(zoom.factor / 2))):where(free):best(luck("zoom_ruins"))
      told[event.cell] = true
      if cell then world.site[world.ruins:add { cell = cell, kind = kind, event = id }.cell] = "ruin" end
    end
  end
end

---@param world World
---@param zoom table
return function(world, zoom)
  if defined("family", "villages") then
    found_hamlets(world, zoom)
    beat_tracks(world)
    find_fords(world)
  end
  if defined("family", "placement") and defined("family", "chronicle") then leave_ruins(world, zoom) end
end
