-- What the fields of a recorded list held before each change. A past year is the present with the later ones undone.
local list_history = {}

-- The most changes that one field keeps. Past this, the older half are dropped.
local MOST_CHANGES = 100000

---@class FieldHistory
---@field turns integer[] of each change, in order
---@field ids integer[] of each change's entry; negative if that had no value before
---@field values any[] the value before each change, or false
---@field from? integer the first turn that is known, in place of the list's
---@field near table<integer, number> by id, for a field with `within`: the value that stands for it since its change

---@class ListHistory plain data, which a save holds
---@field fields table<string, FieldHistory>
---@field from integer the turn on which the list was first recorded
---@field forgotten_from? integer the first turn that had an entry which is now forgotten
---@field count integer of the ids that have been given out
---@field left? LeftBehind

---The entries that lay outside a zoom's frame.
---@class LeftBehind
---@field names table<integer, { name: string, title: string? }> by id
---@field count integer
---@field last integer the highest id when the zoom was made

---src/bind/entries.c adds to its arrays, so they are never replaced.
---@param past ListHistory
---@param key string
---@return FieldHistory
function list_history.of_field(past, key)
  past.fields[key] = past.fields[key] or { turns = {}, ids = {}, values = {}, near = {} }
  return past.fields[key]
end

---@param history FieldHistory
---@param is_wanted fun(place: integer): any
local function keep_changes(history, is_wanted)
  local turns, ids, values, kept = history.turns, history.ids, history.values, 0
  for place = 1, #turns do
    local turn, id, value, stays = turns[place], ids[place], values[place], is_wanted(place)
    turns[place], ids[place], values[place] = nil, nil, nil
    if stays then kept, turns[kept + 1], ids[kept + 1], values[kept + 1] = kept + 1, turn, id, value end
  end
end

---@param past ListHistory
function list_history.thin(past)
  for _, history in pairs(past.fields) do
    local count = #history.turns
    if count > MOST_CHANGES then
      history.from = history.turns[count // 2]
      keep_changes(history, function(place) return place > count // 2 end)
    end
  end
end

---@param past ListHistory
---@param key string
---@return integer turn the first on which the field is known
function list_history.known_from(past, key)
  return past.fields[key] and past.fields[key].from or past.from
end

---Calls `visit` with the changes of a field, the latest first, back to those that followed a turn.
---@param history FieldHistory
---@param turn integer
---@param visit fun(id: integer, before: any, changed: integer, place: integer)
function list_history.undo(history, turn, visit)
  for place = #history.turns, 1, -1 do
    local changed, id, before = history.turns[place], history.ids[place], history.values[place]
    if changed <= turn then return end
    if id < 0 then id, before = -id, nil end
    visit(id, before, changed, place)
  end
end

---@param past ListHistory
---@param is_remembered fun(id: integer): any
function list_history.keep_only(past, is_remembered)
  for _, history in pairs(past.fields) do
    keep_changes(history, function(place) return is_remembered(math.abs(history.ids[place])) end)
    for id in pairs(history.near) do history.near[id] = is_remembered(id) and history.near[id] end
  end
end

return list_history
