-- Adds entries to `events`, and finds them again. A very long history forgets its lightest ones.
local entries = {}

local SPARED = 0.1 -- of the most: the latest entries, which later ones may yet follow from

---@param world World
local function forget_the_lighter_half(world)
  local events, weights, kept = world.events, {}, 0
  local count = #events
  local old = count - math.ceil(count * SPARED)
  for place = 1, old do weights[place] = events[place].weight or 0 end
  table.sort(weights)
  local least = weights[old // 2 + 1] or 0
  for place = 1, count do
    local event = events[place]
    events[place] = nil
    if place > old or event.turn == 0 or (event.weight or 0) > least then kept, events[kept + 1] = kept + 1, event end
  end
  world.state._events_forgotten = (world.state._events_forgotten or 0) + count - kept
end

---@param world World
---@param entry table
---@return table entry whose id is its place until some are forgotten, and never changes
function entries.add(world, entry)
  if #world.events >= tuning.chronicle.most_recorded and world.turn > 0 then forget_the_lighter_half(world) end
  world.events:add(entry)
  entry.id = entry.id + (world.state._events_forgotten or 0)
  return entry
end

---@param world World
---@param id any
---@return table? entry nil once it is among the old, if any have been forgotten
function entries.recent(world, id)
  local entry = math.type(id) == "integer" and world.events[id - (world.state._events_forgotten or 0)]
  return entry and entry.id == id and entry or nil
end

return entries
