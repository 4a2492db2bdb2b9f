-- What the fields of a recorded list held before each change. A past year is the present with the later ones undone.
local record = require("wgsim.rules.record")

local list_history = {}

-- Of one field. Past this, the older half of them go.
local MOST_CHANGES = 100000
-- A little under the promised share, so that rounding cannot pass it.
local MARGIN = 0.9

---@class FieldHistory
---@field turns integer[] of each change, in order
---@field ids integer[] of each change's entry; negative if that had no value before
---@field values any[] the value before each change, or false
---@field from? integer the first turn that is known, in place of the list's
---@field near? table<integer, number> by id, for a field with `within`: the value that stands for it since its change

---@class ListHistory plain data, which a save holds
---@field fields table<string, FieldHistory>
---@field from integer the turn on which the list was first recorded
---@field count integer of the ids that have been given out

---What is inside a table may change unseen, so only a field that is declared to hold one keeps it.
---@param field FieldRule
---@param value any
---@return boolean
function list_history.can_keep(field, value)
  local kind = type(value)
  return kind == "number" or kind == "string" or kind == "boolean" or record.entries[value] ~= nil
    or kind == "table" and field.type == "table"
end

---@param history FieldHistory
---@param is_wanted fun(place: integer): any
local function keep_changes(history, is_wanted)
  local turns, ids, values = {}, {}, {}
  for place, turn in ipairs(history.turns) do
    local kept = is_wanted(place) and #turns + 1
    if kept then turns[kept], ids[kept], values[kept] = turn, history.ids[place], history.values[place] end
  end
  history.turns, history.ids, history.values = turns, ids, values
end

---@param past ListHistory
---@param key string
---@param field FieldRule
---@param turn integer
---@param id integer
---@param old any
---@param new any
function list_history.note(past, key, field, turn, id, old, new)
  local history = past.fields[key]
  if not history then
    history = { turns = {}, ids = {}, values = {} }
    past.fields[key] = history
  end
  if field.within then
    local near = history.near or {}
    old, history.near = near[id] or old, near
    if old and new and math.abs(new - old) <= math.abs(new) * field.within * MARGIN then
      near[id] = old
      return
    end
    near[id] = nil
  end
  local is_kept, count = list_history.can_keep(field, old), #history.turns + 1
  if not (is_kept or list_history.can_keep(field, new)) then return end
  history.turns[count], history.ids[count], history.values[count] = turn, is_kept and id or -id, is_kept and old
  if count <= MOST_CHANGES then return end
  history.from = history.turns[count // 2]
  keep_changes(history, function(place) return place > count // 2 end)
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
---@param remembered table<integer, table> the entries whose changes are still wanted, by id
function list_history.keep_only(past, remembered)
  for _, history in pairs(past.fields) do
    keep_changes(history, function(place) return remembered[math.abs(history.ids[place])] end)
    for id in pairs(history.near or {}) do history.near[id] = remembered[id] and history.near[id] end
  end
end

return list_history
