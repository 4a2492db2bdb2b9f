-- The chronicle's events, as the page lists them.

local lifetime = require("wgsim.world.lifetime")
local lists = require("viewer.lists")

local events = {}

local USUAL_WEIGHT = 50

---@param all table[]
---@param most integer
---@return table[] kept the weightiest. Those that tie for the last places are taken evenly through time
local function weightiest(all, most)
  if #all <= most then return all end
  local counts, weights = {}, {}
  for _, event in ipairs(all) do
    local weight = event.weight or USUAL_WEIGHT
    if not counts[weight] then weights[#weights + 1] = weight end
    counts[weight] = (counts[weight] or 0) + 1
  end
  table.sort(weights)
  local room, least = most, table.remove(weights)
  while counts[least] <= room do room, least = room - counts[least], table.remove(weights) end
  local kept, ties = {}, 0
  for _, event in ipairs(all) do
    local weight = event.weight or USUAL_WEIGHT
    if weight > least or weight == least and ties * room % counts[least] < room then kept[#kept + 1] = event end
    if weight == least then ties = ties + 1 end
  end
  return kept
end

---@param world table
---@return table[] rows as `WorldData.events` in src/viewer/data.d.ts
---@return integer left_out
function events.describe(world)
  local all, rows, links = defined("list", "events") and world.events or {}, {}, {}
  for noun, name in pairs(lists.by_noun()) do links[#links + 1] = { field = noun, list = name } end
  for index, event in ipairs(weightiest(all, tuning.viewer.events)) do
    local row = { event.turn, event.cell or -1, tostring(event.text or event.kind), event.weight or USUAL_WEIGHT }
    for _, id in ipairs(type(event.actors) == "table" and event.actors or {}) do
      row[#row + 1] = math.type(id) and "empires." .. id or nil
    end
    for place = 1, #links do
      local id, list = event[links[place].field], links[place].list
      local entry = id and math.type(id) and world[list][id]
      local began = entry and (lifetime.of(entry) or 0) -- in a very long history, a later entry may have taken the id
      if began and began <= event.turn then row[#row + 1] = list .. "." .. id end
    end
    rows[index] = row
  end
  return rows, #all - #rows
end

return events
