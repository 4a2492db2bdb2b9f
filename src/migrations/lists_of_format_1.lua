-- Format 1 kept no history of its lists, but much of one follows from what it did keep. The rest is marked as unknown.
local core = require("wgsim.core")
local lifetime = require("wgsim.world.lifetime")

---For each list: the fields that never changed, or whose changes are found below; and the field that dates the others.
local KNOWN = {
  cultures = { "name type cell expansionism color _language" },
  places = { "kind name title cell size", vanished = "vanished" },
  empires = {
    "name title cell capital culture parent founded city_state color _swatch", fell = "fell", great = "great",
  },
  towns = { "name cell founded" },
  routes = { "kind from to path goods opened", closed = "closed" },
  rulers = { "name empire dynasty traits began", ended = "ended fate epithet title" },
  faiths = { "name title cell founded parent", ended = "ended" },
  events = { "turn kind cell text cause actors weight because town ruler faith _marked _wording _lower" },
}
-- A layer that has spent less than this had no turn passed over for lack of room.
local FIRST_ALLOWANCE = 32 * 4096
local LETTERS = "[%w\128-\255]+"

---@param value any
---@return table value or an empty table, if it is none
local function table_or_empty(value)
  return type(value) == "table" and value or {}
end

---@alias Found table<string, table[]> by field, the turn, id and earlier value of each change, and its `place`

