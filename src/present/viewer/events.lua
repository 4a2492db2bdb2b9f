-- The chronicle's events, as the page lists them.

local events = {}

local USUAL_WEIGHT = 50
local MARKED_NAME = "^\1(.-)\2(.-)%.(%d+)\3()" -- as in rules/chronicle/names.lua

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
---@param event table
---@param list string
---@param id string
---@return string|false key of the entry that a marked name stands for; false for a settlement that was no town yet
local function key_of(world, event, list, id)
  if list ~= "cell" then return list .. "." .. id end
  local town = defined("layer", "town") and defined("list", "towns") and world.towns[world.town[tonumber(id)]]
  return town and (town._added or 0) <= event.turn and "towns." .. town.id or false
end

---@param world table
---@param event table
---@return string|table text as `Told` in src/viewer/data.d.ts
local function text_of(world, event)
  local text, marked = tostring(event.text or event.kind), event._marked
  if type(marked) ~= "string" then return text end
  local pieces, count, plain, rest = {}, 0, "", 1
  local first = marked:find("\1", 1, true)
  while first do
    local name, list, id, after = marked:match(MARKED_NAME, first)
    if not name then return text end
    local before = marked:sub(rest, first - 1)
    pieces[count + 1], pieces[count + 2], pieces[count + 3] = before, name, key_of(world, event, list, id)
    count, plain, rest, first = count + 3, plain .. before .. name, after, marked:find("\1", after, true)
  end
  pieces[count + 1] = marked:sub(rest)
  -- A mod may have written its own text since.
  return plain .. pieces[count + 1] == text and pieces or text
end

---Adds an entry to those that a row is about, unless its text names that one.
---@param row table
---@param key string
local function add_subject(row, key)
  local pieces = row[3]
  for place = 3, type(pieces) == "table" and #pieces or 0, 3 do
    if pieces[place] == key then return end
  end
  row[#row + 1] = key
end

---@param world table
---@return table[] rows as `WorldData.events` in src/viewer/data.d.ts
---@return integer left_out
function events.describe(world)
  if not defined("list", "events") then return {}, 0 end
  local all, rows, links, arrays = {}, {}, {}, {}
  for _, event in world.events:each() do all[#all + 1] = event end
  for field, declared in pairs(rules.list.events.fields) do
    local list = type(declared) == "table" and declared.list and declared.list.name
    if list and list ~= "events" then
      table.insert(declared.type == "table" and arrays or links, { field = field, prefix = list .. "." })
    end
  end
  for index, event in ipairs(weightiest(all, tuning.viewer.events)) do
    local row = { event.turn, event.cell or -1, text_of(world, event), event.weight or USUAL_WEIGHT }
    for place = 1, #arrays do
      local ids = event[arrays[place].field]
      for at = 1, type(ids) == "table" and #ids or 0 do
        if math.type(ids[at]) then add_subject(row, arrays[place].prefix .. ids[at]) end
      end
    end
    for place = 1, #links do
      local id = event[links[place].field]
      if id then add_subject(row, links[place].prefix .. id) end
    end
    rows[index] = row
  end
  return rows, #world.events - #rows
end

return events
