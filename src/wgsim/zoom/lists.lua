-- Brings a parent's lists into a zoom. Entries keep their ids, and of those that are left behind only the names remain.
local core = require("wgsim.core")
local entries = require("wgsim.world.entries")
local line = require("wgsim.world.line")
local lists = require("wgsim.world.lists")
local stable = require("wgsim.util.stable")
local worlds = require("wgsim.world.world")

---@param parent World
---@param value any
---@return boolean
local function is_cell(parent, value)
  return math.type(value) == "integer" and value >= 0 and value < parent.cell_count
end

---@param zoom Zoom
---@param entry table
---@return integer? first, integer? last the places in its path between which that is in the frame
local function stretch_inside(zoom, entry)
  local first, last
  for place, cell in ipairs(type(entry.path) == "table" and entry.path or {}) do
    if not is_cell(zoom.frame.parent, cell) then return nil end
    if zoom.sites[cell] then first, last = first or place, place end
  end
  return first, last
end

---@param zoom Zoom
---@param entry table
---@return boolean? here nil if it has neither a cell nor a path
local function lies_here(zoom, entry)
  if stretch_inside(zoom, entry) then return true end
  if is_cell(zoom.frame.parent, entry.cell) then return zoom.sites[entry.cell] ~= nil end
  if type(entry.path) == "table" and is_cell(zoom.frame.parent, entry.path[1]) then return false end
end

---Moves the cells of a copy onto the zoom's hexes.
---@param zoom Zoom
---@param copy table
---@param keys string[] its fields that hold a cell
---@param shown? Cells where a layer has its id
local function move(zoom, copy, keys, shown)
  local world, path, first, last = zoom.world, copy.path, stretch_inside(zoom, copy)
  for _, key in ipairs(keys) do
    if is_cell(zoom.frame.parent, copy[key]) then
      local cell, inside = zoom:site(copy[key])
      copy[key], copy.beyond = not inside and shown and shown:best(-world.here:distance(cell)) or cell,
        not inside or copy.beyond
    end
  end
  if not first then return end
  local stops = {}
  for place = math.max(first - 1, 1), math.min(last + 1, #path) do
    local cell, inside = zoom:site(path[place])
    stops[#stops + 1], copy.beyond = cell, not inside or copy.beyond
  end
  copy.path = line(world, stops)
end

---@param zoom Zoom
---@param entry any of a plain list, or the data of an event
---@return any copy nil if it lies elsewhere
local function plain_entry(zoom, entry)
  if type(entry) ~= "table" then return entry end
  if lies_here(zoom, entry) == false then return nil end
  local copy = core.merged(entry, {})
  move(zoom, copy, { "cell" })
  return copy
end

---@param zoom Zoom
---@param rule Rule a list
---@return table<integer, Cells> cells by id, where the layers of its ids show it
local function shown_ids(zoom, rule)
  local parent, shown = zoom.frame.parent, {}
  for _, layer in ipairs(parent._ruleset.lists.layer) do
    if layer.list == rule and layer.zoom ~= "point" and parent._stored[layer.name] then
      for id, cells in pairs(zoom.world.all:group(zoom.sampling:sample(parent[layer.name]))) do
        shown[id] = shown[id] or cells
      end
    end
  end
  return shown
end

---@param entry table
---@param owners table<string, table<integer, true>> the ids that have come along, by the field that must name one
---@return boolean
local function belongs(entry, owners)
  for key, kept in pairs(owners) do
    for _, id in ipairs(type(entry[key]) == "table" and entry[key] or { entry[key] }) do
      if kept[id] then return true end
    end
  end
  return false
end

---@param zoom Zoom
---@param rule Rule a recorded list
---@param kept table<Rule, table<integer, true>> of the lists before it, which this joins
local function bring_recorded(zoom, rule, kept)
  local world, store = zoom.world, zoom.frame.parent._private.stores[rule.name]
  local keys, owners, shown, copies = { "cell" }, {}, shown_ids(zoom, rule), {}
  for key, field in stable.pairs(store.declared) do
    keys[#keys + 1] = field.type == "cell" and key ~= "cell" and key or nil
    owners[key] = field.required and kept[field.list or field.ids_of] or nil
  end
  local left = store.past.left or { names = {}, count = 0 }
  kept[rule] = {}
  for id, entry in store.list:each() do
    local here = lies_here(zoom, entry)
    if here or shown[id] or belongs(entry, owners) or here == nil and not next(owners) then
      copies[#copies + 1], kept[rule][id] = entries.copy(entry), true
      move(zoom, copies[#copies], keys, shown[id])
    else
      left.names[id], left.count = entry.name and { name = entry.name, title = entry.title } or nil, left.count + 1
    end
  end
  left.last = store.past.count
  lists.open(world, worlds.members(world), rule, copies,
    { fields = {}, from = world.turn, count = store.past.count, left = left })
end

---@param zoom Zoom
---@param rule Rule a plain list
local function bring_plain(zoom, rule)
  local list = zoom.world[rule.name]
  for place, entry in ipairs(zoom.frame.parent[rule.name]) do
    local copy = plain_entry(zoom, entry)
    list[#list + 1] = copy
    if type(copy) == "table" and copy.id == place then copy.id = #list end
  end
end

---@param zoom Zoom
return function(zoom)
  local world, parent, kept = zoom.world, zoom.frame.parent, {}
  for _, rule in ipairs(world._ruleset.lists.list) do
    (rule.recorded and bring_recorded or bring_plain)(zoom, rule, kept)
  end
  for _, pending in stable.pairs(parent._pending) do
    local data = plain_entry(zoom, pending.data or {})
    if data then
      world._pending[world._scheduler:add(pending.turn, 0, 0)] = {
        turn = pending.turn, event = pending.event, data = data,
      }
    end
  end
end