---@param found Found
---@param field string
---@param turn any
---@param id integer
---@param before any
local function add_change(found, field, turn, id, before)
  found[field] = found[field] or {}
  if math.type(turn) == "integer" then table.insert(found[field], { turn, id, before, place = #found[field] }) end
end

---@param found Found
---@param entry table
---@param forms any[] each with the `turn` on which it began
local function add_forms(found, entry, forms)
  for place = 2, #forms do
    local before, after = table_or_empty(forms[place - 1]), table_or_empty(forms[place])
    for _, field in ipairs { "name", "title", "cell", "capital" } do
      if before[field] ~= after[field] then add_change(found, field, after.turn, entry.id, before[field]) end
    end
  end
end

---The layer of ranks says when each town grew, fell and was settled again.
---@param found Found
---@param towns table[]
---@param track any
local function add_ranks(found, towns, track)
  if not (type(track) == "table" and type(track.names) == "table" and not track.thinned) then return end
  local by_cell, ranks, ruined = {}, {}, {}
  for _, town in ipairs(towns) do by_cell[town.cell or -1] = town end
  found.rank, found.abandoned = {}, {}
  for index, frame in ipairs(track.frames) do
    local cells, turn = core.changed_cells(frame), track.turns[index]
    for place = 0, #cells - 1 do
      local town = by_cell[cells:get(place)]
      local rank = town and track.names[core.find_change(frame, town.cell, false)]
      if rank and rank ~= "none" then
        if ranks[town] then add_change(found, "rank", turn, town.id, ranks[town]) end
        if rank == "ruin" or ruined[town] then add_change(found, "abandoned", turn, town.id, ruined[town]) end
        ranks[town], ruined[town] = rank, rank == "ruin" and turn or nil
      end
    end
  end
end

---@param found Found
---@param rulers table[]
local function add_reigns(found, rulers)
  local reigns, reigning = table.move(rulers, 1, #rulers, 1, {}), {}
  core.stable_sort(reigns, function(a, b) return (lifetime.of(a) or 0) < (lifetime.of(b) or 0) end)
  found._ruler = {}
  for _, ruler in ipairs(reigns) do
    if math.type(ruler.empire) == "integer" then
      add_change(found, "_ruler", ruler.began, ruler.empire, reigning[ruler.empire])
      local before = rulers[reigning[ruler.empire]]
      ruler._founder = before and before.dynasty == ruler.dynasty and before._founder
        or ruler.dynasty == ("House of %s"):format(ruler.name) and ruler.id or nil
      reigning[ruler.empire] = ruler.id
    end
  end
end

---@param found Found
---@param turn integer of the save
---@param count integer
---@return ListHistory
local function history_of(found, turn, count)
  local fields = {}
  for field, steps in pairs(found) do
    local history = { turns = {}, ids = {}, values = {}, near = {}, from = 0 }
    table.sort(steps, function(a, b) return a[1] < b[1] or a[1] == b[1] and a.place < b.place end)
    for place, step in ipairs(steps) do
      history.turns[place], history.values[place] = step[1], step[3] or false
      history.ids[place] = step[3] == nil and -step[2] or step[2]
    end
    fields[field] = history
  end
  return { fields = fields, from = turn, count = count }
end

---@param name string
---@param data table
---@param turn integer
---@return ListHistory
local function migrate_list(name, data, turn)
  local entries, found, last = data.lists[name], {}, 0
  local forms = table_or_empty(table_or_empty(table_or_empty(data.state.past_forms)[name]).forms)
  for _, fields in pairs(KNOWN[name]) do
    for field in fields:gmatch("%S+") do found[field] = {} end
  end
  for _, entry in ipairs(entries) do
    -- Only the chronicle dropped entries, and there an id may be above its place.
    entry.id = name == "events" and math.type(entry.id) == "integer" and math.max(entry.id, last + 1) or last + 1
    entry._added, entry._forgotten, last = math.max(math.min(lifetime.of(entry) or 0, turn), 0), nil, entry.id
    add_forms(found, entry, table_or_empty(forms[entry.id]))
    for date, fields in pairs(KNOWN[name]) do
      for field in (date ~= 1 and fields or ""):gmatch("%S+") do
        add_change(found, field, entry[date], entry.id, field == "title" and entry.name or nil)
      end
    end
  end
  if name == "towns" then add_ranks(found, entries, table_or_empty(data.history).town_rank) end
  if name == "empires" then add_reigns(found, table_or_empty(data.lists.rulers)) end
  return history_of(found, turn, last)
end

---Marks the names in the chronicle, as rules/chronicle/names.lua does, where only one entry has the name.
---@param lists table<string, table[]> the recorded ones
local function link_names(lists)
  local owners = {}
  for list, entries in pairs(lists) do
    for _, entry in ipairs(entries) do
      local name = type(entry.name) == "string" and not entry.name:find("[\1-\3]") and entry.name or ""
      local word = name:match("^" .. LETTERS)
      if word then
        owners[word] = owners[word] or {}
        table.insert(owners[word], { name = name, list = list, entry = entry })
      end
    end
  end
  ---The longest name that begins at a place in an event's text, and its owner if that is certain.
  local function owner_at(event, first, word)
    local best, is_shared
    for _, owner in ipairs(owners[word] or {}) do
      local after = first + #owner.name
      local fits = event.text:sub(first, after - 1) == owner.name and not event.text:find("^" .. LETTERS, after)
      if fits and (not best or #owner.name >= #best.name) then
        best, is_shared = owner, best and best.name == owner.name
      end
    end
    -- Of namesakes, the event's own ruler is the one meant.
    local ruler = best and is_shared and (lists.rulers or {})[event.ruler]
    if ruler and ruler.name == best.name and ruler._added <= event._added then
      return { name = best.name, list = "rulers", entry = ruler }, true
    end
    return best, best and not is_shared
  end
  for _, event in ipairs(lists.events or {}) do
    local pieces, done = {}, 0
    for first, word in (type(event.text) == "string" and event.text or ""):gmatch("()(" .. LETTERS .. ")") do
      local owner, is_certain = owner_at(event, first, word)
      if owner and first > done then
        local marked = ("\1%s\2%s.%d\3"):format(owner.name, owner.list, owner.entry.id)
        pieces[#pieces + 1] = event.text:sub(done + 1, first - 1) .. (is_certain and marked or owner.name)
        done = first + #owner.name - 1
      end
    end
    if pieces[1] then event._marked = table.concat(pieces) .. event.text:sub(done + 1) end
  end
end

---Layers were thinned one by one, and a turn on which one did not change left no frame.
---@param tracks table<string, Track>
local function note_quiet_turns(tracks)
  local turns = {}
  for _, track in pairs(tracks) do
    for _, turn in ipairs(track.turns) do turns[turn] = true end
  end
  for _, track in pairs(tracks) do
    if track.thinned and track.bytes < FIRST_ALLOWANCE then
      local frames = {}
      for index, turn in ipairs(track.turns) do frames[turn] = track.frames[index] end
      track.turns, track.frames = {}, {}
      for _, turn in ipairs(core.sorted_keys(turns)) do
        if frames[turn] or track.turns[1] then
          track.turns[#track.turns + 1], track.frames[#track.frames + 1] = turn, frames[turn] or ""
        end
      end
    end
  end
end

---@param header table
---@param data table
return function(header, data)
  local is_on, lists = {}, {}
  for _, family in ipairs(header.rules.families) do is_on[family == "chronicle" and "events" or family] = true end
  data.list_history, data.undated = {}, header.turn
  for name in pairs(KNOWN) do
    local entries = is_on[name] and data.lists[name]
    for _, entry in ipairs(entries or {}) do
      if type(entry) ~= "table" or debug.getmetatable(entry) then entries = nil end
    end
    lists[name] = entries or nil
  end
  for place, ruler in ipairs(lists.rulers or {}) do ruler.id = place end
  for name in pairs(lists) do data.list_history[name] = migrate_list(name, data, header.turn) end
  link_names(lists)
  note_quiet_turns(table_or_empty(data.history))
  for _, key in ipairs { "past_forms", "_events_forgotten" } do data.state[key] = nil end
  for name in pairs(KNOWN) do data.state["_last_reused_" .. name] = nil end
end
